package hankelite.internal.series.alarm;

import hankelite.internal.series.steps.EncodedRows;
import java.nio.DoubleBuffer;
import java.util.Arrays;

/**
 * Finds an id's frozen sensors: those that have repeated one value far longer than they ever did,
 * in training or since. Not thread-safe.
 */
public final class Rests {
  /** The longest rest of a sensor that may rest for any time, since it mostly did. */
  static final long FREE = Integer.MAX_VALUE;

  private static final int SHORTEST_FREEZE = 20;
  private static final int TIMES_LONGER = 4;

  /** Where the model does not know how long sensors rest, each id's first rows show it. */
  private static final int LEARNING_ROWS = 500;

  private final double[] trained;
  private final double[] longest;
  private final double[] last;
  private final double[] repeats;

  /** For how many more rows any rest is normal. */
  private double learning;

  public Rests(long[] trained, int outputs) {
    this.trained = Arrays.stream(trained).asDoubleStream().toArray();
    longest = new double[outputs];
    last = new double[outputs];
    repeats = new double[outputs];
    restart();
  }

  /** Returns each output's longest rest in some rows. */
  static long[] longestIn(EncodedRows rows) {
    var rests = new long[rows.code().outputSize()];
    for (int o = 0; o < rests.length; o++) {
      long repeats = 0;
      long own = 0;
      for (int row = 0, start = 0; row < rows.size(); row++) {
        repeats = row > start && rows.output(o, row) == rows.output(o, row - 1) ? repeats + 1 : 0;
        own = Math.max(own, repeats);
        if (row + 1 == rows.size() || !rows.continuesRecord(row + 1)) {
          rests[o] = Math.max(rests[o], allowed(own, row + 1 - start));
          start = row + 1;
          own = 0;
        }
      }
    }
    return rests;
  }

  private static long allowed(long rest, int rows) {
    return rest >= SHORTEST_FREEZE && 2 * rest >= rows ? FREE : rest;
  }

  /** Turns to a new id. */
  public void restart() {
    Arrays.setAll(longest, o -> trained.length == 0 ? 0 : trained[o]);
    Arrays.fill(last, Double.NaN);
    Arrays.fill(repeats, 0);
    learning = trained.length == 0 ? LEARNING_ROWS : 0;
  }

  /** Reads a row, whose last numbers are the outputs. A missing one changes nothing. */
  public void next(double[] numbers) {
    for (int o = 0; o < last.length; o++) {
      double value = numbers[numbers.length - last.length + o];
      if (value == last[o]) {
        repeats[o]++;
      } else if (!Double.isNaN(value)) {
        longest[o] = repeats[o] > longest[o] && !isFrozen(o) ? repeats[o] : longest[o];
        last[o] = value;
        repeats[o] = 0;
      }
    }
    if (learning > 0 && --learning == 0) {
      Arrays.setAll(
          longest, o -> (double) allowed((long) Math.max(longest[o], repeats[o]), LEARNING_ROWS));
    }
  }

  public boolean isFrozen(int output) {
    return repeats[output] >= SHORTEST_FREEZE
        && learning == 0
        && repeats[output] >= TIMES_LONGER * (longest[output] + 1);
  }

  public int stateSize() {
    return 1 + 3 * last.length;
  }

  public void save(DoubleBuffer state) {
    state.put(longest).put(last).put(repeats).put(learning);
  }

  public void restore(DoubleBuffer state) {
    learning = state.get(longest).get(last).get(repeats).get();
  }
}
