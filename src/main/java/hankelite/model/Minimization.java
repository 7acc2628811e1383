package hankelite.model;

import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Vectors;

/**
 * Schützenberger's reduction: keep the directions that some prefix reaches, then those of them that
 * some suffix observes. What is left has as many states as the Hankel matrix has rank.
 */
final class Minimization {
  private Minimization() {}

  static WeightedAutomaton of(WeightedAutomaton automaton) {
    // Both steps judge zero by the original weights, since the first may leave only rounding error.
    double[] scales = ReachableSpace.moveScales(automaton);
    WeightedAutomaton reversed =
        reduceAndReverse(automaton, Vectors.norm(automaton.initialWeights()), scales);
    return reduceAndReverse(reversed, Vectors.norm(automaton.finalWeights()), scales);
  }

  /** Projects on the reachable space and transposes, so that the result reads strings backwards. */
  private static WeightedAutomaton reduceAndReverse(
      WeightedAutomaton automaton, double startScale, double[] moveScales) {
    var basis = new ReachableSpace(automaton, startScale, moveScales).basis();
    Matrix q =
        basis.isEmpty()
            ? new Matrix(1, automaton.states())
            : Matrix.of(basis.toArray(double[][]::new));
    var moves = new double[moveScales.length][][];
    for (int a = 0; a < moves.length; a++) {
      Matrix move = q.timesTranspose(q.times(Matrix.of(automaton.moves(a))));
      // Of a symbol whose weights cancel, only rounding error is left, which would pass for
      // weights.
      moves[a] =
          move.scaled(move.norm() > ReachableSpace.TOLERANCE * moveScales[a] ? 1 : 0).toRows();
    }
    return new WeightedAutomaton(
        automaton.symbols(),
        q.times(Matrix.columnOf(automaton.finalWeights())).data(),
        moves,
        q.times(Matrix.columnOf(automaton.initialWeights())).data());
  }
}
