package hankelite.internal.forecast.history;

import hankelite.internal.exec.Hashing;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.time.Cadence;
import hankelite.internal.time.Clock;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one id, each with its place on the grid of time steps. A row that falls on the step
 * of the row before is left out, so that no row changes what came before it.
 *
 * @param steps each row's count of time steps since the first
 * @param values {@code [output][row]}, NaN where missing
 * @param repeats how many rows were left out
 * @param otherStep the id's own time step, if it is not the one of the grid
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record History(
    String id,
    double[] times,
    long[] steps,
    double[][] values,
    int repeats,
    @Nullable Cadence otherStep)
    implements Serializable {

  /** No hole counts for more, so that sums of them cannot overflow. */
  private static final long LONGEST_HOLE = Integer.MAX_VALUE;

  /** Places all the rows of one id, which have times. */
  static History of(RowBlock rows, Cadence cadence, Clock clock) {
    double[] times = rows.times();
    Double bridged = clock.maxGap();
    var kept = new int[times.length];
    var steps = new long[times.length];
    int count = 1;
    for (int row = 1; row < times.length; row++) {
      double before = times[kept[count - 1]];
      long apart = Math.min(LONGEST_HOLE, Math.round(cadence.between(before, times[row], clock)));
      if (apart > 0) {
        steps[count] =
            steps[count - 1] + (bridged != null && times[row] - before <= bridged ? 1 : apart);
        kept[count++] = row;
      }
    }
    RowBlock placed = count == times.length ? rows : rows.select(Arrays.copyOf(kept, count));
    return new History(
        rows.id(0),
        placed.times(),
        Arrays.copyOf(steps, count),
        placed.numbers(),
        times.length - count,
        cadence.isKeptBy(times, clock) ? null : Cadence.of(times, clock).orElse(null));
  }

  public int rows() {
    return times.length;
  }

  /** Returns the time of the last row. */
  double end() {
    return times[times.length - 1];
  }

  public boolean hasValues(int output) {
    return Arrays.stream(values[output]).anyMatch(value -> !Double.isNaN(value));
  }

  /** Says whether the id can be learned from and forecast. */
  boolean isUsable() {
    return otherStep == null && IntStream.range(0, values.length).anyMatch(this::hasValues);
  }

  /** Returns the first row at or after a time, or the number of rows if there is none. */
  public int rowAt(double time) {
    int found = Arrays.binarySearch(times, time);
    return found >= 0 ? found : -found - 1;
  }

  /** Says whether the id is among a share of all ids, which no order or partition changes. */
  public boolean isAmong(double share) {
    return Hashing.fraction(Hashing.of(id)) < share;
  }

  /** Returns each output as a channel, for forecasts of so many steps. */
  public List<Channel> channels(int season, int horizon) {
    return IntStream.range(0, values.length)
        .mapToObj(output -> Channel.of(this, output, season, horizon))
        .toList();
  }
}
