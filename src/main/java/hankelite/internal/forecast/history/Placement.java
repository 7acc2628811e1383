package hankelite.internal.forecast.history;

import hankelite.ForecastOptions.Absent;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.time.Cadence;
import hankelite.internal.time.Clock;
import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * How the rows of a table are placed in time.
 *
 * @param absent what a row that is not there means, if the user has said so
 * @param until outputs from this time on are hidden
 * @param latest the table's last time with an output, which matters only where absent rows are 0
 */
public record Placement(
    Cadence cadence, Clock clock, @Nullable Absent absent, double until, double latest)
    implements Serializable {
  /** No hole counts for more, so that sums of them cannot overflow. */
  private static final long LONGEST_HOLE = Integer.MAX_VALUE;

  /** Places all the rows of one id, which have times and end with so many outputs. */
  public History of(RowBlock rows, int outputs) {
    Clock own = clock.of(rows.id(0));
    double[] times = rows.times();
    var steps = new long[times.length];
    for (int row = 1, first = 0; row < times.length; row++) {
      long apart =
          Math.min(LONGEST_HOLE, Math.round(cadence.between(times[first], times[row], own)));
      steps[row] = steps[first] + apart;
      first = apart > 0 ? row : first;
    }
    double[] measured = measuredTimes(rows, outputs);
    Cadence other = otherStep(rows, outputs, measured);
    int zeros = absent == Absent.ZERO && other == null ? stepsToLatest(rows, steps) : 0;
    var places = new int[times.length];
    for (int row = 0; row < times.length; row++) {
      int next = row == 0 ? 0 : places[row - 1] + (steps[row] > steps[row - 1] ? 1 : 0);
      places[row] = steps[row] < zeros ? (int) steps[row] : Math.max(zeros, next);
    }
    return merged(rows, outputs, steps, places, zeros, other);
  }

  /** Returns the times of the rows that have an output which is not hidden. */
  double[] measuredTimes(RowBlock rows, int outputs) {
    var times = new double[rows.size()];
    int count = 0;
    for (int row = 0; row < times.length && rows.time(row) < until; row++) {
      boolean any = false;
      for (int c = rows.numbers().length - outputs; c < rows.numbers().length; c++) {
        any |= !Double.isNaN(rows.numbers()[c][row]);
      }
      times[count] = rows.time(row);
      count += any ? 1 : 0;
    }
    return Arrays.copyOf(times, count);
  }

  /** Says whether an id may lack most of its rows, as sales do that have none for a 0. */
  boolean maySkipRows(RowBlock rows, int outputs) {
    return absent != null
        || Arrays.stream(rows.numbers())
            .skip(rows.numbers().length - outputs)
            .allMatch(History::areCounts);
  }

  /** Returns the id's own time step, if it is not the table's. */
  private @Nullable Cadence otherStep(RowBlock rows, int outputs, double[] measured) {
    Clock own = clock.of(rows.id(0));
    if (cadence.isKeptBy(measured, own, absent == Absent.ZERO)
        || cadence.isKeptBy(rows.times(), own, false)) {
      return null;
    }
    Cadence other = Cadence.of(measured, own).orElse(null);
    boolean holed =
        other != null
            && maySkipRows(rows, outputs)
            && cadence.isKeptBy(measured, own, true)
            && !Cadence.dividing(measured, own).equals(Optional.of(other));
    return holed ? null : other;
  }

  /** Returns the steps from an id's first row to the table's last output, both included. */
  private int stepsToLatest(RowBlock rows, long[] steps) {
    int last = steps.length - 1;
    while (last >= 0 && rows.time(last) > latest) {
      last--;
    }
    Clock own = clock.of(rows.id(0));
    long count =
        last < 0 ? 0 : steps[last] + 1 + Math.round(cadence.between(rows.time(last), latest, own));
    Panel.requireRoom(rows.id(0), count);
    return (int) count;
  }

  /**
   * Merges the rows of each step, cell by cell, and gives the first steps 0 where they have none.
   */
  private History merged(
      RowBlock rows, int outputs, long[] steps, int[] places, int zeros, @Nullable Cadence other) {
    int count = Math.max(zeros, places[places.length - 1] + 1);
    int inputs = rows.numbers().length - outputs;
    Clock own = clock.of(rows.id(0));
    var times = new double[count];
    long[] placed = LongStream.range(0, count).toArray();
    var numbers = new double[inputs + outputs][];
    Arrays.setAll(numbers, c -> Vectors.filled(count, c < inputs ? Double.NaN : 0));
    var levels = new String[rows.levels().length][count];
    var differing = new BitSet();
    int repeats = 0;
    for (int row = 0; row < places.length; row++) {
      int at = places[row];
      boolean repeat = row > 0 && at == places[row - 1];
      repeats += repeat ? 1 : 0;
      times[at] = repeat ? times[at] : rows.time(row);
      int absentRows = Math.min(zeros, row + 1 < places.length ? places[row + 1] : zeros) - at - 1;
      if (absentRows > 0) {
        System.arraycopy(
            cadence.following(rows.times(), row, absentRows, own), 0, times, at + 1, absentRows);
      }
      placed[at] = steps[row];
      for (int c = 0; c < numbers.length; c++) {
        double value = c < inputs || rows.time(row) < until ? rows.numbers()[c][row] : Double.NaN;
        if (repeat && c >= inputs && Math.abs(value - numbers[c][at]) > 0) {
          differing.set(at);
        }
        numbers[c][at] = repeat && Double.isNaN(value) ? numbers[c][at] : value;
      }
      for (int c = 0; c < levels.length; c++) {
        String level = rows.levels()[c][row];
        levels[c][at] = repeat && level.isEmpty() ? levels[c][at] : level;
      }
    }
    return new History(
        rows.id(0),
        cadence,
        own,
        times,
        placed,
        Arrays.copyOfRange(numbers, inputs, numbers.length),
        Arrays.copyOf(numbers, inputs),
        levels,
        new History.Faults(repeats, differing.cardinality(), other));
  }
}
