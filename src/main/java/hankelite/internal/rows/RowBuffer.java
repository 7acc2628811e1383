package hankelite.internal.rows;

import hankelite.internal.time.Moment;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A block that a reader is filling. Each row is given its values, and then ended with its keys. */
public final class RowBuffer {
  private final RowBlock block;

  /** Equal texts share one string, which keeps a block small. */
  private final Map<String, String> texts = new HashMap<>();

  private int row;

  /**
   * Makes room for rows with the id and the time of some roles, and so many values of each kind.
   */
  public RowBuffer(int capacity, SeriesColumns keys, int numbers, int levels, int cells) {
    int timed = keys.time() == null ? 0 : capacity;
    var carried = new Object[cells == 0 ? 0 : capacity][];
    // The JVM allocates an array of two dimensions in a slow call.
    Arrays.setAll(carried, row -> new Object[cells]);
    block =
        new RowBlock(
            new long[capacity],
            new String[keys.id() == null ? 0 : capacity],
            new double[timed],
            new double[timed],
            new double[numbers][capacity],
            new String[levels][capacity],
            carried,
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
    block.cells()[row][column] = value;
  }

  /** Returns the one string of this block that equals a text. */
  public String shared(String text) {
    return texts.computeIfAbsent(text, same -> same);
  }

  /** Returns the rows, or null if there are none. */
  public @Nullable RowBlock block() {
    return row == 0 ? null : (hasRoom() ? block.slice(0, row) : block).withoutZeroRemainders();
  }
}
