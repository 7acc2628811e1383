package hankelite.cli.use;

import hankelite.HankeliteException;
import hankelite.cli.flags.InputFlags;
import hankelite.cli.job.CommandFiles;
import hankelite.cli.job.Summary;
import hankelite.cli.job.Writes;
import hankelite.internal.Kinds;
import hankelite.internal.io.files.FileFormat;
import hankelite.internal.io.tables.InputFiles;
import hankelite.internal.io.tables.Output;
import hankelite.internal.kind.Detection;
import hankelite.internal.quality.AlarmTally;
import hankelite.internal.quality.Evaluation;
import hankelite.internal.quality.Truth;
import hankelite.internal.schema.Counted;
import hankelite.internal.schema.Interval;
import hankelite.internal.spark.Redaction;
import hankelite.internal.spark.Session;
import hankelite.internal.spark.Storage;
import hankelite.internal.store.Json;
import hankelite.model.FittedModel;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "detect",
    description = "Score data, raise alarms at a chosen rate of false ones, and name their causes.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  hankelite detect --model m.json --input today.csv --output alarms.csv",
      "  tail -n +1 -f plant.csv | hankelite detect --model m.json --input - --output -"
    })
public final class DetectCommand extends ModelCommand {
  @Writes(Writes.Kind.TABLE)
  @Option(
      names = "--output",
      required = true,
      paramLabel = "PATH",
      description = "A .csv or .jsonl file, a Parquet directory, or - for standard output.")
  private String output;

  @Option(
      names = Detection.FLAG,
      paramLabel = "RATE",
      description = "The share of normal data that may raise an alarm. Default: 0.01.")
  private double falseAlarms = Detection.USUAL_RATE;

  @Option(
      names = "--calibrate",
      paramLabel = "PATH",
      arity = "1..*",
      description = "Set the threshold on this normal data, which the model was not fitted on.")
  private List<String> calibration = new ArrayList<>();

  @Option(
      names = "--label",
      paramLabel = "COL",
      description = "The column that marks true faults, to print precision, recall, F1 and AUC.")
  private @Nullable String label;

  @Option(names = "--open", description = "For symbols: sequences have not ended yet.")
  private boolean open;

  @Option(names = "--json", description = "Print the figures as JSON.")
  private boolean json;

  @Override
  public void checkUsage() {
    if (!(falseAlarms > 0 && falseAlarms < 1)) {
      throw HankeliteException.usage(
          "--false-alarms must lie between 0 and 1, such as 0.01 for 1%%, and %s does not.",
          falseAlarms);
    }
    if (printsRows() && isTyped(RESULT_FILE)) {
      throw HankeliteException.usage(
          "--result-file would hold back the rows of --output -. Pass only one of them.");
    }
    if (input.isPipe() && !printsRows() && !Output.isText(output)) {
      throw HankeliteException.usage(
          "The rows of --input - keep their format. Pass --output -, or a .csv or .jsonl file.");
    }
    if (calibration.contains(InputFlags.PIPE)) {
      throw HankeliteException.usage("--calibrate needs files, since it reads them first.");
    }
  }

  @Override
  public CommandFiles files() {
    return super.files().withStandardStreams(InputFlags.PIPE);
  }

  private boolean printsRows() {
    return output.equals(InputFlags.PIPE);
  }

  @Override
  public void run(Session session, PrintWriter out) {
    FittedModel fitted = model(session);
    List<String> able = Kinds.honoring(Detection.FLAG);
    if (!able.contains(fitted.kind())) {
      throw HankeliteException.usage(
          "detect is for models of %s, and this is a model of %s. Fit one of those to normal data.",
          String.join(" and ", able), fitted.kind());
    }
    var asked =
        new Detection(
            falseAlarms,
            calibration.isEmpty() ? null : input.others(session, calibration),
            label,
            open);
    Detection.Result result =
        input.isPipe() ? follow(session, fitted, asked, out) : detect(session, fitted, asked, out);
    warnOfLabels(session, result);
    PrintWriter summary = printsRows() ? err() : out;
    if (json) {
      printJson(fitted.kind(), result, summary);
    } else {
      print(result, summary);
    }
  }

  private Detection.Result detect(
      Session session, FittedModel model, Detection asked, PrintWriter out) {
    InputFiles files = input.files(session);
    return jobs(session, model, files, (time, reading) -> Interval.ALL, false, null)
        .detect(
            asked,
            table -> {
              if (printsRows()) {
                Output.print(table, files.format() == FileFormat.JSON_LINES, out);
              } else {
                Output.write(session, output, table.columns(), table.rows());
              }
            });
  }

  private Detection.Result follow(
      Session session, FittedModel model, Detection asked, PrintWriter out) {
    warnUnused(session, "with --input -", "--partitions");
    if (printsRows()) {
      return Kinds.of(model).follow(model, asked, pipe(session, out, extension -> {}));
    }
    var result = new AtomicReference<Detection.Result>();
    Storage.publish(
        session,
        output,
        file -> {
          var rows = new PrintWriter(file, false, StandardCharsets.UTF_8);
          result.set(
              Kinds.of(model).follow(model, asked, pipe(session, rows, this::requireExtension)));
          if (rows.checkError()) {
            throw new IOException("a write failed, as on a full disk");
          }
        });
    return Objects.requireNonNull(result.get());
  }

  private void requireExtension(String extension) {
    if (!output.toLowerCase(Locale.ROOT).endsWith(extension)) {
      throw HankeliteException.usage(
          "The rows of --input - keep their format, so --output must be - or end in %s.",
          extension);
    }
  }

  private void warnOfLabels(Session session, Detection.Result result) {
    for (Truth truth : List.of(Truth.NORMAL, Truth.FAULTY)) {
      if (label != null && result.tally().scored(truth) == 0) {
        session
            .progress()
            .warn(
                "The column '%s' marks no scored %s as %s, so some figures are left out."
                    .formatted(label, result.noun(), truth.name().toLowerCase(Locale.ROOT)));
      }
    }
  }

  private void printJson(String kind, Detection.Result result, PrintWriter out) {
    var figures = new LinkedHashMap<String, Object>();
    figures.put("kind", kind);
    figures.put("falseAlarms", falseAlarms);
    figures.put("threshold", result.threshold());
    figures.put("thresholdFrom", result.basis());
    figures.put("scored", result.tally().scored());
    figures.put("unscored", result.tally().unscored());
    figures.put("alarms", result.tally().alarms());
    if (label != null) {
      figures.putAll(result.tally().figures());
    }
    out.println(Json.text(figures));
  }

  private void print(Detection.Result result, PrintWriter out) {
    AlarmTally tally = result.tally();
    out.printf(
        "Wrote %s to %s%n",
        Counted.of(tally.scored() + tally.unscored(), "row"),
        printsRows() ? "standard output" : Redaction.of(output));
    out.printf(
        Locale.ROOT,
        "%s in %s (%.2f%%). The threshold, %s for %s%% false alarms, comes from %s.%n",
        Counted.of(tally.alarms(), "alarm"),
        Counted.of(tally.scored(), "scored " + result.noun()),
        100.0 * tally.alarms() / Math.max(1, tally.scored()),
        Evaluation.show(result.threshold()),
        Counted.value(100 * falseAlarms),
        result.basis());
    if (label != null) {
      Summary.print(tally.figures(), "", out);
    }
  }
}
