package hankelite.internal.linalg;

import java.util.Arrays;

/**
 * The Kronecker product of several factors, for a block of examples at once. A factor is stored as
 * {@code [component][example]}, so every inner loop runs along the examples and vectorizes.
 */
public final class KroneckerRows {
  /** Receives one component of the product; {@code values} is reused after the call. */
  @FunctionalInterface
  public interface Sink {
    void accept(int component, double[] values, int count);
  }

  private final double[][] partial;
  private final double[] ones;

  /** Prepares for at most the given number of factors and of examples. */
  public KroneckerRows(int factors, int capacity) {
    partial = new double[factors][capacity];
    ones = Vectors.filled(capacity, 1);
  }

  /** Returns the product as a matrix of shape [components, examples]. */
  public static Matrix of(double[][][] factors, int from, int to, int count) {
    int size =
        Arrays.stream(factors, from, to).mapToInt(f -> f.length).reduce(1, Math::multiplyExact);
    var result = new Matrix(size, count);
    Sink sink = (row, values, n) -> System.arraycopy(values, 0, result.data(), row * n, n);
    new KroneckerRows(factors.length, count).emit(factors, from, to, count, sink);
    return result;
  }

  /**
   * Emits the product of a range of factors, the first varying slowest. None gives one row of 1.
   */
  public void emit(double[][][] factors, int from, int to, int count, Sink sink) {
    extend(factors, from, to, ones, 0, count, sink);
  }

  private void extend(
      double[][][] factors, int mode, int end, double[] prefix, int index, int count, Sink sink) {
    if (mode == end) {
      sink.accept(index, prefix, count);
      return;
    }
    double[][] factor = factors[mode];
    for (int component = 0; component < factor.length; component++) {
      double[] product = factor[component];
      if (prefix != ones) {
        product = partial[mode];
        multiply(prefix, factor[component], product, count);
      }
      extend(factors, mode + 1, end, product, index * factor.length + component, count, sink);
    }
  }

  /** Sets the first {@code count} entries of {@code product} to those of {@code a ∘ b}. */
  public static void multiply(double[] a, double[] b, double[] product, int count) {
    for (int i = 0; i < count; i++) {
      product[i] = a[i] * b[i];
    }
  }
}
