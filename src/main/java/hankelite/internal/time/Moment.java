package hankelite.internal.time;

import java.io.Serializable;

/**
 * A time, held more exactly than one double can: near today's date, doubles are 238 ns apart.
 *
 * @param value the nearest double, in seconds since 1970 or as a plain number; NaN if missing
 * @param remainder what rounding left out of {@code value}
 * @param repeatsAfter for a clock time that its zone shows twice, the seconds from this, its first
 *     showing, to the second; otherwise 0
 */
public record Moment(double value, double remainder, int repeatsAfter) implements Serializable {
  public static final Moment MISSING = of(Double.NaN);

  public static Moment of(double value) {
    return new Moment(value, 0, 0);
  }

  public static Moment of(long whole, double fraction) {
    double value = whole + fraction;
    long rounded = (long) value;
    return new Moment(value, (whole - rounded) + (fraction - (value - rounded)), 0);
  }

  /** Returns the time that is a count of ticks after 1970. */
  public static Moment ofTicks(long ticks, long perSecond) {
    return of(
        Math.floorDiv(ticks, perSecond), (double) Math.floorMod(ticks, perSecond) / perSecond);
  }

  public boolean isMissing() {
    return Double.isNaN(value);
  }

  /** Returns the second showing of a clock time that its zone repeats. */
  public Moment repeated() {
    return plus(repeatsAfter);
  }

  /** Returns the same time of day, so many days later. */
  public Moment plusDays(long days) {
    return plus(days * Clock.DAY);
  }

  private Moment plus(double seconds) {
    double later = value + seconds;
    return new Moment(later, remainder + (seconds - (later - value)), 0);
  }
}
