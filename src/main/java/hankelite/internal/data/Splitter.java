package hankelite.internal.data;

import com.univocity.parsers.common.TextParsingException;
import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import hankelite.internal.schema.Limits;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Cuts a row of delimited text into trimmed cells. */
final class Splitter {
  /** The delimiter that stands for any run of white space. */
  static final char WHITE_SPACE = ' ';

  private static final Pattern WORD = Pattern.compile("\"([^\"]*+)\"(?!\\S)|\\S++");

  private final char delimiter;
  private @Nullable CsvParser parser;

  Splitter(char delimiter) {
    this.delimiter = delimiter;
  }

  /** Returns the parser, which is costly to make and needed only for rows with quotes. */
  private CsvParser parser() {
    if (parser != null) {
      return parser;
    }
    var settings = new CsvParserSettings();
    settings.getFormat().setDelimiter(delimiter);
    settings.getFormat().setLineSeparator("\n");
    settings.setCommentProcessingEnabled(false);
    settings.setNullValue("");
    settings.setEmptyValue("");
    settings.setMaxCharsPerColumn(-1);
    settings.setMaxColumns(Limits.MAX_COLUMNS + 1);
    settings.setInputBufferSize(1 << 13);
    settings.setReadInputOnSeparateThread(false);
    parser = new CsvParser(settings);
    return parser;
  }

  /** Returns the cells, of which there are more than the limit only if the row has more. */
  String[] split(String row) {
    String[] cells = cut(row);
    for (int i = 0; i < cells.length; i++) {
      cells[i] = trim(cells[i]);
    }
    return cells;
  }

  private String[] cut(String row) {
    if (delimiter == WHITE_SPACE) {
      return row.indexOf('"') < 0
          ? StringUtils.split(row, null, Limits.MAX_COLUMNS + 1)
          : WORD.matcher(row)
              .results()
              .limit(Limits.MAX_COLUMNS + 1)
              .map(word -> word.group(word.group(1) == null ? 0 : 1))
              .toArray(String[]::new);
    }
    if (row.indexOf('"') < 0) {
      return cutAtEverySeparator(row);
    }
    try {
      String[] cells = parser().parseLine(row);
      return cells == null ? new String[0] : cells;
    } catch (TextParsingException e) {
      // With these settings, only a row with too many cells fails.
      return cutAtEverySeparator(row);
    }
  }

  private String[] cutAtEverySeparator(String row) {
    int count = Math.min(StringUtils.countMatches(row, delimiter), Limits.MAX_COLUMNS) + 1;
    String[] cells = new String[count];
    int start = 0;
    for (int i = 0; i < count - 1; i++) {
      int end = row.indexOf(delimiter, start);
      cells[i] = row.substring(start, end);
      start = end + 1;
    }
    cells[count - 1] = row.substring(start);
    return cells;
  }

  /** Also removes the no-break spaces that come with cells pasted from a web page. */
  static String trim(String cell) {
    boolean bare =
        cell.isEmpty() || (isInk(cell.charAt(0)) && isInk(cell.charAt(cell.length() - 1)));
    return bare ? cell : StringUtils.strip(cell.strip(), " \u00A0\u202F\u200B");
  }

  private static boolean isInk(char c) {
    return c > ' ' && c < 127;
  }

  /** Says whether a line ends inside a quoted cell, given whether it starts inside one. */
  boolean endsInQuotes(String line, boolean startsInQuotes) {
    if (line.indexOf('"') < 0) {
      return startsInQuotes;
    }
    boolean quoted = startsInQuotes;
    // A quote opens at the start of a cell, or straight after a closing one, which it escapes.
    boolean mayOpen = !quoted;
    for (int i = 0; i < line.length(); i++) {
      char c = line.charAt(i);
      if (c == '"' && (quoted || mayOpen)) {
        quoted = !quoted;
        mayOpen = true;
      } else if (!quoted) {
        mayOpen = c == delimiter || (c <= ' ' && (mayOpen || delimiter == WHITE_SPACE));
      }
    }
    return quoted;
  }

  /** Returns the number of cells without the empty ones at the end. */
  static int filled(String[] cells) {
    int count = cells.length;
    while (count > 0 && cells[count - 1].isEmpty()) {
      count--;
    }
    return count;
  }
}
