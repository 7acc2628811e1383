package hankelite.internal.data;

import hankelite.HankeliteException;
import hankelite.internal.schema.Limits;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.regex.Pattern;

/** The rows of one piece of a delimited file. */
final class DelimitedRows implements Rows {
  private static final String[] BLANK = {""};
  private static final Pattern TOTAL = Pattern.compile("(?i)((grand )?totals?|sum|summe|gesamt):?");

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

  /** The first cell and the position of the latest row that was not blank. */
  private String label = "";

  private long latest;

  /** Whether the latest row would be a spreadsheet's row of totals, were it the file's last. */
  private boolean likeTotals;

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
        likeTotals = isLikeTotals();
        label = cells[0];
        latest = position;
        return true;
      }
    }
    if (likeTotals && !lines.textFollows()) {
      throw HankeliteException.badData(
          "%s: the last row starts with %s and seems to sum the others. Remove it, or if it is"
              + " data, label it otherwise.",
          lines.describe(latest), Names.quote(label));
    }
    return false;
  }

  private boolean isLikeTotals() {
    String first = cells[0];
    return !first.isEmpty()
        && Character.isLetter(first.charAt(0))
        && !first.equals(label)
        && TOTAL.matcher(first).matches()
        && Arrays.stream(cells, 1, cells.length).allMatch(c -> c.isEmpty() || Numbers.isNumber(c))
        && Splitter.filled(cells) > 1
        && !layout.repeats(0, first);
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
