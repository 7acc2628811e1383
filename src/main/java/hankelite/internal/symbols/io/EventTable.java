package hankelite.internal.symbols.io;

import hankelite.CaseOptions;
import hankelite.HankeliteException;
import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.exec.Progress;
import hankelite.internal.io.cells.Names;
import hankelite.internal.io.tables.Bounds;
import hankelite.internal.io.tables.Table;
import hankelite.internal.io.xes.XesHead;
import hankelite.internal.quality.Truth;
import hankelite.internal.rows.IdRows;
import hankelite.internal.rows.Records;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.rows.SeriesColumns;
import hankelite.internal.schema.Interval;
import hankelite.internal.symbols.model.Sequences;
import hankelite.internal.symbols.model.SymbolColumns;
import hankelite.internal.time.Clock;
import hankelite.internal.time.Strays;
import hankelite.internal.time.TimeUse;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The cases of an event table or an XES log. Closing it frees their rows. */
public final class EventTable implements AutoCloseable {
  private static final IdRows.Limit ANY_LENGTH = (id, rows) -> {};

  private final Records records;
  private final Sequencer sequencer;

  private EventTable(Records records, Sequencer sequencer) {
    this.records = records;
    this.sequencer = sequencer;
  }

  /**
   * Reads the events, and puts those of each case in order.
   *
   * @param label a column that says which cases are faulty
   * @param files what messages call the files of an XES log
   * @param learning whether the number of symbols is limited
   */
  public static EventTable read(
      Table table,
      SymbolColumns names,
      @Nullable String label,
      List<String> files,
      boolean learning) {
    List<String> columns = keyColumns(names);
    String id = table.resolveKey(columns.get(EventRows.ID));
    String symbol = resolveSymbol(table, columns.get(EventRows.SYMBOL));
    String time = names.time() == null ? null : table.resolveKey(names.time());
    if (table.parts(id).contains(symbol)) {
      throw HankeliteException.usage(
          "--id and --symbol both name %s. The id tells sequences apart, and the symbol is the kind"
              + " of event.",
          Names.quote(symbol));
    }
    if (time == null) {
      table.requireOrder();
    }
    CaseOptions options = names.options();
    if (options.durations() && time == null) {
      throw noTimes();
    }
    if (options.durations() && time != null && !table.timeline(id, time).clock().dated()) {
      Bounds.requireSeconds(table, time, "--durations", "");
    }
    boolean lifecycle = XesHead.NAME.equals(symbol) && table.has(XesHead.LIFECYCLE);
    XesTraces.Query traces =
        XesColumns.byTrace(names)
            ? new XesTraces.Query(
                files, columns.size(), lifecycle, learning, table.engine().sideResults())
            : null;
    var keys =
        SeriesColumns.keys(id, time, time == null ? Clock.PLAIN : table.timeline(id, time).clock());
    Partitioned<RowBlock> rows =
        EventRows.read(
            table,
            names.withNames(id, symbol, time),
            keys,
            label == null ? null : table.resolve(label),
            traces,
            learning);
    Records records = Records.of(rows, keys, 1);
    Progress progress = table.engine().progress();
    if (traces != null) {
      traces.tell(progress);
    }
    Strays strays = records.strays(TimeUse.ORDER, 0, table::describe, progress::warn);
    boolean detailed =
        options.hasContext()
            || (learning && (time != null || names.format() == SymbolColumns.Format.XES));
    return new EventTable(
        records,
        new Sequencer(
            strays,
            detailed ? new EventCells(options.inputs()) : null,
            label != null,
            traces != null));
  }

  static HankeliteException noTimes() {
    return HankeliteException.usage(
        "--durations needs the times of events. Name their column with --time, or pass an XES log"
            + " with timestamps.");
  }

  /**
   * Returns the table's own spelling of a symbol's column, or of several with plus signs between.
   */
  static String resolveSymbol(Table table, String name) {
    return Names.isSum(name) ? String.join("+", table.parts(name)) : table.resolve(name);
  }

  /** Returns all the columns that are named. */
  static List<String> columns(SymbolColumns names, @Nullable String label) {
    return Stream.of(
            keyColumns(names).stream(), names.options().inputs().stream(), Stream.ofNullable(label))
        .flatMap(part -> part)
        .toList();
  }

  /** Returns the id, the symbol and any time. */
  static List<String> keyColumns(SymbolColumns names) {
    if (names.id() == null || names.symbol() == null) {
      throw HankeliteException.usage(
          "An event table needs --id, the column that tells sequences apart, and --symbol, the"
              + " column of events. For a file with one sequence a line, pass --format lines,"
              + " or --format id-lines if each starts with an id and a comma.");
    }
    return Stream.of(names.id(), names.symbol(), names.time()).filter(Objects::nonNull).toList();
  }

  /** Returns the rows of each case, as {@link EventRows} has them, in the order of the input. */
  Partitioned<RowBlock> cases() {
    return records.wholeIdsAsFirstSeen(ANY_LENGTH);
  }

  /** Returns the sequences whose last event lies in an interval, in the order of the input. */
  public Partitioned<Sequences> sequences(Interval ends) {
    return sequencer.sequences(cases(), ends);
  }

  /** Returns the same in any order. */
  public Partitioned<Sequences> unordered(Interval ends) {
    return sequencer.sequences(records.wholeIds(ANY_LENGTH), ends);
  }

  /**
   * How a case's rows become a sequence. A stray is no event, but its label counts.
   *
   * @param cells null if only symbols are wanted
   */
  private record Sequencer(
      Strays strays, @Nullable EventCells cells, boolean labeled, boolean byTrace)
      implements Serializable {
    Partitioned<Sequences> sequences(Partitioned<RowBlock> cases, Interval ends) {
      return cases.transform((partition, all) -> Iterators.from(() -> nextBlock(all, ends)));
    }

    private @Nullable Sequences nextBlock(Iterator<RowBlock> cases, Interval ends) {
      var block = new Sequences.Builder();
      var ids = new ArrayList<String>();
      var truths = new ArrayList<Truth>();
      while (!block.isFull() && cases.hasNext()) {
        RowBlock rows = cases.next();
        String[][] levels = rows.levels();
        RowBlock events = strays.equals(Strays.NONE) ? rows : rows.without(strays);
        boolean empty = events.size() == 0 || levels[0][0].isEmpty();
        double end = empty ? Double.NEGATIVE_INFINITY : events.time(events.size() - 1);
        if ((byTrace || !empty) && ends.contains(end)) {
          add(empty ? events.slice(0, 0) : events, block);
          ids.add(byTrace ? levels[levels.length - 1][0] : rows.id(0));
          if (labeled) {
            truths.add(
                Stream.of(levels[levels.length - (byTrace ? 2 : 1)])
                    .map(Truth::valueOf)
                    .reduce(Truth.UNKNOWN, Truth::and));
          }
        }
      }
      return ids.isEmpty() ? null : block.build().withIds(ids).withTruths(truths);
    }

    private void add(RowBlock rows, Sequences.Builder block) {
      String[][] levels = rows.levels();
      EventCells details = cells;
      if (details == null) {
        block.add(Arrays.asList(levels[0]));
        return;
      }
      double[] times = rows.numbers().length > 0 ? rows.numbers()[0] : rows.times();
      block.addEvents(
          IntStream.range(0, rows.size())
              .mapToObj(
                  row ->
                      details.event(
                          levels[0][row],
                          times.length > 0 ? times[row] : Double.NaN,
                          input -> levels[1 + input][row]))
              .toList());
    }
  }

  @Override
  public void close() {
    records.close();
  }
}
