package hankelite.internal.data;

import hankelite.internal.schema.ReadOptions.DateOrder;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.Month;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Dates and times as seconds since 1970, in UTC unless they state an offset. */
public final class Times {
  private static final int MAX_LENGTH = 64;
  private static final int SECONDS_PER_DAY = 86_400;

  /** Two-digit years from here on are in the 1900s, as in POSIX. */
  private static final int CENTURY_PIVOT = 69;

  private static final String CLOCK =
      "(?<hour>\\d{1,2}):(?<minute>\\d\\d)(?::(?<second>\\d\\d(?:[.,]\\d+)?))?"
          + "\\h?(?<half>[ap]\\.?m\\.?)?";
  private static final String ZONE = " ?(?:z|utc|gmt)?(?<zone>[+-]\\d\\d(?::?\\d\\d)?)?(?: utc)?";
  private static final String THEN_CLOCK = "(?:(?:t|_|,? +(?:at )?)" + CLOCK + ZONE + ")?";
  private static final String WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?";
  private static final String DAY = "(?<day>\\d{1,2})(?:st|nd|rd|th)?";
  private static final String YEAR = "(?<year>\\d{4}|\\d\\d)";

  private static final Pattern YEAR_FIRST =
      form("(?<year>\\d{4})[-/.](?<month>\\d{1,2}|[a-z]{3})(?:[-/.]" + DAY + ")?" + THEN_CLOCK);
  private static final Pattern YEAR_LAST =
      form(WEEKDAY + DAY + "(?<mark>[-/.]) ?(?<month>\\d{1,2})\\k<mark> ?" + YEAR + THEN_CLOCK);
  private static final Pattern CLOCK_ALONE = form(CLOCK + ZONE);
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

  /** Returns the time that a flag names, on the scale of {@link Cursor#time}, or else NaN. */
  public static double parse(String text, @Nullable DateOrder order) {
    try {
      double number = Numbers.plain(text.strip());
      return Double.isNaN(number) ? seconds(text.strip(), order) : number;
    } catch (BadCell e) {
      return Double.NaN;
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
  static boolean isTime(String text) {
    return Stream.of(DateOrder.DMY, DateOrder.MDY)
        .anyMatch(order -> !Double.isNaN(parse(text, order)));
  }

  /** Returns NaN for text that has the form of no date or time. */
  static double seconds(String text, @Nullable DateOrder order) {
    if (text.length() > MAX_LENGTH) {
      return Double.NaN;
    }
    try {
      for (Pattern form : CLEAR_DATES) {
        Matcher date = form.matcher(text);
        if (date.matches()) {
          return at(
              date,
              month(date.group("month")),
              date.group("day") == null ? 1 : number(date, "day"));
        }
      }
      Matcher date = YEAR_LAST.matcher(text);
      if (date.matches()) {
        return yearLast(date, order == null ? provenOrder(text) : order);
      }
      Matcher clock = CLOCK_ALONE.matcher(text);
      return clock.matches() ? clock(clock, 99) : Double.NaN;
    } catch (DateTimeException e) {
      throw new BadCell(
          "is not a real date or time. Correct it, or if day and month are swapped, pass"
              + " --date-order.");
    }
  }

  private static double yearLast(Matcher date, @Nullable DateOrder order) {
    int first = number(date, "day");
    int second = number(date, "month");
    if (order == DateOrder.YMD && date.group("year").length() == 2) {
      return at(date, fullYear(first), second, number(date, "year"));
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
    return order == DateOrder.MDY ? at(date, first, second) : at(date, second, first);
  }

  private static double at(Matcher date, int month, int day) {
    int year = number(date, "year");
    return at(date, date.group("year").length() == 2 ? fullYear(year) : year, month, day);
  }

  private static int fullYear(int twoDigits) {
    return twoDigits + (twoDigits < CENTURY_PIVOT ? 2000 : 1900);
  }

  private static double at(Matcher date, int year, int month, int day) {
    double midnight = (double) LocalDate.of(year, month, day).toEpochDay() * SECONDS_PER_DAY;
    return date.group("hour") == null ? midnight : midnight + clock(date, 24);
  }

  /** Loggers end a day at 24:00, and a time with no date may be hours elapsed. */
  private static double clock(Matcher time, int lastHour) {
    int hour = number(time, "hour");
    int minute = number(time, "minute");
    String seconds = time.group("second");
    double second = seconds == null ? 0 : Numbers.plain(seconds.replace(',', '.'));
    String half = time.group("half");
    if (hour > (half == null ? lastHour : 12) || minute > 59 || second >= 61) {
      throw new DateTimeException("No such time");
    }
    if (half != null) {
      hour = hour % 12 + (Character.toLowerCase(half.charAt(0)) == 'p' ? 12 : 0);
    }
    String zone = time.group("zone");
    int ahead = zone == null ? 0 : ZoneOffset.of(zone).getTotalSeconds();
    return hour * 3600 + minute * 60 - ahead + second;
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
