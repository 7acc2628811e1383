package hankelite.internal.io.pipe;

import static java.nio.charset.StandardCharsets.UTF_8;

import hankelite.internal.io.cells.Column;
import hankelite.internal.io.cells.Cursor;
import hankelite.internal.io.cells.Joined;
import hankelite.internal.io.cells.Names;
import hankelite.internal.io.json.JsonHead;
import hankelite.internal.io.json.JsonRows;
import hankelite.internal.io.tables.Output;
import hankelite.internal.io.tables.Rendering;
import hankelite.internal.io.text.DelimitedRows;
import hankelite.internal.io.text.Layout;
import hankelite.internal.io.text.Lines.Line;
import hankelite.internal.kind.Pipe;
import hankelite.internal.schema.ReadOptions;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a pipe, each of which can be written again with more cells. The readers of files take
 * them apart, a line at a time. A file's first rows settle how it spells numbers and times before
 * any is read. A pipe has only the rows so far, so that is settled again each time that they
 * double.
 */
abstract class PipedRows {
  private static final int SAMPLE_ROWS = 1 << 10;
  private static final int SAMPLE_CHARACTERS = 1 << 20;

  /** What may stand above the header. A title could not be told from a header that is wrong. */
  private static final Pattern COMMENT = Pattern.compile("(?i)([#%]+(\\s.*)?|\"?sep=.\"?)?\\s*");

  /**
   * What is read of each row, and what an answer adds to it.
   *
   * @param wanted the columns that are read, by their places in this list
   */
  record Shape(ReadOptions options, List<String> wanted, List<Column> added) {}

  final PipedLines lines;
  final Shape shape;
  final PrintWriter out;
  private int sampledRows;
  private long sampledCharacters;

  private PipedRows(PipedLines lines, Shape shape, PrintWriter out) {
    this.lines = lines;
    this.shape = shape;
    this.out = out;
  }

  /** Waits for the first line with content, and goes by its format. Empty if none comes. */
  static Optional<PipedRows> open(Pipe pipe, Shape shape) {
    Pipe.Outlet answers = pipe.rows();
    PrintWriter out = Objects.requireNonNullElseGet(answers, pipe::incidents).out();
    var lines = new PipedLines(pipe.in(), shape.options.charset(), out);
    while (lines.next()) {
      String text = lines.text().strip();
      if (text.startsWith("{") || text.startsWith("[{")) {
        Optional.ofNullable(answers).ifPresent(outlet -> outlet.format().settle(true));
        lines.repeat();
        return Optional.of(new Json(lines, shape, out));
      }
      if (!COMMENT.matcher(lines.text()).matches()) {
        var rows = new Delimited(lines, shape, out);
        if (answers != null) {
          answers.format().settle(false);
          rows.writeHeader();
        }
        return Optional.of(rows);
      }
    }
    return Optional.empty();
  }

  /** Moves to the next row. After it has refused one, it goes on with the following. */
  final boolean next() {
    while (lines.next()) {
      if (readLine()) {
        if (sampledRows < SAMPLE_ROWS && sampledCharacters < SAMPLE_CHARACTERS) {
          sampledCharacters += lines.text().length();
          sample();
          if (Integer.bitCount(++sampledRows) == 1) {
            reopen();
            readLine();
          }
        }
        return true;
      }
    }
    return false;
  }

  /** Returns a cursor on the wanted columns of the current row. */
  abstract Cursor row();

  /** Returns the names of the input's columns. */
  abstract List<String> names();

  /** Writes the current row, followed by one cell for each added column. */
  abstract void answer(@Nullable Object[] added);

  final boolean isJson() {
    return this instanceof Json;
  }

  /** Takes the current line apart, and says whether it is a row. */
  abstract boolean readLine();

  /** Adds the current row to those that show how cells are spelled. */
  abstract void sample();

  /** Makes a reader that goes by the rows so far. */
  abstract void reopen();

  /** Delimited rows are answered as {@code .csv} files are written. */
  private static final class Delimited extends PipedRows {
    private final Set<Line> head = new LinkedHashSet<>();
    private final Layout layout;
    private final Joined joined;
    private final List<Column> written = new ArrayList<>();

    /** The place of each wanted column, and then of every column. */
    private final int[] places;

    private DelimitedRows rows;

    Delimited(PipedLines lines, Shape shape, PrintWriter out) {
      super(lines, shape, out);
      sample();
      for (int left = shape.options.rowsToSkip(); left > 0 && lines.next(); sample()) {
        left -= lines.text().isBlank() ? 0 : 1;
      }
      // Without a header, the last of those lines is the first row.
      lines.repeat();
      layout = Layout.of(PipedLines.NAME, List.copyOf(head), shape.options, shape.wanted);
      List<String> names = layout.names();
      joined = Joined.of(names, shape.wanted);
      int[] wanted =
          Names.bind(/* columns= */ names, /* names= */ joined.columns(), PipedLines.NAME);
      places = IntStream.concat(Arrays.stream(wanted), IntStream.range(0, names.size())).toArray();
      rows = new DelimitedRows(layout, places, lines);
    }

    @Override
    List<String> names() {
      return layout.names();
    }

    void writeHeader() {
      layout.names().forEach(name -> written.add(Column.text(name)));
      written.addAll(shape.added);
      Output.requireDistinct(written, "The output", /* text= */ true);
      out.print(new String(Rendering.csvHeader(written), UTF_8));
    }

    @Override
    boolean readLine() {
      return rows.readLine();
    }

    @Override
    void sample() {
      head.add(new Line(lines.offset(), lines.text()));
    }

    @Override
    void reopen() {
      rows = new DelimitedRows(layout.sampling(head), places, lines);
    }

    @Override
    Cursor row() {
      return Cursor.on(rows, joined);
    }

    @Override
    void answer(@Nullable Object[] added) {
      int width = layout.names().size();
      var row = new Object[written.size()];
      Arrays.setAll(row, c -> c < width ? rows.cell(places.length - width + c) : added[c - width]);
      out.print(new String(Rendering.csv(written, List.<Object[]>of(row)), UTF_8));
    }
  }

  /** An object is answered with its line as it came, and more fields before its end. */
  private static final class Json extends PipedRows {
    private final JsonHead head;
    private final Set<String> addedNames;
    private Joined joined;
    private JsonRows rows;

    Json(PipedLines lines, Shape shape, PrintWriter out) {
      super(lines, shape, out);
      head = new JsonHead(shape.options);
      addedNames = shape.added.stream().map(Column::name).collect(Collectors.toSet());
      reopen();
    }

    @Override
    List<String> names() {
      return head.names();
    }

    @Override
    boolean readLine() {
      return rows.readLine(addedNames);
    }

    @Override
    void sample() {
      head.sample(lines);
    }

    @Override
    void reopen() {
      joined = Joined.of(head.names(), shape.wanted);
      rows = new JsonRows(head, joined.columns(), lines);
    }

    @Override
    Cursor row() {
      return Cursor.on(rows, joined);
    }

    @Override
    void answer(@Nullable Object[] added) {
      String line = lines.text().strip();
      String own = line.substring(0, line.length() - 1);
      String fields = new String(Rendering.jsonLines(shape.added, List.<Object[]>of(added)), UTF_8);
      out.append(own).append(own.strip().endsWith(",") ? "" : ",").append(fields.substring(1));
    }
  }
}
