package hankelite.internal.io.pipe;

import hankelite.internal.io.cells.Column;
import hankelite.internal.io.cells.Cursor;
import hankelite.internal.io.cells.Joined;
import hankelite.internal.io.cells.Rows;
import hankelite.internal.schema.ReadOptions;
import java.io.InputStream;
import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a pipe, each of which can be written again with more cells. After {@link #next} has
 * refused a row, it goes on with the following one.
 */
public abstract class PipedRows implements Rows {
  /**
   * What is read of each row, and what an answer adds to it.
   *
   * @param wanted the columns that are read, by their places in this list
   */
  public record Shape(ReadOptions options, List<String> wanted, List<Column> added) {}

  final PipedLines lines;
  final Shape shape;
  final Joined joined;
  final PrintWriter out;

  /** Whether the current line is the first row, which was read to tell the format. */
  private boolean pending;

  /** Starts on rows that have the given columns. */
  PipedRows(
      PipedLines lines, Shape shape, List<String> columns, PrintWriter out, boolean onFirstRow) {
    this.lines = lines;
    this.joined = Joined.of(columns, shape.wanted);
    this.shape = new Shape(shape.options, joined.columns(), shape.added);
    this.out = out;
    this.pending = onFirstRow;
  }

  /** Waits for the first line with content, and goes by its format. Empty if none comes. */
  public static Optional<PipedRows> open(InputStream in, PrintWriter out, Shape shape) {
    var lines = new PipedLines(in, shape.options.charset(), out);
    while (lines.next()) {
      String text = lines.text().strip();
      if (text.startsWith("{") || text.startsWith("[{")) {
        return Optional.of(new PipedJson(lines, shape, out));
      }
      Optional<PipedRows> delimited = PipedCsv.startingAt(lines, shape, out);
      if (delimited.isPresent()) {
        return delimited;
      }
    }
    return Optional.empty();
  }

  /** Returns a cursor on the wanted columns. */
  public Cursor cursor() {
    return new Cursor(joined.columns(), List.<Rows>of(this).iterator()).joining(joined);
  }

  /** Returns the extension of a file in this format. */
  public abstract String extension();

  /** Writes what comes before the first answer. */
  public void begin() {}

  /** Writes the current row, followed by one cell for each added column. */
  public abstract void answer(@Nullable Object[] added);

  /** Takes the current line apart, and says whether it is a row. */
  abstract boolean parse(String line);

  @Override
  public final boolean next() {
    while (pending || lines.next()) {
      pending = false;
      if (parse(lines.text())) {
        return true;
      }
    }
    return false;
  }

  @Override
  public final long position() {
    return lines.number();
  }

  @Override
  public final String describe() {
    return lines.describe();
  }

  @Override
  public final void close() {
    out.flush();
  }
}
