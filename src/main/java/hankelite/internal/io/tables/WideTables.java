package hankelite.internal.io.tables;

import hankelite.HankeliteException;
import hankelite.internal.exec.Iterators;
import hankelite.internal.io.cells.CellKind;
import hankelite.internal.io.cells.Cursor;
import hankelite.internal.io.cells.Names;
import hankelite.internal.rows.SeriesColumns;
import java.util.HashSet;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Refuses a table with a column for each time, whose rows would otherwise pass for steps. */
final class WideTables {
  private static final int LEAST_TIMES = 3;
  private static final int SAMPLED_ROWS = 1_000;

  /** A year with perhaps its quarter, month or day; a date; or a month's name with its year. */
  private static final Pattern TIME =
      Pattern.compile(
          "(?i)(X|Y|FY)?(19|20)\\d\\d([-/. ]?[QMW]\\d\\d?|([-/.]\\d\\d?){1,2}| \\[YR\\d{4}])?"
              + "|\\d\\d?[-/.]\\d\\d?[-/.](\\d\\d){1,2}"
              + "|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[- ](\\d\\d){1,2}");

  private static final Pattern TIME_IN_CELL = Pattern.compile("\\d[-/.:]\\d|\\d \\p{L}+ \\d");

  private WideTables() {}

  /** Sensors may be numbered like years, so each row must also be of another thing. */
  static void refuse(Table table, SeriesColumns asked) {
    List<String> times = table.columns().stream().filter(TIME.asMatchPredicate()).toList();
    if (times.size() < LEAST_TIMES
        || (asked.time() != null && table.has(asked.time()))
        || asked.outputs().stream()
            .anyMatch(name -> table.has(name) && !times.contains(table.resolve(name)))) {
      return;
    }
    List<String> keys =
        table.columns().stream()
            .filter(name -> !times.contains(name))
            .filter(name -> table.kind(name) == CellKind.TEXT || name.equals(asked.id()))
            .toList();
    boolean thingPerRow =
        !keys.isEmpty()
            && !table
                .read(keys, (partition, rows) -> Iterators.of(areThings(rows, keys.size())))
                .collect("reading")
                .contains(false);
    if (thingPerRow) {
      throw HankeliteException.badData(
          "The table has a column for each time, from %s to %s, and a row for each %s. A series"
              + " needs a row for each time. Turn it into columns for the id, the time and the"
              + " value, as pandas' melt or a spreadsheet's unpivot does, and name them with --id,"
              + " --time and --outputs.",
          Names.quote(times.get(0)),
          Names.quote(times.get(times.size() - 1)),
          Names.quote(keys.get(0)));
    }
  }

  /** Says whether the first rows have keys that all differ, and that are no times of their own. */
  private static boolean areThings(Cursor rows, int keys) {
    var seen = new HashSet<List<String>>();
    while (seen.size() < SAMPLED_ROWS && rows.nextFilled()) {
      List<String> key = IntStream.range(0, keys).mapToObj(rows::text).toList();
      if (TIME_IN_CELL.matcher(key.get(0)).find() || !seen.add(key)) {
        return false;
      }
    }
    return true;
  }
}
