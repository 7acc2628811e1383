package hankelite.internal.io.cells;

import static java.time.temporal.ChronoField.NANO_OF_SECOND;

import hankelite.internal.schema.ReadOptions;
import hankelite.internal.schema.TimePattern;
import hankelite.internal.time.Moment;
import hankelite.internal.time.Scale;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Applies {@code --time-unit}, {@code --time-format} and {@code --zone} to a column's values. */
final class TimeScale {
  static final int SECONDS_PER_DAY = 86_400;

  /** Below this, doubles are less than a billionth apart, so a number's remainder is of no use. */
  private static final double FINE_ENOUGH = 1 << 22;

  private static final double LARGEST_COUNT = 9e18;

  private final long ticksPerSecond;
  private final boolean counts;
  private final @Nullable ZoneId zone;
  private final @Nullable TimePattern pattern;

  TimeScale(ReadOptions options) {
    TimeUnit unit = options.timeUnit();
    this.ticksPerSecond = unit == null ? 1 : unit.convert(1, TimeUnit.SECONDS);
    this.zone = options.zone();
    String format = options.timePattern();
    this.pattern = format == null ? null : TimePattern.of(format);
    this.counts = unit != null;
  }

  boolean hasZone() {
    return zone != null;
  }

  boolean hasPattern() {
    return pattern != null;
  }

  /** Returns what a cell that holds a time is. */
  Scale of(String text) {
    if (pattern != null) {
      return pattern.hasDate() ? Scale.DATE : Scale.CLOCK;
    }
    return Numbers.isNumber(text) && !counts
        ? Scale.NUMBER
        : Times.isClock(text) ? Scale.CLOCK : Scale.DATE;
  }

  /** Returns the day that a time starts, here or in UTC, as a timestamp that holds a date does. */
  LocalDate dayOf(Moment start) {
    var time = Instant.ofEpochSecond((long) start.value());
    return Stream.of(zone, ZoneOffset.UTC)
        .filter(Objects::nonNull)
        .filter(
            clock ->
                LocalDate.ofInstant(time, clock).atStartOfDay(clock).toEpochSecond()
                    == start.value())
        .map(clock -> LocalDate.ofInstant(time, clock))
        .findFirst()
        .orElseThrow(Times::notDateAndClock);
  }

  /** Returns a time in the pattern, or "" without one. */
  String example() {
    return pattern == null ? "" : pattern.example();
  }

  /** Returns the time of a cell that its format holds as an integer. */
  Moment ofNumber(long count) {
    return pattern == null ? Moment.ofTicks(count, ticksPerSecond) : ofDigits(Long.toString(count));
  }

  /** Returns the time of a cell that its format holds as a finite double. */
  Moment ofNumber(double count) {
    if (pattern != null) {
      return ofDigits(BigDecimal.valueOf(count).stripTrailingZeros().toPlainString());
    }
    if (ticksPerSecond == 1 || Math.abs(count) > LARGEST_COUNT) {
      return Moment.of(count / ticksPerSecond);
    }
    return ofCount((long) count, count - (long) count);
  }

  /** Returns the time of a number, whose digits may say more than its nearest double does. */
  Moment ofNumber(String digits, double nearest) {
    if (!needsDigits(nearest, digits.length())) {
      return ofNumber(nearest);
    }
    boolean scientific = digits.indexOf('e') >= 0 || digits.indexOf('E') >= 0;
    String plain = scientific ? new BigDecimal(digits).toPlainString() : digits;
    if (pattern != null) {
      return ofDigits(new BigDecimal(plain).stripTrailingZeros().toPlainString());
    }
    int point = plain.indexOf('.');
    long whole = Long.parseLong(plain, 0, point < 0 ? plain.length() : point, 10);
    boolean fractional = point >= 0 && point < plain.length() - 1;
    return ofCount(
        whole, fractional ? Math.copySign(Numbers.plain(plain.substring(point)), nearest) : 0);
  }

  /** Says whether a number of this many characters may lose something as a double. */
  boolean needsDigits(double nearest, int length) {
    double size = Math.abs(nearest);
    return size >= FINE_ENOUGH
        && size <= LARGEST_COUNT
        && (length > 15 || size > 1e15 || size != Math.rint(size));
  }

  private Moment ofCount(long ticks, double fraction) {
    return Moment.of(
        Math.floorDiv(ticks, ticksPerSecond),
        (Math.floorMod(ticks, ticksPerSecond) + fraction) / ticksPerSecond);
  }

  /** A number has lost the zeros that a pattern such as ddMMyyyy starts with. */
  private Moment ofDigits(String digits) {
    Moment time = ofPattern(digits);
    if (time.isMissing() && pattern != null && !pattern.startsWithYear()) {
      time = ofPattern(StringUtils.leftPad(digits, example().length(), '0'));
    }
    if (time.isMissing()) {
      throw unlikePattern();
    }
    return time;
  }

  BadCell unlikePattern() {
    return new BadCell(
        "is not a real time in the pattern of --time-format, such as "
            + example()
            + ". Correct the cell or the pattern.");
  }

  /** Returns a missing time for text that does not follow the pattern. */
  Moment ofPattern(String text) {
    TimePattern.Fields fields = pattern == null ? null : pattern.parse(text);
    if (fields == null) {
      return Moment.MISSING;
    }
    LocalDate date = fields.date();
    LocalTime clock = fields.clock();
    if (clock == null) {
      return date == null ? Moment.MISSING : ofDate(date.toEpochDay());
    }
    long day = date == null ? 0 : date.toEpochDay();
    // A clock with no date is in no season, so only an offset of its own moves it.
    ZoneId own = fields.zone() == null && date != null ? zone : fields.zone();
    return inZone(
        day * SECONDS_PER_DAY + clock.toSecondOfDay(), clock.get(NANO_OF_SECOND) / 1e9, own);
  }

  /** Returns the start of a day, which is not midnight where the clocks skip that. */
  Moment ofDate(long epochDay) {
    return Moment.of(
        zone == null
            ? (double) epochDay * SECONDS_PER_DAY
            : (double) LocalDate.ofEpochDay(epochDay).atStartOfDay(zone).toEpochSecond());
  }

  /** Returns the time at which the zone's clocks show this many seconds since 1970. */
  Moment ofClock(long seconds, double fraction) {
    return inZone(seconds, fraction, zone);
  }

  private static Moment inZone(long seconds, double fraction, @Nullable ZoneId zone) {
    if (zone == null) {
      return Moment.of(seconds, fraction);
    }
    var clock = LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC);
    ZoneOffsetTransition change = zone.getRules().getTransition(clock);
    if (change != null && change.isGap()) {
      throw new BadCell(
          "does not exist in "
              + zone
              + ", whose clocks skip that hour for daylight saving. If the times ignore daylight"
              + " saving, pass --zone "
              + change.getOffsetBefore()
              + ".");
    }
    Moment first =
        Moment.of(seconds - zone.getRules().getOffset(clock).getTotalSeconds(), fraction);
    return change == null
        ? first
        : new Moment(first.value(), first.remainder(), (int) -change.getDuration().toSeconds());
  }
}
