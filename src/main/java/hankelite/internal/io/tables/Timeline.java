package hankelite.internal.io.tables;

import hankelite.HankeliteException;
import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.io.cells.CellKind;
import hankelite.internal.io.cells.CellSyntax;
import hankelite.internal.io.cells.Column;
import hankelite.internal.io.cells.Cursor;
import hankelite.internal.io.cells.FineTime;
import hankelite.internal.io.cells.Times;
import hankelite.internal.schema.Ids;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.time.Cadence;
import hankelite.internal.time.Clock;
import hankelite.internal.time.ClockResolver;
import hankelite.internal.time.Direction;
import hankelite.internal.time.FileOrder;
import hankelite.internal.time.Grid;
import hankelite.internal.time.Moment;
import hankelite.internal.time.Placeholders;
import hankelite.internal.time.Scale;
import hankelite.internal.time.TimeWriter;
import hankelite.internal.time.TimeWriter.Sample;
import java.time.ZoneId;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a table's column of times says before its rows are read for a job. Each question takes a
 * look of its own, and only if the answer is not known without one.
 */
public final class Timeline {

  /** So many different dates show how they are spelled. */
  private static final int SAMPLES = 40;

  private final Table table;

  /** The time, and then the id if there is one. */
  private final List<String> columns;

  private final String name;
  private @Nullable Scale scale;
  private @Nullable ClockResolver resolver;
  private @Nullable List<Sample> samples;
  private @Nullable Clock local;
  private @Nullable ShownZone shown;

  Timeline(Table table, List<String> columns) {
    this.table = table;
    this.columns = columns;
    this.name = columns.get(0);
  }

  /** Returns what settles the times of a table's records, which may have none. */
  public static ClockResolver resolver(Table table, @Nullable String id, @Nullable String time) {
    return time == null ? ClockResolver.FIRST : table.timeline(id, time).resolver();
  }

  /** Returns the clock that the flags give the times. */
  public Clock clock() {
    return Clock.of(table.reading(), scale() != Scale.NUMBER);
  }

  private Scale scale() {
    if (scale == null) {
      Column column = table.keyColumns(name).get(0);
      if (table.parts(name).size() > 1) {
        scale = Scale.DATE;
      } else if (table.kind(name) == CellKind.NUMBER && table.reading().timePattern() == null) {
        scale = Scale.NUMBER;
      } else if (table.kind(name) == CellKind.TEXT && column.holdsTimes()) {
        scale = Scale.DATE;
      } else {
        List<Scale> found = first(Timeline::firstScale, some -> !some.isEmpty());
        scale = found.isEmpty() ? Scale.NUMBER : found.get(0);
      }
    }
    return scale;
  }

  private static Iterator<Scale> firstScale(int partition, Cursor rows) {
    while (rows.nextFilled()) {
      if (!rows.isMissing(0) && !CellSyntax.isBlank(rows.text(0))) {
        return Iterators.of(rows.scale(0));
      }
    }
    return Collections.emptyIterator();
  }

  /** Returns what a reader finds in the first partition, or in all if it finds too little there. */
  private <R> List<R> first(Table.Reader<R> reader, Predicate<List<R>> enough) {
    Partitioned<R> start =
        table.read(
            List.of(name),
            (partition, rows) ->
                partition == 0 ? reader.read(0, rows) : Collections.emptyIterator());
    List<R> found = start.collect("reading");
    return start.partitions() == 1 || enough.test(found)
        ? found
        : table.read(List.of(name), reader).collect("reading");
  }

  /**
   * Returns what settles times that a clock shows twice, which takes a pass if there can be any.
   */
  public ClockResolver resolver() {
    if (resolver == null) {
      resolver = resolver(columns.subList(1, columns.size()));
    }
    return resolver;
  }

  /** Returns the same for rows that are in order only within the values of some columns. */
  public ClockResolver resolver(List<String> keys) {
    boolean repeats = !clock().zoneOrUtc().getRules().isFixedOffset() || scale() == Scale.CLOCK;
    return repeats ? order(keys).resolver(table::describe) : ClockResolver.FIRST;
  }

  /** Says whether equal times count from the last row, which takes a pass. */
  public boolean reversesTies() {
    int keys = columns.size() - 1;
    var all = new Direction();
    table
        .<Direction>read(
            columns,
            (partition, rows) -> {
              var direction = new Direction();
              while (rows.nextFilled()) {
                direction.add(id(rows, keys), () -> timeIfAny(rows).value());
              }
              return Iterators.of(direction);
            })
        .gather("reading times", all::merge);
    return all.reversesTies(table.engine().progress());
  }

  private FileOrder order(List<String> keyColumns) {
    ZoneId zone = clock().zoneOrUtc();
    Scale kind = scale();
    int keys = keyColumns.size();
    var all = new FileOrder(zone, kind);
    table
        .<FileOrder>read(
            Stream.concat(Stream.of(name), keyColumns.stream()).toList(),
            (partition, rows) -> {
              var order = new FileOrder(zone, kind);
              while (rows.nextFilled()) {
                Moment time = timeIfAny(rows);
                if (!time.isMissing()) {
                  order.add(id(rows, keys), time, rows.position());
                }
              }
              return Iterators.of(order.end());
            })
        .gather("reading times", all::merge);
    return all;
  }

  /** The job's own pass refuses a bad time, or passes over it. */
  private static Moment timeIfAny(Cursor rows) {
    try {
      return rows.moment(0);
    } catch (HankeliteException e) {
      return Moment.MISSING;
    }
  }

  private static String id(Cursor rows, int keys) {
    return Ids.join(IntStream.rangeClosed(1, keys).mapToObj(rows::text).toList());
  }

  /**
   * Returns the first rows whose dates differ, however the table is cut. A stray is often written
   * in another form than the real times, so it comes last.
   */
  private List<Sample> samples() {
    if (samples == null) {
      var dates = new HashSet<String>();
      samples =
          first(Timeline::firstSamples, Timeline::showTheForm).stream()
              .filter(sample -> dates.add(date(sample.texts())))
              .limit(SAMPLES)
              .sorted(Comparator.comparing(Timeline::isPlaceholder))
              .toList();
    }
    return samples;
  }

  private static Iterator<Sample> firstSamples(int partition, Cursor rows) {
    var found = new LinkedHashMap<String, Sample>();
    while (found.size() < SAMPLES && rows.nextFilled()) {
      String date = date(rows.labels(0));
      double time = found.containsKey(date) ? Double.NaN : rows.time(0);
      if (!Double.isNaN(time)) {
        found.put(date, sample(rows, time));
      }
    }
    return found.values().iterator();
  }

  /** Hours that run from 1 to 24 show only at a day's end, so that counts as a date of its own. */
  private static String date(List<String> texts) {
    return TimeWriter.endsDay(texts) ? "" : texts.get(0);
  }

  /** One real time shows the form of a single column, unless that is a clock. */
  private static boolean showTheForm(List<Sample> samples) {
    return samples.size() == SAMPLES
        || samples.stream()
            .anyMatch(
                one ->
                    one.texts().size() == 1 && one.scale() != Scale.CLOCK && !isPlaceholder(one));
  }

  private static boolean isPlaceholder(Sample sample) {
    return sample.scale() == Scale.DATE && Placeholders.holds(sample.time());
  }

  private static Sample sample(Cursor rows, double time) {
    List<String> texts = rows.labels(0);
    List<Object> cells =
        rows.cells(0).stream()
            .map(cell -> cell instanceof FineTime fine ? fine.inMicros() : cell)
            .toList();
    return new Sample(
        time, rows.scale(0), Times.statedOffset(texts.get(texts.size() - 1)), cells, texts);
  }

  /**
   * Returns the clock that days and months follow: that of {@code --zone}, or else the one that the
   * times themselves show, by their offsets or by starting local days.
   */
  public Clock localClock() {
    if (local == null) {
      local = clock();
      if (local.zone() == null
          && local.dated()
          && scale() != Scale.CLOCK
          && !samples().isEmpty()
          && (samples().get(0).offset() != null || table.reading().timeUnit() != null)) {
        shown = new ShownZone(table, columns);
        local = shown.applyTo(local);
      }
    }
    return local;
  }

  /** Returns how a bound such as {@code --from} is read: on the clock of the table's days. */
  public ReadOptions localReading() {
    return table.reading().overriddenBy(ReadOptions.ofTimes(null, localClock().zone()));
  }

  /** Returns a writer of times that go on from the table's, which has at least one. */
  public TimeWriter writer(Clock clock, Cadence cadence) {
    return TimeWriter.like(
        samples(),
        table.reading(),
        clock,
        cadence.isWithinDays(),
        shown != null && shown.offsetsChange());
  }

  /** Returns a writer of the starts of intervals. */
  public TimeWriter writer(Grid grid, boolean asText) {
    return clock().dated() && !samples().isEmpty()
        ? TimeWriter.plainly(samples(), table.reading(), localClock(), asText, grid)
        : TimeWriter.ofNumbers(grid.isWhole() ? (Object) 0L : (Object) 0.0);
  }
}
