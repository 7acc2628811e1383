package hankelite.internal.forecast.learn;

import hankelite.FitReport;
import hankelite.ForecastOptions;
import hankelite.HankeliteException;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.exec.Progress;
import hankelite.internal.exec.Step;
import hankelite.internal.forecast.history.Fleet;
import hankelite.internal.forecast.model.CommonMaps;
import hankelite.internal.forecast.model.DirectMap;
import hankelite.internal.forecast.model.Domain;
import hankelite.internal.forecast.model.FittedForecast;
import hankelite.internal.forecast.model.Horizon;
import hankelite.internal.forecast.model.Recursion;
import hankelite.internal.forecast.model.Refitted;
import hankelite.internal.forecast.model.ScaledErrors;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.rows.Records;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.rows.SeriesColumns;
import hankelite.internal.schema.Counted;
import hankelite.internal.schema.Interval;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.time.TimeUse;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Learns a model of forecasts. It holds the parsed rows until it is closed. */
public final class ForecastLearner implements AutoCloseable {
  /** The season and the intervals are found on about so many channels. */
  private static final double SAMPLED_CHANNELS = 500;

  private static final int REHEARSED_FORECASTS = 1_000;

  private static final int LONGEST_CONTEXT = 721;

  /** Contexts in seasons. With hours and days, they take in one, two and four weeks. */
  private static final int[] SEASONS = {1, 2, 4, 8, 15, 30, 60, 120, 240, 480};

  private static final int[] SHORT_CONTEXTS = {2, 6};

  private static final Step VALUES = new Step("learning from the values", "passes");
  private static final Step LOGARITHMS = new Step("learning from their logarithms", "passes");
  private static final Step REHEARSING = new Step("forecasting held-out rows");

  private final Records records;
  private final Fleet fleet;
  private final Horizon horizon;
  private final String seasonSource;

  /** The warning of rows that were left out for their times, if any were. */
  private final List<String> strays;

  private ForecastLearner(
      Records records, Fleet fleet, Horizon horizon, String seasonSource, List<String> strays) {
    this.strays = strays;
    this.records = records;
    this.fleet = fleet;
    this.horizon = horizon;
    this.seasonSource = seasonSource;
  }

  /** Orders and checks the rows within an interval, and settles the time step and the season. */
  public static ForecastLearner open(
      Partitioned<RowBlock> rows,
      SeriesColumns columns,
      ForecastOptions options,
      Interval interval,
      LongFunction<String> describe) {
    rows.engine().progress().plan(List.of(Step.READING, VALUES, LOGARITHMS, REHEARSING));
    var warnings = new ArrayList<String>();
    Records records =
        Records.of(rows, columns, 1).withoutStrays(TimeUse.GRID, describe, warnings::add);
    try {
      Fleet fleet = Fleet.of(records, interval, null);
      int steps = options.steps();
      requireLongEnough(fleet, steps);
      OptionalInt ofStep = fleet.cadence().season();
      int season =
          options
              .season()
              .orElseGet(
                  () ->
                      ofStep.orElseGet(
                          () -> new SeasonSearch(share(fleet, steps)).run(fleet.histories())));
      String source =
          options.season().isPresent()
              ? "as given"
              : ofStep.isPresent() ? "from the time step" : "from the data";
      return new ForecastLearner(records, fleet, new Horizon(steps, season), source, warnings);
    } catch (RuntimeException | Error e) {
      records.close();
      throw e;
    }
  }

  private static void requireLongEnough(Fleet fleet, int steps) {
    int longest = fleet.survey().longest();
    if (longest < Horizon.leastToLearn(steps)) {
      int possible = (longest - Horizon.leastToLearn(0)) / 2;
      throw HankeliteException.badData(
          "No id is long enough to learn --steps %d from: that takes %,d values, and the longest"
              + " has %,d. Add history%s. %s",
          steps,
          Horizon.leastToLearn(steps),
          longest,
          possible > 0 ? ", or lower --steps to " + possible : "",
          String.join(" ", fleet.warnings()));
    }
  }

  private static double share(Fleet fleet, int steps) {
    double ids = Math.max(20, SAMPLED_CHANNELS / fleet.columns().outputs().size());
    return ids
        * fleet.columns().outputs().size()
        / fleet.survey().channels(Horizon.leastToLearn(steps));
  }

  /**
   * Returns the contexts that the usual channel has room for, with twice as many windows in all.
   */
  private List<Integer> contexts() {
    int usual = fleet.survey().usualLength(Horizon.leastToLearn(horizon.steps()));
    long channels = fleet.survey().channels(usual);
    int room = horizon.cut(usual) - horizon.steps();
    int season = horizon.season();
    return IntStream.concat(
            IntStream.of(SHORT_CONTEXTS).filter(length -> length < season),
            IntStream.of(SEASONS).map(count -> count * season + 1))
        .filter(length -> length <= Math.max(LONGEST_CONTEXT, season + 1) || length == 2)
        .filter(length -> 3 * length <= 2 * room && channels * (room - length) >= 2L * length)
        .boxed()
        .collect(
            Collectors.collectingAndThen(
                Collectors.toList(), all -> all.isEmpty() ? List.of(2) : all));
  }

  /** Says what will be learned, from what. */
  public String plan() {
    return "Forecasting %s of %s from %s in %s. The time step is %s, and the season is %s. Contexts to try: %s."
        .formatted(
            Counted.of(horizon.steps(), "step"),
            Counted.of(fleet.columns().outputs().size(), "output"),
            Counted.of(fleet.survey().rows(), "row"),
            Counted.of(fleet.survey().ids(), "id"),
            timeStep(),
            season(),
            contexts().stream().map(String::valueOf).collect(Collectors.joining(", ")));
  }

  private String timeStep() {
    return fleet.columns().time() == null ? "one row" : fleet.cadence().show();
  }

  private String season() {
    return (horizon.season() == 1 ? "none" : Counted.of(horizon.season(), "row"))
        + " ("
        + seasonSource
        + ")";
  }

  public FittedForecast learn(ReadOptions reading) {
    FitReport.Builder report =
        FitReport.builder()
            .setting("steps", horizon.steps())
            .setting("time step", timeStep())
            .setting("season", season())
            .count("ids", fleet.survey().ids())
            .count("rows", fleet.survey().rows())
            .count("values filled", fleet.survey().filled())
            .count("ids skipped", fleet.survey().skipped());
    strays.forEach(report::warning);
    fleet.warnings().forEach(report::warning);

    var maps = new ArrayList<CommonMaps>();
    Progress progress = fleet.histories().engine().progress();
    progress.begin(VALUES);
    maps.add(search(Domain.PLAIN, report).orElseGet(() -> lastValue(report)));
    progress.begin(LOGARITHMS);
    search(Domain.LOGARITHMS, report).ifPresent(maps::add);

    progress.begin(REHEARSING);
    HeldOutForecasts rehearsed = rehearsal(maps).best(fleet.histories());
    ScaledErrors errors = rehearsed.errors;
    report.setting("favor of common maps", Counted.value(rehearsed.favor));
    report.metric(ScaledErrors.METRIC);
    if (errors.count() > 0) {
      report.heldOut(FitReport.MODEL, errors.mase());
      errors.baselines().forEach((baseline, score) -> report.heldOut(baseline.label, score));
    }
    return new FittedForecast(
        fleet.columns(),
        fleet.cadence(),
        horizon,
        List.copyOf(maps),
        rehearsed.favor,
        rehearsed.quantiles(),
        reading,
        report.build());
  }

  private Rehearsal rehearsal(List<CommonMaps> maps) {
    long channels = fleet.survey().channels(Horizon.leastToLearn(horizon.steps()));
    return new Rehearsal(
        maps.stream().map(CommonMaps::early).toList(),
        horizon,
        share(fleet, horizon.steps()),
        (int) Math.max(8, Math.min(100, REHEARSED_FORECASTS / channels)));
  }

  private Optional<CommonMaps> search(Domain domain, FitReport.Builder report) {
    return new MapSearch(fleet.histories(), domain, horizon, report).run(contexts());
  }

  /** Returns maps that repeat the last value, for data that has no window to learn from. */
  private CommonMaps lastValue(FitReport.Builder report) {
    report.warning(
        "No output varies over a stretch of %s without a long hole, so no common map was learned. Forecasts rest on each id's own history."
            .formatted(Counted.of(horizon.steps() + 2, "row")));
    var map = new DirectMap(new Matrix(1, 1), new Matrix(horizon.steps(), 1));
    return new CommonMaps(
        Domain.PLAIN,
        List.of(Refitted.same(map)),
        List.of(Refitted.same(new Recursion(new double[] {1}))));
  }

  @Override
  public void close() {
    records.close();
  }
}
