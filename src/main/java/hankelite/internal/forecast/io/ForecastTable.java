package hankelite.internal.forecast.io;

import hankelite.internal.exec.Iterators;
import hankelite.internal.forecast.history.Panel;
import hankelite.internal.forecast.model.Backtest;
import hankelite.internal.forecast.model.ForecastRun;
import hankelite.internal.forecast.model.IdForecast;
import hankelite.internal.io.cells.Column;
import hankelite.internal.io.tables.IdCells;
import hankelite.internal.io.tables.Predictions;
import hankelite.internal.io.tables.Table;
import hankelite.internal.schema.Counted;
import hankelite.internal.schema.Limits;
import hankelite.internal.time.TimeWriter;
import hankelite.model.ForecastScore;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.NumericType;
import org.jspecify.annotations.Nullable;

/** The tables of forecasts, with one row for each id, origin and lead, and of their scores. */
public final class ForecastTable {
  /** The columns of a table of scores that hold numbers. */
  public static final List<String> SCORES = List.of("mase", "baseline_mase", "bias", "coverage");

  private ForecastTable() {}

  /** Returns the names of the columns that follow {@code lead}. */
  public static List<String> valueColumns(
      List<String> outputs, List<Double> quantiles, boolean actual) {
    return Stream.of(
            Stream.of("_predicted", "_lower", "_upper"),
            quantiles.stream().map(each -> "_q" + Counted.value(each)),
            actual ? Stream.of("") : Stream.<String>empty())
        .flatMap(suffixes -> suffixes)
        .flatMap(suffix -> outputs.stream().map(output -> output + suffix))
        .toList();
  }

  /** Returns the forecasts of a table's panel, with the actual values if they are asked for. */
  public static Predictions of(
      Table table, Panel panel, ForecastRun run, List<Double> quantiles, boolean actual) {
    String id = panel.columns().id();
    String time = panel.columns().time();
    IdCells ids = IdCells.of(table, id);
    TimeWriter times =
        time == null
            ? TimeWriter.ofNumbers(0L)
            : table.timeline(id, time).writer(panel.columns().clock(), panel.cadence());
    List<Column> own =
        time == null
            ? List.of(Column.whole("time"))
            : table.keyColumns(time).stream().map(ForecastTable::timeColumn).toList();
    var columns = new ArrayList<>(ids.columns());
    columns.addAll(own);
    columns.add(own.size() == 1 ? own.get(0).named("origin") : Column.text("origin"));
    columns.add(Column.whole("lead"));
    valueColumns(run.outputs(), quantiles, actual)
        .forEach(name -> columns.add(Column.number(name)));
    return new Predictions(
        columns,
        run.forecasts(panel)
            .transform(
                (partition, forecasts) -> {
                  var known = new KnownTimes(times);
                  return Iterators.map(
                      forecasts,
                      forecast -> rows(forecast, ids, known, values(forecast, quantiles, actual)));
                }));
  }

  /** Keeps the cells of the latest times, since most ids are forecast for the same ones. */
  private static final class KnownTimes {
    private final TimeWriter writer;
    private final Map<Double, List<Object>> cells = new HashMap<>();

    KnownTimes(TimeWriter writer) {
      this.writer = writer;
    }

    List<Object> cells(String id, double time) {
      if (cells.size() > 2 * Limits.MAX_STEPS) {
        cells.clear();
      }
      TimeWriter own = writer.of(id);
      return writer.zones().isEmpty() ? cells.computeIfAbsent(time, own::cells) : own.cells(time);
    }

    Object cell(String id, double time) {
      return writer.types().size() == 1 ? cells(id, time).get(0) : writer.of(id).cell(time);
    }
  }

  private static Column timeColumn(Column own) {
    return own.type() == Column.Type.CARRIED && isFraction(own.field().dataType())
        ? Column.number(own.name())
        : own;
  }

  /** Says whether times of a type are written as doubles, as all numbers but whole ones are. */
  public static boolean isFraction(DataType type) {
    return type instanceof NumericType && !IdCells.isWhole(type);
  }

  private static List<double[]> values(
      IdForecast forecast, List<Double> quantiles, boolean actual) {
    var values = new ArrayList<double[]>();
    forecast.bands().forEach(band -> values.add(band.predicted()));
    forecast.bands().forEach(band -> values.add(band.bound(forecast.level(), -1)));
    forecast.bands().forEach(band -> values.add(band.bound(forecast.level(), 1)));
    quantiles.forEach(each -> forecast.bands().forEach(band -> values.add(band.quantile(each))));
    values.addAll(actual ? Arrays.asList(forecast.actual()) : List.of());
    return values;
  }

  private static List<Object[]> rows(
      IdForecast forecast, IdCells ids, KnownTimes times, List<double[]> values) {
    List<Object> id = ids.cells(forecast.id());
    Object origin = times.cell(forecast.id(), forecast.origin());
    double[] future = forecast.times();
    var rows = new ArrayList<Object[]>();
    for (int lead = 0; lead < future.length; lead++) {
      var cells = new ArrayList<@Nullable Object>(id);
      cells.addAll(times.cells(forecast.id(), future[lead]));
      cells.addAll(List.of(origin, lead + 1L));
      for (double[] column : values) {
        cells.add(Double.isNaN(column[lead]) ? null : column[lead]);
      }
      rows.add(cells.toArray());
    }
    return rows;
  }

  /** Returns a table with one row for each id and output. */
  public static Predictions ofScores(Table table, Panel panel, ForecastRun run) {
    IdCells ids = IdCells.of(table, panel.columns().id());
    var columns = new ArrayList<>(ids.columns());
    columns.add(Column.text("output"));
    SCORES.forEach(name -> columns.add(Column.number(name)));
    return new Predictions(
        columns,
        new Backtest(run)
            .scores(panel)
            .map(block -> block.stream().map(score -> row(score, ids)).toList()));
  }

  private static Object[] row(ForecastScore score, IdCells ids) {
    return Stream.concat(
            ids.cells(score.id()).stream(),
            Stream.of(
                score.output(), score.mase(), score.baselineMase(), score.bias(), score.coverage()))
        .toArray();
  }
}
