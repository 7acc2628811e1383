package hankelite.internal.io.streams;

import static org.apache.spark.sql.functions.col;

import hankelite.internal.exec.Iterators;
import hankelite.internal.io.follow.Follower;
import hankelite.internal.io.follow.Follower.Answer;
import hankelite.internal.io.follow.Follower.Reason;
import hankelite.internal.io.follow.Follower.Refused;
import hankelite.internal.io.follow.Follower.Scored;
import hankelite.internal.io.follow.Follower.State;
import hankelite.internal.io.follow.LiveModel;
import hankelite.internal.io.streams.InvalidRows.Policy;
import java.io.Serializable;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.apache.spark.api.java.function.FlatMapGroupsFunction;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.KeyValueGroupedDataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.streaming.GroupStateTimeout;
import org.apache.spark.sql.streaming.OutputMode;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Hands each id's rows of a data frame to a {@link Follower}, in order of time, and in the same way
 * for a batch or a stream. Each task works on a copy of its own.
 *
 * <p>A row comes with the frame's columns and then its stamp from {@link Arrivals}. Its answer has
 * the frame's columns, the added ones and a problem.
 */
public final class ById implements Serializable {
  private static final long serialVersionUID = 1;
  private static final String STAMP = "stamp";
  private static final String PROBLEM = "problem";

  private final LiveModel model;
  private final RowCells cells;
  private final InvalidRows invalid;
  private final int[] keyPlaces;
  private final int own;
  private final int added;
  private transient @Nullable Follower follower;

  private ById(LiveModel model, StructType schema, int added, Policy policy) {
    this.model = model;
    this.cells = new RowCells(model.roles(), schema);
    this.invalid = new InvalidRows(policy);
    this.keyPlaces = cells.keyPlaces();
    this.own = schema.size();
    this.added = added;
  }

  /**
   * Returns the rows with the model's cells added.
   *
   * @param added the columns of those cells
   * @param timeout how long a stream remembers an id that has no valid row
   * @param newestFirst whether rows with equal times count from the last
   */
  public static Dataset<Row> follow(
      Dataset<?> frame,
      LiveModel model,
      StructType added,
      Policy policy,
      Duration timeout,
      boolean newestFirst) {
    StructType result = resultType(frame.schema(), added);
    Encoder<Row> answers = Encoders.row(Positional.of(result).add(PROBLEM, DataTypes.StringType));
    var byId = new ById(model, frame.schema(), added.size(), policy);
    Column stamp = new Arrivals(model.roles(), frame.schema(), newestFirst).column(frame);
    Dataset<Row> stamped = Positional.of(frame).withColumn(STAMP, stamp);
    Dataset<Row> followed =
        frame.isStreaming() ? byId.stream(stamped, timeout, answers) : byId.batch(stamped, answers);
    return byId.invalid.settle(followed, col(PROBLEM), Positional.named(result));
  }

  /** An id's end is a row of nulls for the most part, and no watermark outlasts a state. */
  private static StructType resultType(StructType own, StructType added) {
    var result = new StructType();
    for (StructType part : List.of(own, added)) {
      for (StructField field : part.fields()) {
        result = result.add(field.name(), field.dataType(), true, StreamStates.unmarked(field));
      }
    }
    return result;
  }

  private KeyValueGroupedDataset<String, Row> grouped(Dataset<Row> stamped) {
    int stamp = own;
    MapFunction<Row, String> id = row -> Arrivals.id(row.getStruct(stamp));
    return stamped.groupByKey(id, Encoders.STRING());
  }

  private Dataset<Row> stream(Dataset<Row> stamped, Duration timeout, Encoder<Row> answers) {
    return grouped(StreamStates.withClock(stamped))
        .flatMapGroupsWithState(
            new StreamStates(this, timeout.toMillis()),
            OutputMode.Append(),
            Encoders.row(StreamStates.type(cells.keyType())),
            answers,
            GroupStateTimeout.EventTimeTimeout());
  }

  /** Spark sorts, on disk if need be, so no id has to fit in memory. */
  private Dataset<Row> batch(Dataset<Row> stamped, Encoder<Row> answers) {
    FlatMapGroupsFunction<String, Row, Row> whole =
        (id, rows) -> {
          Group group = start(id, null, noKeys());
          List<Supplier<Iterator<Row>>> parts =
              List.of(() -> group.answers(rows), () -> group.end().iterator());
          return Iterators.flatMap(parts.iterator(), Supplier::get);
        };
    return grouped(stamped).flatMapSortedGroups(new Column[] {col(STAMP)}, whole, answers);
  }

  /** Returns the order of one id's rows. */
  Comparator<Row> order() {
    return Comparator.comparing(row -> row.getStruct(own), Arrivals.ORDER);
  }

  /** Turns the task's follower to an id, which it follows until the next call. */
  Group start(String id, @Nullable State state, Object[] keys) {
    if (follower == null) {
      follower = new Follower(model, invalid::warn);
    }
    follower.start(id, state);
    return new Group(follower, keys);
  }

  /** Returns the keys of an id that has had no valid row. */
  Object[] noKeys() {
    return new Object[keyPlaces.length];
  }

  /** The rows of one id. */
  final class Group {
    final Follower follower;

    /** The cells of the last valid row's id and time. */
    final Object[] keys;

    /** Whether a row has been scored. */
    boolean moved;

    private Group(Follower follower, Object[] keys) {
      this.follower = follower;
      this.keys = keys;
    }

    /** Answers sorted rows, lazily. */
    Iterator<Row> answers(Iterator<Row> rows) {
      var ahead = new AtomicReference<@Nullable Row>(rows.hasNext() ? rows.next() : null);
      return Iterators.from(
          () -> {
            Row row = ahead.getAndSet(rows.hasNext() ? rows.next() : null);
            return row == null ? null : answer(row, ahead.get());
          });
    }

    private Row answer(Row row, @Nullable Row following) {
      var out = new Object[own + added + 1];
      Arrays.setAll(out, c -> c < own ? row.get(c) : null);
      double next = following == null ? Double.NaN : Arrivals.time(following.getStruct(own));
      Answer answer = follower.answer(cells.ofWhole(row), next);
      if (answer instanceof Scored scored) {
        System.arraycopy(scored.cells(), 0, out, own, added);
        Arrays.setAll(keys, k -> out[keyPlaces[k]]);
        moved = true;
      } else if (answer instanceof Refused refused) {
        out[own + added] =
            refused.reason() == Reason.STRAY
                ? invalid.log(refused.problem())
                : invalid.report(refused.problem());
      }
      return RowFactory.create(out);
    }

    /** Returns the row, if any, that follows the id's last. It has that one's id and time. */
    List<Row> end() {
      @Nullable Object[] results = follower.end();
      if (results == null) {
        return List.of();
      }
      var out = new Object[own + added + 1];
      for (int k = 0; k < keys.length; k++) {
        out[keyPlaces[k]] = keys[k];
      }
      System.arraycopy(results, 0, out, own, added);
      return List.of(RowFactory.create(out));
    }
  }
}
