package hankelite.internal.io.cells;

import com.fasterxml.jackson.core.io.NumberInput;
import java.util.regex.Pattern;

/** Numbers as people write them, whatever this machine's locale. */
public final class Numbers {
  /** No number is longer, and the bound keeps the patterns below quick. */
  public static final int MAX_LENGTH = 400;

  /** Spaces and apostrophes only ever separate thousands. */
  private static final Pattern SPACED =
      Pattern.compile("[+-]?\\d{1,3}([ \u00A0\u202F\u2009'\u2019]\\d{3})+([.,]\\d+)?");

  private static final Pattern COMMA_GROUPS =
      Pattern.compile("[+-]?[1-9]\\d{0,2}(,\\d\\d)*(,\\d{3})+(\\.\\d*)?");
  private static final Pattern POINT_GROUPS =
      Pattern.compile("[+-]?[1-9]\\d{0,2}(\\.\\d{3})+(,\\d*)?");

  private Numbers() {}

  /** Parses digits with at most a sign, a point and an exponent. Anything else gives NaN. */
  public static double plain(String text) {
    int length = text.length();
    // The parser would also take hexadecimal, "Infinity" and a suffix as in "1d".
    for (int i = 0; i < length; i++) {
      char c = text.charAt(i);
      // A sign elsewhere, as in a date, would cost the parser an exception.
      boolean sign = (c == '-' || c == '+') && (i == 0 || text.charAt(i - 1) > '9');
      if ((c < '0' || c > '9') && c != '.' && !sign && c != 'e' && c != 'E') {
        return Double.NaN;
      }
    }
    if (length == 0 || length > MAX_LENGTH) {
      return Double.NaN;
    }
    try {
      return NumberInput.parseDouble(text, true);
    } catch (NumberFormatException e) {
      return Double.NaN;
    }
  }

  /** Returns the text in plain form if {@code mark} is the decimal mark, or else "". */
  static String withMark(String text, char mark) {
    if (text.length() > MAX_LENGTH || text.isEmpty() || Character.isLetter(text.charAt(0))) {
      return "";
    }
    String digits = text.replace('\u2212', '-');
    String separator = mark == '.' ? "," : ".";
    if (digits.contains(separator)) {
      if (!(mark == '.' ? COMMA_GROUPS : POINT_GROUPS).matcher(digits).matches()) {
        return "";
      }
      digits = digits.replace(separator, "");
    } else if (SPACED.matcher(digits).matches()) {
      digits = digits.replaceAll("[^\\d.,+-]", "");
    }
    digits = digits.replace(',', '.');
    return Double.isNaN(plain(digits)) ? "" : digits;
  }

  /** Says whether the text is a number only if {@code mark} is the decimal mark. */
  public static boolean proves(String text, char mark) {
    return text.indexOf(mark) >= 0
        && !withMark(text, mark).isEmpty()
        && withMark(text, mark == '.' ? ',' : '.').isEmpty();
  }

  public static boolean isNumber(String text) {
    return !Double.isNaN(plain(text))
        || !withMark(text, '.').isEmpty()
        || !withMark(text, ',').isEmpty();
  }
}
