package hankelite.internal.forecast.model;

import hankelite.FitReport;
import hankelite.ForecastOptions.Absent;
import hankelite.HankeliteException;
import hankelite.Series;
import hankelite.internal.exec.LocalEngine;
import hankelite.internal.forecast.history.Panel;
import hankelite.internal.forecast.proposals.DirectMap;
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
import hankelite.model.ForecastScore;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A model of forecasts. It holds nothing of any one id, so its size does not grow with them.
 *
 * @param absent what a row that is not there means, if the fit was told
 * @param usualLength the values that a channel had in training
 */
public record FittedForecast(
    SeriesColumns columns,
    Cadence cadence,
    @Nullable Absent absent,
    int usualLength,
    Ensemble ensemble,
    ReadOptions reading,
    FitReport report)
    implements ForecastModel {
  public static final String KIND = "forecast";

  /** Names the held-out score of the same model when it reads no inputs. */
  public static final String WITHOUT_INPUTS = "without inputs";

  /** Returns the roles of a table's columns in a forecast. */
  public static SeriesColumns roles(
      List<String> outputs,
      List<String> inputs,
      List<String> categories,
      @Nullable String id,
      @Nullable String time) {
    return new SeriesColumns(
        outputs, inputs, List.of(), id, time, categories, 1, Map.of(), List.of());
  }

  @Override
  public String kind() {
    return KIND;
  }

  /**
   * Returns the rank of the plain map with the longest context, or without one 1, for the level.
   */
  @Override
  public int states() {
    List<DirectMap> direct = ensemble.commons().get(0).direct();
    return direct.isEmpty() ? 1 : direct.get(direct.size() - 1).past().rows();
  }

  @Override
  public int steps() {
    return ensemble.horizon().steps();
  }

  @Override
  public int season() {
    return ensemble.horizon().season();
  }

  @Override
  public List<String> outputs() {
    return columns.outputs();
  }

  @Override
  public List<String> inputs() {
    return columns.inputs();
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

  /**
   * Returns the ids of some rows, with their outputs hidden from a time on, after telling of
   * whatever is odd about them. A model of row numbers takes their time step.
   */
  public Panel panel(Records records, double until, Origins origins, Consumer<String> warn) {
    if (records.columns().time() == null && ensemble.inputs().needDates()) {
      throw HankeliteException.badData("The model reads the calendar. Give the series times.");
    }
    Panel panel =
        Panel.of(records, Interval.ALL, until, absent, columns.time() == null ? null : cadence);
    panel.warnings().forEach(warn);
    Outlook.check(this, panel, origins).forEach(warn);
    return panel;
  }

  public ForecastRun run(Origins origins, double level) {
    return new ForecastRun(ensemble, outputs(), origins, level);
  }

  @Override
  public List<Forecast> forecast(Series history, double level) {
    return forecasts(history, run(Origins.LAST_ROW, level));
  }

  @Override
  public List<Forecast> backtest(Series history, double level, double from, int every) {
    return forecasts(history, run(Origins.rolling(every, from, steps()), level));
  }

  private List<Forecast> forecasts(Series history, ForecastRun run) {
    return inMemory(
        history, run, panel -> List.copyOf(run.forecasts(panel).collect("forecasting")));
  }

  @Override
  public List<ForecastScore> scores(Series history, double level, double from, int every) {
    ForecastRun run = run(Origins.rolling(every, from, steps()), level);
    return inMemory(
        history,
        run,
        panel ->
            new Backtest(run)
                .scores(panel).collect("backtesting").stream().flatMap(List::stream).toList());
  }

  private <R> List<R> inMemory(Series history, ForecastRun run, Function<Panel, List<R>> job) {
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
      return job.apply(panel(records, Double.POSITIVE_INFINITY, run.origins(), warn));
    }
  }
}
