package hankelite.internal.time;

import java.util.Arrays;
import java.util.function.IntPredicate;

/** Where one id's rows fall on the wall clock, and which hours and weekdays it never has. */
public final class Timetable {
  /** Slots are closed only if holes are expected to empty fewer than this many by chance. */
  private static final double CHANCE = 0.1;

  /**
   * The open steps that follow a row.
   *
   * @param steps counted as those of the rows are
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Ahead(double[] times, long[] steps, long[] slots) {}

  private final Cadence cadence;
  private final Clock clock;
  private final double[] times;
  private final long[] steps;
  private final int day;

  /** For each slot of the week, the first row in it that counts. */
  private final int[] firstRows;

  /** How many rows count, up to and including each. */
  private final int[] counted;

  /**
   * Takes an id's ordered rows.
   *
   * @param steps each row's count of time steps since the first
   * @param counts says whether a row shows that its slot is open
   */
  public Timetable(
      Cadence cadence, Clock clock, double[] times, long[] steps, IntPredicate counts) {
    this.cadence = cadence;
    this.clock = clock;
    this.times = times;
    this.steps = steps;

    day = cadence.rowsInADay();
    firstRows = new int[7 * day];
    Arrays.fill(firstRows, Integer.MAX_VALUE);
    counted = new int[day == 0 ? 0 : times.length];
    for (int row = 0, count = 0; row < counted.length; row++) {
      if (counts.test(row)) {
        int phase = Math.floorMod(slot(row), firstRows.length);
        firstRows[phase] = Math.min(firstRows[phase], row);
        count++;
      }
      counted[row] = count;
    }
  }

  /** Returns a row's slot. Those of an hour that the clocks repeat come twice. */
  public long slot(int row) {
    return steps[row] + shift(times[row]);
  }

  /** Returns the steps by which the clocks have moved. Longer steps follow the wall already. */
  private long shift(double time) {
    return day < 24
        ? 0
        : Math.round(
            (clock.onTheWall(time) - time - clock.onTheWall(times[0]) + times[0]) / cadence.size());
  }

  /** Returns the open hours that the rows up to and including one show. */
  public OpenHours upTo(int row) {
    for (int period : day == 0 ? new int[0] : new int[] {7 * day, day}) {
      var open = new boolean[period];
      for (int phase = 0; phase < firstRows.length; phase++) {
        open[phase % period] |= firstRows[phase] <= row;
      }
      var hours = new OpenHours(open);
      long periods = (steps[row] + 1) / period;
      double places = hours.place(slot(row) + 1) - (double) hours.place(0);
      double holes = (Math.max(0, places - counted[row]) + 1) / (places + 2);
      if (periods >= 2
          && hours.count() > 0
          && hours.count() < period
          && period * Math.pow(holes, (double) periods) < CHANCE) {
        return hours;
      }
    }
    return OpenHours.ALWAYS;
  }

  /** Returns so many open steps after a row. It reads no later row. */
  public Ahead after(int row, int count, OpenHours hours) {
    int enough = hours.period() == 1 ? count : (count / hours.count() + 2) * hours.period();
    double[] all = cadence.following(times, row, enough, clock);
    var ahead = new Ahead(new double[count], new long[count], new long[count]);
    for (int k = 0, lead = 0; lead < count; k++) {
      long step = steps[row] + k + 1;
      long slot = step + shift(all[k]);
      if (hours.isOpen(slot)) {
        ahead.times[lead] = all[k];
        ahead.steps[lead] = step;
        ahead.slots[lead++] = slot;
      }
    }
    return ahead;
  }
}
