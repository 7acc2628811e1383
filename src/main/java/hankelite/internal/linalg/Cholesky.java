package hankelite.internal.linalg;

/**
 * The pivoted Cholesky factor of a positive semidefinite G: {@code RᵀR = G}, where R has one row
 * for each direction that G determines. G is first scaled to a unit diagonal, so its rank does not
 * depend on the units of the unknowns.
 */
public final class Cholesky {
  /** Sums of many products are good to a few ulps each, so smaller pivots are rounding error. */
  private static final double PIVOT_ULPS = 4;

  private final int size;
  private final int rank;
  private final int[] order;
  private final double[] scale;
  private final Matrix triangle;

  Cholesky(Backend backend, Matrix gram, double[] shift) {
    size = gram.rows();
    order = new int[size];
    scale = Vectors.map(Vectors.plus(gram.diagonal(), 1, shift), v -> v > 0 ? Math.sqrt(v) : 1);
    double[] inverse = Vectors.map(scale, s -> 1 / s);
    triangle = new Matrix(size, size);
    for (int i = 0; i < size; i++) {
      for (int j = 0; j < size; j++) {
        triangle.set(i, j, gram.get(i, j) * inverse[i] * inverse[j]);
      }
      triangle.add(i, i, shift[i] * inverse[i] * inverse[i]);
    }
    rank = backend.pivotedCholesky(triangle, order, PIVOT_ULPS * (size + 16) * Math.ulp(1.0));
  }

  /** Factors a finite G, which is left unchanged. */
  public static Cholesky of(Matrix gram) {
    return of(gram, new double[gram.rows()]);
  }

  /** Factors {@code G + diag(shift)}. */
  public static Cholesky of(Matrix gram, double[] shift) {
    return new Cholesky(Backend.forWork(Math.pow(gram.rows(), 3) / 6), gram, shift);
  }

  public int rank() {
    return rank;
  }

  /** Returns R, shape [rank, size]. */
  public Matrix root() {
    var root = new Matrix(rank, size);
    for (int i = 0; i < rank; i++) {
      for (int j = i; j < size; j++) {
        root.set(i, order[j], triangle.get(i, j) * scale[order[j]]);
      }
    }
    return root;
  }

  /** Returns z with {@code Rᵀz = b}, so that {@code HᵀGH − 2Hᵀb = |RH − z|² − |z|²}. */
  public Matrix project(Matrix b) {
    var z = new Matrix(rank, b.columns());
    double[] entries = triangle.data();
    for (int column = 0; column < b.columns(); column++) {
      var rest = new double[rank];
      for (int i = 0; i < rank; i++) {
        rest[i] = b.get(order[i], column) / scale[order[i]];
      }
      for (int i = 0; i < rank; i++) {
        double value = rest[i] / entries[i * size + i];
        z.set(i, column, value);
        for (int j = i + 1; j < rank; j++) {
          rest[j] -= value * entries[i * size + j];
        }
      }
    }
    return z;
  }

  /** Returns a solution of {@code G·H = b}, with the dependent unknowns at zero. */
  public Matrix solve(Matrix b) {
    Matrix z = project(b);
    var solution = new Matrix(size, b.columns());
    for (int column = 0; column < b.columns(); column++) {
      double[] x = z.column(column);
      for (int i = rank - 1; i >= 0; i--) {
        double known = Vectors.dot(triangle.data(), i * size + i + 1, x, i + 1, rank - i - 1);
        x[i] = (x[i] - known) / triangle.get(i, i);
        solution.set(order[i], column, x[i] / scale[order[i]]);
      }
    }
    return solution;
  }

  /** Returns the solution of {@code G·H = b} of least norm: {@code Rᵀ(RRᵀ)⁻¹z}. */
  public Matrix solveMinimumNorm(Matrix b) {
    if (rank == size || rank == 0) {
      return solve(b);
    }
    Matrix root = root();
    return root.transposeTimes(of(root.transpose().gram()).solve(project(b)));
  }
}
