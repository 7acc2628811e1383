package hankelite.internal.io.prepare;

import hankelite.internal.io.cells.CellSyntax;
import hankelite.internal.time.Moment;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * One cell of the input, with its place in time.
 *
 * @param position where its row stood in the input
 * @param number NaN unless the cell is a number
 * @param text the cell as a label, or null if it is missing
 */
record Reading(String channel, Moment time, long position, double number, @Nullable String text)
    implements Serializable {

  boolean isNumber() {
    return !Double.isNaN(number);
  }

  /** Says whether the cell is text that is no placeholder for a number, as a dash is. */
  boolean isWord() {
    return !isNumber() && text != null && !CellSyntax.isBlank(text);
  }
}
