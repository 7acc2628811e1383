package hankelite.internal.linalg;

/**
 * Adds up {@code v vᵀ} over many vectors that arrive a block at a time. Blocks are gathered until a
 * native call is worth its copying.
 */
public final class OuterProductSum {
  private static final int GATHERED = 1024;

  private final Matrix sum;
  private final Matrix pending;
  private int filled;

  public OuterProductSum(int size) {
    sum = new Matrix(size, size);
    pending = new Matrix(GATHERED, size);
  }

  /** Adds the vectors of {@code [component][vector]}. */
  public void add(double[][] components) {
    int size = components.length;
    int count = components[0].length;
    double[] rows = pending.data();
    for (int from = 0; from < count; ) {
      // A few vectors at a time, so that the rows being written stay in cache.
      int taken = Math.min(16, Math.min(count - from, GATHERED - filled));
      for (int c = 0; c < size; c++) {
        double[] values = components[c];
        for (int i = 0; i < taken; i++) {
          rows[(filled + i) * size + c] = values[from + i];
        }
      }
      from += taken;
      filled += taken;
      if (filled == GATHERED) {
        flush(pending);
      }
    }
  }

  /** Adds one vector. */
  public void addOne(double[] vector) {
    pending.set(filled++, 0, Matrix.rowOf(vector));
    if (filled == GATHERED) {
      flush(pending);
    }
  }

  /** Returns the sum so far. */
  public Matrix sum() {
    if (filled > 0) {
      flush(pending.block(0, filled, 0, pending.columns()));
    }
    return sum;
  }

  private void flush(Matrix rows) {
    Vectors.addTo(sum.data(), 1, rows.gram().data());
    filled = 0;
  }
}
