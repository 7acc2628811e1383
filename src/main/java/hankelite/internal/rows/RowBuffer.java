package hankelite.internal.rows;

import hankelite.internal.time.Moment;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A block that a reader is filling. Each row is given its values, and then ended with its keys. */
public final class RowBuffer {
  private final RowBlock block;

  /** By column. */
  private final @Nullable Object[][] carried;

  /** Equal texts share one string, which keeps a block small. */
  private final Map<String, String> texts = new HashMap<>();

  private int row;

  /**
   * Makes room for rows with the id and the time of some roles, and so many values of each kind.
   */
  public RowBuffer(int capacity, SeriesColumns keys, int numbers, int levels, int cells) {
    int timed = keys.time() == null ? 0 : capacity;
    carried = new Object[cells][capacity];
    block =
        new RowBlock(
            new long[capacity],
            new String[keys.id() == null ? 0 : capacity],
            new double[timed],
            new double[timed],
            new double[numbers][capacity],
            new String[levels][capacity],
            Cells.NONE,
            new long[0],
            0);
  }

  public boolean hasRoom() {
    return row < block.size();
  }

  /** Ends a row. An id or a time that the rows do not have is passed over. */
  public void end(long position, String id, Moment time) {
    block.positions()[row] = position;
    if (block.ids().length > 0) {
      block.ids()[row] = row > 0 && id.equals(block.id(row - 1)) ? block.id(row - 1) : shared(id);
    }
    if (block.timed()) {
      block.times()[row] = time.value();
      block.remainders()[row] = time.remainder();
    }
    row++;
  }

  public void number(int column, double value) {
    block.numbers()[column][row] = value;
  }

  public void level(int column, String text) {
    block.levels()[column][row] = shared(text);
  }

  public void cell(int column, @Nullable Object value) {
    carried[column][row] = value;
  }

  /** Returns the one string of this block that equals a text. */
  private String shared(String text) {
    return texts.computeIfAbsent(text, same -> same);
  }

  /** Returns the rows, or null if there are none. */
  public @Nullable RowBlock block() {
    if (row == 0) {
      return null;
    }
    RowBlock rows = (hasRoom() ? block.slice(0, row) : block).withoutZeroRemainders();
    return rows.withObjects(
        rows.ids(),
        rows.levels(),
        Cells.of(row, carried.length, (at, column) -> carried[column][at]));
  }
}
