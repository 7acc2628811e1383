package hankelite.internal.series.alarm;

import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.series.steps.EncodedRows;
import hankelite.internal.series.steps.Run;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;

/**
 * A model's errors on some rows of a block, in order.
 *
 * @param errors encoded, shape [rows, p]
 * @param breaks the rows that have a gap or the start of a record between them and the one before
 */
record ErrorRows(Matrix errors, BitSet breaks) {
  static ErrorRows of(Run run, IntPredicate wanted) {
    EncodedRows rows = run.fed();
    var error = new double[rows.code().outputSize()];
    var all = new double[rows.size() * error.length];
    var breaks = new BitSet();
    int count = 0;
    for (int row = 0; row < rows.size(); row++) {
      if (!rows.followsOn(row)) {
        breaks.set(count);
      }
      for (int o = 0; o < error.length; o++) {
        error[o] = rows.output(o, row) - run.values()[o][row];
      }
      if (wanted.test(row) && Vectors.allFinite(error)) {
        System.arraycopy(error, 0, all, count++ * error.length, error.length);
      }
    }
    return new ErrorRows(
        new Matrix(count, error.length, Arrays.copyOf(all, count * error.length)), breaks);
  }

  int count() {
    return errors.rows();
  }

  /** Returns the mean of the outer products. */
  Matrix covariance() {
    return errors.gram().scaled(1.0 / count());
  }

  /** Scores the rows as if those between them, which were not wanted, had never been. */
  double[] scores(Distance distance) {
    var scorer = new Scorer(distance);
    var scores = new double[count()];
    for (int row = 0; row < scores.length; row++) {
      if (breaks.get(row)) {
        scorer.restart();
      }
      scores[row] = scorer.next(errors.row(row), 0);
    }
    return scores;
  }
}
