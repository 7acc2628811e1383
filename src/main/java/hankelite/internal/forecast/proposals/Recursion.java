package hankelite.internal.forecast.proposals;

import com.fasterxml.jackson.annotation.JsonValue;
import hankelite.internal.linalg.Cholesky;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Vectors;
import java.io.Serializable;

/**
 * Weights for one step ahead, which reach further by reading their own forecasts.
 *
 * @param weights for the oldest value first
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Recursion(@JsonValue double[] weights) implements Serializable {
  /** How many rows the common weights count for beside a channel's own. */
  private static final double PULL = 100;

  /** Returns the recursion that applies weights to a context less its mean, and adds that back. */
  public static Recursion keepingLevel(double[] centered) {
    double share = (1 - Vectors.sum(centered)) / centered.length;
    return new Recursion(Vectors.map(centered, weight -> weight + share));
  }

  /**
   * Fits values less their mean by Burg's method, which is always stable. Each reflection shrinks
   * by its significance, so a high order costs little.
   */
  static Recursion burg(double[] values, double mean, int order) {
    double[] forward = Vectors.plus(values, -mean, Vectors.filled(values.length, 1));
    double[] backward = forward.clone();
    var weights = new double[order];
    double energy = 2 * Vectors.dot(forward, forward);
    for (int k = 0; k < order; k++) {
      int pairs = values.length - 1 - k;
      energy -= forward[0] * forward[0] + backward[pairs] * backward[pairs];
      // The JIT vectorizes a loop only when its arrays share one index.
      System.arraycopy(forward, 1, forward, 0, pairs);
      double cross = Vectors.dot(forward, 0, backward, 0, pairs);
      double r = Math.abs(2 * cross) < energy ? 2 * cross / energy : 0;
      r *= r * r / (r * r + 3 * (1 - r * r) / pairs);
      reflect(forward, backward, pairs, r);
      energy = (1 + r * r) * energy - 4 * r * cross;
      for (int i = order - k, j = order - 1; i <= j; i++, j--) {
        double older = weights[i];
        double newer = weights[j];
        weights[i] = older - r * newer;
        weights[j] = newer - r * older;
      }
      weights[order - 1 - k] = r;
    }
    return new Recursion(weights);
  }

  private static void reflect(double[] forward, double[] backward, int pairs, double r) {
    for (int i = 0; i < pairs; i++) {
      double ahead = forward[i];
      forward[i] = ahead - r * backward[i];
      backward[i] -= r * ahead;
    }
  }

  public int context() {
    return weights.length;
  }

  /**
   * Returns a channel's own weights a, which minimize {@code |Xa − y|² + PULL · σ² · |a − these|²},
   * where σ² is the mean squared error of these weights on its values.
   */
  Recursion adaptedTo(double[] values) {
    var sums = new WindowSums(context() + 1, context());
    sums.add(values, 0, values.length, values[values.length - 1], 1);
    WindowEquations own = sums.equations();
    Matrix common = Matrix.columnOf(weights);
    double pull = PULL * own.error(common);
    Matrix change =
        Cholesky.of(own.past(), Vectors.filled(context(), pull))
            .solve(own.cross().plus(-1, own.past().times(common)));
    return keepingLevel(common.plus(1, change).data());
  }

  /** Returns what follows some values, to which the weights apply as departures from a level. */
  double[] forecast(double[] values, double level, int steps) {
    int lags = weights.length;
    var run = new double[lags + steps];
    for (int t = 0; t < lags; t++) {
      run[t] = values[values.length - lags + t] - level;
    }
    var forecast = new double[steps];
    for (int lead = 0; lead < steps; lead++) {
      run[lags + lead] = Vectors.dot(weights, 0, run, lead, lags);
      forecast[lead] = level + run[lags + lead];
    }
    return forecast;
  }
}
