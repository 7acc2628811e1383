package hankelite.internal.io.follow;

import hankelite.HankeliteException;
import hankelite.internal.io.cells.Cursor;
import hankelite.internal.io.follow.LiveModel.Memory;
import hankelite.internal.io.follow.LiveModel.Track;
import hankelite.internal.time.LiveTimes;
import hankelite.internal.time.LiveTimes.Place;
import hankelite.internal.time.Moment;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Follows the rows of one id: it refuses those that are invalid, late or stray, and has the model
 * score the others. To turn to another id, keep this one's {@link #state}. Not thread-safe.
 */
public final class Follower {
  /** All that an id's later rows depend on. Checkpoints hold its parts. */
  @SuppressWarnings("ArrayRecordComponent") // States are never compared.
  public record State(Moment last, byte[] bytes, List<String> symbols) {}

  /** What becomes of a row. */
  public sealed interface Answer {}

  /** The row gains these cells. */
  @SuppressWarnings("ArrayRecordComponent") // Answers are never compared.
  public record Scored(@Nullable Object[] cells) implements Answer {}

  /** The row left its id's state as it was. */
  public record Refused(Reason reason, HankeliteException problem) implements Answer {}

  public enum Reason {
    UNREADABLE,
    LATE,
    STRAY
  }

  private final Roles roles;
  private final double step;
  private final Track track;
  private final Consumer<String> warn;
  private LiveTimes times;

  public Follower(LiveModel model, Consumer<String> warn) {
    this.roles = model.roles();
    this.step = model.step();
    this.track = model.track(warn);
    this.warn = warn;
    this.times = new LiveTimes(step);
  }

  /** Turns to an id, which is new if it has no state. */
  public void start(String id, @Nullable State state) {
    times = new LiveTimes(step);
    track.start(
        id,
        state == null ? null : new Memory(times.restore(state.last, state.bytes), state.symbols));
  }

  /**
   * Answers the id's next row.
   *
   * @param following the time of the row after it if that is at hand, and else NaN
   */
  public Answer answer(Cursor row, double following) {
    try {
      roles.id(row);
      Moment time = times.settle(roles.time(row), () -> roles.scale(row));
      Place place = times.place(time, following, () -> roles.scale(row));
      if (place.isRefused()) {
        return refusal(row, place);
      }
      var scored = new Scored(track.next(row, time));
      times.take(time);
      if (place == Place.AFTER_STRAY) {
        warn.accept(row.where() + ": " + place.finding);
      }
      return scored;
    } catch (HankeliteException e) {
      if (e.kind() != HankeliteException.Kind.BAD_DATA) {
        throw e;
      }
      return new Refused(Reason.UNREADABLE, e);
    }
  }

  private Refused refusal(Cursor row, Place place) {
    boolean late = place == Place.LATE;
    String remedy =
        late && roles.id() == null ? " If there are several records, fit with their id." : "";
    return new Refused(
        late ? Reason.LATE : Reason.STRAY, row.error(roles.timePlace(), place.finding + remedy));
  }

  /** Returns the cells of one more row after the id's last, if there is to be one. */
  public @Nullable Object @Nullable [] end() {
    return times.last() == null ? null : track.end();
  }

  /** Returns the id's state, or null if none of its rows has been scored. */
  public @Nullable State state() {
    Moment last = times.last();
    if (last == null) {
      return null;
    }
    Memory memory = track.memory();
    return new State(last, times.save(memory.state()), memory.symbols());
  }
}
