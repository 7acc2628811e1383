package hankelite.cli.use;

import hankelite.HankeliteException;
import hankelite.cli.job.JobCommand;
import hankelite.cli.job.StoredFiles;
import hankelite.cli.job.Writes;
import hankelite.internal.Kinds;
import hankelite.internal.kind.ModelKind;
import hankelite.internal.spark.Redaction;
import hankelite.internal.spark.Session;
import hankelite.model.FittedModel;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "export",
    description = "Write a model of a series for other tools: as linear matrices, or as Python.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  hankelite export --model m.json --format linear --at valve=0.4 --output plant.json",
      "  hankelite export --model m.json --format python --output plant.py"
    })
public final class ExportCommand extends JobCommand {
  @Option(
      names = "--model",
      required = true,
      paramLabel = "FILE",
      description = "The model to export.")
  private String path;

  @Option(
      names = "--format",
      required = true,
      paramLabel = "linear|python",
      description =
          "linear: A, B, C and D at a steady state, as JSON. python: a module that needs only"
              + " numpy.")
  private ModelKind.ExportFormat format;

  @Writes
  @Option(
      names = "--output",
      required = true,
      paramLabel = "FILE",
      description = "The file to write.")
  private String output;

  @Option(
      names = "--at",
      paramLabel = "COL=VALUE",
      split = ",",
      description = "For linear: the steady inputs. Default: their means in training.")
  private Map<String, String> at = new LinkedHashMap<>();

  @Override
  public void run(Session session, PrintWriter out) {
    FittedModel model = StoredFiles.model(session, path);
    if (format != ModelKind.ExportFormat.LINEAR) {
      warnUnused(session, "with --format python", "--at");
    }
    String text =
        Kinds.of(model)
            .export(model, format, at, session.progress()::warn)
            .orElseThrow(
                () ->
                    HankeliteException.usage(
                        "export is for series, and this is a model of %s.", model.kind()));
    StoredFiles.write(session, output, text);
    out.println("Wrote " + Redaction.of(output));
  }
}
