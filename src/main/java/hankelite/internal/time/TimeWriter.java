package hankelite.internal.time;

import hankelite.HankeliteException;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.schema.TimePattern;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.MathContext;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes times that a table does not hold yet, in the type and the form of those that it does.
 *
 * @param types a cell of each column, whose type the new ones take
 * @param forms one for each column, or one for all of them, which is cut at its spaces; none for
 *     plain numbers
 * @param zones those of single ids, where they differ
 * @param unit what a number counts since 1970, if times are written as such
 * @param endsDays whether midnight is hour 24 of the day before
 */
public record TimeWriter(
    List<Object> types,
    List<TimeForm> forms,
    ZoneId zone,
    Map<String, ZoneId> zones,
    @Nullable TimeUnit unit,
    boolean endsDays)
    implements Serializable {

  /**
   * A row's time, with a cell and its text for each column of the time.
   *
   * @param offset the seconds ahead of UTC that the text states, if it does
   */
  public record Sample(
      double time, Scale scale, @Nullable Integer offset, List<Object> cells, List<String> texts)
      implements Serializable {}

  /** Returns the writer of one id's times. */
  public TimeWriter of(String id) {
    ZoneId own = zones.get(id);
    return own == null ? this : new TimeWriter(types, forms, own, Map.of(), unit, endsDays);
  }

  /** Says whether the cells of a date and a clock give midnight as the day's end. */
  public static boolean endsDay(List<String> texts) {
    return texts.size() == 2 && (texts.get(1).equals("24") || texts.get(1).startsWith("24:"));
  }

  /** Returns a writer of plain numbers, of the type of a cell. */
  public static TimeWriter ofNumbers(Object type) {
    return new TimeWriter(List.of(type), List.of(), ZoneOffset.UTC, Map.of(), null, false);
  }

  /**
   * Returns a writer of times that go on from a table's own.
   *
   * @param samples its first rows, at least one
   * @param withinDays whether the step is shorter than a day
   * @param offsetsChange whether the table's times are known to state several offsets
   */
  public static TimeWriter like(
      List<Sample> samples,
      ReadOptions reading,
      Clock clock,
      boolean withinDays,
      boolean offsetsChange) {
    Sample first = samples.get(0);
    if (!clock.dated()) {
      return ofNumbers(first.cells.get(0));
    }
    ZoneId zone = offsetsChange ? clock.zoneOrUtc() : shownIn(first, clock);
    boolean withOffset = first.offset != null;
    String pattern = reading.timePattern();
    List<TimeForm> forms;
    if (pattern != null && TimePattern.of(pattern).parse(String.join(" ", first.texts)) != null) {
      forms = List.of(TimeForm.of(pattern));
    } else if (first.cells.size() == 2) {
      forms =
          List.of(
              pattern != null
                  ? TimeForm.of(pattern)
                  : TimeForm.dateLike(
                      examples(samples, 0, zone), reading.dateOrder() == ReadOptions.DateOrder.MDY),
              TimeForm.clockLike(examples(samples, 1, zone), withOffset));
    } else if (pattern != null) {
      forms = List.of(TimeForm.of(pattern));
    } else if (first.scale == Scale.CLOCK && first.time < Clock.DAY) {
      forms = List.of(TimeForm.clockLike(examples(samples, 0, zone), withOffset));
    } else {
      forms = List.of(TimeForm.isoLike(examples(List.of(first), 0, zone), withOffset, withinDays));
    }
    boolean counted =
        first.cells.size() == 1 && first.texts.get(0).matches("[-+]?[\\d.]+([eE][-+]?\\d+)?");
    return new TimeWriter(
        first.cells,
        forms,
        zone,
        clock.ofIds(),
        counted ? reading.timeUnit() : null,
        forms.size() == 2 && samples.stream().anyMatch(sample -> endsDay(sample.texts)));
  }

  /**
   * Returns a writer of dates that need no flag to be read again: ISO 8601 as text, or else
   * timestamps. Weeks, quarters and several columns keep their form.
   */
  public static TimeWriter plainly(
      List<Sample> samples, ReadOptions reading, Clock clock, boolean asText, Grid grid) {
    Width width = grid.width();
    Sample first = samples.get(0);
    if (first.cells.size() > 1) {
      TimeWriter own = like(samples, reading, clock, true, false);
      String pattern = reading.timePattern();
      long slot = grid.slot(Moment.of(first.time));
      if (pattern != null
          && own.forms.size() == 1
          && !LongStream.rangeClosed(slot, slot + 2)
              .mapToObj(grid::start)
              .allMatch(TimePattern.of(pattern)::holds)) {
        throw HankeliteException.usage(
            "The pattern of --time-format cannot hold the starts of intervals of %s. Choose a"
                + " longer --interval.",
            width.text());
      }
      return new TimeWriter(
          List.copyOf(first.texts), own.forms, own.zone, own.zones, null, own.endsDays);
    }
    boolean withOffset =
        reading.zone() != null || reading.timeUnit() != null || first.offset != null;
    TimeForm form = TimeForm.iso(withOffset);
    List<TimeForm.Example> examples = examples(List.of(first), 0, clock.zoneOrUtc());
    if (width.isWholeWeeks() || (width.months() > 0 && width.months() % 3 == 0)) {
      form =
          form.orPeriods(
              examples, width.months() > 0 && reading.timePattern() == null, width.months() == 0);
    }
    Object type = asText ? "" : withOffset ? Instant.EPOCH : LocalDateTime.MIN;
    return new TimeWriter(
        List.of(type), List.of(form), clock.zoneOrUtc(), clock.ofIds(), null, false);
  }

  /** Times that are written in UTC stay so, whichever clock their days follow. */
  private static ZoneId shownIn(Sample first, Clock clock) {
    boolean inUtc =
        Objects.equals(first.offset, 0)
            && (!first.texts.get(first.texts.size() - 1).endsWith("0")
                || clock.onTheWall(first.time) != first.time);
    return inUtc || first.scale == Scale.CLOCK
        ? ZoneOffset.ofTotalSeconds(Objects.requireNonNullElse(first.offset, 0))
        : clock.zoneOrUtc();
  }

  private static List<TimeForm.Example> examples(List<Sample> samples, int column, ZoneId zone) {
    return samples.stream()
        .filter(sample -> !endsDay(sample.texts))
        .map(
            sample ->
                new TimeForm.Example(
                    sample.texts.get(column),
                    Clock.instant(sample.time)
                        .atZone(
                            sample.offset == null
                                ? zone
                                : ZoneOffset.ofTotalSeconds(sample.offset))))
        .toList();
  }

  private boolean dated() {
    return !forms.isEmpty();
  }

  /** Returns a time's cell for each column. */
  public List<Object> cells(double time) {
    // Adding steps such as 0.1 leaves noise in the last digits.
    return dated()
        ? cells(Clock.instant(time))
        : cells(
            time % 1 == 0
                ? new BigDecimal(time)
                : BigDecimal.valueOf(time).round(new MathContext(15)));
  }

  /** Returns the cells of an interval's start. */
  public List<Object> cells(Grid grid, long slot) {
    return dated() ? cells(grid.start(slot).toInstant()) : cells(grid.startNumber(slot));
  }

  /** Returns a time as one cell, which is text if it has several columns. */
  public Object cell(double time) {
    return types.size() == 1 ? cells(time).get(0) : text(Clock.instant(time).atZone(zone));
  }

  /** Returns an interval's start as a message gives it. */
  public String show(Grid grid, long slot) {
    return dated()
        ? text(grid.start(slot).withZoneSameInstant(zone))
        : grid.startNumber(slot).stripTrailingZeros().toPlainString();
  }

  private String text(ZonedDateTime time) {
    return IntStream.range(0, forms.size())
        .mapToObj(c -> text(time, c))
        .collect(Collectors.joining(" "));
  }

  private String text(ZonedDateTime time, int column) {
    if (!isDaysEnd(time)) {
      return forms.get(column).write(time);
    }
    return column == 0
        ? forms.get(0).write(time.minusDays(1))
        : forms.get(1).write(time).replaceFirst("^0+", "24");
  }

  private boolean isDaysEnd(ZonedDateTime time) {
    return endsDays && time.toLocalTime().equals(LocalTime.MIDNIGHT);
  }

  private List<Object> cells(BigDecimal number) {
    return List.of(number(types.get(0), number));
  }

  private List<Object> cells(Instant instant) {
    if (unit != null) {
      BigDecimal seconds =
          BigDecimal.valueOf(instant.getEpochSecond())
              .add(BigDecimal.valueOf(instant.getNano(), 9));
      return cells(seconds.multiply(BigDecimal.valueOf(unit.convert(1, TimeUnit.SECONDS))));
    }
    ZonedDateTime time = instant.atZone(zone);
    var cells = new ArrayList<Object>();
    for (int c = 0; c < types.size(); c++) {
      boolean dateAlone = types.size() > 1 && c == 0;
      Object typed =
          typed(
              types.get(c),
              dateAlone
                  ? time.toLocalDate()
                      .minusDays(isDaysEnd(time) ? 1 : 0)
                      .atStartOfDay(ZoneOffset.UTC)
                  : time);
      if (typed == null) {
        String text = forms.size() == types.size() ? text(time, c) : part(text(time), c);
        typed = types.get(c) instanceof Number ? number(types.get(c), new BigDecimal(text)) : text;
      }
      cells.add(typed);
    }
    return cells;
  }

  /** Cuts a column's share out of a text that one pattern wrote for all of them. */
  private String part(String text, int column) {
    List<String> words = List.of(text.split(" ", -1));
    int from = types.subList(0, column).stream().mapToInt(TimeWriter::words).sum();
    return String.join(
        " ",
        words.subList(
            from, column == types.size() - 1 ? words.size() : from + words(types.get(column))));
  }

  private static int words(Object cell) {
    return cell instanceof String text ? text.strip().split(" ", -1).length : 1;
  }

  /** Returns a time in a type that holds times, and null for any other type. */
  private static @Nullable Object typed(Object type, ZonedDateTime time) {
    if (type instanceof Timestamp) {
      return Timestamp.from(time.toInstant());
    } else if (type instanceof Instant) {
      return time.toInstant();
    } else if (type instanceof LocalDateTime) {
      return time.toLocalDateTime();
    } else if (type instanceof LocalTime) {
      return time.toLocalTime();
    } else if (type instanceof java.sql.Date) {
      return java.sql.Date.valueOf(time.toLocalDate());
    }
    return type instanceof LocalDate ? time.toLocalDate() : null;
  }

  private static Object number(Object type, BigDecimal value) {
    if (type instanceof Long) {
      return value.longValue();
    } else if (type instanceof Integer) {
      return value.intValue();
    }
    return type instanceof Number
        ? (Object) value.doubleValue()
        : value.stripTrailingZeros().toPlainString();
  }
}
