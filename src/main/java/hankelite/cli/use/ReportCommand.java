package hankelite.cli.use;

import hankelite.HankeliteException;
import hankelite.cli.flags.IntervalFlags;
import hankelite.cli.job.StoredFiles;
import hankelite.cli.job.Writes;
import hankelite.internal.Kinds;
import hankelite.internal.io.tables.InputFiles;
import hankelite.internal.kind.Request;
import hankelite.internal.report.Measurement;
import hankelite.internal.report.Page;
import hankelite.internal.schema.Interval;
import hankelite.internal.spark.Redaction;
import hankelite.internal.spark.Session;
import hankelite.model.FittedModel;
import java.io.PrintWriter;
import java.util.concurrent.atomic.AtomicReference;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "report",
    description = "Write one HTML page on a model, and on how it does on any data given.",
    footerHeading = "%nExample:%n",
    footer = "  hankelite report --model m.json --input test.csv --output report.html")
public final class ReportCommand extends RunCommand {
  @Mixin private IntervalFlags times;
  @Mixin private DeadlineFlags deadlines;

  @Writes
  @Option(
      names = "--output",
      required = true,
      paramLabel = "FILE.html",
      description = "The page to write. It needs no other file and no network.")
  private String output;

  @Override
  Request.Timing timing() {
    return deadlines.timing();
  }

  @Override
  public void checkUsage() {
    // The extension also keeps a slip from replacing a model or a table.
    if (!output.matches("(?is).*\\.html?")) {
      throw HankeliteException.usage("--output must end in .html, and %s does not.", output);
    }
    if (!input.given() && (simulate || times.given())) {
      throw HankeliteException.usage("--simulate, --from and --until need data. Pass --input.");
    }
  }

  @Override
  public void run(Session session, PrintWriter out) {
    FittedModel fitted = model(session);
    String name = fileName(modelPath);
    String page;
    if (input.given()) {
      InputFiles files = input.files(session);
      int others = files.names().size() - 1;
      // Only the job knows how the model's data writes times.
      var period = new AtomicReference<>("");
      Request.Period named =
          (column, reading) -> {
            Interval interval = times.interval(column, reading);
            period.set(times.describe(reading));
            return interval;
          };
      Measurement measured = jobs(session, fitted, files, named, false, null).measure();
      String source =
          fileName(files.names().get(0))
              + (others > 0 ? " and " + others + " more" : "")
              + period.get()
              + (simulate ? ", in a free run" : "");
      page = Page.of(fitted, name, measured, source);
    } else {
      warnUnused(
          session,
          "without --input",
          flagsOf("input", "symbols", "read", "forecasts", "deadlines"));
      page = Page.of(fitted, name, Kinds.of(fitted).sections(fitted));
    }
    StoredFiles.write(session, output, page);
    out.println("Wrote " + Redaction.of(output));
  }

  /** A report gets passed on, so it names no folder, host or credential. */
  private static String fileName(String path) {
    String shown = Redaction.of(path);
    return shown.substring(shown.lastIndexOf('/') + 1);
  }
}
