package hankelite.internal.schema;

import java.util.function.Predicate;

/**
 * Keeps text in CSV from being run by a spreadsheet. Text that starts as a formula does is written
 * behind an apostrophe, which reading takes off again.
 */
public final class Formulas {
  private static final String STARTS = "=+-@";

  private Formulas() {}

  /** Says whether text would be run if it is no number, or reads as such text that was guarded. */
  public static boolean needsGuard(String text) {
    int start = 0;
    while (start < text.length()
        && (text.charAt(start) == '\'' || Character.isWhitespace(text.charAt(start)))) {
      start++;
    }
    return start + 1 < text.length() && STARTS.indexOf(text.charAt(start)) >= 0;
  }

  public static String guarded(String text) {
    return "'" + text;
  }

  /**
   * Returns a label as a model knows it. One of format version 2 or earlier may have learned it
   * from a CSV file with its apostrophe.
   */
  public static String asKnown(String label, Predicate<String> known) {
    return needsGuard(label) && !known.test(label) ? guarded(label) : label;
  }

  /** Returns a trimmed cell as it was before it was written. */
  public static String unguarded(String cell) {
    return cell.startsWith("'") && needsGuard(cell) ? Labels.trimmed(cell.substring(1)) : cell;
  }
}
