package hankelite.internal.series.io;

import hankelite.internal.io.cells.Column;
import hankelite.internal.io.cells.Cursor;
import hankelite.internal.io.follow.LiveModel;
import hankelite.internal.io.follow.Roles;
import hankelite.internal.io.tables.Table;
import hankelite.internal.quality.Incident;
import hankelite.internal.rows.SeriesColumns;
import hankelite.internal.series.alarm.Incidents;
import hankelite.internal.series.model.RowRunner;
import hankelite.internal.time.Moment;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * A model of series, as it turns the rows of a data frame into incidents. Each row gains one cell:
 * the list of those that it brings news of.
 *
 * @param streaming whether an incident is told when it opens too, and not only as it ends
 */
public record LiveIncidents(LiveSeries series, boolean streaming) implements LiveModel {
  private static final String NEWS = "hankelite_incidents";

  /** Their times are text until they leave the state. */
  private static final StructType TOLD =
      type(AlarmCells.ofIncidents(List.of(), Column.text("time")));

  /** The column that a row gains. */
  public static final StructType ADDED =
      new StructType().add(NEWS, DataTypes.createArrayType(TOLD));

  private static StructType type(List<Column> columns) {
    return new StructType(columns.stream().map(Column::field).toArray(StructField[]::new));
  }

  /** Returns the type of the incidents of a frame. */
  public static StructType schema(SeriesColumns columns, StructType frame) {
    var schema = new StructType();
    for (StructField id : fields(frame, columns.id())) {
      schema = schema.add(id.name(), id.dataType());
    }
    List<StructField> times = fields(frame, columns.time());
    DataType time =
        times.size() == 1
            ? times.get(0).dataType()
            : times.isEmpty() ? DataTypes.LongType : DataTypes.StringType;
    for (int place = 0; place < TOLD.size(); place++) {
      StructField field = TOLD.fields()[place];
      schema = schema.add(field.name(), place < 2 ? time : field.dataType());
    }
    return schema;
  }

  private static List<StructField> fields(StructType frame, @Nullable String key) {
    return Arrays.stream(Table.places(frame, Stream.ofNullable(key).toList()))
        .mapToObj(place -> frame.fields()[place])
        .toList();
  }

  /** Returns the incidents in rows that have gained that column. */
  public static Dataset<Row> of(Dataset<Row> followed, StructType schema) {
    int ids = schema.size() - TOLD.size();
    var columns = new org.apache.spark.sql.Column[schema.size()];
    Dataset<Row> each = followed.withColumn(NEWS, functions.explode(functions.col(NEWS)));
    for (int place = 0; place < columns.length; place++) {
      StructField field = schema.fields()[place];
      columns[place] =
          place < ids
              ? Table.column(each, field.name())
              : functions.col(NEWS).getField(field.name()).cast(field.dataType()).as(field.name());
    }
    return each.select(columns);
  }

  @Override
  public Roles roles() {
    return series.roles();
  }

  @Override
  public double step() {
    return series.step();
  }

  @Override
  public Track track(Consumer<String> warn) {
    return new SeriesTrack(
        series.model(),
        roles(),
        RowRunner.scoring(series.model(), series.threshold()),
        series.fingerprint(),
        warn) {
      @Override
      public Object[] next(Cursor row, Moment time) {
        read(row, time);
        return cell(
            runner.changes().stream().filter(told -> streaming || !told.incident().isOpen()));
      }

      @Override
      public Object @Nullable [] end() {
        return cell(runner.open(streaming ? Incident.Ending.EXPIRED : null).stream());
      }
    };
  }

  private static Object[] cell(Stream<Incidents.Change> news) {
    return new Object[] {
      news.map(
              told ->
                  RowFactory.create(AlarmCells.of(List.of(), told.incident(), Object::toString)))
          .toArray(Row[]::new)
    };
  }
}
