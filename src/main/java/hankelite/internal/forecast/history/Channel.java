package hankelite.internal.forecast.history;

import hankelite.internal.linalg.Vectors;
import hankelite.internal.time.OpenHours;
import hankelite.internal.time.Timetable;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * One output of one id, with a place for each open step from its first value to its last. A hole is
 * NaN. The channel of a history that was cut short is a prefix of the whole one, and methods that
 * take an {@code end} read nothing from there on.
 */
public final class Channel {
  /** Differences below this share of the values are rounding. */
  private static final double ROUNDING = 1e-9;

  /** A hole of up to so many steps, or of one cycle, keeps its length. */
  private static final int SHORT_HOLE = 6;

  /** A season of at least so many rows that is not known to be a year may be a day. */
  private static final int SHORTEST_DAY = 24;

  private final History history;
  private final Timetable timetable;
  private final OpenHours hours;
  private final int season;
  private final int cycle;
  private final int[] ends;
  private final int[] rows;
  private final double[] values;

  Channel(History history, int output, Horizon horizon, Timetable timetable, OpenHours hours) {
    this.history = history;
    this.timetable = timetable;
    this.hours = hours;
    int steps = history.cadence().rowsInADay();
    boolean weekly = horizon.season() == 7 * steps && !horizon.byCalendar();
    int day = horizon.byCalendar() ? steps : 0;
    season = weekly ? hours.inWeek(7 * steps) : day == 0 ? horizon.season() : seasonOf(day, hours);
    boolean daily = !history.clock().dated() && season >= SHORTEST_DAY;
    cycle = day > 0 ? hours.inWeek(7 * day) : daily ? 7 * season : season;
    double[] cells = history.values()[output];
    ends = new int[cells.length];
    long length = 0;
    long last = 0;
    int lastRow = 0;
    for (int row = 0; row < cells.length; row++) {
      long slot = timetable.slot(row);
      long place = hours.place(slot);
      if (!Double.isNaN(cells[row]) && hours.isOpen(slot) && (length == 0 || place > last)) {
        length +=
            length == 0 || (lastRow == row - 1 && history.isBridged(lastRow, row))
                ? 1
                : 1 + shortened(place - last - 1);
        Panel.requireRoom(history.id(), length);
        last = place;
        lastRow = row;
      }
      ends[row] = (int) length;
    }
    values = Vectors.filled((int) length, Double.NaN);
    rows = new int[values.length];
    Arrays.fill(rows, -1);
    for (int row = 0; row < cells.length; row++) {
      if (ends[row] > (row == 0 ? 0 : ends[row - 1])) {
        values[ends[row] - 1] = cells[row];
        rows[ends[row] - 1] = row;
      }
    }
  }

  /** Returns the season of steps that divide a day: a day's open ones, or for days a week's. */
  static int seasonOf(int day, OpenHours hours) {
    return day == 1 ? hours.inWeek(7) : hours.inDay(day);
  }

  /**
   * A long hole says no more than a short one at the same phase, so whole cycles are cut from it.
   */
  private long shortened(long hole) {
    return hole <= Math.max(cycle, SHORT_HOLE) ? hole : hole % cycle;
  }

  public History history() {
    return history;
  }

  public int season() {
    return season;
  }

  /** Returns a longer season, such as a week of hours, or else the season. */
  public int cycle() {
    return cycle;
  }

  public int length() {
    return values.length;
  }

  /** Returns the channel's length up to and including a row of its history. */
  public int endOf(int row) {
    return ends[row];
  }

  /** Returns the values, which the caller may not change. */
  public double[] values() {
    return values;
  }

  /** Returns the values in a range, without the holes at its start. */
  public double[] values(int from, int end) {
    return withoutFirstHoles(Arrays.copyOfRange(values, Math.max(0, from), end));
  }

  public static double[] withoutFirstHoles(double[] some) {
    int start = 0;
    while (Double.isNaN(some[start])) {
      start++;
    }
    return start == 0 ? some : Arrays.copyOfRange(some, start, some.length);
  }

  /** Returns the latest end, up to a given one, that follows a value and not a hole. */
  public int measuredEnd(int end) {
    int measured = end;
    while (measured > 0 && rows[measured - 1] < 0) {
      measured--;
    }
    return measured;
  }

  /** Returns the history's row at each place of a range, or -1 at a hole. */
  public IntStream rows(int from, int end) {
    return Arrays.stream(rows, from, end);
  }

  /** Returns how many places lie between the last value up to a row and each of some slots. */
  public int[] leads(int row, long[] slots) {
    long origin = hours.place(timetable.slot(row));
    long stale = origin - hours.place(timetable.slot(rows[ends[row] - 1]));
    var leads = new int[slots.length];
    Arrays.setAll(
        leads, k -> (int) Math.max(0, shortened(stale) + hours.place(slots[k]) - origin - 1));
    return leads;
  }

  /** Returns the latest value before {@code end} at the phase of a lead, or else the last value. */
  public double lastSeason(int end, int lead) {
    int at = end + lead % season - season;
    while (at >= 0 && rows[at] < 0) {
      at -= season;
    }
    return values[at < 0 || end < season ? end - 1 : at];
  }

  /**
   * Returns what MASE divides by: the mean absolute change over a season. Where there is none, the
   * change over a step stands in, then the size of the values, and then 1.
   */
  public double scale(int end) {
    double size = Math.abs(values[0]);
    for (int lag : new int[] {season, 1}) {
      double sum = 0;
      int count = 0;
      for (int t = lag; t < end; t++) {
        if (rows[t] >= 0 && rows[t - lag] >= 0) {
          sum += Math.abs(values[t] - values[t - lag]);
          count++;
        }
      }
      if (sum / count > ROUNDING * size) {
        return sum / count;
      }
    }
    return size > 0 ? size : 1;
  }
}
