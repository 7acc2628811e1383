package hankelite.internal.forecast.learn;

import hankelite.FitReport;
import hankelite.ForecastOptions;
import hankelite.HankeliteException;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.forecast.history.Horizon;
import hankelite.internal.forecast.history.Panel;
import hankelite.internal.forecast.model.Ensemble;
import hankelite.internal.forecast.model.FittedForecast;
import hankelite.internal.forecast.proposals.Inputs;
import hankelite.internal.rows.Records;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.rows.SeriesColumns;
import hankelite.internal.schema.Counted;
import hankelite.internal.schema.Interval;
import hankelite.internal.schema.Limits;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.time.Cadence;
import hankelite.internal.time.Holidays;
import hankelite.internal.time.TimeUse;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.LongFunction;

/** Learns a model of forecasts. It holds the parsed rows until it is closed. */
public final class ForecastLearner implements AutoCloseable {
  /** The season is found on about so many channels. */
  private static final double SAMPLED_CHANNELS = 300;

  private final Records records;
  private final Panel panel;
  private final ForecastOptions options;
  private final Horizon horizon;
  private final Inputs inputs;

  /** The warning of rows that were left out for their times, if any were. */
  private final List<String> strays;

  private ForecastLearner(
      Records records,
      Panel panel,
      ForecastOptions options,
      Horizon horizon,
      Inputs inputs,
      List<String> strays) {
    this.records = records;
    this.panel = panel;
    this.options = options;
    this.horizon = horizon;
    this.inputs = inputs;
    this.strays = strays;
  }

  /** Orders and checks the rows within an interval, and settles the time step and the season. */
  public static ForecastLearner open(
      Partitioned<RowBlock> rows,
      SeriesColumns columns,
      ForecastOptions options,
      Interval interval,
      LongFunction<String> describe) {
    Holidays holidays = options.holidays().map(Holidays::of).orElse(null);
    requireReadable(columns, options);
    rows.engine().progress().plan(EnsembleFit.STEPS);
    var warnings = new ArrayList<String>();
    Records records =
        Records.of(rows, columns, 1).withoutStrays(TimeUse.GRID, describe, warnings::add);
    try {
      Panel panel =
          Panel.of(records, interval, interval.until(), options.absent().orElse(null), null);
      if (columns.clock().dated() && panel.cadence().unit() == Cadence.Unit.NUMBER) {
        throw HankeliteException.badData(
            "No id has two rows with outputs, so the time step is unknown. Add rows, or check"
                + " --id.");
      }
      if (options.absent().isEmpty()) {
        panel.survey().requireFewAbsent(panel.cadence());
      }
      Horizon horizon = horizon(panel, options);
      Inputs inputs = Inputs.of(panel, horizon, holidays);
      return new ForecastLearner(records, panel, options, horizon, inputs, warnings);
    } catch (RuntimeException | Error e) {
      records.close();
      throw e;
    }
  }

  private static void requireReadable(SeriesColumns columns, ForecastOptions options) {
    if (columns.inputs().size() > Limits.MAX_KNOWN_INPUTS) {
      throw HankeliteException.badData(
          "%,d inputs are past the limit of %d for a forecast. Name those that matter most.",
          columns.inputs().size(), Limits.MAX_KNOWN_INPUTS);
    }
    if (options.holidays().isPresent() && !columns.clock().dated()) {
      throw HankeliteException.usage(
          "Holidays need dates. Name them with --time, and explain numbers with --time-unit or"
              + " --time-format.");
    }
  }

  private static Horizon horizon(Panel panel, ForecastOptions options) {
    int steps = options.steps();
    OptionalInt ofStep = panel.cadence().season();
    if (ofStep.isPresent() && (options.season().isEmpty() || options.season().equals(ofStep))) {
      int open = panel.survey().openSeason();
      return new Horizon(
          steps, open > 0 && open <= Limits.MAX_SEASON ? open : ofStep.getAsInt(), true);
    }
    // Years have no season, and a search would only find one by chance.
    boolean years = panel.cadence().days() > 360;
    var search = new SeasonSearch(panel.shareOf(SAMPLED_CHANNELS));
    return new Horizon(
        steps, options.season().orElseGet(() -> years ? 1 : search.run(panel.histories())), false);
  }

  /** Says what will be learned, from what. */
  public String plan() {
    var known = new ArrayList<>(panel.columns().inputs());
    Optional.ofNullable(inputs.holidays()).ifPresent(code -> known.add("the holidays of " + code));
    return "Forecasting %s of %s from %s in %s%s. The time step is %s, and the season is %s."
        .formatted(
            Counted.of(horizon.steps(), "step"),
            Counted.of(panel.columns().outputs().size(), "output"),
            Counted.of(panel.survey().rows(), "row"),
            Counted.of(panel.survey().ids(), "id"),
            known.isEmpty() ? "" : ", with " + String.join(", ", known),
            timeStep(),
            season());
  }

  private String timeStep() {
    return panel.columns().time() == null ? "one row" : panel.cadence().show();
  }

  private String season() {
    boolean ofStep = horizon.byCalendar() || panel.cadence().days() > 360;
    return (horizon.season() == 1 ? "none" : Counted.of(horizon.season(), "row"))
        + (options.season().isPresent()
            ? " (as given)"
            : ofStep ? " (from the time step)" : " (from the data)");
  }

  public FittedForecast learn(ReadOptions reading) {
    FitReport.Builder report =
        FitReport.builder()
            .setting("steps", horizon.steps())
            .setting("time step", timeStep())
            .setting("season", season())
            .count("ids", panel.survey().ids())
            .count("rows", panel.survey().rows())
            .count("values filled", panel.survey().filled())
            .count("ids skipped", panel.survey().skipped());
    strays.forEach(report::warning);
    panel.warnings().forEach(report::warning);
    Ensemble ensemble =
        panel.within(
            panel.shareOf(EnsembleFit.CHANNELS),
            sample -> new EnsembleFit(sample, horizon, inputs, report).run());
    return new FittedForecast(
        panel.columns(),
        panel.cadence(),
        options.absent().orElse(null),
        panel.survey().usualLength(),
        ensemble,
        reading,
        report.build());
  }

  @Override
  public void close() {
    records.close();
  }
}
