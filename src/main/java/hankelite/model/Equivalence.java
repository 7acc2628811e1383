package hankelite.model;

import hankelite.internal.linalg.Vectors;
import java.util.List;
import java.util.Optional;

/**
 * Two automata agree everywhere if they agree on strings whose joint states span all that can be
 * reached, and there are at most n1 + n2 of those.
 */
final class Equivalence {
  /** Weights are equal if they differ by less than this share of |state| · |ω|. */
  private static final double TOLERANCE = 1e-9;

  private Equivalence() {}

  static Optional<List<String>> witness(WeightedAutomaton f, WeightedAutomaton g) {
    WeightedAutomaton difference = balanced(f).plus(balanced(g).scaled(-1));
    double scale = Vectors.norm(difference.initialWeights());
    return new ReachableSpace(difference, scale, ReachableSpace.moveScales(difference))
        .strings().stream().filter(string -> weighs(difference, string)).findFirst();
  }

  /** Moves the size of ω into h0, so that neither automaton's scale hides the other's. */
  private static WeightedAutomaton balanced(WeightedAutomaton f) {
    double size = Vectors.norm(f.finalWeights());
    return new WeightedAutomaton(
        f.symbols(),
        Vectors.scaled(f.initialWeights(), size),
        f.symbols().stream().map(f::transitions).toArray(double[][][]::new),
        Vectors.scaled(f.finalWeights(), size > 0 ? 1 / size : 0));
  }

  private static boolean weighs(WeightedAutomaton automaton, List<String> string) {
    double[] state = automaton.initialWeights();
    for (String symbol : string) {
      state = Vectors.scaled(state, 1 / Vectors.norm(state));
      state = Weights.times(state, automaton.moves(automaton.symbols().indexOf(symbol)));
    }
    double[] stop = automaton.finalWeights();
    return Math.abs(Vectors.dot(state, stop))
        > TOLERANCE * Vectors.norm(state) * Vectors.norm(stop);
  }
}
