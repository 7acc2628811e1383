package hankelite.internal.symbols.em;

import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Vectors;
import java.util.Arrays;
import java.util.Random;

/** Groups weighted unit vectors by direction, from a k-means++ start. */
final class CosineKMeans {
  private static final int ROUNDS = 10;
  private static final int PANEL = 2048;

  private CosineKMeans() {}

  /** Returns the group, below {@code groups}, of each row of {@code points}. */
  static int[] assign(Matrix points, double[] weights, int groups, Random random) {
    Matrix centers = spread(points, weights, groups, random);
    var group = new int[points.rows()];
    for (int round = 0; round < ROUNDS; round++) {
      var sums = new double[groups][points.columns()];
      for (int from = 0; from < group.length; from += PANEL) {
        Matrix panel =
            points.block(from, Math.min(group.length, from + PANEL), 0, points.columns());
        Matrix cosines = panel.timesTranspose(centers);
        for (int i = 0; i < panel.rows(); i++) {
          int best = 0;
          for (int g = 1; g < groups; g++) {
            best = cosines.get(i, g) > cosines.get(i, best) ? g : best;
          }
          group[from + i] = best;
          Vectors.addTo(sums[best], weights[from + i], panel.row(i));
        }
      }
      centers = Matrix.of(Arrays.stream(sums).map(CosineKMeans::unit).toArray(double[][]::new));
    }
    return group;
  }

  /** Returns the vector at length 1, or zeros if it has no direction. */
  static double[] unit(double[] vector) {
    double norm = Vectors.norm(vector);
    return norm > 0 && Double.isFinite(norm)
        ? Vectors.scaled(vector, 1 / norm)
        : new double[vector.length];
  }

  /** Draws each center from the points, favoring those far from the centers so far. */
  private static Matrix spread(Matrix points, double[] weights, int groups, Random random) {
    var centers = new double[groups][];
    double[] odds = weights.clone();
    int size = points.columns();
    for (int g = 0; g < groups; g++) {
      double rest = random.nextDouble() * Vectors.sum(odds);
      int drawn = 0;
      while (drawn < odds.length - 1 && rest >= odds[drawn]) {
        rest -= odds[drawn++];
      }
      centers[g] = points.row(drawn);
      for (int i = 0; i < odds.length; i++) {
        double cosine = Vectors.dot(points.data(), i * size, centers[g], 0, size);
        odds[i] = Math.min(odds[i], weights[i] * Math.max(0, 1 - cosine) / 2);
      }
    }
    return Matrix.of(centers);
  }
}
