package hankelite.internal.symbols.io;

import hankelite.HankeliteException;
import hankelite.internal.exec.Hashing;
import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.exec.Routed;
import hankelite.internal.exec.Shuffles;
import hankelite.internal.io.cells.Cursor;
import hankelite.internal.io.cells.Names;
import hankelite.internal.io.tables.Table;
import hankelite.internal.io.tables.Timeline;
import hankelite.internal.quality.Truth;
import hankelite.internal.schema.Limits;
import hankelite.internal.symbols.model.Alphabet;
import hankelite.internal.symbols.model.Events;
import hankelite.internal.symbols.model.Events.Trace;
import hankelite.internal.symbols.model.Sequences;
import hankelite.internal.symbols.model.StringCounts;
import hankelite.internal.symbols.model.SymbolColumns;
import hankelite.internal.time.Moment;
import hankelite.internal.time.Showings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers the rows of an event table into one sequence for each id. */
public final class EventTable {
  private static final int ID = 0;
  private static final int SYMBOL = 1;
  private static final int TIME = 2;

  /** Stands for the place of the column of labels, where there is none. */
  static final int NO_LABEL = -1;

  /** How many rows a task holds before it sends them on. */
  private static final int BATCH_ROWS = 1 << 18;

  /** A row's place holds its partition above this many bits of its number there. */
  private static final int ROW_BITS = 40;

  private final Table table;
  private final List<String> columns;
  private final boolean timed;
  private final boolean labeled;

  /** Takes the table's columns of ids, symbols and, unless rows are in order, times. */
  public EventTable(Table table, SymbolColumns names) {
    this(table, names, null);
  }

  /** Also reads a column that says which sequences are faulty. */
  EventTable(Table table, SymbolColumns names, @Nullable String label) {
    this.table = table;
    timed = names.time() != null;
    labeled = label != null;
    List<String> asked = columns(names, label);
    columns =
        IntStream.range(0, asked.size())
            .mapToObj(
                c ->
                    c == ID || (timed && c == TIME)
                        ? table.resolveKey(asked.get(c))
                        : table.resolve(asked.get(c)))
            .toList();
    if (table.parts(columns.get(ID)).contains(columns.get(SYMBOL))) {
      throw HankeliteException.usage(
          "--id and --symbol both name %s. The id tells sequences apart, and the symbol is the kind"
              + " of event.",
          Names.quote(columns.get(SYMBOL)));
    }
  }

  static List<String> columns(SymbolColumns names, @Nullable String label) {
    if (names.id() == null || names.symbol() == null) {
      throw HankeliteException.usage(
          "An event table needs --id, the column that tells sequences apart, and --symbol, the"
              + " column of events. For a file with one sequence a line, pass --format lines,"
              + " or --format id-lines if each starts with an id and a comma.");
    }
    return Stream.of(names.id(), names.symbol(), names.time(), label)
        .filter(Objects::nonNull)
        .toList();
  }

  /** Returns the counts of the sequences whose last event is at a time in {@code [from, until)}. */
  public Partitioned<StringCounts> counts(double from, double until) {
    return traces(true)
        .transform((partition, traces) -> blocks(traces, from, until))
        .map(Sequences::counts);
  }

  /** Returns the sequences that end in {@code [from, until)}, in the order of their first rows. */
  public Partitioned<Sequences> inOrder(double from, double until) {
    Partitioned<Trace> traces = traces(false);
    List<Long> bounds = bounds(traces);
    return traces
        .<List<Trace>>shuffle(bounds.size() + 1, (partition, items) -> byPlace(items, bounds))
        .transform(
            (partition, lists) -> {
              var all = new ArrayList<Trace>();
              lists.forEachRemaining(all::addAll);
              all.sort(Comparator.comparingLong(Trace::place));
              return blocks(all.iterator(), from, until);
            });
  }

  private Partitioned<Trace> traces(boolean limitSymbols) {
    boolean timed = this.timed;
    int label = labeled ? columns.size() - 1 : NO_LABEL;
    if (!timed) {
      table.requireOrder();
    }
    Showings showings = Timeline.showings(table, columns.get(ID), timed ? columns.get(TIME) : null);
    // Reading is lazy, so this only asks how the table is cut.
    int targets =
        Shuffles.targets(
            table.read(columns, (partition, rows) -> Collections.emptyIterator()).partitions(),
            (double) table.bytes());
    Partitioned<Events> dealt =
        table
            .<Routed<Events>>read(
                columns,
                (partition, rows) ->
                    Iterators.flatMap(
                        Iterators.from(
                            new Dealer(
                                rows, partition, targets, timed, label, showings, limitSymbols)),
                        List::iterator))
            .<Events>shuffle(targets, (partition, routed) -> routed);
    LogTimes.Verdict times =
        timed
            ? surveyTimes(dealt).judge(table, columns.get(ID), columns.get(TIME))
            : LogTimes.Verdict.NONE;
    return dealt.transform(
        (partition, blocks) -> Events.join(blocks).traces(times.strays(), times.reversesTies()));
  }

  private static LogTimes surveyTimes(Partitioned<Events> dealt) {
    var all = new LogTimes();
    dealt
        .<LogTimes>transform(
            (partition, blocks) -> {
              var times = new LogTimes();
              blocks.forEachRemaining(block -> block.addTo(times.range(), times.direction()));
              return Iterators.of(times);
            })
        .gather("checking times", all::merge);
    return all;
  }

  /** Returns places that cut the traces into as many ranges as they have partitions. */
  private static List<Long> bounds(Partitioned<Trace> traces) {
    if (traces.partitions() == 1) {
      return List.of();
    }
    List<Long> sample =
        traces.transform((partition, all) -> samplePlaces(all)).collect("ordering the sequences");
    return Shuffles.bounds(sample, Long::compare, traces.partitions());
  }

  private static Iterator<Long> samplePlaces(Iterator<Trace> traces) {
    var byHash = new TreeMap<Long, Long>();
    traces.forEachRemaining(
        trace -> {
          byHash.put(Hashing.combine(0, trace.place()), trace.place());
          if (byHash.size() > Shuffles.SAMPLES_PER_TARGET) {
            byHash.pollLastEntry();
          }
        });
    return byHash.values().iterator();
  }

  /** Addresses each trace to the range that holds the place of its first row. */
  private static Iterator<Routed<List<Trace>>> byPlace(Iterator<Trace> traces, List<Long> bounds) {
    var ranges = new TreeMap<Integer, List<Trace>>();
    traces.forEachRemaining(
        trace ->
            ranges
                .computeIfAbsent(
                    Shuffles.target(trace.place(), bounds, Long::compare),
                    range -> new ArrayList<>())
                .add(trace));
    return Iterators.map(
        ranges.entrySet().iterator(), range -> new Routed<>(range.getKey(), range.getValue()));
  }

  private static Iterator<Sequences> blocks(Iterator<Trace> traces, double from, double until) {
    return Iterators.from(
        () -> {
          var block = new Sequences.Builder();
          var ids = new ArrayList<String>();
          var truths = new ArrayList<Truth>();
          while (!block.isFull() && traces.hasNext()) {
            Trace trace = traces.next();
            if (trace.end() >= from && trace.end() < until) {
              block.add(trace.symbols());
              ids.add(trace.id());
              truths.add(trace.truth());
            }
          }
          return ids.isEmpty() ? null : block.build().withIds(ids).withTruths(truths);
        });
  }

  /** Returns what a row's label says. */
  static Truth truth(Cursor row, int column) {
    if (column == NO_LABEL || row.isMissing(column)) {
      return Truth.UNKNOWN;
    }
    String text = row.text(column);
    return Truth.of(text)
        .orElseThrow(() -> row.error(column, Names.quote(text) + " " + Truth.NOT_A_LABEL));
  }

  /** Reads one partition's rows in batches, and deals them out by a hash of their ids. */
  private static final class Dealer implements Iterators.Source<List<Routed<Events>>> {
    private final Cursor rows;
    private final int targets;
    private final boolean timed;
    private final int label;
    private final Showings showings;
    private final boolean limitSymbols;
    private final Set<String> symbols = new HashSet<>();
    private long place;

    Dealer(
        Cursor rows,
        int partition,
        int targets,
        boolean timed,
        int label,
        Showings showings,
        boolean limitSymbols) {
      this.rows = rows;
      this.targets = targets;
      this.timed = timed;
      this.label = label;
      this.showings = showings;
      this.limitSymbols = limitSymbols;
      place = (long) partition << ROW_BITS;
    }

    @Override
    public @Nullable List<Routed<Events>> next() {
      var hands = new TreeMap<Integer, Events.Builder>();
      for (int count = 0; count < BATCH_ROWS && rows.nextFilled(); count++) {
        String id = text(ID);
        String symbol = text(SYMBOL);
        if (limitSymbols && symbols.add(symbol) && symbols.size() > Limits.MAX_SYMBOLS) {
          throw rows.error(SYMBOL, Alphabet.TOO_MANY);
        }
        Moment time =
            timed ? showings.settle(id, rows.moment(TIME), rows.position()) : Moment.of(0);
        if (time.isMissing()) {
          throw rows.error(
              TIME, "the time is missing. Fill it in, or leave out --time to keep file order.");
        }
        hands
            .computeIfAbsent(Math.floorMod(id.hashCode(), targets), target -> new Events.Builder())
            .add(id, symbol, time.value(), time.remainder(), place++, truth(rows, label));
      }
      return hands.isEmpty()
          ? null
          : hands.entrySet().stream()
              .map(hand -> new Routed<>(hand.getKey(), hand.getValue().build()))
              .toList();
    }

    /** Only a blank is missing here: NA may well be someone's id. */
    private String text(int column) {
      String text = rows.text(column);
      if (text.isEmpty()) {
        throw rows.error(column, "the cell is blank. Fill it in or remove the row.");
      }
      return text;
    }
  }
}
