package hankelite.internal.hankel.sums;

import hankelite.internal.linalg.Cholesky;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Vectors;

/**
 * XᵀX, XᵀY and ΣY² of a least-squares problem {@code min |X·H − Y|²} over {@code count} rows.
 *
 * @param squaresByOutput ΣY² of each output
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record NormalEquations(Matrix gram, Matrix cross, double[] squaresByOutput, double count) {

  public int unknowns() {
    return gram.rows();
  }

  /** Returns ΣY² over all outputs. */
  public double squares() {
    return Vectors.sum(squaresByOutput);
  }

  /** Returns {@code |X·H − Y|²}. It is a difference, and good to about 1e-15 of ΣY². */
  public double squaredError(Matrix solution) {
    double error = solution.dot(gram.times(solution).plus(-2, cross)) + squares();
    return Double.isNaN(error) ? Double.POSITIVE_INFINITY : Math.max(0, error);
  }

  /** Returns the same for each output alone. */
  public double[] squaredErrors(Matrix solution) {
    double[] explained = solution.transposeTimes(gram.times(solution).plus(-2, cross)).diagonal();
    return Vectors.map(Vectors.plus(squaresByOutput, 1, explained), error -> Math.max(0, error));
  }

  /** Minimizes the squared error plus {@code Σ penalty[i] · |H[i]|²}, by least norm if singular. */
  public Matrix solve(double[] penalty) {
    return Cholesky.of(gram, penalty).solveMinimumNorm(cross);
  }

  /** Returns the problem whose columns of X are multiplied by {@code scale}, and then ridged. */
  public NormalEquations scaled(double[] scale, double ridge) {
    Matrix changed = gram.scaleRows(scale).scaleColumns(scale);
    for (int i = 0; i < unknowns(); i++) {
      changed.add(i, i, ridge);
    }
    return new NormalEquations(changed, cross.scaleRows(scale), squaresByOutput, count);
  }
}
