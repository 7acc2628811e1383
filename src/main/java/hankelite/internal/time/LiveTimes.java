package hankelite.internal.time;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The one rule for late and stray rows, which pipes, data frames, streams and runners all ask. It
 * holds the times of one id, whose rows come one at a time. A row is late if one with a later time
 * has been taken. A row that leaps far ahead is taken, but stays in doubt for a few rows: if the
 * next ones go on from before the leap, it was a stray, and they are not late. Not thread-safe.
 */
public final class LiveTimes {
  /** Where a row's time stands to those before it. */
  public enum Place {
    NEXT(""),
    /** It follows the rows before a stray time, which was taken. */
    AFTER_STRAY("a stray time far ahead of this one came before it, and is passed over."),
    LATE("the row is late: one with a later time has been scored."),
    STRAY("the time is a stray, which stands for one that is not known.");

    /** What to tell the user, after naming the row. */
    public final String finding;

    Place(String finding) {
      this.finding = finding;
    }

    public boolean isRefused() {
      return this == LATE || this == STRAY;
    }
  }

  private static final int DOUBTED_ROWS = 5;
  private static final int LEAP_STEPS = 20;

  /** Among plain numbers, an id's first rows are strays if the next lie so many leaps before. */
  private static final int FIRST_LEAPS = 500;

  /** Begins a saved state that is in doubt. A model's own state begins with a checksum. */
  private static final long MARK = 0xD0B7_ED71_3E5A_7E01L;

  private static final int MARKED_BYTES = Long.BYTES + Double.BYTES + 1;

  private final double step;
  private @Nullable Moment last;

  /** The time before the leap, or minus infinity if the first rows are in doubt. */
  private double before;

  private int doubted;

  /** Starts an id whose rows come so far apart, or at no steady rate if that is 0. */
  public LiveTimes(double step) {
    this.step = step;
  }

  /** Returns the time of the last row that was taken. */
  public @Nullable Moment last() {
    return last;
  }

  private double since(Moment time) {
    return last == null
        ? Double.POSITIVE_INFINITY
        : (time.value() - last.value()) + (time.remainder() - last.remainder());
  }

  /**
   * Returns what a time means here. A clock that steps back has begun the second showing of an hour
   * that its zone repeats or, if it has no date, the next day.
   */
  public Moment settle(Moment time, Supplier<Scale> scale) {
    double since = since(time);
    if (time.repeatsAfter() > 0 && (since < 0 || (since == 0 && step >= time.repeatsAfter()))) {
      return time.repeated();
    }
    return since < -Clock.DAY / 2 && time.value() <= Clock.DAY && scale.get() == Scale.CLOCK
        ? time.plusDays((long) Math.ceil(-since / Clock.DAY - 0.5))
        : time;
  }

  /**
   * Judges a settled time. The scale is asked for only if the time is odd.
   *
   * @param following the time of the id's next row if that is at hand, and else NaN
   */
  public Place place(Moment time, double following, Supplier<Scale> scale) {
    double value = time.value();
    if (Placeholders.holds(value)
        && (Placeholders.isNever(value)
            || (last != null && Placeholders.standsApart(value, last.value(), step))
            || Placeholders.standsApart(value, following, step))
        && scale.get() == Scale.DATE) {
      return Place.STRAY;
    }
    double back = -since(time);
    if (back <= 0) {
      return Place.NEXT;
    }
    boolean returns =
        before == Double.NEGATIVE_INFINITY
            ? back
                > (scale.get() == Scale.DATE
                    ? Math.max(leap(), 30 * Clock.DAY)
                    : FIRST_LEAPS * leap())
            : back > leap() && value >= before && value - before < back;
    return doubted > 0 && returns ? Place.AFTER_STRAY : Place.LATE;
  }

  private double leap() {
    return step > 0 ? LEAP_STEPS * step : Placeholders.YEAR;
  }

  /** Takes a row. */
  public void take(Moment time) {
    if (since(time) > leap()) {
      before =
          last == null
              ? Double.NEGATIVE_INFINITY
              : doubted > 0 && Double.isFinite(before) ? before : last.value();
      doubted = DOUBTED_ROWS;
    } else {
      doubted = since(time) < 0 ? 0 : Math.max(0, doubted - 1);
    }
    last = time;
  }

  /** Returns a model's state, behind the doubt if there is one. */
  public byte[] save(byte[] state) {
    return doubted == 0
        ? state
        : ByteBuffer.allocate(MARKED_BYTES + state.length)
            .putLong(MARK)
            .putDouble(before)
            .put((byte) doubted)
            .put(state)
            .array();
  }

  /** Goes on from a last time and what {@link #save} gave, and returns the model's state. */
  public byte[] restore(Moment time, byte[] saved) {
    last = time;
    doubted = 0;
    var bytes = ByteBuffer.wrap(saved);
    if (saved.length < MARKED_BYTES || bytes.getLong() != MARK) {
      return saved;
    }
    before = bytes.getDouble();
    doubted = bytes.get();
    return Arrays.copyOfRange(saved, MARKED_BYTES, saved.length);
  }
}
