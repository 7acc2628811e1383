package hankelite.internal.symbols.io;

import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.io.cells.Cursor;
import hankelite.internal.io.cells.Names;
import hankelite.internal.io.tables.Table;
import hankelite.internal.io.tables.Timeline;
import hankelite.internal.quality.Truth;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.schema.Limits;
import hankelite.internal.symbols.model.Alphabet;
import hankelite.internal.symbols.model.SymbolColumns;
import hankelite.internal.time.Moment;
import hankelite.internal.time.Showings;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads the events of a table or an XES log in blocks. The levels of a row are its symbol, its
 * label's {@link Truth} if there is a label, and last, in a log of traces, its trace's name.
 */
final class EventRows implements Iterators.Source<RowBlock> {
  static final int ID = 0;
  static final int SYMBOL = 1;
  private static final int TIME = 2;

  /**
   * What is asked of the rows.
   *
   * @param showings null where events stay in file order
   * @param label the place of its column, if there is one
   * @param traces null unless each trace of an XES log is a case
   */
  private record Query(
      @Nullable Showings showings,
      @Nullable Integer label,
      XesTraces.@Nullable Query traces,
      boolean limitSymbols)
      implements Serializable {}

  private final Cursor rows;
  private final Query query;
  private final @Nullable XesTraces traces;

  /** Equal symbols share one string, which keeps a block small. */
  private final Map<String, String> symbols = new HashMap<>();

  private EventRows(int partition, Cursor rows, Query query) {
    this.rows = rows;
    this.query = query;
    traces = query.traces == null ? null : new XesTraces(partition, rows, query.traces);
  }

  static Partitioned<RowBlock> read(
      Table table,
      SymbolColumns names,
      @Nullable String label,
      XesTraces.@Nullable Query traces,
      boolean limitSymbols) {
    var columns = new ArrayList<>(EventTable.columns(names, label));
    var query =
        new Query(
            names.time() == null ? null : Timeline.showings(table, names.id(), names.time()),
            label == null ? null : columns.size() - 1,
            traces,
            limitSymbols);
    if (traces != null) {
      columns.addAll(traces.columns());
    }
    return table.read(
        columns, (partition, rows) -> Iterators.from(new EventRows(partition, rows, query)));
  }

  @Override
  public @Nullable RowBlock next() {
    int capacity = RowBlock.ROWS;
    int levels = 1 + (query.label == null ? 0 : 1) + (traces == null ? 0 : 1);
    var times = new double[query.showings == null ? 0 : capacity];
    var remainders = new double[times.length];
    var block =
        new RowBlock(
            new long[capacity],
            new String[capacity],
            times,
            new double[0][],
            new String[levels][capacity],
            new Object[0][]);
    int size = 0;
    while (size < capacity && (traces == null ? rows.nextFilled() : traces.next())) {
      fill(block, remainders, size++);
    }
    return size == 0 ? null : block.withRemainders(remainders).slice(0, size);
  }

  private void fill(RowBlock block, double[] remainders, int row) {
    String[][] levels = block.levels();
    String id = traces == null ? text(ID) : traces.key();
    block.positions()[row] = rows.position();
    block.ids()[row] = row > 0 && id.equals(block.id(row - 1)) ? block.id(row - 1) : id;
    // A trace without events is one blank row, with no symbol and no time.
    levels[0][row] = rows.isBlank() ? "" : symbol();
    if (query.showings != null) {
      Moment time = rows.isBlank() ? Moment.MISSING : time(query.showings);
      block.times()[row] = time.value();
      remainders[row] = time.remainder();
    }
    if (query.label != null) {
      levels[1][row] = truth(query.label).name();
    }
    if (traces != null) {
      levels[levels.length - 1][row] = traces.name();
    }
  }

  private String symbol() {
    String symbol = symbols.computeIfAbsent(text(SYMBOL), same -> same);
    if (query.limitSymbols && symbols.size() > Limits.MAX_SYMBOLS) {
      throw rows.error(SYMBOL, Alphabet.TOO_MANY);
    }
    return symbol;
  }

  /** Only a blank is missing here: NA may well be someone's id. */
  private String text(int column) {
    String text = rows.text(column);
    if (text.isEmpty()) {
      throw rows.error(
          column,
          traces == null
              ? "the cell is blank. Fill it in or remove the row."
              : "the event has no such value. Add one, or name another attribute with --symbol.");
    }
    return text;
  }

  private Moment time(Showings showings) {
    Moment time = showings.settle(rows.text(ID), rows.moment(TIME), rows.position());
    if (time.isMissing()) {
      throw rows.error(
          TIME, "the time is missing. Fill it in, or leave out --time to keep file order.");
    }
    return time;
  }

  private Truth truth(int column) {
    String text = rows.isMissing(column) ? "" : rows.text(column);
    return Truth.of(text)
        .orElseThrow(() -> rows.error(column, Names.quote(text) + " " + Truth.NOT_A_LABEL));
  }
}
