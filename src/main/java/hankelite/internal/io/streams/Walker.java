package hankelite.internal.io.streams;

import hankelite.HankeliteException;
import hankelite.internal.exec.Iterators;
import hankelite.internal.io.cells.Cursor;
import hankelite.internal.io.streams.Follower.Memory;
import hankelite.internal.io.streams.Follower.Track;
import hankelite.internal.time.LiveTimes;
import hankelite.internal.time.Moment;
import hankelite.internal.time.Placeholders;
import hankelite.internal.time.Scale;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Hands each id's sorted rows to a model, and turns away those that step back in time. */
final class Walker implements Serializable {
  private static final long serialVersionUID = 1;

  private final Follower follower;
  private final Roles roles;
  private final StructType schema;
  private final RowCells cells;
  private final InvalidRows invalid;
  private final int[] keyPlaces;
  private final int added;

  Walker(Follower follower, StructType schema, InvalidRows invalid) {
    this.follower = follower;
    this.schema = schema;
    this.invalid = invalid;
    roles = follower.roles();
    cells = new RowCells(roles, schema);
    keyPlaces = cells.keyPlaces();
    added = follower.added().size();
  }

  /** Returns the stamp that follows a row's own columns. */
  Row stamp(Row row) {
    return row.getStruct(schema.size());
  }

  /** Returns the type of {@link Walk#saved}. Checkpoints hold it, so it must never change. */
  StructType savedType() {
    var keys = new StructType();
    for (int place : keyPlaces) {
      StructField field = schema.fields()[place];
      keys = keys.add(field.name(), field.dataType());
    }
    return new StructType()
        .add("keys", keys)
        .add("time", DataTypes.DoubleType)
        .add("remainder", DataTypes.DoubleType)
        .add("state", DataTypes.BinaryType)
        .add("symbols", DataTypes.createArrayType(DataTypes.StringType, false));
  }

  Walk start(String id) {
    return new Walk(
        follower.track(id, null), new LiveTimes(follower.step()), new Object[keyPlaces.length]);
  }

  Walk resume(String id, Row saved) {
    var keys = new Object[keyPlaces.length];
    Arrays.setAll(keys, saved.getStruct(0)::get);
    var times = new LiveTimes(follower.step());
    byte[] state =
        times.restore(new Moment(saved.getDouble(1), saved.getDouble(2), 0), (byte[]) saved.get(3));
    return new Walk(
        follower.track(id, new Memory(state, List.copyOf(saved.<String>getList(4)))), times, keys);
  }

  /** The way along one id. It gives rows of the frame's columns, the added ones and a problem. */
  final class Walk {
    private final Track track;

    private final LiveTimes times;

    /** The cells of the last valid row's id and time. */
    private final Object[] keys;

    private boolean moved;

    private Walk(Track track, LiveTimes times, Object[] keys) {
      this.track = track;
      this.times = times;
      this.keys = keys;
    }

    /** Answers sorted rows, lazily. */
    Iterator<Row> along(Iterator<Row> rows) {
      var ahead = new AtomicReference<@Nullable Row>(rows.hasNext() ? rows.next() : null);
      return Iterators.from(
          () -> {
            Row row = ahead.getAndSet(rows.hasNext() ? rows.next() : null);
            return row == null ? null : next(row, ahead.get());
          });
    }

    private Row next(Row row, @Nullable Row following) {
      var out = new Object[schema.size() + added + 1];
      for (int c = 0; c < schema.size(); c++) {
        out[c] = row.get(c);
      }
      try {
        Cursor cursor = cells.ofWhole(row);
        roles.id(cursor);
        Moment time = times.settle(roles.time(cursor), () -> roles.scale(cursor));
        if (isInPlace(cursor, time, following)) {
          System.arraycopy(track.next(cursor, time), 0, out, schema.size(), added);
          times.take(time);
          Arrays.setAll(keys, k -> out[keyPlaces[k]]);
          moved = true;
        } else {
          out[out.length - 1] = invalid.log(cursor.error(roles.timePlace(), LiveTimes.STRAY));
        }
      } catch (HankeliteException e) {
        if (e.kind() != HankeliteException.Kind.BAD_DATA) {
          throw e;
        }
        out[out.length - 1] = invalid.report(e);
      }
      return RowFactory.create(out);
    }

    /** Says whether a row's time is no stray, and refuses one that is late. */
    private boolean isInPlace(Cursor row, Moment time, @Nullable Row following) {
      if (following != null
          && Placeholders.standsApart(
              time.value(), Arrivals.time(stamp(following)), follower.step())
          && roles.scale(row) == Scale.DATE) {
        return false;
      }
      LiveTimes.Place place = times.place(time, () -> roles.scale(row));
      if (place == LiveTimes.Place.LATE) {
        throw row.error(
            roles.timePlace(),
            "the row is late: one with a later time has been scored."
                + (roles.id() == null ? " If there are several records, fit with their id." : ""));
      }
      if (place == LiveTimes.Place.AFTER_STRAY) {
        invalid.note(row.error(roles.timePlace(), LiveTimes.AFTER_STRAY));
        track.stepBack();
      }
      return place != LiveTimes.Place.STRAY;
    }

    /** Says whether a valid row has come since this was started or resumed. */
    boolean hasMoved() {
      return moved;
    }

    /** Returns the row, if any, that follows the id's last. It has that one's id and time. */
    List<Row> end() {
      @Nullable Object[] results = times.last() == null ? null : track.end();
      if (results == null) {
        return List.of();
      }
      var out = new Object[schema.size() + added + 1];
      for (int k = 0; k < keys.length; k++) {
        out[keyPlaces[k]] = keys[k];
      }
      System.arraycopy(results, 0, out, schema.size(), added);
      return List.of(RowFactory.create(out));
    }

    Row saved() {
      Moment time = Objects.requireNonNull(times.last(), "No row has been read");
      Memory memory = track.memory();
      return RowFactory.create(
          RowFactory.create(keys.clone()),
          time.value(),
          time.remainder(),
          times.save(memory.state()),
          memory.symbols().toArray(String[]::new));
    }
  }
}
