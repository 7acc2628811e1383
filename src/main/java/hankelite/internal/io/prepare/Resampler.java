package hankelite.internal.io.prepare;

import static java.util.Objects.requireNonNull;

import hankelite.internal.exec.Iterators;
import hankelite.internal.io.tables.IdCells;
import hankelite.internal.rows.IdRows;
import hankelite.internal.time.Grid;
import hankelite.internal.time.TimeWriter;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The function that turns one id's rows into a row for each interval from its first to its last.
 *
 * @param channels in the order of the output
 * @param fill how many empty intervals a value is held over
 */
record Resampler(
    ReadingInput input,
    List<ValueColumn> channels,
    int fill,
    Grid grid,
    IdCells ids,
    TimeWriter times)
    implements Serializable {
  private static final long[] NO_SPIKES = {};

  /**
   * A row of the output.
   *
   * @param tallies in an id's last row, that of each channel; otherwise none
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Row(Object[] cells, List<ChannelTally> tallies) {}

  /**
   * Returns the places of each channel's spikes. They take a look of their own, since the later
   * values that a spike is judged by may lie any number of rows ahead.
   */
  Map<String, long[]> spikes(IdRows rows) {
    var searches = new HashMap<String, SpikeSearch>();
    channels.stream()
        .filter(ValueColumn::readsNumbers)
        .forEach(channel -> searches.put(channel.name(), new SpikeSearch()));
    for (Iterator<Reading> readings = input.readings(rows); readings.hasNext(); ) {
      Reading reading = readings.next();
      SpikeSearch search = searches.get(reading.channel());
      if (search != null && reading.isNumber()) {
        search.add(reading.number());
      }
    }
    var spikes = new HashMap<String, long[]>();
    searches.forEach((name, search) -> spikes.put(name, search.end()));
    return spikes;
  }

  /** Returns the output's rows lazily, so that an id may have any number. */
  Iterator<Row> resample(IdRows rows, Map<String, long[]> spikes) {
    var accumulators = new LinkedHashMap<String, Accumulator>();
    for (ValueColumn channel : channels) {
      long[] own = spikes.getOrDefault(channel.name(), NO_SPIKES);
      accumulators.put(channel.name(), new Accumulator(channel, fill, own));
    }
    return Iterators.from(new Intervals(rows.id(), input.readings(rows), accumulators));
  }

  /** One id's intervals, which end with its last reading. */
  private final class Intervals implements Iterators.Source<Row> {
    private final Iterator<Reading> readings;
    private final Map<String, Accumulator> accumulators;
    private final List<Object> idCells;
    private final Grid ownGrid;
    private final TimeWriter ownTimes;

    private @Nullable Reading ahead;
    private long slotAhead;
    private long slot;

    Intervals(String id, Iterator<Reading> readings, Map<String, Accumulator> accumulators) {
      this.readings = readings;
      this.accumulators = accumulators;
      idCells = ids.cells(id);
      ownGrid = grid.of(id);
      ownTimes = times.of(id);
      advance();
      slot = slotAhead;
    }

    @Override
    public @Nullable Row next() {
      if (ahead == null) {
        return null;
      }
      for (; ahead != null && slotAhead <= slot; advance()) {
        requireNonNull(accumulators.get(ahead.channel())).add(ahead);
      }
      var cells = new ArrayList<@Nullable Object>(idCells);
      cells.addAll(ownTimes.cells(ownGrid, slot++));
      accumulators.values().forEach(accumulator -> cells.add(accumulator.close()));
      return new Row(
          cells.toArray(),
          ahead == null
              ? accumulators.values().stream().map(one -> one.tally).toList()
              : List.of());
    }

    private void advance() {
      Reading last = ahead;
      ahead = readings.hasNext() ? readings.next() : null;
      if (ahead != null && (last == null || !ahead.time().equals(last.time()))) {
        slotAhead = ownGrid.slot(ahead.time());
      }
    }
  }
}
