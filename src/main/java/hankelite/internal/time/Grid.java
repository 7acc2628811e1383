package hankelite.internal.time;

import hankelite.HankeliteException;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Cuts time into intervals, and numbers them. An interval's number is its <em>slot</em>.
 *
 * <p>Intervals of up to an hour all last equally long. Longer ones follow the zone's wall clock, so
 * that a day starts at midnight in summer and in winter. Weeks start on Monday.
 */
public final class Grid implements Serializable {
  private static final long serialVersionUID = 1;
  private static final BigDecimal HOUR = BigDecimal.valueOf(3_600);
  private static final BigDecimal WEEK = BigDecimal.valueOf(7 * 86_400);
  private static final BigDecimal FIRST_MONDAY = BigDecimal.valueOf(4 * 86_400);
  private static final MathContext DIGITS_OF_A_DOUBLE = new MathContext(15);

  /** A day whose offset from UTC stands for all, since it changes by whole hours. */
  private static final Instant REFERENCE = Instant.parse("2020-01-01T00:00:00Z");

  /** The seconds since 1970 of the years 1 and 10000. */
  private static final double EARLIEST = -62_135_596_800.0;

  private static final double LATEST = 253_402_300_800.0;

  /** Keeps the difference of two slots within a long. */
  private static final int SLOT_BITS = 62;

  private final Width width;
  private final Clock clock;
  private final BigDecimal size;
  private final BigDecimal origin;
  private final boolean onTheWall;

  private Grid(Width width, Clock clock, BigDecimal size) {
    this.width = width;
    this.clock = clock;
    this.size = size;
    boolean dated = clock.dated();
    ZoneId zone = clock.zoneOrUtc();
    onTheWall = dated && size.compareTo(HOUR) > 0;
    if (onTheWall) {
      origin = size.remainder(WEEK).signum() == 0 ? FIRST_MONDAY : BigDecimal.ZERO;
    } else {
      origin =
          BigDecimal.valueOf(dated ? -zone.getRules().getOffset(REFERENCE).getTotalSeconds() : 0);
    }
  }

  /** Returns the grid of a clock, whose numbers count in {@code unit} if that is known. */
  public static Grid of(Width width, Clock clock, @Nullable TimeUnit unit) {

    if (width.months() > 0) {
      if (!clock.dated()) {
        throw HankeliteException.usage(
            "--interval %s needs dates, but the times are plain numbers. Explain them with"
                + " --time-unit or --time-format.",
            width.text());
      }
      return new Grid(width, clock, BigDecimal.ONE);
    }
    if (clock.dated() && unit == null && !width.hasUnit()) {
      throw HankeliteException.usage(
          "The times are dates, so --interval needs a unit, as in %ss or %smin.",
          width.text(), width.text());
    }
    BigDecimal size = width.size(unit);
    if (clock.dated()
        && (size.stripTrailingZeros().scale() > 6 || size.doubleValue() > -EARLIEST / 2)) {
      throw HankeliteException.usage(
          "--interval %s must be a whole number of microseconds, and under 900 years.",
          width.text());
    }
    return new Grid(width, clock, size);
  }

  Width width() {
    return width;
  }

  /** Returns the grid on one id's clock. */
  public Grid of(String id) {
    return clock.ofIds().isEmpty() ? this : new Grid(width, clock.of(id), size);
  }

  /** Returns about how long an interval lasts. */
  public double length() {
    return width.months() > 0 ? width.months() * Cadence.MONTH : size.doubleValue();
  }

  /** Says whether every interval of plain numbers starts at a whole one. */
  public boolean isWhole() {
    return size.stripTrailingZeros().scale() <= 0;
  }

  /** Says whether a time is near enough to have a slot and a stamp. */
  public boolean covers(double time) {
    return clock.dated()
        ? time >= EARLIEST && time < LATEST
        : Math.abs(time) < Math.scalb(Math.min(1, size.doubleValue()), SLOT_BITS);
  }

  /** Returns the slot of a time that the grid {@link #covers}. A later time has no earlier one. */
  public long slot(Moment moment) {
    BigDecimal time = decimal(moment);
    int months = width.months();
    if (months > 0 || onTheWall) {
      Instant second = Instant.ofEpochSecond(time.setScale(0, RoundingMode.FLOOR).longValue());
      ZonedDateTime local = second.atZone(clock.zoneOrUtc());
      if (!local.equals(local.withEarlierOffsetAtOverlap())) {
        // An interval that has ended does not open again when the clocks go back.
        long change =
            local.getZone().getRules().getTransition(local.toLocalDateTime()).toEpochSecond();
        return slot(Moment.of(change - 1.0));
      }
      if (months > 0) {
        return Math.floorDiv(12L * local.getYear() + local.getMonthValue() - 1, months);
      }
      time = time.add(BigDecimal.valueOf(local.getOffset().getTotalSeconds()));
    }
    return time.subtract(origin).divide(size, 0, RoundingMode.FLOOR).longValueExact();
  }

  /** Returns a time as it was written, so that 0.3 starts an interval of 0.1 and ends none. */
  private static BigDecimal decimal(Moment time) {
    double value = time.value();
    if (time.remainder() != 0) {
      return new BigDecimal(value)
          .add(BigDecimal.valueOf(time.remainder()))
          .setScale(9, RoundingMode.HALF_EVEN);
    }
    if (value == (long) value) {
      return BigDecimal.valueOf((long) value);
    }
    // A count of seconds since 1970 needs 16 digits for its microseconds.
    BigDecimal shortest = BigDecimal.valueOf(value);
    return Math.abs(value) < 1e9 ? shortest.round(DIGITS_OF_A_DOUBLE) : shortest;
  }

  /** Returns the plain number at which an interval starts. */
  BigDecimal startNumber(long slot) {
    return size.multiply(BigDecimal.valueOf(slot)).add(origin);
  }

  /** Returns the moment at which an interval of dates starts. */
  ZonedDateTime start(long slot) {
    ZoneId zone = clock.zoneOrUtc();
    if (width.months() > 0) {
      return YearMonth.of(0, 1).plusMonths(slot * width.months()).atDay(1).atStartOfDay(zone);
    }
    Instant time =
        Instant.EPOCH.plus(startNumber(slot).movePointRight(6).longValue(), ChronoUnit.MICROS);
    if (!onTheWall) {
      return time.atZone(zone);
    }
    var wall = LocalDateTime.ofInstant(time, ZoneOffset.UTC);
    ZoneOffsetTransition change = zone.getRules().getTransition(wall);
    return change != null && change.isGap() ? change.getInstant().atZone(zone) : wall.atZone(zone);
  }
}
