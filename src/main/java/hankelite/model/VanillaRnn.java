package hankelite.model;

import hankelite.internal.linalg.Vectors;
import java.io.Serializable;
import java.util.Arrays;

/** A first-order RNN: {@code h_t = g(h_{t−1} · U + x_t · V)} and {@code y_t = g'(h_t · Ω)}. */
public final class VanillaRnn implements Serializable {
  private static final long serialVersionUID = 1;

  private final double[] initial;
  private final double[][] recurrent;
  private final double[][] input;
  private final double[][] readout;
  private final Activation hidden;
  private final Activation output;

  private VanillaRnn(
      double[] initial,
      double[][] recurrent,
      double[][] input,
      double[][] readout,
      Activation hidden,
      Activation output) {
    int n = initial.length;
    this.initial = Weights.copy("h0", initial, n);
    this.recurrent = Weights.copy("U", recurrent, n, n);
    this.input = Weights.copy("V", input, input.length, n);
    this.readout = Weights.copy("Ω", readout, n, readout.length == 0 ? 0 : readout[0].length);
    this.hidden = hidden;
    this.output = output;
  }

  /**
   * Returns the linear network with copies of these weights.
   *
   * @param initial h0, shape [n]
   * @param recurrent U, shape [n, n]
   * @param input V, shape [d, n]
   * @param output Ω, shape [n, p]
   * @throws IllegalArgumentException if the shapes disagree or a weight is not finite
   */
  public static VanillaRnn of(
      double[] initial, double[][] recurrent, double[][] input, double[][] output) {
    return new VanillaRnn(
        initial, recurrent, input, output, Activation.IDENTITY, Activation.IDENTITY);
  }

  /** Returns the same weights with activations g and g'. */
  public VanillaRnn withActivations(Activation hidden, Activation output) {
    return new VanillaRnn(initial, recurrent, input, readout, hidden, output);
  }

  /** Returns the output after each of {@code inputs}, from shape [steps, d] to [steps, p]. */
  public double[][] outputs(double[][] inputs) {
    var outputs = new double[inputs.length][];
    double[] state = initial;
    for (int t = 0; t < inputs.length; t++) {
      double[] driven = Weights.times(Weights.copy("A step", inputs[t], input.length), input);
      state = hidden.applyToEach(Vectors.plus(Weights.times(state, recurrent), 1, driven));
      outputs[t] = output.applyToEach(Weights.times(state, readout));
    }
    return outputs;
  }

  /**
   * Returns the linear 2-RNN that gives the same outputs when a constant 1 is appended to each
   * input. It has one more state, which stays at 1 and carries V.
   *
   * @throws IllegalStateException unless both activations are the identity
   */
  public LinearRnn toLinearRnn() {
    if (hidden != Activation.IDENTITY || output != Activation.IDENTITY) {
      throw new IllegalStateException("Only a network without activations is a linear 2-RNN");
    }
    int n = initial.length;
    int d = input.length;
    var transitions = new double[n + 1][d + 1][n + 1];
    for (int i = 0; i < n; i++) {
      transitions[i][d] = Arrays.copyOf(recurrent[i], n + 1);
    }
    for (int s = 0; s < d; s++) {
      transitions[n][s] = Arrays.copyOf(input[s], n + 1);
    }
    transitions[n][d][n] = 1;
    double[] start = Arrays.copyOf(initial, n + 1);
    start[n] = 1;
    double[][] widened = Arrays.copyOf(readout, n + 1);
    widened[n] = new double[readout[0].length];
    return LinearRnn.of(start, transitions, widened);
  }
}
