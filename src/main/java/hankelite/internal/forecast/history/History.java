package hankelite.internal.forecast.history;

import hankelite.internal.exec.Hashing;
import hankelite.internal.time.Cadence;
import hankelite.internal.time.Clock;
import hankelite.internal.time.OpenHours;
import hankelite.internal.time.Timetable;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one id, at most one for each time step. Those after its last output are its future.
 *
 * @param steps each row's count of time steps since the first
 * @param values {@code [output][row]}, NaN where missing
 * @param numbers the inputs that are numbers, likewise
 * @param levels the other inputs, null in a row that stands for an absent one
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record History(
    String id,
    Cadence cadence,
    Clock clock,
    double[] times,
    long[] steps,
    double[][] values,
    double[][] numbers,
    @Nullable String[][] levels,
    Faults faults)
    implements Serializable {
  /**
   * What was odd about the rows.
   *
   * @param repeats how many were merged into the row before
   * @param differing the steps whose rows had different outputs
   * @param otherStep the id's own time step, if it is not the table's
   */
  public record Faults(int repeats, int differing, @Nullable Cadence otherStep)
      implements Serializable {}

  static boolean areCounts(double[] values) {
    for (double value : values) {
      if (value <= 0 || value > Math.floor(value)) {
        return false;
      }
    }
    return true;
  }

  public boolean isMeasured(int row) {
    for (double[] output : values) {
      if (!Double.isNaN(output[row])) {
        return true;
      }
    }
    return false;
  }

  /** Returns the last row with an output at or before a row, or -1. */
  public int originAt(int row) {
    int origin = row;
    while (origin >= 0 && !isMeasured(origin)) {
      origin--;
    }
    return origin;
  }

  /** Returns the last row with an output, or -1. */
  public int origin() {
    return originAt(times.length - 1);
  }

  /** Says whether the id can be learned from and forecast. */
  boolean isUsable() {
    return faults.otherStep == null && origin() >= 0;
  }

  /** Returns the first row at or after a time, or the number of rows if there is none. */
  public int rowAt(double time) {
    int found = Arrays.binarySearch(times, time);
    return found >= 0 ? found : -found - 1;
  }

  /** Returns the row on each of some steps, or a negative number where there is none. */
  public int[] rowsOn(long[] some) {
    var rows = new int[some.length];
    Arrays.setAll(rows, k -> Arrays.binarySearch(steps, some[k]));
    return rows;
  }

  /** Says whether the id is among a share of all ids, which no order or partition changes. */
  public boolean isAmong(double share) {
    return Hashing.fraction(Hashing.of(id)) < share;
  }

  public Timetable timetable() {
    return new Timetable(cadence, clock, times, steps, this::isMeasured);
  }

  /**
   * Returns up to so many channels, on the hours that all the rows show to be open, if the id is
   * among a share of all.
   */
  public List<Channel> sample(Horizon horizon, double share, int most) {
    if (!isAmong(share)) {
      return List.of();
    }
    Timetable timetable = timetable();
    return channels(horizon, timetable, timetable.upTo(origin()))
        .subList(0, Math.min(most, values.length));
  }

  /** Says whether {@code --max-gap} makes two rows consecutive. */
  boolean isBridged(int earlier, int later) {
    Double gap = clock.maxGap();
    return gap != null && times[later] - times[earlier] <= gap;
  }

  public List<Channel> channels(Horizon horizon, Timetable timetable, OpenHours hours) {
    return IntStream.range(0, values.length)
        .mapToObj(output -> new Channel(this, output, horizon, timetable, hours))
        .toList();
  }
}
