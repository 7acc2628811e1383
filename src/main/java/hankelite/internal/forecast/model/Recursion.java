package hankelite.internal.forecast.model;

import com.fasterxml.jackson.annotation.JsonValue;
import hankelite.internal.linalg.Vectors;

/**
 * Weights for one step ahead, which reach further by reading their own forecasts.
 *
 * @param weights for the oldest value first; they sum to 1
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Recursion(@JsonValue double[] weights) implements Extrapolator {
  /** Returns the recursion that applies weights to a context less its mean, and adds that back. */
  public static Recursion keepingLevel(double[] centered) {
    double share = (1 - Vectors.sum(centered)) / centered.length;
    return new Recursion(Vectors.map(centered, weight -> weight + share));
  }

  @Override
  public int context() {
    return weights.length;
  }

  @Override
  public double[] forecast(double[] values, int end, int steps) {
    int lags = weights.length;
    double last = values[end - 1];
    var run = new double[lags + steps];
    for (int t = 0; t < lags; t++) {
      run[t] = values[end - lags + t] - last;
    }
    var forecast = new double[steps];
    for (int lead = 0; lead < steps; lead++) {
      run[lags + lead] = Vectors.dot(weights, 0, run, lead, lags);
      forecast[lead] = last + run[lags + lead];
    }
    return forecast;
  }
}
