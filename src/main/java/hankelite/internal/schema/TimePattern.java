package hankelite.internal.schema;

import hankelite.HankeliteException;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalField;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The pattern of {@code --time-format}. It may leave out the clock, the day, or the whole date. */
public final class TimePattern {
  /** ISO 8601, with as many decimals as a time needs, which no letters of a pattern can say. */
  public static final String ISO = "uuuu-MM-dd'T'HH:mm:ss#";

  public static final String ISO_WITH_OFFSET = ISO + "XXXXX";
  public static final String ISO_CLOCK = "HH:mm:ss#";
  public static final String ISO_CLOCK_WITH_OFFSET = ISO_CLOCK + "XXXXX";

  /** Years of two digits count from here, as in POSIX. */
  public static final int FIRST_SHORT_YEAR = 1969;

  /** Quoted text, or a run of one character. */
  private static final Pattern TOKEN = Pattern.compile("(?:'[^']*')+|(.)\\1*");

  /** Every field differs from its first value, and the hour is one that needs AM or PM. */
  private static final ZonedDateTime EXAMPLE =
      ZonedDateTime.of(2023, 11, 23, 17, 43, 51, 0, ZoneId.of("UTC"));

  /**
   * What a text says. Fields that the pattern lacks have their first values.
   *
   * @param zone the offset or zone in the text, if it has one
   */
  public record Fields(
      @Nullable LocalDate date, @Nullable LocalTime clock, @Nullable ZoneId zone) {}

  private final DateTimeFormatter formatter;
  private final String example;

  private TimePattern(DateTimeFormatter formatter) {
    this.formatter = formatter;
    this.example = formatter.format(EXAMPLE);
  }

  /** Refuses a pattern that is malformed, or that does not read back what it writes. */
  public static TimePattern of(String pattern) {
    try {
      var format =
          new TimePattern(
              builder(pattern)
                  .parseDefaulting(ChronoField.ERA, 1)
                  .toFormatter(Locale.US)
                  // The default would turn February 30 into February 28.
                  .withResolverStyle(ResolverStyle.STRICT));
      if (format.readsItsExample()) {
        return format;
      }
    } catch (IllegalArgumentException | DateTimeException e) {
      throw unusable(pattern);
    }
    throw unusable(pattern);
  }

  /** Builds a pattern as Java does, but with the weeks of ISO 8601 and the centuries of POSIX. */
  private static DateTimeFormatterBuilder builder(String pattern) {
    List<String> tokens = TOKEN.matcher(pattern).results().map(MatchResult::group).toList();
    boolean weeks =
        tokens.stream().anyMatch(token -> token.startsWith("w"))
            && tokens.stream().noneMatch(token -> token.matches("[MLD]+"));
    var builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
    var pending = new StringBuilder();
    for (String token : tokens) {
      char letter = token.charAt(0);
      boolean year = "yuY".indexOf(letter) >= 0;
      // Java lets a year take every digit that it can, and so leaves none for a quarter.
      boolean ownYear = year && (weeks || token.length() == 2 || pattern.contains(token + "Q"));
      if (letter != '#' && !ownYear && !(weeks && token.matches("ww?|ee?|c"))) {
        pending.append(token);
        continue;
      }
      builder.appendPattern(pending.toString());
      pending.setLength(0);
      TemporalField field =
          year
              ? weeks || letter == 'Y' ? IsoFields.WEEK_BASED_YEAR : ChronoField.YEAR
              : letter == 'w' ? IsoFields.WEEK_OF_WEEK_BASED_YEAR : ChronoField.DAY_OF_WEEK;
      if (letter == '#') {
        builder.appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true);
      } else if (year && token.length() == 2) {
        builder.appendValueReduced(field, 2, 2, FIRST_SHORT_YEAR);
      } else if (letter == 'w' && token.length() == 1) {
        builder.appendValue(field);
      } else {
        builder.appendValue(field, year ? 4 : token.length());
      }
    }
    builder.appendPattern(pending.toString());
    return weeks ? builder.parseDefaulting(ChronoField.DAY_OF_WEEK, 1) : builder;
  }

  public String format(ZonedDateTime time) {
    return formatter.format(time);
  }

  /** Says whether a time that is written in this pattern loses nothing, a clock's date aside. */
  public boolean holds(ZonedDateTime time) {
    Fields read = parse(format(time));
    return read != null
        && (read.date == null || read.date.equals(time.toLocalDate()))
        && (read.clock == null
            ? time.isEqual(time.toLocalDate().atStartOfDay(time.getZone()))
            : read.clock.equals(time.toLocalTime()));
  }

  public boolean hasDate() {
    return fields(formatter.parse(example)).date != null;
  }

  private static HankeliteException unusable(String pattern) {
    return HankeliteException.usage(
        "--time-format %s does not fix a time. Write a pattern such as yyyyMMddHH or 'dd.MM.yyyy"
            + " HH:mm:ss', where yyyy is the year, MM the month, dd the day, HH the hour from 0"
            + " to 23, mm the minute and ss the second.",
        pattern);
  }

  private boolean readsItsExample() {
    TemporalAccessor parsed = formatter.parse(example());
    Fields fields = fields(parsed);
    if (parsed.isSupported(ChronoField.HOUR_OF_AMPM) && fields.clock == null) {
      return false;
    }
    if (fields.date == null) {
      return fields.clock != null
          && !parsed.isSupported(ChronoField.DAY_OF_MONTH)
          && !parsed.isSupported(ChronoField.MONTH_OF_YEAR)
          && !parsed.isSupported(ChronoField.DAY_OF_YEAR);
    }
    if (fields.clock == null) {
      return fields.date.getDayOfMonth() == get(parsed, ChronoField.DAY_OF_MONTH, 1)
          && !parsed.isSupported(ChronoField.MINUTE_OF_HOUR);
    }
    LocalDateTime full = EXAMPLE.toLocalDateTime();
    return List.of(full, full.withSecond(0), full.withSecond(0).withMinute(0))
        .contains(fields.date.atTime(fields.clock));
  }

  /** Returns a time written in this pattern, with every field at its full width. */
  public String example() {
    return example;
  }

  /** Says whether times start with a year of four digits, and so never with a zero. */
  public boolean startsWithYear() {
    return example().startsWith(String.valueOf(EXAMPLE.getYear()));
  }

  /** Returns null for text that is no real time in this pattern. */
  public @Nullable Fields parse(String text) {
    try {
      return fields(formatter.parse(text));
    } catch (DateTimeException e) {
      return endOfDay(text);
    }
  }

  /** Loggers end a day at 24:00, which strict parsing refuses. */
  private @Nullable Fields endOfDay(String text) {
    try {
      TemporalAccessor parsed = formatter.withResolverStyle(ResolverStyle.SMART).parse(text);
      var raw = formatter.parseUnresolved(text, new ParsePosition(0));
      boolean atEnd =
          raw.isSupported(ChronoField.HOUR_OF_DAY) && raw.getLong(ChronoField.HOUR_OF_DAY) == 24;
      Fields fields = fields(parsed);
      return atEnd && fields.date != null && isDayAfter(fields.date, raw) ? fields : null;
    } catch (DateTimeException e) {
      return null;
    }
  }

  private static boolean isDayAfter(LocalDate date, TemporalAccessor written) {
    int day = date.minusDays(1).getDayOfMonth();
    return day == get(written, ChronoField.DAY_OF_MONTH, day);
  }

  private static Fields fields(TemporalAccessor parsed) {
    LocalDate date = parsed.query(TemporalQueries.localDate());
    if (date == null && parsed.isSupported(ChronoField.YEAR)) {
      int quarterStart = 3 * get(parsed, IsoFields.QUARTER_OF_YEAR, 1) - 2;
      int month = get(parsed, ChronoField.MONTH_OF_YEAR, quarterStart);
      date = LocalDate.of(get(parsed, ChronoField.YEAR, 0), month, 1);
    }
    LocalTime clock =
        parsed.isSupported(ChronoField.HOUR_OF_DAY)
            ? LocalTime.of(
                get(parsed, ChronoField.HOUR_OF_DAY, 0),
                get(parsed, ChronoField.MINUTE_OF_HOUR, 0),
                get(parsed, ChronoField.SECOND_OF_MINUTE, 0),
                get(parsed, ChronoField.NANO_OF_SECOND, 0))
            : null;
    ZoneOffset offset = parsed.query(TemporalQueries.offset());
    return new Fields(
        date, clock, offset == null ? parsed.query(TemporalQueries.zoneId()) : offset);
  }

  private static int get(TemporalAccessor parsed, TemporalField field, int absent) {
    return parsed.isSupported(field) ? (int) parsed.getLong(field) : absent;
  }
}
