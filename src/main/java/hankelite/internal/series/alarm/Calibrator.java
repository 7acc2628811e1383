package hankelite.internal.series.alarm;

import hankelite.internal.linalg.Cholesky;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Svd;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.quality.NormalScores;
import hankelite.internal.series.steps.EncodedRows;
import java.nio.DoubleBuffer;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Makes a {@link Calibration}, by following normal errors as a {@link Scorer} will follow others.
 */
public final class Calibrator {
  /** Keeps the errors of an exact model, in standard deviations, from being divided by 0. */
  private static final double LEAST_SIZE = 1e-5;

  /** An id with fewer rows says too little of its own noise. */
  private static final int FEWEST_OF_AN_ID = 30;

  /** Sensors that are copies of each other must bear the small difference that a blank leaves. */
  private static final double LEAST_SHRINKING = 0.01;

  private static final double QUIETEST = 1e-6;

  /** So many rows of an output count as much as the guess that its errors wander on their own. */
  private static final double WANDER_ROWS = 80;

  /** Drawn errors do not wander as real ones do, so their mean is given this much more variance. */
  private static final double UNSEEN_WANDER = 6;

  private Calibrator() {}

  /** Calibrates on errors that were measured on some rows. */
  public static Calibration fromRows(ErrorRows errors, EncodedRows rows) {

    return from(errors, Rests.longestIn(rows), false);
  }

  /**
   * Calibrates by theory, from the covariances of errors alone: the tested model's on its training
   * rows and on so many held-out ones, and the finished model's on all.
   */
  public static Calibration fromSums(
      Matrix training, Matrix heldOut, double heldOutRows, Matrix all, int horizon) {
    int p = all.rows();
    double growth = Math.max(1, inverse(shrunk(training, 4 * heldOutRows)).dot(heldOut) / p);
    double standardError = Math.sqrt(2 / (p * heldOutRows));
    return fromCovariance(
        shrunk(all, 5 * heldOutRows).scaled(growth * (1 + standardError)), horizon);
  }

  static Calibration fromCovariance(Matrix covariance, int horizon) {
    double p = covariance.rows();
    int rows = (int) Math.max(4_000, Math.min(40_000, 2e7 / (p * p)));
    return from(ErrorRows.drawn(covariance, horizon, rows), new long[0], true);
  }

  static Calibration from(ErrorRows rows, long[] rests, boolean theoretical) {
    List<Matrix> ids = rows.ids();
    int count = rows.errors().rows();
    NormalErrors usual = sizes(rows.errors(), ids);
    Matrix adjusted = followed(usual, ids, Scorer::adjusted);
    double largest =
        IntStream.range(0, count)
            .mapToDouble(row -> Vectors.norm(adjusted.row(row)))
            .max()
            .orElseThrow();
    usual = usual.withLargest(largest / Math.sqrt(usual.outputs()));
    Matrix covariance = shrunk(adjusted.gram().scaled(1.0 / count), count);
    for (int o = 0; o < usual.outputs(); o++) {
      if (usual.sizes()[o] == LEAST_SIZE) {
        covariance.set(o, o, Math.max(1, covariance.get(o, o)));
      }
    }
    Matrix means =
        followed(usual, ids, Scorer::mean).gram().scaled((theoretical ? UNSEEN_WANDER : 1) / count);
    usual = usual.with(inverse(covariance), meanPrecision(means, covariance, count));
    var normal = new NormalScores();
    follow(usual, ids, scorer -> normal.add(scorer.score(), 1));
    return new Calibration(usual, rests, normal.thinned(), theoretical, null);
  }

  /** Measures the errors and how the ids differ, and leaves their correlations out. */
  private static NormalErrors sizes(Matrix errors, List<Matrix> ids) {
    int p = errors.columns();
    var sizes = new double[p];
    var least = Vectors.filled(p, 1);
    var most = Vectors.filled(p, 1);
    var offsets = new double[p];
    List<Matrix> telling = ids.stream().filter(id -> id.rows() >= FEWEST_OF_AN_ID).toList();
    for (int o = 0; o < p; o++) {
      sizes[o] = Math.max(LEAST_SIZE, Vectors.norm(errors.column(o)) / Math.sqrt(errors.rows()));
      for (Matrix id : telling.size() > 1 ? telling : List.<Matrix>of()) {
        double[] own = Vectors.scaled(id.column(o), 1 / sizes[o]);
        double mean = Vectors.sum(own) / own.length;
        double variance = Vectors.dot(own, own) / own.length - mean * mean;
        least[o] = Math.min(least[o], Math.max(QUIETEST, variance));
        most[o] = Math.max(most[o], variance + mean * mean);
        offsets[o] += (mean * mean - variance / own.length) / telling.size();
      }
      offsets[o] = Math.max(0, offsets[o]);
      // An exact model's errors are those of rounding, which no id has less of for long.
      least[o] = sizes[o] > LEAST_SIZE ? least[o] : 1;
    }
    return new NormalErrors(
        sizes,
        Matrix.identity(p),
        Matrix.identity(p),
        least,
        most,
        offsets,
        Double.POSITIVE_INFINITY);
  }

  private static void follow(NormalErrors usual, List<Matrix> ids, Consumer<Scorer> eachRow) {
    var scorer = new Scorer(usual, Double.POSITIVE_INFINITY);
    var sure = new Reliance(usual.outputs());
    for (Matrix id : ids) {
      scorer.restart();
      for (int row = 0; row < id.rows(); row++) {
        scorer.next(id.row(row), sure);
        eachRow.accept(scorer);
      }
    }
  }

  private static Matrix followed(
      NormalErrors usual, List<Matrix> ids, Function<Scorer, double[]> vector) {
    int rows = ids.stream().mapToInt(Matrix::rows).sum();
    DoubleBuffer all = DoubleBuffer.allocate(rows * usual.outputs());
    follow(usual, ids, scorer -> all.put(vector.apply(scorer)));
    return new Matrix(rows, usual.outputs(), all.array());
  }

  /** Few rows of many outputs show correlations that are only chance, so they are weakened. */
  private static Matrix shrunk(Matrix covariance, double rows) {
    int p = covariance.rows();
    double share = Math.min(1, Math.pow(p / rows, 2) + LEAST_SHRINKING);
    Matrix shrunk = covariance.scaled(1 - share);
    double least = Math.max(LEAST_SIZE * LEAST_SIZE, 1e-12 * Vectors.sum(covariance.diagonal()));
    for (int o = 0; o < p; o++) {
      shrunk.set(o, o, Math.max(least, covariance.get(o, o)));
    }
    return shrunk;
  }

  /**
   * Real errors wander, so their running mean is measured against its own spread. In no direction
   * is that less than the spread which independent errors would give it.
   */
  private static Matrix meanPrecision(Matrix means, Matrix covariance, int rows) {
    int p = means.rows();
    double[] deviations = Vectors.map(covariance.diagonal(), value -> 1 / Math.sqrt(value));
    Svd axes = Svd.of(covariance.scaleRows(deviations).scaleColumns(deviations));
    Matrix whiten =
        axes.left()
            .scaleColumns(Vectors.map(axes.values(), value -> 1 / Math.sqrt(value)))
            .timesTranspose(axes.left())
            .scaleRows(deviations);
    Matrix white = whiten.transposeTimes(means.times(whiten));
    Matrix spread = white.scaled(Math.max(0, 1 - WANDER_ROWS * p / rows));
    for (int o = 0; o < p; o++) {
      spread.set(o, o, white.get(o, o));
    }
    Svd wander = Svd.of(spread);
    Matrix root =
        whiten
            .times(wander.left())
            .scaleColumns(
                Vectors.map(
                    wander.values(),
                    value -> 1 / Math.sqrt(Math.max(Scorer.VARIANCE_OF_THE_MEAN, value))));
    return root.timesTranspose(root);
  }

  static Matrix inverse(Matrix symmetric) {
    return Cholesky.of(symmetric).solve(Matrix.identity(symmetric.rows()));
  }
}
