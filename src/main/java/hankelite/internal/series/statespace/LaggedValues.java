package hankelite.internal.series.statespace;

import hankelite.internal.exec.Fold;
import hankelite.internal.hankel.sums.Scatter;
import hankelite.internal.linalg.Matrix;
import java.util.Arrays;
import java.util.Iterator;
import java.util.stream.Stream;

/**
 * The pass that summarizes {@code [z_t, z_{t−1}, …, z_{t−lags}]}, where z is a row's inputs and
 * then its outputs. Blank outputs are bridged by straight lines, which is good enough for a start.
 */
record LaggedValues(int lags) implements Fold<PackedRun, Scatter> {
  private static final int BLOCK = 1024;

  @Override
  public Scatter over(Iterator<PackedRun> runs) {
    Scatter sums = Scatter.EMPTY;
    while (runs.hasNext()) {
      PackedRun run = runs.next();
      double[][] columns = columns(run);
      for (int from = lags; from < run.rows(); from += BLOCK) {
        int first = from;
        int end = Math.min(run.rows(), from + BLOCK);
        var lagged = new double[(lags + 1) * columns.length][];
        Arrays.setAll(
            lagged,
            k ->
                Arrays.copyOfRange(
                    columns[k % columns.length],
                    first - k / columns.length,
                    end - k / columns.length));
        sums = sums.merge(Scatter.of(lagged));
      }
    }
    return sums;
  }

  private static double[][] columns(PackedRun run) {
    return Stream.of(run.inputs(), run.outputs())
        .flatMap(
            values -> Arrays.stream(Matrix.rowOf(values).withRows(run.rows()).transpose().toRows()))
        .map(LaggedValues::bridged)
        .toArray(double[][]::new);
  }

  private static double[] bridged(double[] values) {
    int known = -1;
    for (int row = 0; row <= values.length; row++) {
      if (row == values.length || !Double.isNaN(values[row])) {
        double after = row < values.length ? values[row] : known < 0 ? 0 : values[known];
        double before = known < 0 ? after : values[known];
        for (int blank = known + 1; blank < row; blank++) {
          values[blank] = before + (after - before) * (blank - known) / (row - known);
        }
        known = row;
      }
    }
    return values;
  }

  @Override
  public Scatter merge(Scatter earlier, Scatter later) {
    return earlier.merge(later);
  }
}
