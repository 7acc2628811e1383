package hankelite.model;

import hankelite.HankeliteException;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.schema.Limits;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A weighted automaton with n states over d named symbols. It gives the string σ1…σk the weight
 * {@code h0 · A^σ1 ⋯ A^σk · ω}, and a string with any other symbol the weight 0. Operations on two
 * automata match their symbols by name.
 */
public final class WeightedAutomaton implements Serializable {
  private static final long serialVersionUID = 1;

  /** A weight as its sign, which is −1, 0 or 1, and ln |weight|, which is −∞ for 0. */
  public record LogWeight(int sign, double logAbs) {}

  private final List<String> symbols;
  private final Map<String, Integer> indices = new HashMap<>();
  private final double[] initial;
  private final double[][][] transitions;
  private final double[] stop;

  /** Takes over the arrays, unchecked. */
  WeightedAutomaton(
      List<String> symbols, double[] initial, double[][][] transitions, double[] stop) {
    this.symbols = List.copyOf(symbols);
    this.initial = initial;
    this.transitions = transitions;
    this.stop = stop;
    symbols.forEach(symbol -> indices.put(symbol, indices.size()));
  }

  /**
   * Returns the automaton with copies of these weights.
   *
   * @param symbols d distinct names
   * @param initial h0, shape [n]
   * @param transitions A^σ for each symbol, shape [d, n, n]
   * @param finalWeights ω, shape [n]
   * @throws IllegalArgumentException if shapes disagree, a name repeats or a weight is not finite
   */
  public static WeightedAutomaton of(
      List<String> symbols, double[] initial, double[][][] transitions, double[] finalWeights) {
    int n = initial.length;
    if (transitions.length != symbols.size()
        || symbols.stream().distinct().count() != symbols.size()) {
      throw new IllegalArgumentException("Each symbol needs its own name and one matrix");
    }
    Limits.checkAutomaton(symbols.size(), n);
    var copied = new double[transitions.length][][];
    Arrays.setAll(copied, a -> Weights.copy("A", transitions[a], n, n));
    return new WeightedAutomaton(
        symbols, Weights.copy("h0", initial, n), copied, Weights.copy("ω", finalWeights, n));
  }

  /**
   * Returns the automaton that computes what {@code rnn} does when symbol s is the s-th one-hot
   * vector. The network must have one output, and one input for each symbol.
   */
  public static WeightedAutomaton fromRnn(LinearRnn rnn, List<String> symbols) {
    if (rnn.outputSize() != 1) {
      throw new IllegalArgumentException("An automaton has one output, not " + rnn.outputSize());
    }
    return of(
        symbols,
        rnn.initialState(),
        Weights.swapFirstAxes(rnn.transitions()),
        Matrix.of(rnn.outputWeights()).data());
  }

  /** Returns the linear 2-RNN with the same weights, whose inputs follow {@link #symbols}. */
  public LinearRnn toRnn() {
    return LinearRnn.of(
        initial, Weights.swapFirstAxes(transitions), Matrix.columnOf(stop).toRows());
  }

  public List<String> symbols() {
    return symbols;
  }

  public int states() {
    return initial.length;
  }

  /** Returns a copy of h0, shape [n]. */
  public double[] initialWeights() {
    return initial.clone();
  }

  /** Returns a copy of A^σ, shape [n, n], which is all zeros for a symbol that is not known. */
  public double[][] transitions(String symbol) {
    Integer index = indices.get(symbol);
    return index == null ? new double[states()][states()] : Weights.copy(transitions[index]);
  }

  /** Returns a copy of ω, shape [n]. */
  public double[] finalWeights() {
    return stop.clone();
  }

  /** Returns a string's weight, which may be negative, and rounds to 0 for a very long string. */
  public double weight(List<String> string) {
    Scaled weight = evaluate(string);
    return Math.scalb(weight.value, (int) Math.max(-4096, Math.min(4096, weight.exponent)));
  }

  /** Returns a string's weight in a form that does not underflow at any length. */
  public LogWeight logWeight(List<String> string) {
    Scaled weight = evaluate(string);
    return new LogWeight(
        (int) Math.signum(weight.value),
        Math.log(Math.abs(weight.value)) + weight.exponent * Math.log(2));
  }

  /** Returns the automaton of f + g, with the states of both. */
  public WeightedAutomaton plus(WeightedAutomaton other) {
    return Composition.sum(this, other);
  }

  /** Returns the automaton of f · g, string by string, with a state for each pair of states. */
  public WeightedAutomaton times(WeightedAutomaton other) {
    return Composition.product(this, other);
  }

  /** Returns the automaton of {@code factor · f}. */
  public WeightedAutomaton scaled(double factor) {
    double[] start = Weights.copy("h0", Vectors.scaled(initial, factor), states());
    return new WeightedAutomaton(symbols, start, transitions, stop);
  }

  /** Returns an equivalent automaton with the fewest states, and at least one. */
  public WeightedAutomaton minimize() {
    return Minimization.of(this);
  }

  /**
   * Returns a shortest string that the two weigh differently, or nothing if they are equivalent.
   */
  public Optional<List<String>> distinguishingString(WeightedAutomaton other) {
    return Equivalence.witness(this, other);
  }

  /**
   * Returns the L2 distance {@code sqrt(Σ (f(x) − g(x))²)} over all strings x.
   *
   * @throws HankeliteException if the sum diverges
   */
  public double distance(WeightedAutomaton other) {
    return L2Norm.of(plus(other.scaled(-1)));
  }

  /**
   * Returns the sum of the weights of all strings, taken in order of length.
   *
   * @throws HankeliteException if the sum diverges
   */
  public double totalMass() {
    WeightedAutomaton summable = Mass.summable(this);
    return Vectors.dot(summable.initial, Mass.ofStates(summable));
  }

  /**
   * Returns an endless supply of strings, drawn in proportion to their weights. Where the weight of
   * a next step is negative, it counts as 0.
   *
   * @throws HankeliteException if the total mass diverges or is not positive
   */
  public Iterator<List<String>> sample(long seed) {
    return new Sampler(Mass.summable(this), seed);
  }

  /** Returns A^σ for the symbol at an index, not a copy. */
  double[][] moves(int symbol) {
    return transitions[symbol];
  }

  /** The number {@code value · 2^exponent}. */
  private record Scaled(double value, long exponent) {}

  private Scaled evaluate(List<String> string) {
    double[] state = initial;
    long exponent = 0;
    for (String symbol : string) {
      Integer index = indices.get(symbol);
      if (index == null) {
        return new Scaled(0, 0);
      }
      state = Weights.times(state, transitions[index]);
      double largest = 0;
      for (double value : state) {
        largest = Math.max(largest, Math.abs(value));
      }
      // Scaling by a power of two is exact.
      int shift = Math.getExponent(largest);
      if (Math.abs(shift) > 64) {
        state = Vectors.scaled(state, Math.scalb(1.0, -shift));
        exponent += shift;
      }
    }
    return new Scaled(Vectors.dot(state, stop), exponent);
  }
}
