package hankelite.internal.io.streams;

import hankelite.HankeliteException;
import hankelite.internal.io.cells.Cursor;
import hankelite.internal.io.follow.Roles;
import hankelite.internal.time.Clock;
import hankelite.internal.time.Moment;
import hankelite.internal.time.Scale;
import java.util.Comparator;
import java.util.List;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/**
 * Stamps each row with its id, its time and its place in the input, before a shuffle loses that.
 * Spark has {@code monotonically_increasing_id} for batches only. Each task counts in its own copy.
 */
final class Arrivals implements UDF2<Row, Row, Row> {
  /** Orders the stamps of one id, as sorting by the struct does. */
  static final Comparator<Row> ORDER =
      Comparator.<Row>comparingDouble(stamp -> stamp.getDouble(1))
          .thenComparingDouble(stamp -> stamp.getDouble(2))
          .thenComparingLong(stamp -> stamp.getLong(3))
          .thenComparing(stamp -> stamp.getString(4))
          .thenComparingLong(stamp -> stamp.getLong(5))
          .thenComparingLong(stamp -> stamp.getLong(6));

  private static final long serialVersionUID = 1;
  private static final int ROW_BITS = 40;
  private static final StructType STAMP =
      new StructType()
          .add("id", DataTypes.StringType)
          .add("time", DataTypes.DoubleType)
          .add("remainder", DataTypes.DoubleType)
          .add("written", DataTypes.LongType)
          .add("file", DataTypes.StringType)
          .add("start", DataTypes.LongType)
          .add("place", DataTypes.LongType);

  private final Roles roles;
  private final RowCells cells;
  private final boolean newestFirst;
  private long count;

  Arrivals(Roles roles, StructType schema, boolean newestFirst) {
    this.newestFirst = newestFirst;
    this.roles = new Roles(List.of(), roles.id(), roles.time(), roles.reading());
    cells = new RowCells(this.roles, schema);
  }

  /** Returns the stamps of a frame's {@link Positional} twin. */
  Column column(Dataset<?> frame) {
    return functions.udf(this, STAMP).asNondeterministic().apply(cells.struct(), file(frame));
  }

  /**
   * Returns when each row's file was written, its name and where its piece starts. Spark takes a
   * stream's files as they came, but deals those of one micro-batch to partitions by their size.
   */
  private static Column file(Dataset<?> frame) {
    Column none = functions.struct(functions.lit(0L), functions.lit(""), functions.lit(0L));
    try {
      if (!frame.isStreaming()) {
        return none;
      }
      Column file = frame.metadataColumn("_metadata");
      Column fields =
          functions.struct(
              functions.unix_micros(file.getField("file_modification_time")),
              file.getField("file_path"),
              file.getField("file_block_start"));
      Positional.of(frame).select(fields);
      return fields;
    } catch (Exception e) {
      // Only rows that come straight from files have that column.
      if (AnalysisException.class.isInstance(e)) {
        return none;
      }
      throw e;
    }
  }

  static String id(Row stamp) {
    return stamp.getString(0);
  }

  static double time(Row stamp) {
    return stamp.getDouble(1);
  }

  @Override
  public Row call(Row keys, Row file) {
    long place = ((long) TaskContext.getPartitionId() << ROW_BITS) + count++;
    Cursor row = cells.of(keys);
    String id = "";
    Moment time = Moment.of(0);
    try {
      time = sortable(roles.time(row), row);
      id = roles.id(row);
    } catch (HankeliteException ignored) {
      // The follower meets the same problem again, and reports it.
    }
    // Adding 0 turns -0 into 0, which Java would sort apart and Spark would not.
    return RowFactory.create(
        id,
        time.value() + 0.0,
        time.remainder() + 0.0,
        file.get(0),
        file.get(1),
        file.get(2),
        newestFirst ? -place : place);
  }

  /** Only their order tells apart the showings of a clock's time, so the rows that need it tie. */
  private Moment sortable(Moment time, Cursor row) {
    boolean dateless =
        roles.time() != null
            && Math.abs(time.value()) <= Clock.DAY
            && roles.scale(row) == Scale.CLOCK;
    return dateless ? Moment.of(0) : Clock.of(roles.reading(), true).unordered(time);
  }
}
