package hankelite.internal.data;

import hankelite.HankeliteException;
import hankelite.internal.schema.Limits;
import java.util.ArrayDeque;
import java.util.Arrays;

/** The rows of one piece of a delimited file. */
final class DelimitedRows implements Rows {
  private static final String[] BLANK = {""};

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Held(long position, String[] cells) {}

  private final Lines lines;
  private final Layout layout;
  private final Splitter splitter;
  private final int width;
  private final int[] places;
  private final Spelling[] spellings;

  /** In a table of one column: empty lines, which count only once a value is known to follow. */
  private final ArrayDeque<Held> held = new ArrayDeque<>();

  private String[] cells = BLANK;
  private long position;

  DelimitedRows(Layout layout, int[] places, Lines lines) {
    this.lines = lines;
    this.layout = layout;
    this.splitter = layout.splitter();
    this.width = layout.names().size();
    this.places = places;
    this.spellings = Arrays.stream(places).mapToObj(layout::spelling).toArray(Spelling[]::new);
  }

  @Override
  public boolean next() {
    if (held.isEmpty()) {
      boolean found = read();
      if (held.isEmpty()) {
        return found;
      }
      if (found) {
        held.add(new Held(position, cells));
      } else if (!lines.textFollows()) {
        held.clear();
        return false;
      }
    }
    Held row = held.remove();
    position = row.position;
    cells = row.cells;
    return true;
  }

  private boolean read() {
    while (lines.next()) {
      long offset = lines.offset();
      if (offset < layout.firstOffset()) {
        continue;
      }
      position = lines.position();
      String text = wholeRow();
      if (offset == layout.firstOffset() && layout.header().length > 0) {
        continue;
      }
      cells = splitter.split(text);
      int filled = Splitter.filled(cells);
      if (filled == 0 && width == 1) {
        if (!text.isBlank()) {
          return true;
        }
        held.add(new Held(position, BLANK));
      } else if (filled > width || (filled > 0 && cells.length < width)) {
        if (!text.startsWith("#")) {
          throw wrongWidth(filled > width ? filled : cells.length);
        }
      } else if (filled > 0 && (width == 1 || !Arrays.equals(cells, layout.header()))) {
        // The header comes again where files were joined end to end.
        return true;
      }
    }
    return false;
  }

  /** Returns this line, and the following ones while a quoted cell stays open. */
  private String wholeRow() {
    String line = lines.text();
    if (!splitter.endsInQuotes(line, false)) {
      return line;
    }
    var row = new StringBuilder(line);
    do {
      if (row.length() > Limits.MAX_LINE_BYTES || !lines.next()) {
        throw error(
            "a quote opens and does not close. Close it, or if the cell holds a line break, pass"
                + " --partitions 1 to read the file in one piece.");
      }
      line = lines.text();
      row.append('\n').append(line);
    } while (splitter.endsInQuotes(line, true));
    return row.toString();
  }

  private HankeliteException wrongWidth(int count) {
    return error(
        "the row has "
            + (count > Limits.MAX_COLUMNS ? "more than " + Limits.MAX_COLUMNS : count)
            + (count == 1 ? " cell" : " cells")
            + " but the table has "
            + width
            + " columns. Correct or remove the row, quote cells that hold the separator, or name"
            + " the separator with --delimiter.");
  }

  private HankeliteException error(String problem) {
    return HankeliteException.badData("%s: %s", describe(), problem);
  }

  @Override
  public long position() {
    return position;
  }

  @Override
  public String describe() {
    return lines.describe(position);
  }

  @Override
  public Spelling spelling(int column) {
    return spellings[column];
  }

  @Override
  public String text(int column) {
    return cells[places[column]];
  }

  @Override
  public void close() {
    lines.close();
  }
}
