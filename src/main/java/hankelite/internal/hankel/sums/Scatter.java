package hankelite.internal.hankel.sums;

import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Vectors;
import java.io.Serializable;
import java.util.Arrays;

/**
 * The count, mean and centered second moments of some vectors. It merges by the update of Chan,
 * Golub and LeVeque, so a large offset does not destroy the variance.
 *
 * @param squares the sum of the centered outer products
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Scatter(double count, double[] mean, Matrix squares) implements Serializable {

  /** No vectors, of any size. */
  public static final Scatter EMPTY = new Scatter(0, new double[0], new Matrix(0, 0));

  /** Summarizes the vectors of several blocks, each {@code [component][vector]}. */
  public static Scatter of(double[][]... blocks) {
    int count = Arrays.stream(blocks).mapToInt(block -> block[0].length).sum();
    if (count == 0) {
      return EMPTY;
    }
    var centered = new Matrix(blocks[0].length, count);
    double[] values = centered.data();
    var mean = new double[centered.rows()];
    for (int c = 0; c < mean.length; c++) {
      int at = c * count;
      for (double[][] block : blocks) {
        System.arraycopy(block[c], 0, values, at, block[c].length);
        at += block[c].length;
      }
      // Measured from the first value, a constant component has no variance at all.
      double first = values[c * count];
      double shift = 0;
      for (int i = c * count; i < at; i++) {
        values[i] -= first;
        shift += values[i];
      }
      shift /= count;
      for (int i = c * count; i < at; i++) {
        values[i] -= shift;
      }
      mean[c] = first + shift;
    }
    return new Scatter(count, mean, centered.timesTranspose(centered));
  }

  public Scatter merge(Scatter other) {
    if (count == 0 || other.count == 0) {
      return count == 0 ? other : this;
    }
    double total = count + other.count;
    double[] difference = Vectors.plus(other.mean, -1, mean);
    Matrix between = Matrix.columnOf(difference).times(Matrix.rowOf(difference));
    return new Scatter(
        total,
        Vectors.plus(mean, other.count / total, difference),
        squares.plus(1, other.squares).plus(count * other.count / total, between));
  }

  /** Returns the summary as if each vector counted {@code weight} times. */
  public Scatter weighted(double weight) {
    return new Scatter(count * weight, mean, squares.scaled(weight));
  }

  /** Returns the summary of {@code (v − origin) · map + shift}. */
  public Scatter mapped(double[] origin, Matrix map, double[] shift) {
    if (count == 0) {
      return EMPTY;
    }
    double[] moved = Matrix.rowOf(Vectors.plus(mean, -1, origin)).times(map).data();
    return new Scatter(
        count, Vectors.plus(moved, 1, shift), map.transposeTimes(squares.times(map)));
  }

  /** Returns the summary of some of the components. */
  public Scatter select(int[] components) {
    double[] means = Arrays.stream(components).mapToDouble(c -> mean[c]).toArray();
    return new Scatter(count, means, squares.select(components, components));
  }

  public Matrix covariance() {
    return squares.scaled(1 / count);
  }

  /** Returns whether the squares stayed within the range of doubles. */
  public boolean isFinite() {
    return Vectors.allFinite(squares.data()) && Double.isFinite(Vectors.dot(mean, mean));
  }
}
