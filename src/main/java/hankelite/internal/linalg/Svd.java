package hankelite.internal.linalg;

import java.util.Arrays;

/**
 * A thin or truncated singular value decomposition, {@code A ≈ U diag(s) Vᵀ}, largest first.
 *
 * @param left U, one column per singular value
 * @param right V, one column per singular value
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Svd(Matrix left, double[] values, Matrix right) {

  /** Factors a finite matrix in full precision. */
  public static Svd of(Matrix a) {
    if (!Vectors.allFinite(a.data())) {
      throw new IllegalArgumentException("Cannot factor a " + a + " that is not finite");
    }
    return Backend.best().svd(a);
  }

  /** Returns how many singular values stand clear of the rounding error in the largest. */
  public int rank() {
    return rank(Math.max(left.rows(), right.rows()) * Math.ulp(1.0));
  }

  /** Returns how many singular values exceed the given share of the largest. */
  public int rank(double relativeTolerance) {
    return (int) Arrays.stream(values).filter(s -> s > relativeTolerance * values[0]).count();
  }

  /** Keeps the largest {@code count} values, or all if there are fewer. */
  public Svd leading(int count) {
    int kept = Math.min(count, values.length);
    return new Svd(
        left.block(0, left.rows(), 0, kept),
        Arrays.copyOf(values, kept),
        right.block(0, right.rows(), 0, kept));
  }

  /** Returns {@code U diag(s) Vᵀ}. */
  public Matrix product() {
    return left.scaleColumns(values).timesTranspose(right);
  }
}
