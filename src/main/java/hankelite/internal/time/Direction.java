package hankelite.internal.time;

import hankelite.internal.exec.Hashing;
import hankelite.internal.exec.Progress;
import java.io.Serializable;
import java.util.TreeMap;
import java.util.function.DoubleSupplier;

/**
 * Whether a table has each id's newest rows first, so that its equal times run back too. It goes by
 * the ids with the smallest hashes, which are the same however the table is cut.
 */
public final class Direction implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int IDS = 2_000;

  /** Rows are in order of time if this many steps go one way for each that goes the other. */
  static final int ORDERLY = 4;

  /** So many steps back are no typing errors. */
  private static final int TELLING = 5;

  /** The steps between some consecutive rows of one id. */
  private static final class Run implements Serializable {
    private static final long serialVersionUID = 1;
    long forward;
    long back;
    long ties;
    final double first;
    double last;

    Run(double time) {
      first = time;
      last = time;
    }

    void add(double time) {
      if (!Placeholders.standsApart(last, time, 0) && !Placeholders.standsApart(time, last, 0)) {
        forward += time > last ? 1 : 0;
        back += time < last ? 1 : 0;
        ties += time == last ? 1 : 0;
      }
      last = time;
    }

    Run then(Run later) {
      add(later.first);
      forward += later.forward;
      back += later.back;
      ties += later.ties;
      last = later.last;
      return this;
    }
  }

  private final TreeMap<Long, Run> runs = new TreeMap<>();
  private long largest = Long.MAX_VALUE;

  /** Adds the next row, whose time is asked for only if its id is followed. NaN is passed over. */
  public void add(String id, DoubleSupplier time) {
    long hash = Hashing.of(id);
    double value = hash <= largest ? time.getAsDouble() : Double.NaN;
    if (!Double.isNaN(value)) {
      add(hash, new Run(value));
    }
  }

  /** Adds the next rows, which have one id. */
  public void add(String id, double[] times, int from, int to) {
    long hash = Hashing.of(id);
    if (hash <= largest) {
      var run = new Run(times[from]);
      for (int row = from + 1; row < to; row++) {
        run.add(times[row]);
      }
      add(hash, run);
    }
  }

  private void add(long hash, Run run) {
    runs.merge(hash, run, Run::then);
    if (runs.size() > IDS) {
      runs.pollLastEntry();
      largest = runs.lastKey();
    }
  }

  /** Adds the rows that follow these. */
  public void merge(Direction later) {
    later.runs.forEach(this::add);
  }

  /** Says whether equal times count from the last row, and if so tells the user. */
  public boolean reversesTies(Progress progress) {
    long forward = runs.values().stream().mapToLong(run -> run.forward).sum();
    long back = runs.values().stream().mapToLong(run -> run.back).sum();
    long ties = runs.values().stream().mapToLong(run -> run.ties).sum();
    boolean reverses =
        ties > 0 && back > ORDERLY * forward && (back >= TELLING || ORDERLY * back >= ties);
    if (reverses) {
      progress.note(
          "The input has its newest rows first, so rows with equal times count from the last.");
    }
    return reverses;
  }
}
