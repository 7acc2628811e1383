package hankelite.internal.series.io;

import hankelite.HankeliteException;
import hankelite.internal.io.cells.Cursor;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Reads the numbers of a pipe's rows. A row with one that cannot be read is refused, until that has
 * gone on for so long that it is the sensor that has failed. Not thread-safe.
 */
final class GarbledSensors {
  private static final int REFUSED_ROWS = 10;

  private final int outputs;
  private final Consumer<String> warn;

  /** For each id whose last row had such a number, how many in a row have had one. */
  private final Map<String, Long> garbledRows = new HashMap<>();

  GarbledSensors(int outputs, Consumer<String> warn) {
    this.outputs = outputs;
    this.warn = warn;
  }

  void read(String id, Cursor row, double[] numbers) {
    HankeliteException first = null;
    boolean anyOutput = false;
    for (int c = 0; c < numbers.length; c++) {
      try {
        numbers[c] = row.number(c);
        anyOutput |= c >= numbers.length - outputs && !Double.isNaN(numbers[c]);
      } catch (HankeliteException unreadable) {
        numbers[c] = Double.NaN;
        first = first == null ? unreadable : first;
      }
    }
    if (first == null) {
      garbledRows.remove(id);
      return;
    }
    long rows = anyOutput ? garbledRows.merge(id, 1L, Long::sum) : 0;
    if (rows <= REFUSED_ROWS) {
      throw first;
    }
    if (rows == REFUSED_ROWS + 1) {
      warn.accept(
          first.getMessage() + " Since this goes on, such values count as blank from here.");
    }
  }
}
