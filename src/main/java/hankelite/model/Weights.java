package hankelite.model;

import hankelite.internal.linalg.Vectors;
import java.util.Arrays;

/** Checked copies of the arrays that callers hand to a model, and products with them. */
final class Weights {
  private Weights() {}

  static double[] copy(String name, double[] values, int length) {
    if (values.length != length || length == 0 || !Vectors.allFinite(values)) {
      throw new IllegalArgumentException(
          name + " needs rows of " + length + " finite numbers, and at least one");
    }
    return values.clone();
  }

  static double[][] copy(String name, double[][] values, int rows, int columns) {
    if (values.length != rows || rows == 0) {
      throw new IllegalArgumentException(name + " needs " + rows + " rows, and at least one");
    }
    return Arrays.stream(values).map(row -> copy(name, row, columns)).toArray(double[][]::new);
  }

  static double[][] copy(double[][] values) {
    return Arrays.stream(values).map(double[]::clone).toArray(double[][]::new);
  }

  /** Returns the same rows, shared, with shape [a, b, c] turned into [b, a, c]. */
  static double[][][] swapFirstAxes(double[][][] tensor) {
    var swapped = new double[tensor.length == 0 ? 0 : tensor[0].length][tensor.length][];
    for (int a = 0; a < tensor.length; a++) {
      for (int b = 0; b < swapped.length; b++) {
        swapped[b][a] = tensor[a][b];
      }
    }
    return swapped;
  }

  /** Returns {@code vector · matrix}. */
  static double[] times(double[] vector, double[][] matrix) {
    var product = new double[matrix[0].length];
    for (int i = 0; i < vector.length; i++) {
      Vectors.addTo(product, vector[i], matrix[i]);
    }
    return product;
  }
}
