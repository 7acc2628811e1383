package hankelite.internal.forecast.model;

import hankelite.FitReport;
import hankelite.HankeliteException;
import hankelite.Series;
import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.LocalEngine;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.forecast.history.Fleet;
import hankelite.internal.rows.Records;
import hankelite.internal.rows.SeriesColumns;
import hankelite.internal.rows.SeriesRows;
import hankelite.internal.schema.Interval;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.time.Cadence;
import hankelite.internal.time.Clock;
import hankelite.internal.time.TimeUse;
import hankelite.model.Forecast;
import hankelite.model.ForecastModel;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A model of forecasts. It holds nothing of any one id, so its size does not grow with them.
 *
 * @param maps those of the plain domain, and then any others
 * @param favor how many times the common direct maps count in each channel's blend
 */
public record FittedForecast(
    SeriesColumns columns,
    Cadence cadence,
    Horizon horizon,
    List<CommonMaps> maps,
    double favor,
    Quantiles quantiles,
    ReadOptions reading,
    FitReport report)
    implements ForecastModel {

  public static final String KIND = "forecast";

  /** Returns the roles of a table's columns in a forecast. */
  public static SeriesColumns roles(
      List<String> outputs, @Nullable String id, @Nullable String time) {
    return new SeriesColumns(
        outputs, List.of(), List.of(), id, time, List.of(), 1, Map.of(), List.of());
  }

  @Override
  public String kind() {
    return KIND;
  }

  /** Returns the rank of the plain map with the longest context. */
  @Override
  public int states() {
    List<Refitted<DirectMap>> direct = maps.get(0).direct();
    return direct.get(direct.size() - 1).whole().past().rows();
  }

  @Override
  public int steps() {
    return horizon.steps();
  }

  @Override
  public int season() {
    return horizon.season();
  }

  @Override
  public List<String> outputs() {
    return columns.outputs();
  }

  /** Returns the model's columns in a table whose id and time may have other names. */
  public SeriesColumns keyedBy(@Nullable String id, @Nullable String time, Clock clock) {
    if (time != null && columns.time() != null && clock.dated() != columns.clock().dated()) {
      throw HankeliteException.badData(
          "The model was fitted to times that are %s, and those in '%s' are not. Write them as"
              + " they were in the fit, or fit again.",
          clock.dated() ? "plain numbers" : "dates", time);
    }
    SeriesColumns keyed = columns.keyedBy(id, time, clock);
    keyed.requireConsistent();
    return keyed;
  }

  /** Returns the ids of some rows before a time. A model of row numbers takes their time step. */
  public Fleet fleet(Records records, double until) {
    return Fleet.of(
        records,
        new Interval(Double.NEGATIVE_INFINITY, until),
        columns.time() == null ? null : cadence);
  }

  /** Returns forecasts by id and then by origin. Each is made where its id's rows are. */
  public Partitioned<IdForecast> forecasts(Fleet fleet, Origins origins, double level) {
    Quantiles.requireLevel(level);
    var run = new ForecastRun(this, fleet.cadence(), fleet.columns().clock(), origins, level);
    return fleet.histories().transform((partition, ids) -> Iterators.flatMap(ids, run::forecasts));
  }

  @Override
  public List<Forecast> forecast(Series history, double level) {
    return inMemory(history, Origins.LAST_ROW, level);
  }

  @Override
  public List<Forecast> backtest(Series history, double level, double from, int every) {
    return inMemory(history, Origins.rolling(every, from, steps()), level);
  }

  private List<Forecast> inMemory(Series history, Origins origins, double level) {
    boolean timed = history.times().isPresent();
    SeriesColumns keyed =
        columns.keyedBy(
            SeriesRows.idName(history),
            timed ? "time" : null,
            timed ? columns.clock().explained() : Clock.PLAIN);
    Consumer<String> warn =
        text -> System.getLogger("hankelite").log(System.Logger.Level.WARNING, text);
    try (Records records =
        Records.inOrderOfOutput(
                SeriesRows.of(history, keyed, reading.rules(), new LocalEngine()), keyed)
            .withoutStrays(TimeUse.GRID, SeriesRows::describe, warn)) {
      Fleet fleet = fleet(records, Double.POSITIVE_INFINITY);
      fleet.survey().faults(fleet.cadence()).forEach(warn);
      if (origins.equals(Origins.LAST_ROW)) {
        fleet.endedEarly(steps()).ifPresent(warn);
      }
      return List.copyOf(forecasts(fleet, origins, level).collect("forecasting"));
    }
  }
}
