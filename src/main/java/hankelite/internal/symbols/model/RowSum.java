package hankelite.internal.symbols.model;

import hankelite.internal.linalg.Vectors;
import java.util.Arrays;

/** The product of a state and a matrix, which is where following an automaton spends its time. */
public final class RowSum {
  private RowSum() {}

  /**
   * Overwrites {@code sum} with {@code Σ_k weights[k] · matrix[rows[k]]} over k below {@code
   * count}. Four rows at a time read and write the sum a quarter as often.
   */
  public static void of(double[] weights, int[] rows, int count, double[][] matrix, double[] sum) {
    Arrays.fill(sum, 0);
    int k = 0;
    for (; k + 4 <= count; k += 4) {
      double w0 = weights[k];
      double w1 = weights[k + 1];
      double w2 = weights[k + 2];
      double w3 = weights[k + 3];
      double[] r0 = matrix[rows[k]];
      double[] r1 = matrix[rows[k + 1]];
      double[] r2 = matrix[rows[k + 2]];
      double[] r3 = matrix[rows[k + 3]];
      for (int j = 0; j < sum.length; j++) {
        sum[j] += w0 * r0[j] + w1 * r1[j] + w2 * r2[j] + w3 * r3[j];
      }
    }
    for (; k < count; k++) {
      Vectors.addTo(sum, weights[k], matrix[rows[k]]);
    }
  }

  /** Does the reverse: adds {@code weights[k] · vector} to each of those rows of the matrix. */
  public static void addTo(
      double[][] matrix, double[] weights, int[] rows, int count, double[] vector) {
    int k = 0;
    for (; k + 4 <= count; k += 4) {
      double w0 = weights[k];
      double w1 = weights[k + 1];
      double w2 = weights[k + 2];
      double w3 = weights[k + 3];
      double[] r0 = matrix[rows[k]];
      double[] r1 = matrix[rows[k + 1]];
      double[] r2 = matrix[rows[k + 2]];
      double[] r3 = matrix[rows[k + 3]];
      for (int j = 0; j < vector.length; j++) {
        double value = vector[j];
        r0[j] += w0 * value;
        r1[j] += w1 * value;
        r2[j] += w2 * value;
        r3[j] += w3 * value;
      }
    }
    for (; k < count; k++) {
      Vectors.addTo(matrix[rows[k]], weights[k], vector);
    }
  }
}
