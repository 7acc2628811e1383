package hankelite.internal.linalg;

/**
 * Adds up {@code z_1 ⊗ … ⊗ z_l} over examples. The factors are split into two halves, and a block
 * of examples then costs one GEMM between the halves' Kronecker rows: two flops for each entry of
 * the sum and each example. The full Kronecker row of an example is never formed.
 */
public final class KroneckerSum implements AutoCloseable {
  /** The most examples that one call may add. Both panels then stay in cache. */
  public static final int BLOCK = 256;

  /** OpenBLAS is about a tenth faster if a panel of fewer rows than this is the right one. */
  private static final int NARROW = 128;

  private final int split;
  private final KroneckerRows rows;
  private final PanelSum panels;

  /** Starts an empty sum over factors of the given sizes. */
  public KroneckerSum(Backend backend, int[] sizes) {
    int total = 1;
    for (int size : sizes) {
      total = Math.multiplyExact(total, size);
    }
    int modes = 0;
    int left = 1;
    // Building the panels costs left + right a row, so the halves should be about equal.
    while (modes < sizes.length && isBetterSplit(left * sizes[modes], left, total)) {
      left *= sizes[modes++];
    }
    split = modes;
    rows = new KroneckerRows(sizes.length, BLOCK);
    panels = backend.panelSum(left, total / left, BLOCK);
  }

  private static boolean isBetterSplit(int left, int earlier, int total) {
    long cost = (long) left + total / left;
    long earlierCost = (long) earlier + total / earlier;
    return cost < earlierCost || (cost == earlierCost && earlier < NARROW);
  }

  /** Adds the first {@code count} examples of {@code factors[mode][component][example]}. */
  public void add(double[][][] factors, int count) {
    rows.emit(factors, 0, split, count, panels::setLeft);
    rows.emit(factors, split, factors.length, count, panels::setRight);
    panels.accumulate(count);
  }

  /** Returns the sum so far, with the first factor's index varying slowest. */
  public double[] sum() {
    return panels.sum();
  }

  @Override
  public void close() {
    panels.close();
  }
}
