package hankelite.internal.io.streams;

import static org.apache.spark.sql.functions.col;

import hankelite.internal.exec.Iterators;
import hankelite.internal.io.streams.InvalidRows.Policy;
import hankelite.internal.io.streams.Walker.Walk;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.api.java.function.FlatMapGroupsFunction;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.KeyValueGroupedDataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.streaming.GroupStateTimeout;
import org.apache.spark.sql.streaming.OutputMode;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * Runs a {@link Follower} along each id of a data frame, in the same way for a batch or a stream.
 */
public final class ById {
  private static final String STAMP = "stamp";
  private static final String PROBLEM = "problem";

  private ById() {}

  /**
   * Returns the rows with the follower's columns added.
   *
   * @param timeout how long a stream remembers an id that has no valid row
   * @param newestFirst whether rows with equal times count from the last
   */
  public static Dataset<Row> follow(
      Dataset<?> frame, Follower follower, Policy policy, Duration timeout, boolean newestFirst) {
    StructType own = frame.schema();
    StructType result = resultType(own, follower.added());
    var working = new StructType();
    for (StructField field : result.fields()) {
      working = working.add(Positional.name(working.size()), field.dataType());
    }
    Encoder<Row> encoder = Encoders.row(working.add(PROBLEM, DataTypes.StringType));
    var invalid = new InvalidRows(policy);
    var walker = new Walker(follower, own, invalid);
    Dataset<Row> stamped =
        Positional.of(frame)
            .withColumn(STAMP, new Arrivals(follower.roles(), own, newestFirst).column(frame));
    Dataset<Row> followed =
        frame.isStreaming()
            ? stream(stamped, walker, timeout, encoder)
            : batch(stamped, walker, encoder);
    return invalid.settle(followed, col(PROBLEM), Positional.named(result));
  }

  /** An id's end is a row of nulls for the most part, and no watermark outlasts a state. */
  private static StructType resultType(StructType own, StructType added) {
    var result = new StructType();
    for (StructType part : List.of(own, added)) {
      for (StructField field : part.fields()) {
        result = result.add(field.name(), field.dataType(), true, StreamClock.unmarked(field));
      }
    }
    return result;
  }

  private static KeyValueGroupedDataset<String, Row> grouped(Dataset<Row> stamped) {
    int stamp = stamped.schema().fieldIndex(STAMP);
    MapFunction<Row, String> id = row -> Arrivals.id(row.getStruct(stamp));
    return stamped.groupByKey(id, Encoders.STRING());
  }

  private static Dataset<Row> stream(
      Dataset<Row> stamped, Walker walker, Duration timeout, Encoder<Row> encoder) {
    var step = new StreamStep(walker, timeout.toMillis());
    return grouped(StreamClock.added(stamped))
        .flatMapGroupsWithState(
            step,
            OutputMode.Append(),
            Encoders.row(step.stateType()),
            encoder,
            GroupStateTimeout.EventTimeTimeout());
  }

  /** Spark sorts, on disk if need be, so no id has to fit in memory. */
  private static Dataset<Row> batch(Dataset<Row> stamped, Walker walker, Encoder<Row> encoder) {
    FlatMapGroupsFunction<String, Row, Row> whole =
        (id, rows) -> {
          Walk walk = walker.start(id);
          List<Supplier<Iterator<Row>>> parts =
              List.of(() -> walk.along(rows), () -> walk.end().iterator());
          return Iterators.flatMap(parts.iterator(), Supplier::get);
        };
    return grouped(stamped).flatMapSortedGroups(new Column[] {col(STAMP)}, whole, encoder);
  }
}
