package hankelite.internal.forecast.io;

import hankelite.internal.forecast.history.Panel;
import hankelite.internal.forecast.model.Backtest;
import hankelite.internal.forecast.model.BacktestSection;
import hankelite.internal.forecast.model.BacktestTotals;
import hankelite.internal.forecast.model.FittedForecast;
import hankelite.internal.forecast.model.ForecastRun;
import hankelite.internal.forecast.model.Origins;
import hankelite.internal.io.tables.Bounds;
import hankelite.internal.io.tables.Predictions;
import hankelite.internal.io.tables.RowInput;
import hankelite.internal.io.tables.Table;
import hankelite.internal.kind.Jobs;
import hankelite.internal.kind.Request;
import hankelite.internal.linalg.Backend;
import hankelite.internal.quality.Evaluation;
import hankelite.internal.report.Html;
import hankelite.internal.report.Measurement;
import hankelite.internal.rows.Records;
import hankelite.internal.rows.SeriesColumns;
import hankelite.internal.schema.Interval;
import hankelite.internal.schema.Limits;
import hankelite.internal.time.TimeUse;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The work of a model of forecasts on a table.
 *
 * @param columns names the table's own id and time columns
 */
public record ForecastJobs(
    FittedForecast model, SeriesColumns columns, Table table, Request request) implements Jobs {
  public static ForecastJobs open(FittedForecast model, Request request) {
    Limits.requireLevel(request.forecasting().level());
    ForecastRun.requireQuantiles(request.forecasting().quantiles());
    // Before other threads start: JDK 17 can deadlock when two load native libraries at once.
    Backend.load(request.session().progress()::warn);
    String id = request.keys().idOr(model.columns().id());
    String time = request.keys().timeOr(model.columns().time());
    Table table =
        request.table(
            model.reading(), RowInput.names(model.keyedBy(id, time, model.columns().clock())));
    return new ForecastJobs(model, columnsIn(table, model, id, time), table, request);
  }

  /** Returns a model's columns in a table, on that table's clock. */
  public static SeriesColumns columnsIn(
      Table table, FittedForecast model, @Nullable String id, @Nullable String time) {
    return RowInput.onLocalClock(table, model.keyedBy(id, time, RowInput.clock(table, id, time)));
  }

  private <R> R withPanel(
      boolean rolling, Consumer<String> warn, BiFunction<Panel, ForecastRun, R> job) {
    // Rows without times have numbers, which the bounds then count.
    Interval interval =
        request
            .period()
            .interval(
                Objects.requireNonNullElse(columns.time(), "row"),
                RowInput.localReading(table, columns));
    Bounds.check(table, columns.time(), interval);
    Origins origins =
        rolling
            ? Origins.rolling(request.forecasting().every(), interval.from(), model.steps())
            : Origins.LAST_ROW;
    try (Records records =
        Records.inOrderOfOutput(RowInput.forModel(table, columns, false), columns)
            .withoutStrays(TimeUse.GRID, table::describe, request.session().progress()::warn)) {
      return job.apply(
          model.panel(records, interval.until(), origins, warn),
          model.run(origins, request.forecasting().level()));
    }
  }

  @Override
  public List<String> predict(Consumer<Predictions> write) {
    boolean rolling = request.forecasting().every() != null;
    return withPanel(
        rolling,
        request.session().progress()::warn,
        (panel, run) -> {
          write.accept(
              ForecastTable.of(table, panel, run, request.forecasting().quantiles(), rolling));
          return List.of();
        });
  }

  @Override
  public Evaluation evaluate() {
    return measure(null, false).evaluation();
  }

  @Override
  public Evaluation evaluate(Consumer<Predictions> scores) {
    return measure(scores, false).evaluation();
  }

  @Override
  public Measurement measure() {
    return measure(null, true);
  }

  private Measurement measure(@Nullable Consumer<Predictions> scores, boolean drawn) {
    var warnings = new ArrayList<String>();
    Consumer<String> tell = request.session().progress()::warn;
    Consumer<String> warn = tell.andThen(warnings::add);
    return withPanel(
        true,
        warn,
        (panel, run) -> {
          BacktestTotals totals = panel.histories().fold("backtesting", new Backtest(run, drawn));
          if (totals.ids() == 0) {
            throw Backtest.nothingToTest(model.steps());
          }
          if (scores != null) {
            scores.accept(ForecastTable.ofScores(table, panel, run));
          }
          totals.swamping().ifPresent(warn);
          return new Measurement(
              totals.evaluation(panel),
              drawn ? BacktestSection.of(model.report(), totals, columns.clock()) : Html.EMPTY,
              warnings);
        });
  }
}
