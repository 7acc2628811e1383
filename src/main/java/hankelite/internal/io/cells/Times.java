package hankelite.internal.io.cells;

import hankelite.HankeliteException;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.schema.ReadOptions.DateOrder;
import hankelite.internal.schema.TimePattern;
import hankelite.internal.time.Moment;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Month;
import java.time.ZoneOffset;
import java.time.temporal.IsoFields;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Dates and times in the forms that people write them. */
public final class Times {
  private static final int MAX_LENGTH = 64;
  private static final TimeScale IN_UTC = new TimeScale(ReadOptions.DEFAULT);

  /** How most programs write times, where 0 is any digit. */
  private static final String USUAL = "0000-00-00 00:00:00";

  private static final String CLOCK =
      "(?<hour>\\d{1,2}):(?<minute>\\d\\d)(?::(?<second>\\d\\d(?:[.,]\\d+)?))?"
          + "\\h?(?<half>[ap]\\.?m\\.?)?";
  private static final String ZONE =
      " ?(?<utc>z|utc|gmt)?(?<zone>[+-]\\d\\d(?::?\\d\\d)?)?(?<utcAfter> utc)?";
  private static final String THEN_CLOCK = "(?:(?:t|_|,? +(?:at )?)" + CLOCK + ZONE + ")?";
  private static final String WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?";
  private static final String DAY = "(?<day>\\d{1,2})(?:st|nd|rd|th)?";
  private static final String YEAR = "(?<year>\\d{4}|\\d\\d)";

  private static final Pattern YEAR_FIRST =
      form("(?<year>\\d{4})[-/.](?<month>\\d{1,2}|[a-z]{3})(?:[-/.]" + DAY + ")?" + THEN_CLOCK);
  private static final Pattern YEAR_LAST =
      form(WEEKDAY + DAY + "(?<mark>[-/.]) ?(?<month>\\d{1,2})\\k<mark> ?" + YEAR + THEN_CLOCK);
  private static final Pattern WEEK =
      form("(?<year>\\d{4})[- ]?w(?<week>\\d\\d?)(?:-?(?<day>[1-7]))?" + THEN_CLOCK);
  private static final Pattern QUARTER = form("(\\d{4})[- ]?q([1-4])|q([1-4])[- /](\\d{4})");
  private static final Pattern CLOCK_ALONE = form(CLOCK + ZONE);
  private static final Pattern OFFSET_AT_END =
      form(
          "(?::\\d\\d|t\\d{4,6})[.,\\d]* ?(?:[ap]m"
              + " )?(?:utc|gmt)?(?<zone>[+-]\\d\\d(?::?\\d\\d)?)(?: utc)?$");
  private static final Pattern[] CLEAR_DATES = {
    YEAR_FIRST,
    form(WEEKDAY + DAY + "\\.?[-/ ]?(?<month>[a-z]{3,9})\\.?,?[-/ ]?" + YEAR + THEN_CLOCK),
    form(
        WEEKDAY
            + "(?<month>[a-z]{3,9})\\.?[- ]+(?:"
            + DAY
            + ",?[- ])?(?<year>\\d{4})"
            + THEN_CLOCK),
    form(
        "(?<year>\\d{4})(?<month>\\d\\d)(?<day>\\d\\d)[t _](?<hour>\\d\\d):?(?<minute>\\d\\d)"
            + ":?(?<second>\\d\\d(?:\\.\\d+)?)?(?<half>[ap]m)?"
            + ZONE)
  };

  private Times() {}

  private static Pattern form(String pattern) {
    return Pattern.compile(pattern, Pattern.CASE_INSENSITIVE);
  }

  /**
   * Returns the time that a flag names, on the scale of {@link Cursor#time}, or else NaN. It may be
   * written as the time column is, or as a date. A clock time that the zone repeats is its first
   * showing, and one that the zone skips is no time.
   */
  public static double parse(String flag, ReadOptions options) {
    String text = flag.strip();
    var scale = new TimeScale(options);
    try {
      Moment time = scale.ofPattern(text);
      if (time.isMissing()) {
        double number = Numbers.plain(text);
        time =
            Double.isFinite(number)
                ? scale.ofNumber(text, number)
                : Double.isNaN(number) ? read(text, options.dateOrder(), scale) : Moment.of(number);
      }
      return time.value();
    } catch (BadCell e) {
      return Double.NaN;
    }
  }

  /** Returns the same, and refuses text that is no time as wrong usage of some flag. */
  public static double require(String flag, String text, ReadOptions options) {
    double time = parse(text, options);
    if (Double.isNaN(time)) {
      throw HankeliteException.usage(
          "%s takes a number or a time such as 2026-03-02T06:00, not '%s'.", flag, text);
    }
    return time;
  }

  /** Says whether the text has the form of a date that starts with its year, as ISO's do. */
  static boolean isYearFirst(String text) {
    return text.length() <= MAX_LENGTH && YEAR_FIRST.matcher(text).matches();
  }

  /** Returns the seconds ahead of UTC that a time ends with, as {@code 14:05+02:00} and Z do. */
  public static @Nullable Integer statedOffset(String text) {
    if (StringUtils.endsWithAny(text.toLowerCase(Locale.ROOT), "z", "utc", "gmt")
        && !OFFSET_AT_END.matcher(text).find()) {
      return 0;
    }
    Matcher end = OFFSET_AT_END.matcher(text);
    try {
      return text.length() <= MAX_LENGTH && end.find()
          ? ZoneOffset.of(end.group("zone")).getTotalSeconds()
          : null;
    } catch (DateTimeException e) {
      return null;
    }
  }

  /** Returns the order that a date proves by a number above 12, if it does. */
  static @Nullable DateOrder provenOrder(String text) {
    Matcher date = YEAR_LAST.matcher(text);
    if (text.length() > MAX_LENGTH || !date.matches() || mayStartWithYear(date)) {
      return null;
    }
    return number(date, "day") > 12
        ? DateOrder.DMY
        : number(date, "month") > 12 ? DateOrder.MDY : null;
  }

  /** Says whether a date is like 24-01-02, in which people put the year at either end. */
  private static boolean mayStartWithYear(Matcher date) {
    return date.group("mark").equals("-")
        && date.group("year").length() == 2
        && date.group("day").length() == 2;
  }

  /** Says whether the text is a real date or time, in some order. */
  public static boolean isTime(String text) {
    return Stream.of(DateOrder.DMY, DateOrder.MDY).anyMatch(order -> isTime(text, order));
  }

  private static boolean isTime(String text, DateOrder order) {
    try {
      return !read(text, order, IN_UTC).isMissing();
    } catch (BadCell e) {
      return false;
    }
  }

  /** Returns a missing time for text that has the form of no date or time. */
  static Moment read(String text, @Nullable DateOrder order, TimeScale scale) {
    if (text.length() > MAX_LENGTH) {
      return Moment.MISSING;
    }
    try {
      if (hasShape(text, USUAL)) {
        Moment usual = usual(text, scale);
        if (!usual.isMissing()) {
          return usual;
        }
      }
      for (Pattern form : CLEAR_DATES) {
        Matcher date = form.matcher(text);
        if (date.matches()) {
          int day = date.group("day") == null ? 1 : number(date, "day");
          return at(date, LocalDate.of(year(date), month(date.group("month")), day), scale);
        }
      }
      Matcher date = YEAR_LAST.matcher(text);
      if (date.matches()) {
        return at(date, yearLast(date, order == null ? provenOrder(text) : order), scale);
      }
      Matcher clock = CLOCK_ALONE.matcher(text);
      return clock.matches() ? clock(clock, 0, 99, IN_UTC) : period(text, scale);
    } catch (DateTimeException e) {
      throw new BadCell(
          "is not a real date or time. Correct it, or if day and month are swapped, pass"
              + " --date-order.");
    }
  }

  private static boolean hasShape(String text, String shape) {
    boolean fits = text.length() >= shape.length();
    for (int i = 0; fits && i < shape.length(); i++) {
      char c = text.charAt(i);
      fits =
          shape.charAt(i) == '0'
              ? c >= '0' && c <= '9'
              : c == shape.charAt(i) || (c == 'T' && shape.charAt(i) == ' ');
    }
    return fits;
  }

  /**
   * Reads a time of the usual shape several times as fast as a regular expression does. It returns
   * a missing time for one with anything odd, or with more after it than an offset.
   */
  private static Moment usual(String text, TimeScale scale) {
    String rest = text.substring(USUAL.length());
    int hour = Integer.parseInt(text, 11, 13, 10);
    int minute = Integer.parseInt(text, 14, 16, 10);
    int second = Integer.parseInt(text, 17, 19, 10);
    boolean offset =
        rest.equals("Z")
            || (rest.length() == 6 && (hasShape(rest, "+00:00") || hasShape(rest, "-00:00")));
    if (hour > 23 || minute > 59 || second > 59 || !(offset || rest.isEmpty())) {
      return Moment.MISSING;
    }
    var date =
        LocalDate.of(
            Integer.parseInt(text, 0, 4, 10),
            Integer.parseInt(text, 5, 7, 10),
            Integer.parseInt(text, 8, 10, 10));
    long shown =
        date.toEpochDay() * TimeScale.SECONDS_PER_DAY + hour * 3600L + minute * 60L + second;
    return offset
        ? Moment.of(shown - ZoneOffset.of(rest).getTotalSeconds(), 0)
        : scale.ofClock(shown, 0);
  }

  /** Returns the start of an ISO week or of a quarter, and a missing time for other text. */
  private static Moment period(String text, TimeScale scale) {
    Matcher week = WEEK.matcher(text);
    if (week.matches()) {
      // January 4 always lies in its year's first week.
      LocalDate early = LocalDate.of(number(week, "year"), 1, 4);
      IsoFields.WEEK_OF_WEEK_BASED_YEAR
          .rangeRefinedBy(early)
          .checkValidValue(number(week, "week"), IsoFields.WEEK_OF_WEEK_BASED_YEAR);
      return at(
          week,
          early
              .plusWeeks(number(week, "week") - 1L)
              .with(DayOfWeek.of(week.group("day") == null ? 1 : number(week, "day"))),
          scale);
    }
    Matcher quarter = QUARTER.matcher(text);
    if (!quarter.matches()) {
      return Moment.MISSING;
    }
    boolean yearFirst = quarter.group(1) != null;
    int month = 3 * Integer.parseInt(quarter.group(yearFirst ? 2 : 3)) - 2;
    return scale.ofDate(
        LocalDate.of(Integer.parseInt(quarter.group(yearFirst ? 1 : 4)), month, 1).toEpochDay());
  }

  static boolean isClock(String text) {
    return text.length() <= MAX_LENGTH && CLOCK_ALONE.matcher(text).matches();
  }

  /** Returns a time of day on a date. A whole number is an hour. */
  static Moment on(LocalDate date, String time, TimeScale scale) {
    Matcher clock = CLOCK_ALONE.matcher(time.length() <= 2 ? time + ":00" : time);
    try {
      if (time.length() <= MAX_LENGTH && clock.matches()) {
        return clock(clock, date.toEpochDay() * TimeScale.SECONDS_PER_DAY, 24, scale);
      }
    } catch (DateTimeException e) {
      throw notDateAndClock();
    }
    throw notDateAndClock();
  }

  static BadCell notDateAndClock() {
    return new BadCell(
        "is not a date and then a time of day. Correct it, name the --zone in which a timestamp is"
            + " midnight, or give the pattern of the columns with --time-format, with a space"
            + " between them, such as 'yyyyMMdd HHmm'.");
  }

  private static LocalDate yearLast(Matcher date, @Nullable DateOrder order) {
    int first = number(date, "day");
    int second = number(date, "month");
    if (order == DateOrder.YMD && date.group("year").length() == 2) {
      return LocalDate.of(fullYear(first), second, number(date, "year"));
    }
    if (order == DateOrder.YMD || (order == null && mayStartWithYear(date))) {
      throw new BadCell(
          "could have its day, its month or its year first. Pass --date-order dmy, mdy or ymd.");
    }
    // Nobody who writes dates with points puts the month first.
    if (order == null && first != second && !date.group("mark").equals(".")) {
      throw new BadCell(
          "could have its day or its month first. Pass --date-order dmy or --date-order mdy.");
    }
    return order == DateOrder.MDY
        ? LocalDate.of(year(date), first, second)
        : LocalDate.of(year(date), second, first);
  }

  private static int year(Matcher date) {
    String year = date.group("year");
    return year.length() == 2 ? fullYear(Integer.parseInt(year)) : Integer.parseInt(year);
  }

  private static int fullYear(int twoDigits) {
    return TimePattern.FIRST_SHORT_YEAR
        + Math.floorMod(twoDigits - TimePattern.FIRST_SHORT_YEAR, 100);
  }

  private static Moment at(Matcher text, LocalDate date, TimeScale scale) {
    return text.group("hour") == null
        ? scale.ofDate(date.toEpochDay())
        : clock(text, date.toEpochDay() * TimeScale.SECONDS_PER_DAY, 24, scale);
  }

  /** Loggers end a day at 24:00, and a time with no date may be hours elapsed. */
  private static Moment clock(Matcher time, long midnight, int lastHour, TimeScale scale) {
    int hour = number(time, "hour");
    int minute = number(time, "minute");
    String seconds = time.group("second");
    int second = seconds == null ? 0 : Integer.parseInt(seconds, 0, 2, 10);
    double fraction =
        seconds == null || seconds.length() == 2
            ? 0
            : Numbers.plain(seconds.substring(2).replace(',', '.'));
    String half = time.group("half");
    if (hour > (half == null ? lastHour : 12) || minute > 59 || second >= 61) {
      throw new DateTimeException("No such time");
    }
    if (half != null) {
      hour = hour % 12 + (Character.toLowerCase(half.charAt(0)) == 'p' ? 12 : 0);
    }
    long shown = midnight + hour * 3600L + minute * 60L + second;
    String zone = time.group("zone");
    if (zone != null) {
      return Moment.of(shown - ZoneOffset.of(zone).getTotalSeconds(), fraction);
    }
    return scale.hasZone() && time.group("utc") == null && time.group("utcAfter") == null
        ? scale.ofClock(shown, fraction)
        : Moment.of(shown, fraction);
  }

  private static int month(String text) {
    if (Character.isDigit(text.charAt(0))) {
      return Integer.parseInt(text);
    }
    for (Month month : Month.values()) {
      if (month.name().startsWith(text.toUpperCase(Locale.ROOT))) {
        return month.getValue();
      }
    }
    throw new DateTimeException("No such month");
  }

  private static int number(Matcher match, String group) {
    return Integer.parseInt(match.group(group));
  }
}
