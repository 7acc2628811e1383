package hankelite.cli.use;

import hankelite.HankeliteException;
import hankelite.cli.flags.IntervalFlags;
import hankelite.cli.job.Summary;
import hankelite.cli.job.Writes;
import hankelite.internal.io.tables.Output;
import hankelite.internal.kind.Jobs;
import hankelite.internal.quality.Evaluation;
import hankelite.internal.spark.Session;
import hankelite.internal.store.Json;
import hankelite.model.FittedModel;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "evaluate",
    description = "Measure a model on data, beside its baselines.",
    footerHeading = "%nExample:%n",
    footer = "  hankelite evaluate --model m.json --input test.csv --must-beat-baseline")
public final class EvaluateCommand extends RunCommand {
  @Mixin private IntervalFlags times;

  @Option(
      names = "--solution",
      paramLabel = "FILE",
      description = "For symbols: a PAutomaC solution file, to add the competition's score.")
  private @Nullable String solution;

  @Writes(Writes.Kind.TABLE)
  @Option(
      names = "--scores",
      paramLabel = "PATH",
      description =
          "For forecasts: write each id's scores to a .csv or .jsonl file, or as Parquet.")
  private @Nullable String scores;

  @Option(names = "--json", description = "Print the figures as JSON.")
  private boolean json;

  @Option(
      names = "--must-beat-baseline",
      description = "Exit 4 unless the model passes the quality gate.")
  private boolean gate;

  @Override
  public void run(Session session, PrintWriter out) {
    FittedModel fitted = model(session);
    Jobs jobs = jobs(session, fitted, input.files(session), times::interval, false, solution);
    String path = scores;
    Evaluation evaluation =
        path == null
            ? jobs.evaluate()
            : jobs.evaluate(table -> Output.write(session, path, table.columns(), table.rows()));
    if (json) {
      var figures = new LinkedHashMap<String, Object>(Map.of("kind", fitted.kind()));
      figures.putAll(evaluation.figures());
      figures.put("passed", evaluation.passed());
      figures.put("verdict", evaluation.verdict());
      out.println(Json.text(figures));
    } else {
      Summary.print(evaluation.figures(), "", out);
      out.println(evaluation.verdict());
    }
    if (gate && !evaluation.passed()) {
      throw HankeliteException.quality("The quality gate failed. %s", evaluation.verdict());
    }
  }
}
