package hankelite.internal.io.cells;

import hankelite.internal.schema.Formulas;
import hankelite.internal.schema.Labels;
import hankelite.internal.schema.Limits;
import java.util.Arrays;
import java.util.function.Supplier;

/**
 * Cuts rows of delimited text into trimmed cells, on one thread. A quote opens only at the start of
 * a cell, and inside quotes two quotes stand for one. A cell that goes on after its closing quote,
 * such as {@code "5" pipe}, is taken as it was typed.
 */
public final class Splitter {
  /** The delimiter that stands for any run of white space. */
  public static final char WHITE_SPACE = ' ';

  private final char delimiter;
  private String line = "";

  /** The next character of the line to read. */
  private int at;

  /** Rows are mostly as wide as the one before, so their cells seldom need copying. */
  private int lastWidth = 1;

  public Splitter(char delimiter) {
    this.delimiter = delimiter;
  }

  public char delimiter() {
    return delimiter;
  }

  /**
   * Returns a row's cells. Of a row with more than the limit, it returns one more than the limit.
   *
   * @param nextLine is asked for another line whenever one ends inside quotes
   */
  public String[] split(String firstLine, Supplier<String> nextLine) {
    line = firstLine;
    at = 0;
    var cells = new String[lastWidth];
    int count = 0;
    for (; at <= line.length() && count <= Limits.MAX_COLUMNS; at++) {
      skipSpaces();
      if (delimiter == WHITE_SPACE && at == line.length()) {
        break;
      }
      if (count == cells.length) {
        cells = Arrays.copyOf(cells, 2 * count + 1);
      }
      boolean quoted = at < line.length() && line.charAt(at) == '"';
      cells[count] =
          Formulas.unguarded(
              Labels.trimmed(
                  count == Limits.MAX_COLUMNS
                      ? line.substring(at)
                      : quoted ? quoted(nextLine) : untilDelimiter()));
      count++;
    }
    lastWidth = count;
    return count == cells.length ? cells : Arrays.copyOf(cells, count);
  }

  private void skipSpaces() {
    while (at < line.length()
        && (delimiter == WHITE_SPACE
            ? Character.isWhitespace(line.charAt(at))
            : line.charAt(at) <= ' ' && line.charAt(at) != delimiter)) {
      at++;
    }
  }

  private String untilDelimiter() {
    int start = at;
    if (delimiter == WHITE_SPACE) {
      while (at < line.length() && !Character.isWhitespace(line.charAt(at))) {
        at++;
      }
    } else {
      int end = line.indexOf(delimiter, start);
      at = end < 0 ? line.length() : end;
    }
    return line.substring(start, at);
  }

  private String quoted(Supplier<String> nextLine) {
    var cell = new StringBuilder();
    at++;
    while (true) {
      int quote = line.indexOf('"', at);
      if (quote < 0) {
        cell.append(line, at, line.length()).append('\n');
        line = nextLine.get();
        at = 0;
      } else if (line.startsWith("\"\"", quote)) {
        cell.append(line, at, quote + 1);
        at = quote + 2;
      } else {
        cell.append(line, at, quote);
        at = quote + 1;
        String rest = untilDelimiter();
        return Labels.trimmed(rest).isEmpty() ? cell.toString() : "\"" + cell + "\"" + rest;
      }
    }
  }

  /** Returns the number of cells without the empty ones at the end. */
  public static int filled(String[] cells) {
    int count = cells.length;
    while (count > 0 && cells[count - 1].isEmpty()) {
      count--;
    }
    return count;
  }
}
