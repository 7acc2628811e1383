package hankelite.internal.linalg;

import java.util.Collections;
import java.util.List;

/** Flattened tensors whose first index varies slowest. */
public final class Tensors {
  private Tensors() {}

  /** Returns {@code base^exponent}, for sizes that a planner has already found to fit. */
  public static int size(int base, int exponent) {
    return Math.toIntExact((long) Math.pow(base, exponent));
  }

  /**
   * Applies one linear map along each mode: {@code result[j_1..j_l, o] = Σ tensor[i_1..i_l, o] · Π
   * maps[t][i_t, j_t]}.
   */
  public static Matrix alongModes(Matrix tensor, List<Matrix> maps) {
    // Each product consumes the leading index and appends the new one, so l of them restore order.
    Matrix rotated = tensor;
    for (Matrix map : maps) {
      rotated = rotated.withRows(map.rows()).transposeTimes(map);
    }
    return rotated.withRows(tensor.columns()).transpose();
  }

  /** Applies the same map along each of {@code modes} modes. */
  public static Matrix alongModes(Matrix tensor, Matrix map, int modes) {
    return alongModes(tensor, Collections.nCopies(modes, map));
  }

  /** Returns {@code base} raised, for each word, to the number of its letters that are not 0. */
  public static double[] powersByDegree(double base, int letters, int length) {
    var powers = new double[size(letters, length)];
    powers[0] = 1;
    for (int word = 1; word < powers.length; word++) {
      powers[word] = powers[word / letters] * (word % letters == 0 ? 1 : base);
    }
    return powers;
  }
}
