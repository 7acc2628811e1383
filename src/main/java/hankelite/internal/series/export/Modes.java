package hankelite.internal.series.export;

import hankelite.internal.linalg.Eigenvalues;
import hankelite.internal.linalg.Matrix;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * The modes that carry a plant's response. A fit to noisy rows has many more, which mostly cancel
 * one another, and whose time constants are those of the noise.
 */
final class Modes {
  /** The modes that are kept give the step responses to this share of the largest. */
  private static final double TOLERANCE = 0.03;

  /** Modes this weak beside the strongest do not even set how long a response is followed. */
  private static final double NEGLIGIBLE = 5e-3;

  /**
   * No mode counts unless a step of an input's spread goes on to move an output by so many of its
   * own.
   */
  private static final double UNSEEN = 0.15;

  /** A response below this share of its largest has not begun. */
  private static final double STILL = 0.01;

  private static final int POINTS = 300;

  private Modes() {}

  /**
   * Returns the poles, slowest first, with one of each conjugate pair. The plant settles in {@code
   * rows}.
   */
  static List<double[]> carrying(LinearPlant plant, int rows) {
    LinearPlant balanced = withoutDelays(plant, rows).reduced(NEGLIGIBLE / 10);
    Matrix whole = response(balanced, rows);
    if (!(miss(balanced.leading(0), whole, rows) > UNSEEN)) {
      return List.of();
    }
    int states = 1;
    while (states < balanced.a().rows()
        && miss(balanced.leading(states), whole, rows) > TOLERANCE * largest(whole)) {
      states++;
    }
    return poles(balanced.leading(states));
  }

  private static double miss(LinearPlant part, Matrix whole, int rows) {
    return largest(response(part, rows).plus(-1, whole));
  }

  /** Skips each input's dead time, which few modes could only imitate. No true pole moves. */
  private static LinearPlant withoutDelays(LinearPlant plant, int rows) {
    Matrix whole = response(plant, rows);
    List<Matrix> early = plant.standardized().stepResponses(1, Math.min(rows, POINTS));
    Matrix b = plant.b().copy();
    for (int input = 0; input < b.columns(); input++) {
      double still = STILL * largest(Matrix.columnOf(whole.column(input)));
      Matrix driven = Matrix.columnOf(b.column(input));
      for (int row = 1;
          row < early.size() && largest(Matrix.columnOf(early.get(row).column(input))) < still;
          row++) {
        driven = plant.a().times(driven);
      }
      b.set(0, input, driven);
    }
    return new LinearPlant(plant.a(), b, plant.c(), plant.d(), plant.at(), plant.steadyOutputs());
  }

  /** Returns about how many rows the slowest response takes to settle, its dead time included. */
  static int settlingRows(LinearPlant plant) {
    LinearPlant strong = plant.reduced(NEGLIGIBLE);
    double radius = Eigenvalues.radius(strong.a());
    // Each row of dead time takes a state.
    return radius >= 1
        ? 50
        : (int) Math.max(20, Math.min(100_000, strong.a().rows() - 5 / Math.log(radius)));
  }

  static double modulus(double[] pole) {
    return Math.hypot(pole[0], pole[1]);
  }

  private static List<double[]> poles(LinearPlant plant) {
    return Eigenvalues.of(plant.a()).stream()
        .filter(pole -> pole[1] >= 0 && modulus(pole) > 1e-6)
        .sorted(Comparator.comparingDouble(pole -> -modulus(pole)))
        .toList();
  }

  private static Matrix response(LinearPlant plant, int rows) {
    int stride = 1 + rows / POINTS;
    return Matrix.above(plant.standardized().stepResponses(stride, 1 + rows / stride));
  }

  private static double largest(Matrix values) {
    return Arrays.stream(values.data()).map(Math::abs).max().orElse(0);
  }
}
