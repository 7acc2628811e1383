package hankelite.model;

import hankelite.HankeliteException;
import hankelite.internal.linalg.GeometricSeries;
import hankelite.internal.linalg.Matrix;
import java.util.Optional;

/** The total weight of all strings from each state: {@code τ = Σ_k (Σ_σ A^σ)^k · ω}. */
final class Mass {
  private Mass() {}

  /** Returns the automaton, minimized if its τ diverges, as it may in states that never matter. */
  static WeightedAutomaton summable(WeightedAutomaton automaton) {
    return series(automaton).isPresent() ? automaton : automaton.minimize();
  }

  static double[] ofStates(WeightedAutomaton automaton) {
    return series(automaton)
        .orElseThrow(
            () ->
                HankeliteException.badData(
                    "The total mass diverges: the weights do not shrink fast enough as strings"
                        + " grow, so they are not a distribution. Score given strings instead."));
  }

  private static Optional<double[]> series(WeightedAutomaton automaton) {
    var step = new Matrix(automaton.states(), automaton.states());
    for (int a = 0; a < automaton.symbols().size(); a++) {
      step = step.plus(1, Matrix.of(automaton.moves(a)));
    }
    return GeometricSeries.sum(step, automaton.finalWeights());
  }
}
