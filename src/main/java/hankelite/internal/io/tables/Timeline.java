package hankelite.internal.io.tables;

import hankelite.HankeliteException;
import hankelite.internal.exec.Iterators;
import hankelite.internal.io.cells.CellKind;
import hankelite.internal.io.cells.CellSyntax;
import hankelite.internal.io.cells.Column;
import hankelite.internal.io.cells.Cursor;
import hankelite.internal.io.cells.FineTime;
import hankelite.internal.io.cells.Names;
import hankelite.internal.io.cells.Times;
import hankelite.internal.time.Cadence;
import hankelite.internal.time.Clock;
import hankelite.internal.time.FileOrder;
import hankelite.internal.time.Grid;
import hankelite.internal.time.Moment;
import hankelite.internal.time.Offsets;
import hankelite.internal.time.Placeholders;
import hankelite.internal.time.Scale;
import hankelite.internal.time.Showings;
import hankelite.internal.time.Stamp;
import hankelite.internal.time.Strays;
import hankelite.internal.time.TimeRange;
import hankelite.internal.time.TimeWriter;
import hankelite.internal.time.TimeWriter.Sample;
import hankelite.internal.time.Width;
import java.io.Serializable;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * What a table's column of times says before its rows are read for a job. Each question takes a
 * look of its own, and only if the answer is not known without one.
 */
public final class Timeline {
  /** So many rows of each partition show which way a table runs. */
  private static final int ORDER_ROWS = 5_000;

  /** So many different dates show how they are spelled. */
  private static final int SAMPLES = 40;

  /** An offset holds for months, so most rows need no look. */
  private static final int STRIDE = 64;

  private static final int OFFSET_LENGTH = "+01:00".length();

  private final Table table;

  /** The time, and then the columns that tell records apart. */
  private final List<String> columns;

  private final String name;
  private @Nullable Scale scale;
  private @Nullable Showings showings;
  private @Nullable List<Sample> samples;
  private @Nullable Clock local;

  Timeline(Table table, List<String> columns) {
    this.table = table;
    this.columns = columns;
    this.name = columns.get(0);
  }

  /** Returns what settles the times of a table's records, which may have none. */
  public static Showings showings(Table table, @Nullable String id, @Nullable String time) {
    return time == null ? Showings.FIRST : table.timeline(id, time).showings();
  }

  /** Returns the id under which {@link #showings} knows a record that several keys name. */
  public static String id(List<String> keys) {
    return String.join("\0", keys);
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
        scale = first(Timeline::firstScale).stream().findFirst().orElse(Scale.NUMBER);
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
  private <R> List<R> first(Table.Reader<R> reader) {
    List<R> found =
        table
            .<R>read(
                List.of(name),
                (partition, rows) ->
                    partition == 0 ? reader.read(partition, rows) : Collections.emptyIterator())
            .collect("reading");
    return found.isEmpty() ? table.read(List.of(name), reader).collect("reading") : found;
  }

  /**
   * Returns what settles times that a clock shows twice, which takes a pass if there can be any.
   */
  public Showings showings() {
    if (showings == null) {
      boolean repeats = !clock().zoneOrUtc().getRules().isFixedOffset() || scale() == Scale.CLOCK;
      showings = repeats ? order(Long.MAX_VALUE).showings(table::describe) : Showings.FIRST;
    }
    return showings;
  }

  /** Says whether each record's rows run from its newest, so that equal times do too. */
  public boolean isNewestFirst() {
    return order(ORDER_ROWS).isNewestFirst();
  }

  private FileOrder order(long limit) {
    ZoneId zone = clock().zoneOrUtc();
    Scale kind = scale();
    int keys = columns.size() - 1;
    var all = new FileOrder(zone, kind);
    table
        .<FileOrder>read(
            columns,
            (partition, rows) -> {
              var order = new FileOrder(zone, kind);
              long count = 0;
              for (; count < limit && rows.nextFilled(); count++) {
                Moment time = timeIfAny(rows);
                if (!time.isMissing()) {
                  order.add(id(rows, keys), time, rows.position());
                }
              }
              return Iterators.of(order.end(count < limit));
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
    return id(IntStream.rangeClosed(1, keys).mapToObj(rows::text).toList());
  }

  /** Returns the times for a check, given their range. */
  public Strays.Times times(TimeRange range, double step) {
    int keys = columns.size() - 1;
    return new Strays.Times(
        name,
        clock(),
        range,
        step,
        () ->
            table.read(
                columns,
                (partition, rows) ->
                    Iterators.from(
                        () ->
                            rows.nextFilled()
                                ? new Stamp(id(rows, keys), rows.time(0), rows.position())
                                : null)),
        table::describe);
  }

  /** Returns the first rows whose dates differ. */
  private List<Sample> samples() {
    if (samples == null) {
      samples = first((partition, rows) -> samples(rows));
    }
    return samples;
  }

  /** A stray is often written in another form than the real times, so it comes last. */
  private static Iterator<Sample> samples(Cursor rows) {
    var found = new LinkedHashMap<String, Sample>();
    while (found.size() < SAMPLES && rows.nextFilled()) {
      String date = rows.labels(0).get(0);
      double time = found.containsKey(date) ? Double.NaN : rows.time(0);
      if (!Double.isNaN(time)) {
        found.put(date, sample(rows, time));
      }
    }
    return found.values().stream()
        .sorted(
            Comparator.comparing(
                sample -> sample.scale() == Scale.DATE && Placeholders.holds(sample.time())))
        .iterator();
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
        local = shownZone().map(local::withZone).orElse(local);
      }
    }
    return local;
  }

  /** The offsets that times state, and those at which they are midnight. */
  private record Evidence(Offsets stated, Offsets midnights) implements Serializable {}

  private Optional<ZoneId> shownZone() {
    var stated = new Offsets();
    var midnights = new Offsets();
    table
        .<Evidence>read(List.of(name), (partition, rows) -> Iterators.of(evidence(rows)))
        .gather(
            "reading times",
            part -> {
              stated.merge(part.stated);
              midnights.merge(part.midnights);
            });
    boolean inUtc = !stated.change() && stated.latest().map(ZoneOffset.UTC::equals).orElse(true);
    Optional<ZoneId> region = inUtc ? midnights.region() : stated.region();
    Optional<ZoneId> zone =
        region.or(stated::latest).filter(found -> !found.equals(ZoneOffset.UTC));
    if (region.isPresent() || stated.change()) {
      table
          .engine()
          .progress()
          .note(
              "The times in %s change their offset, and days follow the clock of %s%s. Name another with --zone."
                  .formatted(
                      Names.quote(name),
                      zone.map(ZoneId::getId).orElse("UTC"),
                      region.isPresent()
                          ? ", which changes alike"
                          : ", as no region's changes alike"));
    }
    return zone;
  }

  /** Reads the rows on both sides of each change of offset, and a few between. */
  private static Evidence evidence(Cursor rows) {
    var found = new Evidence(new Offsets(), new Offsets());
    String ending = "";
    long count = 0;
    for (; !found.stated.areTooMany() && rows.nextFilled(); count++) {
      boolean local = !found.midnights.areTooMany();
      String text = rows.text(0);
      if (local || count % STRIDE == 0 || !text.endsWith(ending)) {
        double time = rows.time(0);
        Integer offset = Times.statedOffset(text);
        if (!Double.isNaN(time)) {
          found.midnights.addMidnight(time);
          found.stated.add(time, offset == null ? 0 : offset);
        }
        ending =
            offset == null ? "" : StringUtils.right(text, text.endsWith("Z") ? 1 : OFFSET_LENGTH);
        if (!local && (offset == null || !(rows.cells(0).get(0) instanceof String))) {
          break;
        }
      }
    }
    return found;
  }

  /** Returns a writer of times that go on from the table's, which has at least one. */
  public TimeWriter writer(Clock clock, Cadence cadence) {
    return TimeWriter.like(samples(), table.reading(), clock, cadence.isWithinDays());
  }

  /** Returns a writer of the starts of intervals. */
  public TimeWriter writer(Grid grid, Width width, boolean asText) {
    return clock().dated() && !samples().isEmpty()
        ? TimeWriter.plainly(samples(), table.reading(), localClock(), asText, width)
        : TimeWriter.ofNumbers(grid.isWhole() ? (Object) 0L : (Object) 0.0);
  }
}
