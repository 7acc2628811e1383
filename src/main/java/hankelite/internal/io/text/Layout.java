package hankelite.internal.io.text;

import hankelite.HankeliteException;
import hankelite.internal.io.cells.CellKind;
import hankelite.internal.io.cells.CellSyntax;
import hankelite.internal.io.cells.Column;
import hankelite.internal.io.cells.Head;
import hankelite.internal.io.cells.Names;
import hankelite.internal.io.cells.Numbers;
import hankelite.internal.io.cells.Splitter;
import hankelite.internal.io.cells.Times;
import hankelite.internal.io.files.Source;
import hankelite.internal.schema.Limits;
import hankelite.internal.schema.ReadOptions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.ListIterator;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;

/** A delimited table's separator, header and first rows, worked out from its first lines. */
public final class Layout implements Head {
  /** In order of preference: a comma may be a decimal mark, and a space part of a cell. */
  private static final String DELIMITERS = "\t;|, ";

  /** The header is sought, and separators are compared, in this many lines. */
  private static final int SEARCHED_LINES = 200;

  /** Each separator that is tried copies the lines, so it sees only this much of each. */
  private static final int SEARCHED_CHARACTERS = 1 << 20;

  private static final int TIE_BREAKING_ROWS = 20;

  private static final Pattern EXCEL_HINT = Pattern.compile("(?i)\"?sep=(.)\"?[,;\\s]*");
  private static final Pattern COMMENT = Pattern.compile("[#%]+\\s+");

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Row(long offset, String[] cells, boolean comment, boolean spansLines) {
    int filled() {
      return Splitter.filled(cells);
    }
  }

  /** The first rows that are not empty, as one separator cuts them. */
  private record Reading(Splitter splitter, List<Row> rows) {
    static Reading of(Splitter splitter, List<Lines.Line> lines, int count) {
      return new Reading(
          splitter, cut(splitter, lines, count).stream().filter(row -> row.filled() > 0).toList());
    }

    /** Returns the rows that start in the first lines, with rows of blanks but no empty lines. */
    static List<Row> cut(Splitter splitter, List<Lines.Line> lines, int count) {
      var rows = new ArrayList<Row>();
      ListIterator<Lines.Line> rest = lines.listIterator();
      while (rest.hasNext() && rest.nextIndex() < count) {
        Lines.Line first = rest.next();
        Matcher comment = COMMENT.matcher(first.text());
        boolean commented = comment.lookingAt();
        var open = new AtomicBoolean();
        String[] cells =
            splitter.split(
                first.text().substring(commented ? comment.end() : 0),
                () -> {
                  open.set(!commented);
                  return !commented && rest.hasNext() ? rest.next().text() : "\"";
                });
        if (cells.length > 1 || !first.text().isBlank()) {
          rows.add(new Row(first.offset(), cells, commented, open.get()));
        }
      }
      return rows;
    }

    /** Returns the most frequent value of a measure of rows, and how often it occurs. */
    Map.Entry<Integer, Long> usual(ToIntFunction<Row> measure) {
      return rows.stream()
          .filter(row -> !row.comment)
          .collect(Collectors.groupingBy(measure::applyAsInt, Collectors.counting()))
          .entrySet()
          .stream()
          .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry::getKey))
          .orElse(Map.entry(0, 0L));
    }

    /** Returns how many rows agree on having several cells. */
    long agreement() {
      Map.Entry<Integer, Long> width = usual(row -> row.cells.length);
      // Tabs outweigh the one row that spaces gain where a header names a cell that rows leave out.
      int bonus = splitter.delimiter() == '\t' && width.getValue() > 1 ? 1 : 0;
      return width.getKey() > 1 ? width.getValue() + bonus : 0;
    }

    /** Returns how many rows hold only numbers, which tells 1,5 2,5 from three cells. */
    long numericRows() {
      return rows.stream()
          .limit(TIE_BREAKING_ROWS)
          .filter(row -> row.cells.length > 1 && Arrays.stream(row.cells).allMatch(Layout::isValue))
          .count();
    }

    /** Returns the first row as wide as the table, which passes over titles and comments. */
    int firstFullRow() {
      int width = usual(Row::filled).getKey();
      return IntStream.range(0, rows.size())
          .filter(i -> !rows.get(i).comment && rows.get(i).filled() >= width)
          .findFirst()
          .orElse(0);
    }

    /** Returns the lines from the start of a row on. */
    List<Lines.Line> from(int row, List<Lines.Line> lines) {
      return lines.stream().dropWhile(line -> line.offset() < rows.get(row).offset).toList();
    }

    boolean holds(int row, List<String> names) {
      List<String> cells = Arrays.asList(rows.get(row).cells);
      return Names.parts(cells, names).stream().allMatch(name -> Names.find(cells, name) >= 0);
    }

    boolean fitsNextRow(int header) {
      int width = rows.get(header).filled();
      if (header + 1 == rows.size()) {
        return true;
      }
      Row next = rows.get(header + 1);
      boolean omitsLast =
          splitter.delimiter() == '\t' && width > 2 && next.cells.length == width - 1;
      return (next.cells.length >= width || omitsLast) && next.filled() <= width;
    }
  }

  private final String file;
  private final ReadOptions options;
  private final List<String> wanted;
  private final Splitter splitter;
  private final String[] header;
  private final List<String> names;
  private final long firstOffset;

  /** The rows that {@code --skip-rows} leaves out. */
  private final List<Row> skipped;

  private final int fewestCells;
  private final List<Row> sample;
  private final boolean decimalCommas;

  /** Works out a file's layout. The header is the first line that holds the wanted columns. */
  public static Layout of(
      Source file, Configuration settings, ReadOptions options, List<String> wanted) {
    Layout layout =
        of(file.name(), FileLines.head(file, settings, options, LINES), options, wanted);
    if (options.rowsToSkip() > 0 && layout.sample.isEmpty()) {
      throw HankeliteException.badData(
          "%s has no data at its start once --skip-rows leaves out %d of its rows. Pass a smaller"
              + " number.",
          file.name(), options.rowsToSkip());
    }
    return layout;
  }

  /** Works out the same from some first lines, of which a pipe may have only its header. */
  public static Layout of(
      String file, List<Lines.Line> head, ReadOptions options, List<String> wanted) {
    Matcher hint = EXCEL_HINT.matcher(head.isEmpty() ? "" : head.get(0).text());
    List<Lines.Line> lines = hint.matches() ? head.subList(1, head.size()) : head;
    String delimiters =
        options.delimiter() != null
            ? options.delimiter().toString()
            : hint.matches() ? hint.group(1) : DELIMITERS;
    List<Lines.Line> starts =
        lines.stream()
            .map(l -> new Lines.Line(l.offset(), StringUtils.left(l.text(), SEARCHED_CHARACTERS)))
            .toList();
    List<Reading> readings =
        delimiters
            .chars()
            .mapToObj(c -> Reading.of(new Splitter((char) c), starts, SEARCHED_LINES))
            .filter(reading -> !reading.rows.isEmpty())
            .sorted(
                Comparator.comparingLong(Reading::agreement)
                    .thenComparingLong(Reading::numericRows)
                    .reversed())
            .toList();
    if (readings.isEmpty()) {
      throw HankeliteException.badData("%s has no rows at its start. Check the file.", file);
    }
    boolean byNumber =
        wanted.stream().allMatch(name -> StringUtils.isNumeric(name.replace(",", "")));
    if (!options.noHeader() && !byNumber) {
      // A header that the next row does not fit is a last resort, so that the row gets the blame.
      for (boolean strict : List.of(true, false)) {
        for (Reading reading : readings) {
          for (int row = 0; row < reading.rows.size(); row++) {
            if (reading.holds(row, wanted) && (!strict || reading.fitsNextRow(row))) {
              return new Layout(
                  file, options, wanted, reading.splitter, reading.from(row, lines), true);
            }
          }
        }
      }
    }
    Reading best = readings.get(0);
    int first = best.firstFullRow();
    boolean named = !options.noHeader() && !(byNumber && isData(file, best, first, wanted));
    // A short row of numbers is faulty data, not a title.
    while (!named && first > 0 && startsWithNumber(best.rows.get(first - 1))) {
      first--;
    }
    return new Layout(file, options, wanted, best.splitter, best.from(first, lines), named);
  }

  /** Returns the same separator and header, with what more lines show of the cells' spelling. */
  public Layout sampling(Collection<Lines.Line> head) {
    List<Lines.Line> table = head.stream().dropWhile(line -> line.offset() < firstOffset).toList();
    return new Layout(file, options, wanted, splitter, table, header.length > 0);
  }

  private static boolean isValue(String cell) {
    return Numbers.isNumber(cell) || CellSyntax.isBlank(cell) || Times.isTime(cell);
  }

  private static boolean startsWithNumber(Row row) {
    return !row.comment && Numbers.isNumber(row.cells[0]);
  }

  /** Says whether a first row is data, when columns are asked for by number or not at all. */
  private static boolean isData(String file, Reading reading, int row, List<String> wanted) {
    List<String> cells = Arrays.asList(reading.rows.get(row).cells);
    if (wanted.isEmpty() || !reading.holds(row, wanted)) {
      return cells.stream().allMatch(Layout::isValue);
    }
    String[] below = reading.rows.get(Math.min(row + 1, reading.rows.size() - 1)).cells;
    if (IntStream.range(0, Math.min(cells.size(), below.length))
        .anyMatch(i -> !isValue(cells.get(i)) && isValue(below[i]))) {
      return false;
    }
    if (wanted.stream().map(Numbers::plain).anyMatch(place -> place < 1 || place > cells.size())) {
      return false;
    }
    throw HankeliteException.badData(
        "The first row of %s could be data or the names of its columns. If it is data, pass"
            + " --no-header; if not, give the columns names that are not numbers.",
        file);
  }

  private Layout(
      String file,
      ReadOptions options,
      List<String> wanted,
      Splitter splitter,
      List<Lines.Line> table,
      boolean named) {
    List<Row> rows = Reading.cut(splitter, table, LINES);
    Row first = rows.get(0);
    int start = named ? 1 : 0;
    int end = Math.min(start + options.rowsToSkip(), rows.size());
    this.file = file;
    this.options = options;
    this.wanted = wanted;
    this.splitter = splitter;
    this.firstOffset = first.offset;
    this.header = named ? first.cells : new String[0];
    this.skipped = rows.subList(start, end);
    this.sample = rows.stream().skip(end).filter(row -> row.filled() > 0).toList();
    int width = named ? first.filled() : sample.isEmpty() ? 0 : unnamedWidth(rows.get(end));
    if (width > Limits.MAX_COLUMNS) {
      throw HankeliteException.badData(
          "%s has more than the limit of %d columns. Keep the ones that are needed.",
          file, Limits.MAX_COLUMNS);
    }
    this.names = name(width);
    int needed =
        1
            + Names.parts(names, wanted).stream()
                .mapToInt(name -> Names.find(names, name))
                .max()
                .orElse(0);
    // Between runs of white space, the cell that is left out could be any.
    this.fewestCells =
        named && splitter.delimiter() != Splitter.WHITE_SPACE
            ? FirstRows.fewestCells(
                data().map(Row::cells).filter(row -> !row[0].startsWith("#")).toList(),
                width,
                needed)
            : width;
    this.decimalCommas = proves(',') && !proves('.');
  }

  /** Tells a trailing separator from a last column whose first cell is missing. */
  private int unnamedWidth(Row first) {
    return Math.min(first.cells.length, sample.stream().mapToInt(Row::filled).max().orElse(0));
  }

  /** Gives every column a name of its own. Only a column that is used must have had one. */
  private List<String> name(int width) {
    for (String name : Names.parts(Arrays.asList(header), wanted)) {
      int place = Names.find(Arrays.asList(header), name);
      if (place >= 0 && Collections.frequency(Arrays.asList(header), header[place]) > 1) {
        throw HankeliteException.badData(
            "%s has two columns named %s. Rename one.", file, Names.quote(name));
      }
    }
    var unique = new ArrayList<String>();
    var taken = new HashSet<String>();
    for (int i = 0; i < width; i++) {
      String name = i >= header.length || header[i].isEmpty() ? String.valueOf(i + 1) : header[i];
      while (!taken.add(name)) {
        name += "_" + (i + 1);
      }
      unique.add(name);
    }
    return unique;
  }

  private boolean proves(char mark) {
    return sample.stream()
        .flatMap(row -> Arrays.stream(row.cells))
        .anyMatch(cell -> Numbers.proves(cell, mark));
  }

  Splitter splitter() {
    return splitter;
  }

  /** Returns the offset of the header, or else of the first row. */
  long firstOffset() {
    return firstOffset;
  }

  /** Returns the offset of the last row that is a header or is skipped, or else -1. */
  long lastHeadingOffset() {
    return skipped.isEmpty()
        ? header.length > 0 ? firstOffset : -1
        : skipped.get(skipped.size() - 1).offset;
  }

  /** Says whether a row is the header or a skipped row, which come again in joined files. */
  boolean isHeading(String[] cells) {
    return Arrays.equals(cells, header) || (!skipped.isEmpty() && isSkipped(cells));
  }

  private boolean isSkipped(String[] cells) {
    for (Row row : skipped) {
      if (Arrays.equals(row.cells, cells)) {
        // A pipe has no sample at first, and nothing then shows that the row is not data.
        return !sample.isEmpty() && !isLikeData(row);
      }
    }
    return false;
  }

  private boolean isLikeData(Row row) {
    return !sample.isEmpty() && FirstRows.isLike(row.cells, sample.get(0).cells);
  }

  /** Says whether {@code --skip-rows} leaves out what seems to be data. */
  public boolean skipsData() {
    return skipped.stream().anyMatch(this::isLikeData);
  }

  /** Returns a sentence to add to the refusal of a row that seems to hold units, and else "". */
  String advice(long offset) {
    int units = FirstRows.unitRows(sample.stream().map(Row::cells).toList());
    if (units == 0 || offset > sample.get(units - 1).offset) {
      return "";
    }
    return " If the rows under the header hold units or other words, pass --skip-rows "
        + (skipped.size() + units)
        + ".";
  }

  /** Returns how many cells a row must have. */
  int fewestCells() {
    return fewestCells;
  }

  /** Says whether rows of data start with #, as tickets' ids do, so that it marks no comment. */
  boolean dataStartsWithHash() {
    return cells(0).stream().filter(cell -> cell.matches("#.*\\d")).limit(2).count() > 1;
  }

  /** Says whether quoted cells hold line breaks, so that the file cannot be cut at any line. */
  public boolean spansLines() {
    return sample.stream().anyMatch(Row::spansLines);
  }

  private Stream<Row> data() {
    return sample.stream().filter(row -> !row.comment && !isHeading(row.cells));
  }

  private List<String> cells(int column) {
    return data()
        .filter(row -> row.cells.length >= fewestCells && row.filled() <= names.size())
        .map(row -> column < row.cells.length ? row.cells[column] : "")
        .toList();
  }

  /** Says whether more than one of the first rows has this text in a column. */
  boolean repeats(int column, String text) {
    return Collections.frequency(cells(column), text) > 1;
  }

  CellSyntax spelling(int column) {
    return new CellSyntax(options, cells(column), decimalCommas);
  }

  @Override
  public List<String> names() {
    return names;
  }

  @Override
  public CellKind kind(int column) {
    return spelling(column).kind();
  }

  @Override
  public Column column(int column) {
    return Column.asTyped(names.get(column), kind(column), cells(column));
  }
}
