package hankelite.internal.io.streams;

import hankelite.internal.io.streams.Walker.Walk;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.function.FlatMapGroupsWithStateFunction;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.streaming.GroupState;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/**
 * What one micro-batch does for one id: it scores the new rows, and saves or expires the state. A
 * row ends with its time on the watermark's scale, in milliseconds.
 *
 * <p>The timeout runs in two halves, and the second starts only when the first is seen to have
 * ended. So a query that was stopped for long does not forget every id before it has caught up.
 */
final class StreamStep implements FlatMapGroupsWithStateFunction<String, Row, Row, Row> {
  private static final long serialVersionUID = 1;

  private final Walker walker;
  private final long halfMillis;

  StreamStep(Walker walker, long timeoutMillis) {
    this.walker = walker;
    halfMillis = (timeoutMillis + 1) / 2;
  }

  /** Returns the type of a state. Checkpoints hold it, so it must never change. */
  StructType stateType() {
    return new StructType()
        .add("walk", walker.savedType())
        .add("due", DataTypes.LongType)
        .add("idle", DataTypes.BooleanType);
  }

  @Override
  public Iterator<Row> call(String id, Iterator<Row> arrived, GroupState<Row> state) {
    var rows = new ArrayList<Row>();
    arrived.forEachRemaining(rows::add);
    rows.sort(Comparator.comparing(walker::stamp, Arrivals.ORDER));
    long watermark = state.getCurrentWatermarkMs();
    long latest = rows.stream().mapToLong(row -> row.getLong(row.size() - 1)).max().orElse(0);
    Walk walk = state.exists() ? walker.resume(id, state.get().getStruct(0)) : walker.start(id);
    var answers = new ArrayList<Row>();
    walk.along(rows.iterator()).forEachRemaining(answers::add);
    if (walk.hasMoved()) {
      keep(state, walk.saved(), Math.max(watermark, latest) + halfMillis, /* idle= */ false);
    } else if (state.exists()) {
      answers.addAll(age(state, walk, watermark));
    }
    return answers.iterator();
  }

  /** Invalid rows keep no state alive, so an id recovers from a clock that was set back. */
  private List<Row> age(GroupState<Row> state, Walk walk, long watermark) {
    Row kept = state.get();
    if (kept.getLong(1) >= watermark) {
      // Spark drops the timeout of every id that it calls for.
      state.setTimeoutTimestamp(kept.getLong(1));
    } else if (!kept.getBoolean(2)) {
      keep(state, kept.getStruct(0), watermark + halfMillis, /* idle= */ true);
    } else {
      state.remove();
      return walk.end();
    }
    return List.of();
  }

  private static void keep(GroupState<Row> state, Row walk, long due, boolean idle) {
    state.update(RowFactory.create(walk, due, idle));
    state.setTimeoutTimestamp(due);
  }
}
