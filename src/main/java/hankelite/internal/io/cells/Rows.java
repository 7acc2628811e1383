package hankelite.internal.io.cells;

import hankelite.internal.time.Moment;
import org.jspecify.annotations.Nullable;

/** One piece of a table in one format. A column's index is its place in the requested list. */
public interface Rows extends AutoCloseable {
  boolean next();

  long position();

  /** Names the current row for a message. */
  String describe();

  CellSyntax spelling(int column);

  /** Returns the cell as trimmed text, which is empty if there is none. */
  String text(int column);

  /** Says whether the format itself holds the cell as a number. */
  default boolean isNumber(int column) {
    return false;
  }

  /** Returns a cell for which {@link #isNumber} holds. */
  default double number(int column) {
    return Double.NaN;
  }

  default Moment time(int column) {
    return spelling(column).time(text(column));
  }

  /** Returns the cell as a level, an id or a symbol. */
  default String label(int column) {
    return spelling(column).label(text(column), isNumber(column));
  }

  /** Says whether the row is known to hold nothing, in the requested columns or any other. */
  default boolean isBlank() {
    return false;
  }

  /** Returns sentences to add to a refusal of this row, each after a space. */
  default String advice() {
    return "";
  }

  /** Says whether the format itself holds the cell as a list. */
  default boolean isList(int column) {
    return false;
  }

  /** Reads a cell for which {@link #isList} holds. */
  default void list(int column, NumberList into) {}

  /** Returns the value to copy to an output, or null for a blank. */
  default @Nullable Object cell(int column) {
    String text = text(column);
    if (text.isEmpty()) {
      return null;
    }
    return isNumber(column) ? text : spelling(column).plainOrAsTyped(text);
  }

  @Override
  void close();
}
