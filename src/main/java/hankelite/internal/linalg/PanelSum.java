package hankelite.internal.linalg;

/**
 * A running sum of {@code left · rightᵀ}, where both panels have one column per example. It lets a
 * backend keep the panels and the sum in the memory that suits it.
 */
interface PanelSum extends AutoCloseable {
  /** Sets one row of the left panel from the first {@code count} values. */
  void setLeft(int row, double[] values, int count);

  /** Sets one row of the right panel from the first {@code count} values. */
  void setRight(int row, double[] values, int count);

  /** Adds the product of the panels' first {@code count} columns. */
  void accumulate(int count);

  /** Returns the sum so far, row-major. */
  double[] sum();

  @Override
  void close();
}
