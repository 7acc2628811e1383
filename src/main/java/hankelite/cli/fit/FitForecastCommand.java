package hankelite.cli.fit;

import hankelite.ForecastOptions;
import hankelite.cli.flags.InputFlags;
import hankelite.cli.flags.IntervalFlags;
import hankelite.cli.flags.ReadFlags;
import hankelite.cli.job.JobCommand;
import hankelite.internal.forecast.learn.ForecastLearner;
import hankelite.internal.forecast.model.FittedForecast;
import hankelite.internal.io.tables.Bounds;
import hankelite.internal.io.tables.InputFiles;
import hankelite.internal.io.tables.RowInput;
import hankelite.internal.io.tables.Table;
import hankelite.internal.rows.SeriesColumns;
import hankelite.internal.schema.Interval;
import hankelite.internal.spark.Session;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "forecast",
    description =
        "Learn to forecast the next steps of any number of series, from their past and known"
            + " inputs.",
    footerHeading = "%nExample:%n",
    footer = {
      "  hankelite fit forecast --input meters.csv --id meter --time hour \\",
      "      --outputs load --steps 24 --model m.json"
    })
final class FitForecastCommand extends JobCommand {
  @Mixin private InputFlags input;

  @Option(
      names = "--outputs",
      required = true,
      paramLabel = "COLS",
      split = ",",
      description = "The columns to forecast. A name may be a pattern such as 'temp*'.")
  private List<String> outputs = new ArrayList<>();

  @Option(
      names = "--inputs",
      paramLabel = "COLS",
      split = ",",
      description = "Columns that are known ahead: numbers, booleans or text.")
  private List<String> inputs = new ArrayList<>();

  @Option(
      names = "--categories",
      paramLabel = "COLS",
      split = ",",
      description = "Inputs whose numbers are levels, such as codes.")
  private List<String> categories = new ArrayList<>();

  @Option(
      names = "--holidays",
      paramLabel = "CODE",
      description = "A country or region, such as US or DE-BY, whose holidays become inputs.")
  private @Nullable String holidays;

  @Option(
      names = "--absent",
      paramLabel = "zero|missing",
      description =
          "What a row that is not there means. Default: missing, unless counts lack many.")
  private ForecastOptions.@Nullable Absent absent;

  @Option(names = "--steps", required = true, paramLabel = "H", description = "Rows in a forecast.")
  private int steps;

  @Option(names = "--id", paramLabel = "COL", description = "The column that separates series.")
  private @Nullable String id;

  @Option(
      names = "--time",
      paramLabel = "COL",
      description = "The column that orders rows and shows holes. Default: row numbers from 0.")
  private @Nullable String time;

  @Option(
      names = "--season",
      paramLabel = "N",
      description = "Rows in a season; 1 is none. Default: from the time step, or else the data.")
  private @Nullable Integer season;

  @Mixin private ModelOutput model;

  @Mixin private IntervalFlags times;

  @Mixin private ReadFlags read;

  @Override
  public void run(Session session, PrintWriter out) {
    ForecastOptions options = options();
    InputFiles files = input.filesWarningOfFlags(session);
    SeriesColumns asked = FittedForecast.roles(outputs, inputs, categories, id, time);
    Table table = Table.open(session, files, read.options(), RowInput.exactNames(asked));
    SeriesColumns columns = RowInput.onLocalClock(table, RowInput.resolve(table, asked));
    Interval interval = times.interval(RowInput.localReading(table, columns));
    Bounds.check(table, columns.time(), interval);
    try (var learner =
        ForecastLearner.open(
            RowInput.forFitting(table, columns, categories),
            columns,
            options,
            interval,
            table::describe)) {
      model.finish(session, out, learner.plan(), () -> learner.learn(read.options()));
    }
  }

  private ForecastOptions options() {
    ForecastOptions options = ForecastOptions.ofSteps(steps);
    options = season == null ? options : options.withSeason(season);
    options = holidays == null ? options : options.withHolidays(holidays);
    return absent == null ? options : options.withAbsent(absent);
  }
}
