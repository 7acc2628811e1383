package hankelite.internal.io.text;

import hankelite.HankeliteException;
import hankelite.internal.io.cells.CellSyntax;
import hankelite.internal.io.cells.Names;
import hankelite.internal.io.cells.Numbers;
import hankelite.internal.io.cells.Rows;
import hankelite.internal.io.cells.Splitter;
import hankelite.internal.io.files.Source;
import hankelite.internal.schema.Limits;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rows of one piece of a delimited file, or of a pipe. */
public final class DelimitedRows implements Rows {
  private static final String[] BLANK = {""};
  private static final Pattern TOTAL = Pattern.compile("(?i)((grand )?totals?|sum|summe|gesamt):?");

  /** A # that no space and word follow may be a spreadsheet's error, or a damaged row. */
  private static final Pattern COMMENT =
      Pattern.compile("#+\\s+(?![-+.\\d,;|\\s]*$).*|#\\s*|#+[-=*#]{7,}\\s*");

  /** What a row of text is to the table. */
  private enum Kind {
    DATA,
    /** A row of missing values, which counts only if data follows it. */
    BLANK,
    HEADING,
    IGNORED,
    MALFORMED
  }

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Held(long position, String[] cells) {}

  private final Lines lines;
  private final Layout layout;
  private final Splitter splitter;
  private final int width;
  private final long lastHeadingOffset;
  private final boolean hashStartsData;
  private final int[] places;
  private final CellSyntax[] spellings;

  /** Blank rows, which wait until data is known to follow, and then that data. */
  private final ArrayDeque<Held> held = new ArrayDeque<>();

  private final Supplier<String> nextLine = this::nextLineOfRow;
  private long rowLength;

  /** What lies beyond this piece, once that has been looked at. */
  private @Nullable Kind following;

  private String[] cells = BLANK;
  private long position;

  /** The first cell and the position of the latest row that was not blank. */
  private String label = "";

  private long latest;

  /** Whether the latest row would be a spreadsheet's row of totals, were it the file's last. */
  private boolean likeTotals;

  public DelimitedRows(Layout layout, int[] places, Lines lines) {
    this.lines = lines;
    this.layout = layout;
    this.splitter = layout.splitter();
    this.width = layout.names().size();
    this.lastHeadingOffset = layout.lastHeadingOffset();
    this.hashStartsData = layout.dataStartsWithHash();
    this.places = places;
    this.spellings = Arrays.stream(places).mapToObj(layout::spelling).toArray(CellSyntax[]::new);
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
      } else if (!dataFollows()) {
        held.clear();
        return false;
      }
    }
    Held row = held.remove();
    position = row.position;
    cells = row.cells;
    return true;
  }

  /**
   * Reads the current line and no other, and says whether it is a row. A pipe calls this in place
   * of {@link #next}, since to wait for a quote to close would hold back every row after a stray
   * one.
   */
  public boolean readLine() {
    Kind kind =
        cut(
            () -> {
              throw error("a quote opens and does not close. In a pipe, a row is one line.");
            });
    if (kind == Kind.MALFORMED) {
      throw wrongWidth();
    }
    cells = kind == Kind.DATA ? cells : BLANK;
    return kind == Kind.DATA || kind == Kind.BLANK;
  }

  private boolean read() {
    while (following == null && lines.next()) {
      switch (cut(nextLine)) {
        case DATA -> {
          likeTotals = width > 1 && isLikeTotals();
          label = cells[0];
          latest = position;
          return true;
        }
        case BLANK -> held.add(new Held(position, BLANK));
        case HEADING -> held.clear();
        case MALFORMED -> throw wrongWidth();
        case IGNORED -> {}
      }
    }
    if (likeTotals && following() == Kind.IGNORED) {
      throw HankeliteException.badData(
          "%s: the last row starts with %s and seems to sum the others. Remove it, or if it is"
              + " data, label it otherwise.",
          lines.describe(latest), Names.quote(label));
    }
    return false;
  }

  /** Says whether the first row after this piece that has content is data. */
  private boolean dataFollows() {
    return following() != Kind.IGNORED && following() != Kind.HEADING;
  }

  /** Returns the kind of the first row after this piece that has content, or IGNORED for none. */
  private Kind following() {
    if (following == null) {
      Kind kind = Kind.IGNORED;
      lines.extendToEnd();
      while ((kind == Kind.BLANK || kind == Kind.IGNORED) && lines.next()) {
        kind = cut(nextLine);
      }
      following = kind == Kind.BLANK ? Kind.IGNORED : kind;
    }
    return following;
  }

  /** Cuts the row that starts at the current line into {@link #cells}. */
  private Kind cut(Supplier<String> rest) {
    long offset = lines.offset();
    if (offset < layout.firstOffset()) {
      return Kind.IGNORED;
    }
    position = lines.position();
    String text = lines.text();
    rowLength = text.length();
    cells = splitter.split(text, rest);
    if (offset <= lastHeadingOffset) {
      return Kind.IGNORED;
    }
    int filled = Splitter.filled(cells);
    if (filled == 0) {
      boolean empty = cells.length <= 1 && text.isBlank();
      if (width > 1) {
        return empty ? Kind.IGNORED : Kind.BLANK;
      }
      cells = BLANK;
      return empty ? Kind.BLANK : Kind.DATA;
    }
    if (width > 1 && layout.isHeading(cells)) {
      return Kind.HEADING;
    }
    if (filled <= width
        && cells.length >= layout.fewestCells()
        && (cells.length >= width || !text.startsWith("#") || hashStartsData)) {
      return Kind.DATA;
    }
    if (!text.startsWith("#")) {
      return Kind.MALFORMED;
    }
    return COMMENT.matcher(text).matches()
        ? Kind.IGNORED
        : hashStartsData ? Kind.MALFORMED : Kind.BLANK;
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

  private String nextLineOfRow() {
    if (rowLength > Limits.MAX_LINE_BYTES || !lines.next()) {
      throw error(
          "a quote opens and does not close. Close it, or if the cell holds a line break, pass"
              + " --partitions 1 to read the file in one piece.");
    }
    String line = lines.text();
    rowLength += line.length() + 1;
    return line;
  }

  private HankeliteException wrongWidth() {
    int filled = Splitter.filled(cells);
    int count = filled > width ? filled : cells.length;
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
    return HankeliteException.badData("%s: %s%s", describe(), problem, advice());
  }

  @Override
  public String advice() {
    return layout.advice(Source.offset(position));
  }

  @Override
  public boolean isBlank() {
    return cells == BLANK;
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
  public CellSyntax spelling(int column) {
    return spellings[column];
  }

  @Override
  public String text(int column) {
    int place = places[column];
    return place < cells.length ? cells[place] : "";
  }

  @Override
  public void close() {
    lines.close();
  }
}
