package hankelite.internal.io.streams;

import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.current_timestamp;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.unix_millis;

import hankelite.internal.io.follow.Follower.State;
import hankelite.internal.io.streams.ById.Group;
import hankelite.internal.time.Moment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.spark.api.java.function.FlatMapGroupsWithStateFunction;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.streaming.GroupState;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * The life of an id's state in a stream's checkpoint. Each micro-batch loads it, has the new rows
 * answered, and saves it or lets it expire.
 *
 * <p>States expire by the stream's own watermark, or else by one on the time at which each
 * micro-batch began. Spark's timeouts in processing time would not do, since with them it runs
 * empty batches without end, and a trigger of {@code availableNow} never returns.
 *
 * <p>The timeout runs in two halves, and the second starts only when the first is seen to have
 * ended. So a query that was stopped for long does not forget every id before it has caught up.
 */
final class StreamStates implements FlatMapGroupsWithStateFunction<String, Row, Row, Row> {
  private static final long serialVersionUID = 1;

  /** The key with which Spark marks the column of a watermark. */
  private static final String DELAY = "spark.watermarkDelayMs";

  /** Spark drops rows behind a watermark, so it allows for a driver whose clock is set back. */
  private static final String SLACK = "1 day";

  private final ById byId;
  private final long halfMillis;

  StreamStates(ById byId, long timeoutMillis) {
    this.byId = byId;
    halfMillis = (timeoutMillis + 1) / 2;
  }

  @Override
  public Iterator<Row> call(String id, Iterator<Row> arrived, GroupState<Row> state) {
    var rows = new ArrayList<Row>();
    arrived.forEachRemaining(rows::add);
    rows.sort(byId.order());
    long watermark = state.getCurrentWatermarkMs();
    long latest = rows.stream().mapToLong(row -> row.getLong(row.size() - 1)).max().orElse(0);
    Group group =
        state.exists() ? load(id, state.get().getStruct(0)) : byId.start(id, null, byId.noKeys());
    var answers = new ArrayList<Row>();
    group.answers(rows.iterator()).forEachRemaining(answers::add);
    if (group.moved) {
      keep(state, saved(group), Math.max(watermark, latest) + halfMillis, /* idle= */ false);
    } else if (state.exists()) {
      answers.addAll(age(state, group, watermark));
    }
    return answers.iterator();
  }

  /** Invalid rows keep no state alive, so an id recovers from a clock that was set back. */
  private List<Row> age(GroupState<Row> state, Group group, long watermark) {
    Row kept = state.get();
    if (kept.getLong(1) >= watermark) {
      // Spark drops the timeout of every id that it calls for.
      state.setTimeoutTimestamp(kept.getLong(1));
    } else if (!kept.getBoolean(2)) {
      keep(state, kept.getStruct(0), watermark + halfMillis, /* idle= */ true);
    } else {
      state.remove();
      return group.end();
    }
    return List.of();
  }

  private static void keep(GroupState<Row> state, Row saved, long due, boolean idle) {
    state.update(RowFactory.create(saved, due, idle));
    state.setTimeoutTimestamp(due);
  }

  /** Returns the type of a state. Checkpoints hold it, so it must never change. */
  static StructType type(StructType keys) {
    StructType saved =
        new StructType()
            .add("keys", keys)
            .add("time", DataTypes.DoubleType)
            .add("remainder", DataTypes.DoubleType)
            .add("state", DataTypes.BinaryType)
            .add("symbols", DataTypes.createArrayType(DataTypes.StringType, false));
    return new StructType()
        .add("walk", saved)
        .add("due", DataTypes.LongType)
        .add("idle", DataTypes.BooleanType);
  }

  private static Row saved(Group group) {
    State state = Objects.requireNonNull(group.follower.state(), "No row has been scored");
    return RowFactory.create(
        RowFactory.create(group.keys),
        state.last().value(),
        state.last().remainder(),
        state.bytes(),
        state.symbols().toArray(String[]::new));
  }

  private Group load(String id, Row saved) {
    Object[] keys = byId.noKeys();
    Arrays.setAll(keys, saved.getStruct(0)::get);
    var last = new Moment(saved.getDouble(1), saved.getDouble(2), 0);
    return byId.start(id, new State(last, (byte[]) saved.get(3), saved.getList(4)), keys);
  }

  /** Adds a last column: where the watermark stands, in milliseconds, once it has seen the row. */
  static Dataset<Row> withClock(Dataset<Row> stream) {
    Dataset<Row> marked =
        watermark(stream).isPresent()
            ? stream
            : stream.withColumn("arrival", current_timestamp()).withWatermark("arrival", SLACK);
    StructField field = watermark(marked).orElseThrow();
    Column time =
        field.dataType() instanceof StructType
            ? col(field.name()).getField("end")
            : col(field.name());
    return marked.withColumn(
        "clock", coalesce(unix_millis(time).minus(field.metadata().getLong(DELAY)), lit(0L)));
  }

  private static Optional<StructField> watermark(Dataset<Row> stream) {
    return Arrays.stream(stream.schema().fields())
        .filter(field -> field.metadata().contains(DELAY))
        .findFirst();
  }

  /** Returns a column's metadata without the mark of a watermark. */
  static Metadata unmarked(StructField field) {
    return new MetadataBuilder().withMetadata(field.metadata()).remove(DELAY).build();
  }
}
