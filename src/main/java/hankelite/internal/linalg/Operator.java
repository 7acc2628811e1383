package hankelite.internal.linalg;

/** A matrix that is known by its products, wherever its entries are kept. */
public interface Operator {
  int rows();

  int columns();

  /** Returns {@code this · right}. */
  Matrix times(Matrix right);

  /** Returns {@code thisᵀ · right}. */
  Matrix transposeTimes(Matrix right);
}
