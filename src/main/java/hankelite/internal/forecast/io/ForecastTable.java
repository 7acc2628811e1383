package hankelite.internal.forecast.io;

import hankelite.internal.forecast.history.Fleet;
import hankelite.internal.forecast.model.Band;
import hankelite.internal.forecast.model.FittedForecast;
import hankelite.internal.forecast.model.IdForecast;
import hankelite.internal.forecast.model.Origins;
import hankelite.internal.io.cells.Column;
import hankelite.internal.io.tables.IdCells;
import hankelite.internal.io.tables.Predictions;
import hankelite.internal.io.tables.Table;
import hankelite.internal.time.TimeWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.NumericType;
import org.jspecify.annotations.Nullable;

/** The table that {@code predict} writes: one row for each id, origin and lead. */
public final class ForecastTable {
  private static final List<String> SUFFIXES = List.of("_predicted", "_lower", "_upper");

  private ForecastTable() {}

  /** Returns the forecasts of a table's fleet, after telling of whatever is odd about it. */
  public static Predictions of(
      FittedForecast model, Table table, Fleet fleet, Origins origins, double level) {
    fleet.warnings().forEach(table.engine().progress()::warn);
    if (origins.equals(Origins.LAST_ROW)) {
      fleet.endedEarly(model.steps()).ifPresent(table.engine().progress()::warn);
    }
    String id = fleet.columns().id();
    String time = fleet.columns().time();
    IdCells ids = IdCells.of(table, id);
    TimeWriter times =
        time == null
            ? TimeWriter.ofNumbers(0L)
            : table.timeline(id, time).writer(fleet.columns().clock(), fleet.cadence());
    List<Column> own =
        time == null
            ? List.of(Column.whole("time"))
            : table.keyColumns(time).stream().map(ForecastTable::timeColumn).toList();
    var columns = new ArrayList<>(ids.columns());
    columns.addAll(own);
    columns.add(own.size() == 1 ? own.get(0).named("origin") : Column.text("origin"));
    columns.add(Column.whole("lead"));
    for (String suffix : SUFFIXES) {
      model.outputs().forEach(output -> columns.add(Column.number(output + suffix)));
    }
    return new Predictions(
        columns,
        model.forecasts(fleet, origins, level).map(forecast -> rows(forecast, ids, times)));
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

  private static List<Object[]> rows(IdForecast forecast, IdCells ids, TimeWriter times) {
    List<Object> id = ids.cells(forecast.id());
    Object origin = times.cell(forecast.origin());
    double[] future = forecast.times();
    List<double[]> values =
        Stream.<Function<Band, double[]>>of(Band::predicted, Band::lower, Band::upper)
            .flatMap(part -> forecast.bands().stream().map(part))
            .toList();
    var rows = new ArrayList<Object[]>();
    for (int lead = 0; lead < future.length; lead++) {
      var cells = new ArrayList<@Nullable Object>(id);
      cells.addAll(times.cells(future[lead]));
      cells.addAll(List.of(origin, lead + 1L));
      for (double[] column : values) {
        cells.add(Double.isNaN(column[lead]) ? null : column[lead]);
      }
      rows.add(cells.toArray());
    }
    return rows;
  }
}
