package hankelite.cli.use;

import hankelite.HankeliteException;
import hankelite.cli.flags.IntervalFlags;
import hankelite.cli.job.Writes;
import hankelite.internal.Kinds;
import hankelite.internal.io.tables.Output;
import hankelite.internal.io.tables.Predictions;
import hankelite.internal.kind.Jobs;
import hankelite.internal.kind.PrefixQuery;
import hankelite.internal.kind.Request;
import hankelite.internal.schema.Counted;
import hankelite.internal.spark.Redaction;
import hankelite.internal.spark.Session;
import hankelite.model.FittedModel;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "predict",
    description = "Run a model on data.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  hankelite predict --model m.json --input today.csv --output levels.csv",
      "  hankelite predict --model m.json --input plan.csv --simulate --output run.csv",
      "  hankelite predict --model m.json --input open.csv --next 3 --output next.csv"
    })
public final class PredictCommand extends RunCommand {

  @Writes(Writes.Kind.TABLE)
  @Option(
      names = "--output",
      required = true,
      paramLabel = "PATH",
      description = "A .csv or .jsonl file, or else a Parquet directory.")
  private String output;

  @Option(names = "--per-step", description = "For examples and symbols: one row for each step.")
  private boolean perStep;

  @Option(
      names = "--next",
      paramLabel = "K",
      description = "For symbols: read each sequence as a prefix, and list K likeliest next steps.")
  private @Nullable Integer next;

  @Option(
      names = "--reach",
      paramLabel = "SYMBOL,...",
      description = "For symbols: the probability that one of these is still to come.")
  private List<String> reach = new ArrayList<>();

  @Option(
      names = "--remaining",
      description = "For symbols: the seconds to each open case's next event, and to its end.")
  private boolean remaining;

  @Mixin private DeadlineFlags deadlines;

  @Option(
      names = "--from",
      paramLabel = "TIME",
      description = "With --every: the first time to forecast. Default: each id's latest fifth.")
  private @Nullable String from;

  @Option(
      names = "--until",
      paramLabel = "TIME",
      description = "For forecasts: hide the outputs from this time on.")
  private @Nullable String until;

  @Option(
      names = "--quantiles",
      paramLabel = "P,...",
      split = ",",
      description = "For forecasts: add a column for each of these quantiles, such as 0.1,0.9.")
  private List<Double> quantiles = new ArrayList<>();

  @Override
  Request.Forecasting forecasting() {
    Request.Forecasting asked = super.forecasting();
    return new Request.Forecasting(asked.every(), asked.level(), quantiles);
  }

  @Override
  Request.Timing timing() {
    return deadlines.timing();
  }

  @Override
  public void checkUsage() {
    if (from != null && forecasting().every() == null) {
      throw HankeliteException.usage("--from starts a backtest of forecasts. Pass --every too.");
    }
    if (next != null && next < 1) {
      throw HankeliteException.usage("--next must be at least 1, and is %d.", next);
    }
    if (perStep && !query().isEmpty()) {
      throw HankeliteException.usage(
          "--per-step writes a table of its own, and --next, --reach and --remaining another. Pass"
              + " one or the other.");
    }
    if (!remaining && !timing().equals(Request.Timing.NONE)) {
      throw HankeliteException.usage(
          "--deadline and --now are for the times of open cases. Pass --remaining too.");
    }
  }

  @Override
  public void run(Session session, PrintWriter out) {
    FittedModel fitted = model(session);
    // Only the kinds that take --every have a history to cut.
    if (until != null && Kinds.flagsForeignTo(fitted.kind()).contains("--every")) {
      throw HankeliteException.usage(
          "predict takes --until for forecasts, and this is a model of %s.", fitted.kind());
    }
    Jobs jobs =
        jobs(
            session,
            fitted,
            input.files(session),
            (time, reading) -> IntervalFlags.of(from, until).interval(reading),
            perStep,
            null);
    Consumer<Predictions> write = predictions -> write(session, predictions, out);
    (query().isEmpty() ? jobs.predict(write) : jobs.lookAhead(query(), write))
        .forEach(out::println);
  }

  private PrefixQuery query() {
    return new PrefixQuery(next == null ? 0 : next, reach, remaining);
  }

  private void write(Session session, Predictions predictions, PrintWriter out) {
    long rows = Output.write(session, output, predictions.columns(), predictions.rows());
    out.printf("Wrote %s to %s%n", Counted.of(rows, "row"), Redaction.of(output));
  }
}
