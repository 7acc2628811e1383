package hankelite.cli.use;

import hankelite.HankeliteException;
import hankelite.cli.flags.InputFlags;
import hankelite.cli.flags.IntervalFlags;
import hankelite.cli.job.CommandFiles;
import hankelite.cli.job.Writes;
import hankelite.internal.Kinds;
import hankelite.internal.io.files.FileFormat;
import hankelite.internal.io.tables.InputFiles;
import hankelite.internal.io.tables.Output;
import hankelite.internal.io.tables.Predictions;
import hankelite.internal.kind.Detection;
import hankelite.internal.kind.Pipe;
import hankelite.internal.kind.Request;
import hankelite.internal.quality.Truth;
import hankelite.internal.spark.Redaction;
import hankelite.internal.spark.Session;
import hankelite.internal.spark.Storage;
import hankelite.internal.store.Json;
import hankelite.model.FittedModel;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "detect",
    description =
        "Score data, raise alarms at a chosen rate of false ones, and list the incidents.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  hankelite detect --model m.json --input today.csv --incidents incidents.csv",
      "  tail -n +1 -f plant.csv | hankelite detect --model m.json --input - --output -"
    })
public final class DetectCommand extends ModelCommand {
  @Writes(Writes.Kind.TABLE)
  @Option(
      names = "--output",
      paramLabel = "PATH",
      description = "A .csv or .jsonl file, a Parquet directory, or - for standard output.")
  private @Nullable String output;

  @Writes(Writes.Kind.TABLE)
  @Option(
      names = "--incidents",
      paramLabel = "PATH",
      description = "For series: write one row for each incident, beside or in place of --output.")
  private @Nullable String incidents;

  @Option(
      names = "--from",
      paramLabel = "TIME",
      description = "For series: tell of rows from this time on. Earlier ones are only followed.")
  private @Nullable String from;

  @Option(
      names = "--until",
      paramLabel = "TIME",
      description = "For series: tell of rows before this time.")
  private @Nullable String until;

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
      description =
          "The column that marks true faults, to print how many were caught, and how well.")
  private @Nullable String label;

  @Option(names = "--open", description = "For symbols: sequences have not ended yet.")
  private boolean open;

  @Option(
      names = "--now",
      paramLabel = "TIME",
      description = "With --open: also find the cases that have been idle too long by this time.")
  private @Nullable String now;

  @Option(names = "--json", description = "Print the figures as JSON.")
  private boolean json;

  @Override
  Request.Timing timing() {
    return new Request.Timing(null, now);
  }

  @Override
  public void checkUsage() {
    if (now != null && input.isPipe()) {
      throw HankeliteException.usage(
          "A pipe answers each event as it comes, and has no --now. To find stalled cases, pass a"
              + " file.");
    }
    if (now != null && !open) {
      throw HankeliteException.usage("--now finds stalls among open cases. Pass --open too.");
    }
    if (!(falseAlarms > 0 && falseAlarms < 1)) {
      throw HankeliteException.usage(
          "--false-alarms must lie between 0 and 1, such as 0.01 for 1%%, and %s does not.",
          falseAlarms);
    }
    if (output == null && incidents == null) {
      throw HankeliteException.usage(
          "Pass --output for the scored rows, or for a series --incidents, or both. - prints"
              + " them.");
    }
    if (isPrinted(output) && isPrinted(incidents)) {
      throw HankeliteException.usage(
          "Only one of --output and --incidents can be -. Give the other a file.");
    }
    if (printsTable() && isTyped(RESULT_FILE)) {
      throw HankeliteException.usage(
          "--result-file would hold back the rows of %s -. Pass only one of them.",
          isPrinted(output) ? "--output" : "--incidents");
    }
    if (input.isPipe() && !isText(output)) {
      throw HankeliteException.usage(
          "The rows of --input - keep their format. Pass --output -, or a .csv or .jsonl file.");
    }
    if (input.isPipe() && !isText(incidents)) {
      throw HankeliteException.usage(
          "With --input -, pass --incidents -, or a .csv or .jsonl file.");
    }
    if (calibration.contains(InputFlags.PIPE)) {
      throw HankeliteException.usage("--calibrate needs files, since it reads them first.");
    }
  }

  @Override
  public CommandFiles files() {
    return super.files().withStandardStreams(InputFlags.PIPE);
  }

  private static boolean isPrinted(@Nullable String path) {
    return InputFlags.PIPE.equals(path);
  }

  private static boolean isText(@Nullable String path) {
    return path == null || isPrinted(path) || Output.isText(path);
  }

  private boolean printsTable() {
    return isPrinted(output) || isPrinted(incidents);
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
    if ((from != null || until != null) && !Kinds.honoring("--incidents").contains(fitted.kind())) {
      throw HankeliteException.usage(
          "In detect, --from and --until are for series, and this is a model of %s.",
          fitted.kind());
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
    var summary = new DetectSummary(result, falseAlarms, label != null);
    PrintWriter to = printsTable() ? err() : out;
    if (json) {
      to.println(Json.text(summary.figures(fitted.kind())));
    } else {
      summary.print(shown(output), shown(incidents), to);
    }
  }

  private static @Nullable String shown(@Nullable String path) {
    return path == null ? null : isPrinted(path) ? "standard output" : Redaction.of(path);
  }

  private Request.Period period() {
    return IntervalFlags.of(from, until)::interval;
  }

  private Detection.Result detect(
      Session session, FittedModel model, Detection asked, PrintWriter out) {
    InputFiles files = input.files(session);
    Function<String, Consumer<Predictions>> writer =
        path ->
            table -> {
              if (isPrinted(path)) {
                Output.print(table, files.format() == FileFormat.JSON_LINES, out);
              } else {
                Output.write(session, path, table.columns(), table.rows());
              }
            };
    return jobs(session, model, files, period(), false, null)
        .detect(
            asked,
            new Detection.Tables(
                output == null ? null : writer.apply(output),
                incidents == null ? null : writer.apply(incidents)));
  }

  private Detection.Result follow(
      Session session, FittedModel model, Detection asked, PrintWriter out) {
    warnUnused(session, "with --input -", "--partitions");
    return writing(
        session,
        output,
        out,
        this::keepsFormat,
        rows ->
            writing(
                session,
                incidents,
                out,
                jsonInput -> isJson(incidents, jsonInput),
                found ->
                    Kinds.of(model).follow(model, asked, pipe(session, period(), rows, found))));
  }

  /** Runs work that writes to a path, if there is one. A file appears once the work is done. */
  private static Detection.Result writing(
      Session session,
      @Nullable String path,
      PrintWriter out,
      Pipe.Format format,
      Function<Pipe.@Nullable Outlet, Detection.Result> work) {
    if (path == null || isPrinted(path)) {
      return work.apply(path == null ? null : new Pipe.Outlet(out, format));
    }
    var result = new AtomicReference<Detection.Result>();
    Storage.publish(
        session,
        path,
        file -> {
          var rows = new PrintWriter(file, false, StandardCharsets.UTF_8);
          result.set(work.apply(new Pipe.Outlet(rows, format)));
          if (rows.checkError()) {
            throw new IOException("a write failed, as on a full disk");
          }
        });
    return Objects.requireNonNull(result.get());
  }

  private static boolean isJson(@Nullable String path, boolean jsonInput) {
    return (path == null || isPrinted(path))
        ? jsonInput
        : path.toLowerCase(Locale.ROOT).endsWith(".jsonl");
  }

  private boolean keepsFormat(boolean jsonInput) {
    if (isJson(output, jsonInput) != jsonInput) {
      throw HankeliteException.usage(
          "The rows of --input - keep their format, so --output must be - or end in %s.",
          jsonInput ? ".jsonl" : ".csv");
    }
    return jsonInput;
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
}
