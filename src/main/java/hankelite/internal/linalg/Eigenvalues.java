package hankelite.internal.linalg;

import java.util.ArrayList;
import java.util.List;
import org.ejml.data.Complex_F64;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;

/** The eigenvalues of a small real matrix that need not be symmetric. */
public final class Eigenvalues {
  private Eigenvalues() {}

  /** Returns {@code [real part, imaginary part]} of each, or nothing if they cannot be found. */
  public static List<double[]> of(Matrix square) {
    var solver = DecompositionFactory_DDRM.eig(square.rows(), false, false);
    if (!Vectors.allFinite(square.data()) || !solver.decompose(square.copy().ejml())) {
      return List.of();
    }
    var values = new ArrayList<double[]>();
    for (int i = 0; i < square.rows(); i++) {
      Complex_F64 value = solver.getEigenvalue(i);
      values.add(new double[] {value.real, value.imaginary});
    }
    return values;
  }

  /** Returns the largest modulus, or infinity if it cannot be found. */
  public static double radius(Matrix square) {
    return of(square).stream()
        .mapToDouble(value -> Math.hypot(value[0], value[1]))
        .max()
        .orElse(Double.POSITIVE_INFINITY);
  }
}
