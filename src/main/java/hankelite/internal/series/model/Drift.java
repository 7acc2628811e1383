package hankelite.internal.series.model;

import hankelite.internal.linalg.Vectors;
import hankelite.internal.series.steps.EncodedRows;
import hankelite.internal.series.steps.Run;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The part of a free run's error that wanders slowly. Held-out rows lie among the training ones and
 * share it, so their errors understate it. It is taken for a random walk: if that has the variance
 * v about its own mean in n steps, then l steps later it has 2v (1 + 3l / n).
 *
 * @param variance v, of an encoded output
 * @param leads n, the length of the runs that it was seen in
 */
record Drift(double variance, double leads) {

  /** The means of blocks, each so many times shorter than its run, show the drift. */
  private static final int BLOCKS = 8;

  private static final int PARTS = 4;

  /** The blocks must differ this many times as much as their parts explain, in variance. */
  private static final double BEYOND_CHANCE = 3;

  /**
   * So few blocks often understate a walk, and the allowance for chance takes a part of it. This
   * factor makes the bounds of seeded walks hold about 96% of their values.
   */
  private static final double UNCERTAINTY = 4.5;

  /** Measures one output. Each unbroken run counts by its length. */
  static Drift of(Run whole, EncodedRows rows, int output) {
    double count = 0;
    double excess = 0;
    double length = 0;
    for (double[] errors : errorsByRun(whole, rows, output)) {
      count += errors.length;
      excess += errors.length * excess(errors);
      length += errors.length * (double) errors.length;
    }
    return count == 0
        ? new Drift(0, 1)
        : new Drift(Math.max(0, excess / count), length / count / rows.code().horizon());
  }

  private static List<double[]> errorsByRun(Run whole, EncodedRows rows, int output) {
    var runs = new ArrayList<double[]>();
    for (int from = 0, to; from < rows.size() && whole.diverged() < 0; from = to) {
      to = from + 1;
      while (to < rows.size() && rows.followsOn(to) && whole.predicts(to) == whole.predicts(from)) {
        to++;
      }
      runs.add(
          IntStream.range(from, to)
              .mapToDouble(row -> rows.output(output, row) - whole.values()[output][row])
              .filter(Double::isFinite)
              .toArray());
    }
    runs.removeIf(errors -> errors.length < BLOCKS * PARTS);
    return runs;
  }

  /**
   * Returns the variance of the blocks' means that faster errors do not account for. A block starts
   * at every row, since the luck of a few cuts would move the result severalfold.
   */
  private static double excess(double[] errors) {
    double mean = Vectors.sum(errors) / errors.length;
    var sums = new double[errors.length + 1];
    Arrays.setAll(sums, k -> k == 0 ? 0 : sums[k - 1] + errors[k - 1] - mean);
    int part = errors.length / (BLOCKS * PARTS);
    int blocks = errors.length - PARTS * part + 1;
    double between = 0;
    double within = 0;
    for (int from = 0; from < blocks; from++) {
      double level = (sums[from + PARTS * part] - sums[from]) / (PARTS * part);
      between += level * level * BLOCKS / (BLOCKS - 1);
      for (int at = from; at < from + PARTS * part; at += part) {
        within += Math.pow((sums[at + part] - sums[at]) / part - level, 2) / (PARTS - 1);
      }
    }
    return (between - BEYOND_CHANCE * within / PARTS) / blocks;
  }

  /** Returns the standard deviation that it adds to a later run at a lead. */
  double deviation(long lead) {
    return Math.sqrt(UNCERTAINTY * 2 * variance * (1 + 3 * lead / leads));
  }
}
