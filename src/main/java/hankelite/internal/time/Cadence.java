package hankelite.internal.time;

import com.google.common.math.LongMath;
import hankelite.internal.schema.Counted;
import hankelite.internal.schema.Limits;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * How time advances from one row to the next.
 *
 * @param size how many units one step is
 */
public record Cadence(Unit unit, double size) implements Serializable {
  /** The step of row numbers. */
  public static final Cadence ROWS = new Cadence(Unit.NUMBER, 1);

  private static final double DAY = Clock.DAY;
  static final double MONTH = 365.2425 / 12 * DAY;
  private static final double HOUR = 3600;
  private static final int[] CYCLES = {7 * 86_400, 86_400, 3600, 60};

  /** Fewer long steps than this may all be holes. */
  private static final int TELLING_STEPS = 3;

  /** Rows that lie more steps apart than this, on average, are single events. */
  private static final long SPARSEST = 200;

  /** What a step counts. The last three follow the calendar of the clock's zone. */
  public enum Unit {
    NUMBER,
    SECOND,
    DAY,
    MONTH,
    /** A part of a month, as from its 1st to its 15th. The size is the number of parts. */
    MONTH_PART
  }

  /** Returns the usual step between ordered times, if any two of them differ. */
  public static Optional<Cadence> of(double[] times, Clock clock) {
    double[] steps = TimeSteps.between(times).filter(step -> step > 0).toArray();
    if (steps.length == 0) {
      return Optional.empty();
    }
    double median = steps[(steps.length - 1) / 2];
    // Months differ in length, which tells them from periods of four weeks or 30 days.
    boolean fixed = steps.length >= 5 && steps[steps.length - 1] - steps[0] < DAY / 2;
    if (clock.dated() && !fixed && isNearlyWhole(median / MONTH, 0.09)) {
      return Optional.of(new Cadence(Unit.MONTH, Math.rint(median / MONTH)));
    }
    Optional<MonthDays> parts =
        clock.dated() && median > 5 * DAY
            ? MonthDays.several(recent(times, times.length - 1, clock))
            : Optional.empty();
    if (parts.isPresent()) {
      return Optional.of(new Cadence(Unit.MONTH_PART, parts.get().inAMonth()));
    }
    if (clock.dated() && isNearlyWhole(median / DAY, 0.05)) {
      return Optional.of(new Cadence(Unit.DAY, Math.rint(median / DAY)));
    }
    // A logger's clock jitters around a round step, and large times round off a small one.
    double noise = 4 * Math.ulp(Math.max(Math.abs(times[0]), Math.abs(times[times.length - 1])));
    long exact = Arrays.stream(steps).filter(step -> Math.abs(step - median) <= noise).count();
    double size = roundest(median, 2 * exact > steps.length ? noise : 0.02 * median);
    return Optional.of(new Cadence(clock.dated() ? Unit.SECOND : Unit.NUMBER, size));
  }

  /**
   * Returns the longest step that every one between ordered times is a multiple of, unless the rows
   * would fill next to none of its steps. It suits rows of which most may be absent.
   */
  public static Optional<Cadence> dividing(double[] times, Clock clock) {
    for (Unit unit :
        clock.dated() ? List.of(Unit.MONTH, Unit.DAY, Unit.SECOND) : List.of(Unit.NUMBER)) {
      var one = new Cadence(unit, 1);
      long common = 0;
      long total = 0;
      for (int row = 1; row < times.length && common >= 0; row++) {
        double apart = one.between(times[row - 1], times[row], clock);
        boolean whole = apart == 0 || isNearlyWhole(apart, 0.1);
        common = whole ? LongMath.gcd(common, Math.round(apart)) : -1;
        total += Math.round(apart);
      }
      if (common > 0 && total / common <= SPARSEST * times.length) {
        return Optional.of(new Cadence(unit, (double) common));
      }
    }
    return Optional.empty();
  }

  private static boolean isNearlyWhole(double count, double tolerance) {
    return count > 0.5 && Math.abs(count - Math.rint(count)) < tolerance;
  }

  /** Returns the number with the fewest digits within a tolerance of a value. */
  private static double roundest(double value, double tolerance) {
    for (int digits = 1; digits < 16; digits++) {
      double rounded = BigDecimal.valueOf(value).round(new MathContext(digits)).doubleValue();
      if (Math.abs(rounded - value) <= tolerance) {
        return rounded;
      }
    }
    return value;
  }

  /** Returns how many steps lie between two times, as a fraction. */
  public double between(double earlier, double later, Clock clock) {
    double span = later - earlier;
    return switch (unit) {
      case NUMBER -> span / size;
      case SECOND -> {
        double onTheWall = size > HOUR ? clock.onTheWall(later) - clock.onTheWall(earlier) : span;
        yield (onTheWall % size == 0 ? onTheWall : span) / size;
      }
      case DAY -> span / DAY / size;
      case MONTH -> span / MONTH / size;
      // The parts of a month may be far from equal.
      case MONTH_PART -> Math.max(span < 2 * DAY ? 0 : 1, Math.rint(span / MONTH * size));
    };
  }

  /** Returns the times of the steps that follow row {@code origin}. It reads no later row. */
  public double[] following(double[] times, int origin, int steps, Clock clock) {
    var future = new double[steps];
    if (unit == Unit.NUMBER || (unit == Unit.SECOND && size <= HOUR)) {
      Arrays.setAll(future, lead -> times[origin] + (lead + 1) * size);
      return future;
    }
    Clock followed =
        followsTheWall(times, origin, clock)
            ? clock
            : clock.withZone(clock.at(times[origin]).getOffset());
    UnaryOperator<LocalDateTime> next = next(times, origin, clock);
    LocalDateTime shown = intended(times, origin, followed);
    for (int lead = 0; lead < steps; lead++) {
      shown = next.apply(shown);
      Instant time = shown.atZone(followed.zoneOrUtc()).toInstant();
      future[lead] = time.getEpochSecond() + time.getNano() / 1e9;
    }
    return future;
  }

  /** Returns the period in which the rows' time of day repeats. */
  private double period() {
    return unit == Unit.SECOND ? size : DAY;
  }

  /**
   * Says whether rows keep their time of day when the clocks change, and not their distance. The
   * last change tells. Before any, only rows at round times of UTC are taken to ignore the clocks.
   */
  private boolean followsTheWall(double[] times, int origin, Clock clock) {
    ZoneOffsetTransition change =
        clock.zoneOrUtc().getRules().previousTransition(Clock.instant(times[origin] + 1));
    if (change != null && change.toEpochSecond() > times[0]) {
      int found = Arrays.binarySearch(times, 0, origin + 1, (double) change.toEpochSecond());
      int after = Math.min(origin, found >= 0 ? found : -found - 1);
      // The first row after a change may have been moved off a time that does not exist.
      double before = times[after - 1];
      double later = times[Math.min(origin, after + 1)];
      if (after == origin && isJustAfterSkip(later, change)) {
        return followsTheWall(times, origin - 1, clock);
      }
      return offStep(clock.onTheWall(later) - clock.onTheWall(before)) < offStep(later - before);
    }
    boolean roundInUtcAlone =
        times[origin] % period() == 0 && clock.onTheWall(times[origin]) % period() != 0;
    return DAY % period() == 0 && !roundInUtcAlone;
  }

  private double offStep(double span) {
    return Math.abs(Math.IEEEremainder(span, period()));
  }

  private static boolean isJustAfterSkip(double time, ZoneOffsetTransition change) {
    return change.isGap() && time - change.toEpochSecond() < change.getDuration().toSeconds();
  }

  /** Returns a row's time on the wall, or the one that it stands for if the clocks skipped that. */
  private LocalDateTime intended(double[] times, int origin, Clock clock) {
    ZonedDateTime time = clock.at(times[origin]);
    ZoneOffsetTransition change =
        time.getZone().getRules().previousTransition(time.toInstant().plusSeconds(1));
    boolean moved =
        change != null
            && origin > 0
            && isJustAfterSkip(times[origin], change)
            && offStep(times[origin] - times[origin - 1])
                < offStep(clock.onTheWall(times[origin]) - clock.onTheWall(times[origin - 1]));
    return change != null && moved
        ? time.toLocalDateTime().minus(change.getDuration())
        : time.toLocalDateTime();
  }

  private UnaryOperator<LocalDateTime> next(double[] times, int origin, Clock clock) {
    if (unit == Unit.SECOND) {
      return time -> time.plus(Math.round(size * 1e6), ChronoUnit.MICROS);
    }
    Optional<MonthDays> days =
        unit == Unit.MONTH
            ? Optional.of(MonthDays.once(recent(times, origin, clock), (int) size))
            : unit == Unit.MONTH_PART || size > 5
                ? MonthDays.several(recent(times, origin, clock))
                : Optional.empty();
    long apart = Math.round(days());
    return days.isPresent()
        ? time -> time.with(days.get().after(time.toLocalDate()))
        : time -> time.plusDays(apart);
  }

  private static List<LocalDate> recent(double[] times, int last, Clock clock) {
    var dates = new ArrayList<LocalDate>();
    for (int row = Math.max(0, last + 1 - MonthDays.RECENT); row <= last; row++) {
      LocalDate date = clock.date(times[row]);
      if (dates.isEmpty() || !date.equals(dates.get(dates.size() - 1))) {
        dates.add(date);
      }
    }
    return dates;
  }

  /**
   * Says whether most steps between ordered times are this one, apart from holes.
   *
   * @param sparse whether holes may be the rule
   */
  public boolean isKeptBy(double[] times, Clock clock, boolean sparse) {
    int regular = 0;
    int shorter = 0;
    int longer = 0;
    for (int row = 1; row < times.length; row++) {
      double apart = between(times[row - 1], times[row], clock);
      if (apart > 1.25) {
        longer++;
      } else if (apart >= 0.75) {
        regular++;
      } else if (times[row] > times[row - 1]) {
        shorter++;
      }
    }
    return shorter <= regular / 3 + 1
        && (sparse || longer < TELLING_STEPS || longer <= 3 * regular);
  }

  public boolean isWithinDays() {
    return unit == Unit.SECOND;
  }

  /** Returns the rows in the cycle of the clock or calendar that suits this step, if one does. */
  public OptionalInt season() {
    return switch (unit) {
      case NUMBER -> OptionalInt.empty();
      case DAY ->
          size == 1 ? OptionalInt.of(7) : size == 7 ? OptionalInt.of(52) : OptionalInt.empty();
      case MONTH -> rowsIn(12);
      case MONTH_PART -> OptionalInt.of(12 * (int) size);
      case SECOND ->
          IntStream.of(CYCLES)
              .filter(cycle -> cycle <= DAY || size > DAY / 4)
              .flatMap(cycle -> rowsIn(cycle).stream())
              .findFirst();
    };
  }

  /**
   * Returns the rows in a day, or 0 unless a day holds a whole number of them, and not too many.
   */
  public int rowsInADay() {
    return unit == Unit.SECOND ? rowsIn(DAY).orElse(0) : unit == Unit.DAY && size == 1 ? 1 : 0;
  }

  /** Returns about how many days a step lasts, or NaN for plain numbers. */
  public double days() {
    return switch (unit) {
      case NUMBER -> Double.NaN;
      case SECOND -> size / DAY;
      case DAY -> size;
      case MONTH -> size * MONTH / DAY;
      case MONTH_PART -> MONTH / DAY / size;
    };
  }

  private OptionalInt rowsIn(double cycle) {
    double rows = cycle / size;
    return rows >= 2 && rows <= Limits.MAX_SEASON && isNearlyWhole(rows, 1e-9)
        ? OptionalInt.of((int) Math.rint(rows))
        : OptionalInt.empty();
  }

  /** Returns the step as a message gives it. */
  public String show() {
    return switch (unit) {
      case NUMBER -> Counted.value(size);
      case SECOND ->
          size % 3600 == 0
              ? Counted.of((long) size / 3600, "hour")
              : size % 60 == 0
                  ? Counted.of((long) size / 60, "minute")
                  : Counted.value(size) + " s";
      case MONTH_PART -> "1/" + (int) size + " month";
      case DAY, MONTH -> Counted.of((long) size, unit.name().toLowerCase(Locale.ROOT));
    };
  }
}
