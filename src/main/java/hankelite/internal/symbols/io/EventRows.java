package hankelite.internal.symbols.io;

import hankelite.HankeliteException;
import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.io.cells.Cursor;
import hankelite.internal.io.tables.Table;
import hankelite.internal.io.tables.Timeline;
import hankelite.internal.quality.Truth;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.rows.RowBuffer;
import hankelite.internal.rows.SeriesColumns;
import hankelite.internal.schema.Limits;
import hankelite.internal.symbols.model.Alphabet;
import hankelite.internal.symbols.model.SymbolColumns;
import hankelite.internal.time.ClockResolver;
import hankelite.internal.time.Moment;
import hankelite.internal.time.Placeholders;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads the events of a table or an XES log in blocks. The levels of a row are its symbol, its
 * inputs, its label's {@link Truth} if there is a label, and last, in a log of traces, its trace's
 * name. A log that is not sorted by its times may have them as its one number.
 */
final class EventRows implements Iterators.Source<RowBlock> {
  static final int ID = 0;
  static final int SYMBOL = 1;
  private static final int TIME = 2;

  /**
   * What is asked of the rows.
   *
   * @param label the place of its column, if there is one
   * @param inputs the place of each one's column, or −1 if the log lacks it
   * @param stamp the place of a column of times that order nothing, if one is read
   * @param traces null unless each trace of an XES log is a case
   */
  private record Query(
      SeriesColumns keys,
      ClockResolver resolver,
      @Nullable Integer label,
      List<Integer> inputs,
      @Nullable Integer stamp,
      XesTraces.@Nullable Query traces,
      boolean limitSymbols)
      implements Serializable {}

  private final Cursor rows;
  private final Query query;
  private final @Nullable XesTraces traces;

  private final Set<String> symbols = new HashSet<>();

  private EventRows(int partition, Cursor rows, Query query) {
    this.rows = rows;
    this.query = query;
    traces = query.traces == null ? null : new XesTraces(partition, rows, query.traces);
  }

  static Partitioned<RowBlock> read(
      Table table,
      SymbolColumns names,
      SeriesColumns keys,
      @Nullable String label,
      XesTraces.@Nullable Query traces,
      boolean learning) {
    var columns = new ArrayList<>(EventTable.keyColumns(names));
    if (traces != null) {
      columns.addAll(traces.columns());
    }
    Function<String, Integer> place =
        column -> {
          columns.add(column);
          return columns.size() - 1;
        };
    // Any event of a log may be the first to have an attribute, and a few open cases may have none.
    boolean optional = !learning && table.isSparse();
    List<Integer> inputs =
        names.options().inputs().stream()
            .map(input -> EventCells.column(input, table::has))
            .map(column -> optional && !table.has(column) ? -1 : place.apply(column))
            .toList();
    boolean stamped =
        learning
            && names.time() == null
            && names.format() == SymbolColumns.Format.XES
            && table.has(XesColumns.TIMESTAMP);
    var query =
        new Query(
            keys,
            Timeline.resolver(table, names.id(), names.time()),
            label == null ? null : place.apply(label),
            inputs,
            stamped ? place.apply(XesColumns.TIMESTAMP) : null,
            traces,
            learning);

    return table.read(
        columns, (partition, rows) -> Iterators.from(new EventRows(partition, rows, query)));
  }

  @Override
  public @Nullable RowBlock next() {
    int inputs = query.inputs.size();
    int levels = 1 + inputs + (query.label == null ? 0 : 1) + (traces == null ? 0 : 1);
    var buffer = new RowBuffer(RowBlock.ROWS, query.keys, query.stamp == null ? 0 : 1, levels, 0);
    while (buffer.hasRoom() && (traces == null ? rows.nextFilled() : traces.next())) {
      String id = traces == null ? text(ID) : traces.key();
      // A trace without events is one blank row, with no symbol and no time.
      buffer.level(0, rows.isBlank() ? "" : symbol());
      Moment time = query.keys.time() == null || rows.isBlank() ? Moment.MISSING : time();
      for (int i = 0; i < inputs; i++) {
        int place = query.inputs.get(i);
        buffer.level(1 + i, place < 0 ? "" : rows.value(place));
      }
      if (query.stamp != null) {
        buffer.number(0, stamp(query.stamp));
      }
      if (query.label != null) {
        buffer.level(1 + inputs, rows.truth(query.label).name());
      }
      if (traces != null) {
        buffer.level(levels - 1, traces.name());
      }
      buffer.end(rows.position(), id, time);
    }
    return buffer.block();
  }

  private String symbol() {
    String symbol = text(SYMBOL);
    if (query.limitSymbols && symbols.add(symbol) && symbols.size() > Limits.MAX_SYMBOLS) {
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

  private Moment time() {
    Moment time = query.resolver.settle(rows.text(ID), rows.moment(TIME), rows.position());
    if (time.isMissing()) {
      throw rows.error(
          TIME,
          "the time is missing. Fill it in, or leave out --time and --durations to keep file"
              + " order.");
    }
    return time;
  }

  /**
   * These times were not asked for, and only show which cases are recent, so a bad one is no error.
   */
  private double stamp(int column) {
    try {
      double time = rows.time(column);
      return Placeholders.holds(time) ? Double.NaN : time;
    } catch (HankeliteException unreadable) {
      return Double.NaN;
    }
  }
}
