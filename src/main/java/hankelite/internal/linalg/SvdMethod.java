package hankelite.internal.linalg;

/** A way to factor a Hankel block. The defaults run in this process. */
public interface SvdMethod {
  /** LAPACK for dense blocks, and a sketch for sparse ones. */
  SvdMethod LOCAL = new SvdMethod() {};

  /** Sparse blocks hold sampled counts, whose noise exceeds what further rounds would remove. */
  int SPARSE_ROUNDS = 4;

  /** Returns at most {@code count} leading triplets, in full precision. */
  default Svd leading(Matrix block, int count) {
    return Svd.of(block).leading(count);
  }

  /** Returns at most {@code count} leading triplets, exact when the rank is about that small. */
  default Svd leading(SparseMatrix block, int count) {
    return SubspaceSvd.leading(block, count, SPARSE_ROUNDS);
  }
}
