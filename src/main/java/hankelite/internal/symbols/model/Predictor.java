package hankelite.internal.symbols.model;

import hankelite.internal.linalg.GeometricSeries;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Vectors;
import hankelite.model.WeightedAutomaton;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An automaton with what a {@link Filter} needs to predict from it. Its arrays are shared, and must
 * not change.
 *
 * @param initial h0, shape [n]
 * @param moves A^σ, shape [d, n, n]
 * @param outcomes B, shape [n, d + 1]: the mass of each next symbol, and then ω
 * @param restart a typical state, shape [n], for when a string leaves the automaton's support
 * @param mass τ, the sum of each state's outcomes
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Predictor(
    double[] initial, double[][][] moves, double[][] outcomes, double[] restart, double[] mass)
    implements Serializable {
  public Predictor(double[] initial, double[][][] moves, double[][] outcomes, double[] restart) {
    this(
        initial,
        moves,
        outcomes,
        restart,
        Arrays.stream(outcomes).mapToDouble(Vectors::sum).toArray());
  }

  /**
   * Returns the predictor of a bare automaton, with {@code B[:, σ] = A^σ · τ} for the mass τ of all
   * continuations. Where that diverges, longer continuations are discounted until it does not.
   */
  public static Predictor of(WeightedAutomaton automaton) {
    int n = automaton.states();
    double[][][] moves =
        automaton.symbols().stream().map(automaton::transitions).toArray(double[][][]::new);
    var step = new Matrix(n, n);
    for (double[][] move : moves) {
      step = step.plus(1, Matrix.of(move));
    }
    double[] stop = automaton.finalWeights();
    double discount = 1;
    Optional<double[]> mass = GeometricSeries.sum(step, stop);
    if (mass.isEmpty()) {
      discount = 0.5 / step.norm();
      mass = GeometricSeries.sum(step.scaled(discount), stop);
    }
    Matrix ahead = Matrix.columnOf(mass.orElse(stop)).scaled(discount);
    var outcomes = new Matrix(n, moves.length + 1);
    for (int a = 0; a < moves.length; a++) {
      outcomes.set(0, a, Matrix.of(moves[a]).times(ahead));
    }
    outcomes.set(0, moves.length, Matrix.columnOf(stop));
    double[] initial = automaton.initialWeights();
    return new Predictor(initial, moves, outcomes.toRows(), initial);
  }

  public int states() {
    return initial.length;
  }

  public int symbols() {
    return moves.length;
  }

  /** Says whether every weight is a number no larger in size than the limit. */
  public boolean isWithin(double limit) {
    return Stream.concat(
            Arrays.stream(moves), Stream.of(outcomes, new double[][] {initial, restart}))
        .flatMap(Arrays::stream)
        .flatMapToDouble(Arrays::stream)
        .allMatch(weight -> Math.abs(weight) <= limit);
  }

  public WeightedAutomaton automaton(Alphabet alphabet) {
    double[] stop = Arrays.stream(outcomes).mapToDouble(row -> row[symbols()]).toArray();
    return WeightedAutomaton.of(alphabet.names(), initial, moves, stop);
  }
}
