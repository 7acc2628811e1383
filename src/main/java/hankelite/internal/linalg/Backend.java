package hankelite.internal.linalg;

import java.util.Optional;

/**
 * The dense kernels. Each call uses one thread, so that a result has the same bits on any number of
 * cores; callers run independent work side by side instead.
 */
public abstract class Backend {
  /** Below this many multiplications, crossing into native code costs more than it saves. */
  private static final double NATIVE_WORK = 8_000;

  private static final class Loaded {
    static final Backend BEST =
        "java".equals(System.getProperty("hankelite.blas", System.getenv("HANKELITE_BLAS")))
            ? java()
            : openBlas().orElse(java());
  }

  Backend() {}

  /** Returns OpenBLAS, unless it cannot load or {@code HANKELITE_BLAS=java} turns it off. */
  public static Backend best() {
    return Loaded.BEST;
  }

  /** Returns the pure-Java kernels, which run anywhere. */
  public static Backend java() {
    return new JavaBackend();
  }

  /** Returns OpenBLAS where this platform can load it. */
  public static Optional<Backend> openBlas() {
    try {
      return Optional.of(new OpenBlasBackend());
    } catch (LinkageError | RuntimeException unavailable) {
      return Optional.empty();
    }
  }

  static Backend forWork(double multiplications) {
    return multiplications < NATIVE_WORK ? java() : best();
  }

  /** Returns the name that reports give this backend. */
  public abstract String name();

  /** Adds {@code a · b} to {@code sum}, transposing the operands whose flag is set. */
  abstract void addProduct(Matrix a, boolean flipA, Matrix b, boolean flipB, Matrix sum);

  /** Returns {@code aᵀ · a}. */
  abstract Matrix gram(Matrix a);

  /**
   * Overwrites the upper triangle of a symmetric {@code a} with R, where {@code RᵀR = a[order,
   * order]}, stopping at the first pivot that is at most {@code tolerance}.
   *
   * @return the number of rows of R
   */
  abstract int pivotedCholesky(Matrix a, int[] order, double tolerance);

  /** Returns the thin SVD of a finite matrix. */
  abstract Svd svd(Matrix a);

  /** Returns an empty sum of {@code left · rightᵀ} over panels of at most {@code depth} columns. */
  abstract PanelSum panelSum(int leftRows, int rightRows, int depth);
}
