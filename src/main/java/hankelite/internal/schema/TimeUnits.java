package hankelite.internal.schema;

import hankelite.HankeliteException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Units of time and durations, as flags and stored files spell them. */
public final class TimeUnits {
  private static final Map<String, TimeUnit> NAMED =
      Map.of(
          "ns",
          TimeUnit.NANOSECONDS,
          "us",
          TimeUnit.MICROSECONDS,
          "ms",
          TimeUnit.MILLISECONDS,
          "s",
          TimeUnit.SECONDS);

  private static final Pattern DURATION =
      Pattern.compile("((?:\\d+\\.?\\d*|\\.\\d+)(?:e[+-]?\\d+)?) ?([a-z]*)");

  private TimeUnits() {}

  /** Returns the unit that {@code --time-unit} names. */
  public static TimeUnit named(String name) {
    TimeUnit unit = NAMED.get(name.strip().toLowerCase(Locale.ROOT));
    if (unit == null) {
      throw HankeliteException.usage("--time-unit takes s, ms, us or ns, not '%s'.", name);
    }
    return unit;
  }

  public static String name(TimeUnit unit) {
    return NAMED.keySet().stream().filter(name -> named(name) == unit).findFirst().orElseThrow();
  }

  /**
   * Returns a duration such as {@code 90min} in seconds, and NaN for any other text.
   *
   * @param ofPlainNumber the unit of a number that has none; without it, the number stays as it is
   */
  public static double seconds(String duration, @Nullable TimeUnit ofPlainNumber) {
    Matcher parts = DURATION.matcher(duration.strip().toLowerCase(Locale.ROOT));
    if (!parts.matches()) {
      return Double.NaN;
    }
    double count = Double.parseDouble(parts.group(1));
    return switch (parts.group(2)) {
      case "" -> ofPlainNumber == null ? count : count / ofPlainNumber.convert(1, TimeUnit.SECONDS);
      case "ns" -> count / 1e9;
      case "us" -> count / 1e6;
      case "ms" -> count / 1e3;
      case "s", "sec", "second", "seconds" -> count;
      case "min", "minute", "minutes" -> count * 60;
      case "h", "hour", "hours" -> count * 3600;
      case "d", "day", "days" -> count * 86_400;
      case "w", "week", "weeks" -> count * 7 * 86_400;
      default -> Double.NaN;
    };
  }

  /** A unit in which a duration is easy to read. */
  public record Handy(String name, double seconds) {}

  /** Returns the largest unit of which a duration has two or more. */
  public static Handy handy(double seconds) {
    return Stream.of("days", "h", "min")
        .map(name -> new Handy(name, seconds("1" + name, null)))
        .filter(unit -> seconds >= 2 * unit.seconds)
        .findFirst()
        .orElse(new Handy("s", 1));
  }

  /** Returns seconds as a sentence gives them, such as "2.5 days". */
  public static String show(double seconds) {
    Handy unit = handy(seconds);
    return new BigDecimal(seconds / unit.seconds, new MathContext(3))
            .stripTrailingZeros()
            .toPlainString()
        + " "
        + unit.name;
  }
}
