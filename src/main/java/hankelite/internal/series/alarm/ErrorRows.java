package hankelite.internal.series.alarm;

import hankelite.internal.linalg.Cholesky;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.series.steps.Dynamics;
import hankelite.internal.series.steps.EncodedRows;
import hankelite.internal.series.steps.HeldOutFit;
import hankelite.internal.series.steps.Run;
import hankelite.internal.series.steps.Runner;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Errors one step ahead, in order, as a model would make them on rows that it had not seen.
 *
 * @param errors encoded, shape [rows, p]
 * @param starts the row at which each id begins, and then the number of rows
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record ErrorRows(Matrix errors, int[] starts) {
  private static final int FOLDS = 5;
  private static final int CHUNK = 4096;

  /**
   * Not all of a fifth is left out, or a spike that no other has would cause errors of any size.
   */
  private static final double LEFT_OUT = 0.9;

  /** With more rows than this to a weight, a model's own rows flatter it too little to matter. */
  private static final int ROWS_OF_A_WEIGHT = 200;

  /** Returns a model's errors as they are, on the rows that have them all. */
  public static Optional<ErrorRows> of(Dynamics model, EncodedRows rows) {
    Run run = model.runner(Runner.Mode.ONE_STEP).next(rows);
    int[] kept = measured(run);
    return of(errorsAt(run, kept), rows, kept);
  }

  /**
   * Returns the errors of a model that was fitted to these rows. Those of each fifth are moved as a
   * linear model's would move, were it fitted again without that fifth. A model that is not linear
   * may lean on its rows more, so they are then scaled up to the errors of its tested versions.
   *
   * @param window the linear model's
   * @param ridge its penalty, for each row
   */
  public static Optional<ErrorRows> crossValidated(
      Dynamics finished, List<HeldOutFit> tested, EncodedRows rows, int window, double ridge) {
    Run run = finished.runner(Runner.Mode.ONE_STEP).next(rows);
    int[] kept = measured(run);
    Matrix errors = errorsAt(run, kept);
    if (kept.length < (long) ROWS_OF_A_WEIGHT * window * rows.code().inputSize()) {
      leaveFifthsOut(errors, rows, kept, window, ridge);
    }
    return of(errors.scaleColumns(shortfall(errors, tested, rows, kept)), rows, kept);
  }

  private static Optional<ErrorRows> of(Matrix errors, EncodedRows rows, int[] kept) {
    if (kept.length < 2 * FOLDS || !Double.isFinite(errors.norm())) {
      return Optional.empty();
    }
    RowBlock block = rows.block();
    int[] starts =
        IntStream.rangeClosed(0, kept.length)
            .filter(k -> k % kept.length == 0 || !block.id(kept[k]).equals(block.id(kept[k - 1])))
            .toArray();
    return Optional.of(new ErrorRows(errors, starts));
  }

  private static int[] measured(Run run) {
    return IntStream.range(0, run.fed().size())
        .filter(row -> run.predicts(row) && run.fed().hasOutputs(row))
        .toArray();
  }

  private static Matrix errorsAt(Run run, int[] kept) {
    var errors = new Matrix(kept.length, run.values().length);
    for (int k = 0; k < kept.length; k++) {
      for (int o = 0; o < errors.columns(); o++) {
        errors.set(k, o, run.fed().output(o, kept[k]) - run.values()[o][kept[k]]);
      }
    }
    return errors;
  }

  /**
   * Adds {@code X (G + ridge)⁻¹ Xᵀe} to each fifth's errors e, where G is mostly XᵀX of the others.
   */
  private static void leaveFifthsOut(
      Matrix errors, EncodedRows rows, int[] kept, int window, double ridge) {
    int unknowns = 1 + window * (rows.code().inputSize() - 1);
    int p = errors.columns();
    var grams = new ArrayList<Matrix>();
    var crosses = new ArrayList<Matrix>();
    for (int fold = 0; fold < FOLDS; fold++) {
      var gram = new Matrix(unknowns, unknowns);
      var cross = new Matrix(unknowns, p);
      for (int[] range : chunks(fold, kept.length)) {
        Matrix lags = lags(rows, Arrays.copyOfRange(kept, range[0], range[1]), window);
        gram = gram.plus(1, lags.gram());
        cross = cross.plus(1, lags.transposeTimes(errors.block(range[0], range[1], 0, p)));
      }
      grams.add(gram);
      crosses.add(cross);
    }
    Matrix all = grams.stream().reduce((sum, gram) -> sum.plus(1, gram)).orElseThrow();
    double[] penalty = Vectors.filled(unknowns, ridge * kept.length);
    penalty[0] = 0;
    for (int fold = 0; fold < FOLDS; fold++) {
      Matrix change =
          Cholesky.of(all.plus(-LEFT_OUT, grams.get(fold)), penalty).solve(crosses.get(fold));
      for (int[] range : chunks(fold, kept.length)) {
        Matrix lags = lags(rows, Arrays.copyOfRange(kept, range[0], range[1]), window);
        errors.set(range[0], 0, errors.block(range[0], range[1], 0, p).plus(1, lags.times(change)));
      }
    }
  }

  private static List<int[]> chunks(int fold, int rows) {
    int end = (fold + 1) * rows / FOLDS;
    return IntStream.iterate(fold * rows / FOLDS, from -> from < end, from -> from + CHUNK)
        .mapToObj(from -> new int[] {from, Math.min(end, from + CHUNK)})
        .toList();
  }

  private static Matrix lags(EncodedRows rows, int[] ends, int window) {
    int width = rows.code().inputSize() - 1;
    var lags = new Matrix(ends.length, 1 + window * width);
    for (int k = 0; k < ends.length; k++) {
      lags.set(k, 0, 1);
      for (int at = 0; at < window * width; at++) {
        lags.set(k, 1 + at, rows.valueFrom(0, 1 + at % width, ends[k] - at / width));
      }
    }
    return lags;
  }

  /** Returns how much larger each output's errors are under models that never saw their rows. */
  private static double[] shortfall(
      Matrix errors, List<HeldOutFit> tested, EncodedRows rows, int[] kept) {
    var own = new double[errors.columns()];
    var unseen = new double[errors.columns()];
    for (HeldOutFit fold : tested) {
      boolean[] heldOut = fold.heldOut().rows(rows);
      Matrix others = errorsAt(fold.model().runner(Runner.Mode.ONE_STEP).next(rows), kept);
      for (int k = 0; k < kept.length; k++) {
        if (heldOut[kept[k]] && Vectors.allFinite(others.row(k))) {
          Vectors.addProductTo(own, errors.row(k), errors.row(k));
          Vectors.addProductTo(unseen, others.row(k), others.row(k));
        }
      }
    }
    return IntStream.range(0, own.length)
        .mapToDouble(o -> own[o] > 0 ? Math.sqrt(Math.max(1, unseen[o] / own[o])) : 1)
        .toArray();
  }

  /**
   * Draws normal errors from a fixed seed.
   *
   * @param horizon how many independent shocks add up to an error, as they do in a random walk
   */
  static ErrorRows drawn(Matrix covariance, int horizon, int rows) {
    Matrix root = Cholesky.of(covariance).root();
    Matrix shocks = Matrix.gaussian(rows + horizon, root.rows(), new Random(0));
    var sums = new Matrix(rows, root.rows());
    var sum = new double[root.rows()];
    for (int row = -horizon; row < rows; row++) {
      Vectors.addTo(sum, 1, shocks.row(row + horizon));
      if (row >= 0) {
        Vectors.addTo(sum, -1, shocks.row(row));
        sums.set(row, 0, Matrix.rowOf(sum));
      }
    }
    return new ErrorRows(sums.times(root).scaled(1 / Math.sqrt(horizon)), new int[] {0, rows});
  }

  /** Returns each id's errors. */
  public List<Matrix> ids() {
    return IntStream.range(1, starts.length)
        .mapToObj(id -> errors.block(starts[id - 1], starts[id], 0, errors.columns()))
        .toList();
  }
}
