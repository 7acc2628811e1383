package hankelite.model;

import java.io.Serializable;

/**
 * A second-order RNN: {@code h_t = g(Σ_i Σ_s h_{t−1}[i] · x_t[s] · A[i, s, :])} and {@code y_t =
 * g'(h_t · Ω)}. It can be run but not fitted; spectral learning needs g and g' to be the identity.
 */
public final class SecondOrderRnn implements Serializable {
  private static final long serialVersionUID = 1;

  private final LinearRnn weights;
  private final Activation hidden;
  private final Activation output;

  private SecondOrderRnn(LinearRnn weights, Activation hidden, Activation output) {
    this.weights = weights;
    this.hidden = hidden;
    this.output = output;
  }

  /** Returns the network with the h0, A and Ω of {@code weights}, and activations g and g'. */
  public static SecondOrderRnn of(LinearRnn weights, Activation hidden, Activation output) {
    return new SecondOrderRnn(weights, hidden, output);
  }

  /** Returns the same weights without the activations. */
  public LinearRnn weights() {
    return weights;
  }

  /** Returns the output after each of {@code inputs}, from shape [steps, d] to [steps, p]. */
  public double[][] outputs(double[][] inputs) {
    double[][] readout = weights.outputWeights();
    var outputs = new double[inputs.length][];
    double[] state = weights.initialState();
    for (int t = 0; t < inputs.length; t++) {
      state = hidden.applyToEach(weights.step(state, inputs[t]));
      outputs[t] = output.applyToEach(Weights.times(state, readout));
    }
    return outputs;
  }
}
