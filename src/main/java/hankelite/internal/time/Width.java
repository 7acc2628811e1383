package hankelite.internal.time;

import hankelite.HankeliteException;
import hankelite.internal.schema.TimeUnits;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The length of an interval, as {@code --interval} gives it.
 *
 * @param text as it was typed
 * @param months a number of calendar months, or else 0
 */
public record Width(String text, int months) implements Serializable {
  private static final Pattern CALENDAR = Pattern.compile("([1-9]\\d{0,2}) ?(mo|months?|y|years?)");

  public static Width parse(String typed) {
    String text = typed.strip().toLowerCase(Locale.ROOT);
    Matcher calendar = CALENDAR.matcher(text);
    if (calendar.matches()) {
      int count = Integer.parseInt(calendar.group(1));
      return new Width(text, calendar.group(2).startsWith("y") ? 12 * count : count);
    }
    double size = TimeUnits.seconds(text, null);
    if (!(size > 0) || Double.isInfinite(size)) {
      throw HankeliteException.usage(
          "--interval takes a duration such as 500ms, 10s, 1min, 1h, 1d, 1w, 1mo or 1y, or a number"
              + " above 0 if the times are numbers, not %s.",
          "'" + typed + "'");
    }
    return new Width(text, 0);
  }

  boolean isWholeWeeks() {
    return months == 0 && TimeUnits.seconds(text, null) % (7 * Clock.DAY) == 0;
  }

  public boolean hasUnit() {
    return Character.isLetter(text.charAt(text.length() - 1));
  }

  /** Returns a width that is not of months: in seconds, or as the plain number that it is. */
  public BigDecimal size(@Nullable TimeUnit ofPlainNumber) {
    return BigDecimal.valueOf(TimeUnits.seconds(text, ofPlainNumber)).round(new MathContext(15));
  }
}
