package hankelite.internal.linalg;

import java.util.Random;

/**
 * The leading singular triplets of a matrix known only by its products, by subspace iteration from
 * a random sketch. The basis is made orthonormal after every product and {@code AᵀA} is never
 * formed, so small singular values keep their precision and none is invented.
 */
public final class SubspaceSvd {
  private static final int OVERSAMPLING = 20;
  private static final long SKETCH_SEED = 1;

  private SubspaceSvd() {}

  /**
   * Returns the {@code count} leading triplets. Each round costs two products. One round is exact
   * when the sketch covers the rank; otherwise rounds go on until {@code |A·V − U·s|} is within
   * rounding error of the largest value, or {@code maxRounds} is reached.
   */
  public static Svd leading(Operator a, int count, int maxRounds) {
    int smaller = Math.min(a.rows(), a.columns());
    int width = Math.min(smaller, count + OVERSAMPLING);
    Matrix sketch =
        width == a.columns()
            ? Matrix.identity(width)
            : Matrix.gaussian(a.columns(), width, new Random(SKETCH_SEED));
    Matrix image = a.times(sketch);
    for (int round = 1; ; round++) {
      Matrix range = Svd.of(image).left();
      Svd inner = Svd.of(a.transposeTimes(range));
      var all = new Svd(range.times(inner.right()), inner.values(), inner.left());
      Svd result = all.leading(count);
      if (round == maxRounds || width == smaller || all.rank() < width) {
        return result;
      }
      image = a.times(all.right());
      Matrix expected = result.left().scaleColumns(result.values());
      double residual = image.block(0, a.rows(), 0, expected.columns()).plus(-1, expected).norm();
      if (residual <= 1e-13 * all.values()[0]) {
        return result;
      }
    }
  }
}
