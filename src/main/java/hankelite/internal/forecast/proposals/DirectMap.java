package hankelite.internal.forecast.proposals;

import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Vectors;
import java.io.Serializable;
import java.util.Arrays;

/**
 * The map from a context to all leads at once, in two factors. The first takes the context, less
 * its mean, to a few states, and the second takes those to the future.
 *
 * @param past shape [states, context]
 * @param future shape [steps, states]
 */
public record DirectMap(Matrix past, Matrix future) implements Serializable {
  public int context() {
    return past.columns();
  }

  /** Returns what follows some values, of which there are at least a context. */
  double[] forecast(double[] values) {
    double[] window = Arrays.copyOfRange(values, values.length - context(), values.length);
    double mean = Vectors.sum(window) / window.length;
    Arrays.setAll(window, t -> window[t] - mean);
    var state = new double[past.rows()];
    Arrays.setAll(
        state, k -> Vectors.dot(window, 0, past.data(), k * window.length, window.length));
    var forecast = new double[future.rows()];
    Arrays.setAll(
        forecast,
        lead -> mean + Vectors.dot(state, 0, future.data(), lead * state.length, state.length));
    return forecast;
  }
}
