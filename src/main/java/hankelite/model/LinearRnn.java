package hankelite.model;

import hankelite.internal.linalg.Vectors;
import java.io.Serializable;
import java.util.Arrays;

/**
 * A linear second-order RNN with n states, d inputs and p outputs. States are row vectors: {@code
 * h_t[j] = Σ_i Σ_s h_{t−1}[i] · x_t[s] · A[i, s, j]} and {@code y_t = h_t · Ω}.
 */
public final class LinearRnn implements Serializable {
  private static final long serialVersionUID = 1;

  private final double[] initial;
  private final double[][][] transitions;
  private final double[][] output;

  private LinearRnn(double[] initial, double[][][] transitions, double[][] output) {
    this.initial = initial;
    this.transitions = transitions;
    this.output = output;
  }

  /**
   * Returns the model with copies of these weights.
   *
   * @param initial h0, shape [n]
   * @param transitions A, shape [n, d, n]
   * @param output Ω, shape [n, p]
   * @throws IllegalArgumentException if the shapes disagree or a weight is not finite
   */
  public static LinearRnn of(double[] initial, double[][][] transitions, double[][] output) {
    int n = initial.length;
    if (n == 0 || transitions.length != n || output.length != n) {
      throw new IllegalArgumentException(
          "h0, A and Ω must have the same number of states, above 0");
    }
    var copied = new double[n][][];
    Arrays.setAll(copied, i -> Weights.copy("A", transitions[i], transitions[0].length, n));
    return new LinearRnn(
        Weights.copy("h0", initial, n), copied, Weights.copy("Ω", output, n, output[0].length));
  }

  public int states() {
    return initial.length;
  }

  public int inputSize() {
    return transitions[0].length;
  }

  public int outputSize() {
    return output[0].length;
  }

  /** Returns a copy of h0, shape [n]. */
  public double[] initialState() {
    return initial.clone();
  }

  /** Returns a copy of A, shape [n, d, n]. */
  public double[][][] transitions() {
    return Arrays.stream(transitions).map(Weights::copy).toArray(double[][][]::new);
  }

  /** Returns a copy of Ω, shape [n, p]. */
  public double[][] outputWeights() {
    return Weights.copy(output);
  }

  /** Returns the output after the last of {@code inputs}, shape [steps, d]. */
  public double[] output(double[][] inputs) {
    double[] state = initial;
    for (double[] input : inputs) {
      state = step(state, input);
    }
    return Weights.times(state, output);
  }

  /** Returns the output after each of {@code inputs}, shape [steps, p]. */
  public double[][] outputs(double[][] inputs) {
    var outputs = new double[inputs.length][];
    double[] state = initial;
    for (int t = 0; t < inputs.length; t++) {
      state = step(state, inputs[t]);
      outputs[t] = Weights.times(state, output);
    }
    return outputs;
  }

  /** Returns the state after one more input, in O(n² d) time. */
  double[] step(double[] state, double[] input) {
    if (input.length != inputSize()) {
      throw new IllegalArgumentException(
          "A step has " + input.length + " values but the model reads " + inputSize());
    }
    var next = new double[state.length];
    for (int i = 0; i < state.length; i++) {
      for (int s = 0; s < input.length; s++) {
        Vectors.addTo(next, state[i] * input[s], transitions[i][s]);
      }
    }
    return next;
  }
}
