package hankelite.internal.hankel.spectral;

import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Vectors;
import hankelite.model.LinearRnn;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/**
 * The weights of a linear 2-RNN as one vector: h0 [n], then A [n, d, n], then Ω [n, p]. This is the
 * form that learning works on. Nothing changes the vector once it is wrapped.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Rnn(int states, int inputSize, int outputSize, double[] weights)
    implements Serializable {

  /** Joins h0, the entries of A in any shape, and Ω. */
  public static Rnn of(double[] initial, Matrix transitions, Matrix output) {
    int n = initial.length;
    double[] a = transitions.data();
    double[] weights = Arrays.copyOf(initial, n + a.length + output.data().length);
    System.arraycopy(a, 0, weights, n, a.length);
    System.arraycopy(output.data(), 0, weights, n + a.length, output.data().length);
    return new Rnn(n, a.length / (n * n), output.columns(), weights);
  }

  public static Rnn of(LinearRnn model) {
    double[][] rows =
        Arrays.stream(model.transitions()).flatMap(Arrays::stream).toArray(double[][]::new);
    return of(model.initialState(), Matrix.of(rows), Matrix.of(model.outputWeights()));
  }

  /** Returns a random model whose state keeps about unit length on white inputs. */
  public static Rnn random(int n, int d, int p, Random random) {
    return of(
        Matrix.gaussian(1, n, random).scaled(1 / Math.sqrt(n)).data(),
        Matrix.gaussian(n, d * n, random).scaled(1 / Math.sqrt((double) n * d)),
        Matrix.gaussian(n, p, random));
  }

  public LinearRnn toLinearRnn() {
    var transitions = new double[states][][];
    Matrix byState = transitions();
    Arrays.setAll(transitions, i -> Matrix.rowOf(byState.row(i)).withRows(inputSize).toRows());
    return LinearRnn.of(initial().data(), transitions, output().toRows());
  }

  /** Returns how many weights are left once the arbitrary choice of state basis is taken out. */
  public int degreesOfFreedom() {
    return weights.length - states * states;
  }

  /** Returns the place of {@code A[from, input, to]} among the weights. */
  public int transitionIndex(int from, int input, int to) {
    return states + (from * inputSize + input) * states + to;
  }

  /** Returns the place of {@code Ω[state, output]} among the weights. */
  public int outputIndex(int state, int output) {
    return weights.length - (states - state) * outputSize + output;
  }

  public Rnn withWeights(double[] changed) {
    return new Rnn(states, inputSize, outputSize, changed);
  }

  /** Returns h0, shape [1, n]. */
  public Matrix initial() {
    return Matrix.rowOf(Arrays.copyOf(weights, states));
  }

  /** Returns A, shape [n, d·n]. */
  public Matrix transitions() {
    return Matrix.rowOf(Arrays.copyOfRange(weights, states, outputIndex(0, 0))).withRows(states);
  }

  /** Returns Ω, shape [n, p]. */
  public Matrix output() {
    return Matrix.rowOf(Arrays.copyOfRange(weights, outputIndex(0, 0), weights.length))
        .withRows(states);
  }

  /** Returns the states after every word of up to {@code length} letters: [d^t, n] for each t. */
  public List<Matrix> forward(int length) {
    Matrix transitions = transitions();
    return Stream.iterate(initial(), h -> h.times(transitions).withColumns(states))
        .limit(length + 1L)
        .toList();
  }

  /** Returns each state's outputs on every word of up to {@code length} letters: [n, d^t·p]. */
  public List<Matrix> backward(int length) {
    Matrix transitions = transitions().withColumns(states);
    return Stream.iterate(output(), y -> transitions.times(y).withRows(states))
        .limit(length + 1L)
        .toList();
  }

  /** Returns the Hankel tensor of one length, shape [d^l, p]. */
  public Matrix hankel(int length) {
    int half = length / 2;
    return forward(half)
        .get(half)
        .times(backward(length - half).get(length - half))
        .withColumns(outputSize);
  }

  /** Returns the model that computes on x what this one computes on {@code x · map}. */
  public Rnn readingThrough(Matrix map) {
    var changed = new Matrix(states * map.rows(), states);
    Matrix byState = transitions();
    for (int i = 0; i < states; i++) {
      changed.set(i * map.rows(), 0, map.times(Matrix.rowOf(byState.row(i)).withRows(inputSize)));
    }
    return of(initial().data(), changed, output());
  }

  public Rnn withOutputScaled(double factor) {
    return of(initial().data(), transitions(), output().scaled(factor));
  }

  /**
   * Returns the model of {@code output ∘ scale + offset}. An offset takes a state, and input 0 to
   * be 1.
   */
  public Rnn decoding(double[] scale, double[] offset) {
    Rnn scaled = of(initial().data(), transitions(), output().scaleColumns(scale));
    Matrix stay = Matrix.identity(inputSize).block(0, 1, 0, inputSize);
    return Vectors.norm(offset) == 0
        ? scaled
        : scaled.plus(of(new double[] {1}, stay, Matrix.rowOf(offset)));
  }

  /** Returns the model on states {@code h · reduce}, mapped back by {@code expand}. */
  public Rnn projected(Matrix reduce, Matrix expand) {
    Matrix moved = expand.times(transitions()).withColumns(states).times(reduce);
    return of(initial().times(reduce).data(), moved, expand.times(output()));
  }

  /** Returns the model that computes the sum of two, with the states of both side by side. */
  public Rnn plus(Rnn other) {
    int count = states + other.states;
    return new Rnn(
        count,
        inputSize,
        outputSize,
        Vectors.plus(placed(0, count).weights, 1, other.placed(states, count).weights));
  }

  /**
   * Returns the same function on {@code count} states, of which it uses those from {@code first}.
   */
  private Rnn placed(int first, int count) {
    Matrix embed = Matrix.identity(count).block(first, first + states, 0, count);
    return projected(embed, embed.transpose());
  }

  /** Adds states with small random weights, since at zero they would have no gradient. */
  public Rnn grownTo(int count, double noise, Random random) {
    double[] grown = placed(0, count).weights;
    double[] fresh = random(count, inputSize, outputSize, random).weights;
    Arrays.setAll(grown, i -> grown[i] == 0 ? noise * fresh[i] : grown[i]);
    return new Rnn(count, inputSize, outputSize, grown);
  }
}
