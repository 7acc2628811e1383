package hankelite.internal.io.pipe;

import static java.nio.charset.StandardCharsets.UTF_8;

import hankelite.HankeliteException;
import hankelite.internal.io.cells.CellSyntax;
import hankelite.internal.io.cells.Column;
import hankelite.internal.io.cells.Names;
import hankelite.internal.io.cells.Numbers;
import hankelite.internal.io.cells.Splitter;
import hankelite.internal.io.tables.Rendering;
import hankelite.internal.schema.Counted;
import hankelite.internal.schema.Limits;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Delimited rows in a pipe, one to a line. They are answered as {@code .csv} files are written. */
final class PipedCsv extends PipedRows {
  /** In order of preference: a comma may be a decimal mark, and a space part of a cell. */
  private static final String DELIMITERS = "\t;|, ";

  private static final Pattern COMMENT = Pattern.compile("(?i)([#%]+(\\s.*)?|\"?sep=.\"?)?\\s*");

  private final Splitter splitter;
  private final String[] header;
  private final int width;

  /** The place of each wanted column, and then of every column. */
  private final int[] places;

  private final List<Column> written = new ArrayList<>();
  private final Spellings spellings;
  private String[] cells = {};
  private int toSkip;

  private PipedCsv(
      PipedLines lines, Shape shape, PrintWriter out, Splitter splitter, boolean named) {
    super(lines, shape, names(split(splitter, lines.text(), lines), named), out, !named);
    this.splitter = splitter;
    String[] first = split(splitter, lines.text(), lines);
    List<String> names = names(first, named);
    header = named ? first : new String[0];
    width = names.size();
    places =
        IntStream.concat(
                Arrays.stream(
                    Names.bind(
                        /* columns= */ names, /* names= */ joined.columns(), PipedLines.NAME)),
                IntStream.range(0, width))
            .toArray();
    names.forEach(name -> written.add(Column.text(name)));
    written.addAll(shape.added());
    spellings = new Spellings(shape.options(), width);
    toSkip = shape.options().rowsToSkip();
  }

  /** Takes the current line for the header or the first row, unless it is blank or a comment. */
  static Optional<PipedRows> startingAt(PipedLines lines, Shape shape, PrintWriter out) {
    String line = lines.text();
    Character given = shape.options().delimiter();
    if (COMMENT.matcher(line).matches()) {
      return Optional.empty();
    }
    boolean byNumber = shape.wanted().stream().allMatch(name -> name.matches("[\\d,]+"));
    Comparator<Splitter> byColumnsFound =
        Comparator.comparingLong(
            splitter -> {
              String[] cells = splitter.split(line, () -> "\"");
              List<String> names = names(cells, isHeader(cells, byNumber, shape));
              long found =
                  Names.parts(names, shape.wanted()).stream()
                      .filter(n -> Names.find(names, n) >= 0)
                      .count();
              return 2 * found + (cells.length > 1 && (byNumber || found == 0) ? 1 : 0);
            });
    Splitter splitter =
        Collections.max(
            (given == null ? DELIMITERS : given.toString())
                .chars()
                .mapToObj(c -> new Splitter((char) c))
                .toList(),
            byColumnsFound);
    var rows =
        new PipedCsv(
            lines, shape, out, splitter, isHeader(split(splitter, line, lines), byNumber, shape));
    rows.requireSoundNames();
    return Optional.of(rows);
  }

  private static boolean isHeader(String[] cells, boolean byNumber, Shape shape) {
    return !shape.options().noHeader()
        && !(byNumber && Arrays.stream(cells).anyMatch(Numbers::isNumber));
  }

  private static List<String> names(String[] first, boolean named) {
    return IntStream.range(0, Splitter.filled(first))
        .mapToObj(c -> named && !first[c].isEmpty() ? first[c] : String.valueOf(c + 1))
        .toList();
  }

  private void requireSoundNames() {
    if (width > Limits.MAX_COLUMNS) {
      throw lines.error("there are more than the limit of " + Limits.MAX_COLUMNS + " columns.");
    }
    List<String> names = written.stream().map(Column::name).sorted().toList();
    for (int c = 1; c < names.size(); c++) {
      if (names.get(c).equals(names.get(c - 1))) {
        throw HankeliteException.badData(
            "The output would have two columns named %s. Rename the one in the input.",
            Names.quote(names.get(c)));
      }
    }
  }

  /** Waiting for a quote to close would hold back every row after a stray one. */
  private static String[] split(Splitter splitter, String line, PipedLines lines) {
    return splitter.split(
        line,
        () -> {
          throw lines.error("a quote opens and does not close. In a pipe, a row is one line.");
        });
  }

  @Override
  boolean parse(String line) {
    if (line.isBlank() ? width > 1 : line.startsWith("# ")) {
      return false;
    }
    String[] found = split(splitter, line, lines);
    if (Arrays.equals(found, header)) {
      // Files that are sent one after another each bring theirs.
      toSkip = shape.options().rowsToSkip();
      return false;
    }
    if (toSkip > 0) {
      toSkip--;
      return false;
    }
    int filled = Splitter.filled(found);
    if (filled > width || (found.length < width && filled > 0)) {
      throw lines.error(
          "the row has %s but the table has %s."
              .formatted(
                  Counted.of(filled > width ? filled : found.length, "cell"),
                  Counted.of(width, "column")));
    }
    cells = filled > 0 ? found : Collections.nCopies(width, "").toArray(String[]::new);
    spellings.see(cells);
    return true;
  }

  @Override
  public boolean isBlank() {
    return Splitter.filled(cells) == 0;
  }

  @Override
  public CellSyntax spelling(int column) {
    return spellings.of(places[column]);
  }

  @Override
  public String text(int column) {
    return cells[places[column]];
  }

  @Override
  public String extension() {
    return ".csv";
  }

  @Override
  public void begin() {
    out.print(new String(Rendering.csvHeader(written), UTF_8));
  }

  @Override
  public void answer(@Nullable Object[] added) {
    var row = new Object[width + added.length];
    Arrays.setAll(row, c -> c < width ? cell(shape.wanted().size() + c) : added[c - width]);
    out.print(new String(Rendering.csv(written, List.<Object[]>of(row)), UTF_8));
  }
}
