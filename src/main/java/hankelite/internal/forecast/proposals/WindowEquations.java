package hankelite.internal.forecast.proposals;

import hankelite.internal.linalg.Cholesky;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Svd;
import hankelite.internal.linalg.Vectors;
import java.util.stream.IntStream;

/**
 * The normal equations from a context to the leads that follow it.
 *
 * @param past XᵀX, shape [context, context]
 * @param cross XᵀY, shape [context, leads]
 * @param future the diagonal of YᵀY
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record WindowEquations(Matrix past, Matrix cross, double[] future, long windows) {
  /** States are dropped until the error on the training windows would grow by this share. */
  private static final double RANK_LOSS = 0.0005;

  public int context() {
    return past.rows();
  }

  /** Returns the equations of the first lead, and of others evenly spread, up to so many in all. */
  public WindowEquations ofLeads(int most) {
    int count = Math.min(most, future.length);
    int[] leads = IntStream.range(0, count).map(k -> k * future.length / count).toArray();
    return new WindowEquations(
        past,
        cross.select(Vectors.range(context()), leads),
        IntStream.of(leads).mapToDouble(lead -> future[lead]).toArray(),
        windows);
  }

  /**
   * Returns weights of shape [context, leads]. The ridge is a share of the mean of XᵀX's diagonal.
   */
  public Matrix solve(double ridge) {
    double shift = ridge * Math.max(0, Vectors.sum(past.diagonal())) / context();
    return Cholesky.of(past, Vectors.filled(context(), shift)).solve(cross);
  }

  /** Returns the mean squared error of weights on these windows. */
  public double error(Matrix weights) {
    double sum = Vectors.sum(future) - 2 * weights.dot(cross) + weights.dot(past.times(weights));
    return Math.max(0, sum) / Math.max(1, windows) / future.length;
  }

  /** Returns the SVD of what weights forecast, whose values are root mean squares. */
  public Svd directions(Matrix weights) {
    Matrix root = Cholesky.of(past).root();
    return Svd.of(
        (root.rows() == 0 ? new Matrix(1, context()) : root)
            .times(weights)
            .scaled(1 / Math.sqrt((double) windows)));
  }

  /** Returns weights in two factors, with as few of their directions as cost next to nothing. */
  public DirectMap factor(Matrix weights, Svd directions) {
    double allowed = RANK_LOSS * error(weights) * future.length;
    double[] squares = Vectors.map(directions.values(), value -> value * value);
    int rank = Math.max(1, directions.rank());
    while (rank > 1 && squares[rank - 1] <= allowed) {
      allowed -= squares[--rank];
    }
    Matrix kept = directions.leading(rank).right();
    return new DirectMap(weights.times(kept).transpose(), kept);
  }
}
