package hankelite.internal.series.window;

import hankelite.internal.hankel.spectral.Rnn;
import hankelite.internal.linalg.KroneckerRows;
import hankelite.internal.series.steps.EncodedRows;
import java.util.Arrays;

/**
 * Runs a model on every window of a block. With nothing fed back the windows are independent, so
 * the loops run along the rows, where the compiler uses vector instructions. Not thread-safe.
 */
final class UnfedWindows {
  /** Few enough rows for a small model's states to stay in the processor's first cache. */
  private static final int ROWS = 256;

  private final Rnn model;
  private final int window;
  private final double[][] inputs;
  private final double[] products = new double[ROWS];
  private double[][] states;
  private double[][] next;

  UnfedWindows(Rnn model, int window) {
    this.model = model;
    this.window = window;
    inputs = new double[model.inputSize()][ROWS];
    states = new double[model.states()][ROWS];
    next = new double[model.states()][ROWS];
  }

  /** Returns {@code [output][row]}, which means something only for own rows with a full window. */
  double[][] predict(EncodedRows encoded) {
    var outputs = new double[model.outputSize()][encoded.size()];
    int first = Math.max(encoded.block().firstOwn(), encoded.code().context(window));
    for (int from = first; from < encoded.size(); from += ROWS) {
      int count = Math.min(ROWS, encoded.size() - from);
      for (int i = 0; i < states.length; i++) {
        Arrays.fill(states[i], 0, count, model.weights()[i]);
      }
      for (int back = window - 1; back >= 0; back--) {
        for (int s = 0; s < inputs.length; s++) {
          encoded.copyValues(s, from - back, inputs[s], count);
        }
        step(count);
      }
      for (int o = 0; o < outputs.length; o++) {
        Arrays.fill(products, 0, count, 0);
        for (int i = 0; i < states.length; i++) {
          addTo(products, model.weights()[model.outputIndex(i, o)], states[i], count);
        }
        System.arraycopy(products, 0, outputs[o], from, count);
      }
    }
    return outputs;
  }

  private void step(int count) {
    for (double[] state : next) {
      Arrays.fill(state, 0, count, 0);
    }
    for (int i = 0; i < states.length; i++) {
      for (int s = 0; s < inputs.length; s++) {
        boolean multiplied = false;
        for (int j = 0; j < next.length; j++) {
          // Most weights of a long linear model are zero.
          double weight = model.weights()[model.transitionIndex(i, s, j)];
          if (weight != 0) {
            if (!multiplied) {
              KroneckerRows.multiply(states[i], inputs[s], products, count);
              multiplied = true;
            }
            addTo(next[j], weight, products, count);
          }
        }
      }
    }
    double[][] spare = states;
    states = next;
    next = spare;
  }

  private static void addTo(double[] target, double factor, double[] source, int count) {
    for (int row = 0; row < count; row++) {
      target[row] += factor * source[row];
    }
  }
}
