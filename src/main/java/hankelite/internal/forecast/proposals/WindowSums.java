package hankelite.internal.forecast.proposals;

import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Vectors;
import java.io.Serializable;
import java.util.Arrays;

/**
 * The sum G of {@code z zᵀ} over all windows z of L consecutive values. Along a diagonal, an entry
 * of G differs from the one before by one product at each end of a stretch. So only the first row
 * is summed over the values, at L products each, and the ends are kept beside it. Of G, only the
 * diagonal and the columns of a window's first few values, its context, are needed.
 */
public final class WindowSums implements Serializable {
  private static final long serialVersionUID = 1;

  /** The first row is summed as a product of matrices with so many values in a row. */
  private static final int WIDTH = 64;

  private static final int DEPTH = 512;
  private static final int LEAST_DEPTH = 4;

  private final double[] first;

  private final int context;

  /** {@code ends[i][j]} is {@code G[i + 1][j + 1] − G[i][j]}, for {@code j ≤ i} in the context. */
  private final double[][] ends;

  private final double[] diagonalEnds;
  private long windows;

  public WindowSums(int length, int context) {
    this.context = context;
    first = new double[length];
    diagonalEnds = new double[length - 1];
    ends = new double[length - 1][];
    Arrays.setAll(ends, i -> new double[Math.min(i + 1, context)]);
  }

  /** Adds the windows of {@code (values[from..to) − offset) / scale}. */
  public void add(double[] values, int from, int to, double offset, double scale) {
    int length = first.length;
    int count = to - from - length + 1;
    if (count <= 0) {
      return;
    }
    var z = new double[to - from];
    for (int t = 0; t < z.length; t++) {
      z[t] = (values[from + t] - offset) / scale;
    }
    int done = addInBlocks(z, count);
    for (int lag = 0; lag < length; lag++) {
      first[lag] += Vectors.dot(z, done, z, done + lag, count - done);
    }
    double[] tail = Arrays.copyOfRange(z, count, z.length);
    for (int i = 0; i < ends.length; i++) {
      addEnds(ends[i], tail[i], tail, z[i], z);
      diagonalEnds[i] += tail[i] * tail[i] - z[i] * z[i];
    }
    windows += count;
  }

  private static void addEnds(double[] row, double a, double[] tail, double b, double[] head) {
    for (int j = 0; j < row.length; j++) {
      row[j] += a * tail[j] - b * head[j];
    }
  }

  /** Adds to the first row for as many windows as fill large blocks, and returns their number. */
  private int addInBlocks(double[] z, int count) {
    int reach = WIDTH + first.length - 1;
    int done = 0;
    while (count - done >= LEAST_DEPTH * WIDTH) {
      int depth = Math.min(DEPTH, (count - done) / WIDTH);
      var starts = new Matrix(depth, WIDTH, Arrays.copyOfRange(z, done, done + depth * WIDTH));
      var spans = new Matrix(depth, reach);
      for (int row = 0; row < depth; row++) {
        System.arraycopy(z, done + row * WIDTH, spans.data(), row * reach, reach);
      }
      Matrix products = starts.transposeTimes(spans);
      for (int i = 0; i < WIDTH; i++) {
        for (int lag = 0; lag < first.length; lag++) {
          first[lag] += products.get(i, i + lag);
        }
      }
      done += depth * WIDTH;
    }
    return done;
  }

  /** Adds other sums of the same length, and returns this. */
  public WindowSums merge(WindowSums other) {
    Vectors.addTo(first, 1, other.first);
    Vectors.addTo(diagonalEnds, 1, other.diagonalEnds);
    for (int i = 0; i < ends.length; i++) {
      Vectors.addTo(ends[i], 1, other.ends[i]);
    }
    windows += other.windows;
    return this;
  }

  public long windows() {
    return windows;
  }

  /** Returns the context's columns of G, shape [L, context]. */
  public Matrix gram() {
    var gram = new Matrix(first.length, context);
    for (int i = 0; i < first.length; i++) {
      for (int j = 0; j <= i && j < context; j++) {
        double sum = j == 0 ? first[i] : gram.get(i - 1, j - 1) + ends[i - 1][j - 1];
        gram.set(i, j, sum);
        if (i < context) {
          gram.set(j, i, sum);
        }
      }
    }
    return gram;
  }

  /** Returns the equations of windows from which the mean of their context is taken. */
  public WindowEquations equations() {
    Matrix gram = gram();
    double[] ones = Vectors.filled(context, 1.0 / context);
    var means = new double[first.length];
    Arrays.setAll(means, i -> Vectors.dot(gram.data(), i * context, ones, 0, context));
    double overall = Vectors.dot(ones, means);
    var diagonal = new double[first.length];
    double squares = first[0];
    for (int i = 0; i < first.length; i++) {
      for (int j = 0; j < context; j++) {
        gram.add(i, j, overall - means[i] - means[j]);
      }
      squares += i == 0 ? 0 : diagonalEnds[i - 1];
      diagonal[i] = squares + overall - 2 * means[i];
    }
    return new WindowEquations(
        gram.block(0, context, 0, context),
        gram.block(context, first.length, 0, context).transpose(),
        Arrays.copyOfRange(diagonal, context, first.length),
        windows);
  }
}
