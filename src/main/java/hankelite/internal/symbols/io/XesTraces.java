package hankelite.internal.symbols.io;

import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.exec.Progress;
import hankelite.internal.io.cells.Cursor;
import hankelite.internal.io.files.Source;
import hankelite.internal.io.tables.Table;
import hankelite.internal.io.tables.Timeline;
import hankelite.internal.io.xes.XesHead;
import hankelite.internal.quality.Truth;
import hankelite.internal.schema.Interval;
import hankelite.internal.schema.Limits;
import hankelite.internal.symbols.model.Alphabet;
import hankelite.internal.symbols.model.Sequences;
import hankelite.internal.symbols.model.SymbolColumns;
import hankelite.internal.time.Moment;
import hankelite.internal.time.Showings;
import hankelite.internal.time.Strays;
import hankelite.internal.time.TimeRange;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes one sequence of each trace of XES logs, whatever its name. A trace's events lie together,
 * so unlike an {@link EventTable} this needs no shuffle, and holds one trace at a time.
 */
final class XesTraces implements Iterators.Source<XesTraces.Block> {
  private static final int TRACE = 0;
  private static final int ID = 1;
  private static final int SYMBOL = 2;
  private static final int TIME = 3;
  private static final int LIFECYCLE = 4;

  /**
   * What a user should know of some traces.
   *
   * @param unfinished events whose lifecycle transition is not "complete"
   */
  record Oddities(long nameless, long empty, long completed, long unfinished)
      implements Serializable {
    static final Oddities NONE = new Oddities(0, 0, 0, 0);

    Oddities plus(Oddities other) {
      return new Oddities(
          nameless + other.nameless,
          empty + other.empty,
          completed + other.completed,
          unfinished + other.unfinished);
    }

    void tell(Progress progress) {
      if (nameless > 0) {
        progress.note("Traces with no id, which go by their number: " + nameless + ".");
      }
      if (empty > 0) {
        progress.note(
            "Traces with no events: "
                + empty
                + ". Each is an empty sequence, which --from leaves out.");
      }
      if (completed > 0 && unfinished > 0) {
        progress.note(
            ("Events that start an activity, or otherwise do not complete it: %d. Each is a step"
                    + " under the activity's name. To tell them apart, fit with --symbol %s.")
                .formatted(unfinished, XesHead.NAME_AND_LIFECYCLE));
      }
    }
  }

  /** Some consecutive traces. */
  record Block(Sequences sequences, Oddities oddities, TimeRange times) implements Serializable {}

  /**
   * What is asked of the traces.
   *
   * @param files what messages call each file
   * @param hours null where events stay in file order
   * @param learning whether the ids only serve to hold sequences out, and symbols are limited
   */
  private record Query(
      List<String> files,
      @Nullable Showings hours,
      Strays strays,
      boolean newestFirst,
      boolean lifecycle,
      int label,
      Interval ends,
      boolean learning)
      implements Serializable {}

  private record Event(String symbol, Moment time) {}

  private static final Comparator<Event> BY_TIME =
      (a, b) ->
          (int)
              Math.signum(
                  (a.time.value() - b.time.value()) + (a.time.remainder() - b.time.remainder()));

  private final Cursor rows;
  private final Query query;
  private final Set<String> symbols = new HashSet<>();
  private boolean more;
  private String lastName = "";
  private int lastFile;
  private Truth truth = Truth.UNKNOWN;
  private long completed;
  private long unfinished;
  private TimeRange times = new TimeRange();

  private XesTraces(Cursor rows, Query query) {
    this.rows = rows;
    this.query = query;
    more = rows.next();
  }

  /** Returns the traces whose last event lies in an interval, in file order. */
  static Partitioned<Block> read(
      Table log,
      SymbolColumns names,
      @Nullable String label,
      List<String> files,
      Interval ends,
      boolean learning,
      Strays strays) {
    var columns = new ArrayList<>(EventTable.columns(names, null));
    columns.add(TRACE, XesHead.TRACE_NUMBER);
    if (names.time() == null) {
      columns.add(TIME, XesHead.TRACE_NUMBER);
    }
    boolean lifecycle = XesHead.NAME.equals(names.symbol()) && log.has(XesHead.LIFECYCLE);
    if (lifecycle) {
      columns.add(XesHead.LIFECYCLE);
    }
    if (label != null) {
      columns.add(log.resolve(label));
    }
    Timeline timeline = names.time() == null ? null : log.timeline(names.id(), names.time());
    var query =
        new Query(
            files,
            timeline == null ? null : timeline.showings(),
            strays,
            timeline != null && timeline.isNewestFirst(),
            lifecycle,
            label == null ? EventTable.NO_LABEL : columns.size() - 1,
            ends,
            learning);
    return log.read(columns, (partition, rows) -> Iterators.from(new XesTraces(rows, query)));
  }

  @Override
  public @Nullable Block next() {
    if (!more) {
      return null;
    }
    var block = new Sequences.Builder();
    var ids = new ArrayList<String>();
    var truths = new ArrayList<Truth>();
    long nameless = 0;
    long empty = 0;
    completed = 0;
    unfinished = 0;
    times = new TimeRange();
    while (more && !block.isFull()) {
      boolean named = !rows.text(ID).isEmpty();
      String id = id();
      List<Event> events = events();
      empty += events.isEmpty() ? 1 : 0;
      double end =
          events.isEmpty() ? Double.NEGATIVE_INFINITY : events.get(events.size() - 1).time.value();
      if (query.ends.contains(end)) {
        block.add(events.stream().map(Event::symbol).toList());
        ids.add(id);
        truths.add(truth);
        nameless += named ? 0 : 1;
      }
    }
    return new Block(
        block.build().withIds(ids).withTruths(truths),
        new Oddities(nameless, empty, completed, unfinished),
        times);
  }

  private int file() {
    return (int) (rows.position() >>> Source.OFFSET_BITS);
  }

  /** Returns the id of the trace that starts at this row. */
  private String id() {
    String name = rows.text(ID);
    String number = rows.text(TRACE);
    if (number.isEmpty()) {
      throw rows.error(
          ID, "this event lies in no trace. Name the attribute that holds its case with --id.");
    }
    // Some tools give every trace one name, which would hold out all of them or none.
    boolean repeated = query.learning && file() == lastFile && name.equals(lastName);
    lastName = name;
    lastFile = file();
    if (!name.isEmpty() && !repeated) {
      return name;
    }
    return query.learning || query.files.size() == 1
        ? number
        : query.files.get(file()) + ":" + number;
  }

  /**
   * Reads the rest of the trace. The sort is stable, so ties keep the order that the log runs in.
   */
  private List<Event> events() {
    var events = new ArrayList<Event>();
    int file = file();
    String number = rows.text(TRACE);
    truth = Truth.UNKNOWN;
    String name = rows.text(ID);
    for (; more && file() == file && rows.text(TRACE).equals(number); more = rows.next()) {
      truth = truth.and(EventTable.truth(rows, query.label));
      if (!rows.isBlank()) {
        events.add(event());
      }
    }
    times.add(events.stream().mapToDouble(event -> event.time.value()).toArray());
    events.removeIf(event -> query.strays.holds(name, event.time.value()));
    if (query.newestFirst) {
      Collections.reverse(events);
    }
    events.sort(BY_TIME);
    return events;
  }

  private Event event() {
    String symbol = rows.text(SYMBOL);
    if (symbol.isEmpty()) {
      throw rows.error(
          SYMBOL, "the event has no such value. Add one, or name another attribute with --symbol.");
    }
    if (query.learning && symbols.add(symbol) && symbols.size() > Limits.MAX_SYMBOLS) {
      throw rows.error(SYMBOL, Alphabet.TOO_MANY);
    }
    Moment time =
        query.hours == null
            ? Moment.of(0)
            : query.hours.settle(rows.text(ID), rows.moment(TIME), rows.position());
    if (time.isMissing()) {
      throw rows.error(
          TIME, "the time is missing. Fill it in, or leave out --time to keep file order.");
    }
    String transition = query.lifecycle ? rows.text(LIFECYCLE) : "";
    if (transition.equalsIgnoreCase("complete")) {
      completed++;
    } else if (!transition.isEmpty()) {
      unfinished++;
    }
    return new Event(symbol, time);
  }
}
