package hankelite.internal.linalg;

import java.util.Optional;
import org.ejml.dense.row.CommonOps_DDRM;

/** Square systems that need not be symmetric. */
public final class LinearSystems {
  private LinearSystems() {}

  /** Returns x with {@code a · x = b}, unless a is singular. */
  public static Optional<Matrix> solve(Matrix a, Matrix b) {
    var x = new Matrix(a.columns(), b.columns());
    return CommonOps_DDRM.solve(a.ejml(), b.ejml(), x.ejml()) && Vectors.allFinite(x.data())
        ? Optional.of(x)
        : Optional.empty();
  }
}
