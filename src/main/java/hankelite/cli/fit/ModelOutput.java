package hankelite.cli.fit;

import hankelite.cli.job.StoredFiles;
import hankelite.cli.job.Summary;
import hankelite.cli.job.Writes;
import hankelite.internal.spark.Redaction;
import hankelite.internal.spark.Session;
import hankelite.model.FittedModel;
import java.io.PrintWriter;
import java.util.List;
import java.util.function.Supplier;
import picocli.CommandLine.Option;

/** The file that a fit writes, and the steps that every fit ends with. */
class ModelOutput {
  @Writes
  @Option(
      names = "--model",
      required = true,
      paramLabel = "FILE",
      description = "The JSON file to write.")
  private String model;

  @Option(names = "--dry-run", description = "Print the plan and stop.")
  private boolean dryRun;

  /** Shows the plan; then, unless this is a dry run, learns the model, writes it and sums it up. */
  final void finish(Session session, PrintWriter out, String plan, Supplier<FittedModel> learn) {
    if (dryRun) {
      out.println(plan);
      return;
    }
    session.progress().note(plan);
    FittedModel fitted = learn.get();
    session.progress().plan(List.of());
    StoredFiles.write(session, model, fitted);
    fitted.report().warnings().forEach(session.progress()::warn);
    Summary.print(fitted, out);
    out.println("Wrote " + Redaction.of(model));
  }
}
