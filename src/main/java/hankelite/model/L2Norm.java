package hankelite.model;

import hankelite.HankeliteException;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Vectors;
import java.util.List;

/**
 * The norm {@code sqrt(Σ_x f(x)²)}. With {@code Φ(X) = Σ_σ A^σ X A^σᵀ}, its square is {@code h0 ·
 * (I − Φ)⁻¹(ω ωᵀ) · h0ᵀ}. The series is summed for {@code Ψ = (I + Φ)/2}, which converges exactly
 * when that of Φ does and cannot oscillate, so its terms settle into a geometric tail.
 */
final class L2Norm {
  private static final int MAX_TERMS = 200_000;
  private static final double MAX_MULTIPLICATIONS = 2e12;
  private static final double TOLERANCE = 1e-13;

  /** A tail that shrinks by less than this a term cannot be told from one that does not shrink. */
  private static final double LEAST_DECAY = 1e-10;

  private L2Norm() {}

  static double of(WeightedAutomaton automaton) {
    // In a minimal automaton every growing direction shows in the weight of some string.
    WeightedAutomaton f = automaton.minimize();
    List<Matrix> moves = f.symbols().stream().map(s -> Matrix.of(f.transitions(s))).toList();
    Matrix start = Matrix.rowOf(f.initialWeights()).gram();
    Matrix term = Matrix.rowOf(f.finalWeights()).gram().scaled(0.5);
    double first = trace(term);
    double work = 2.0 * moves.size() * Math.pow(f.states(), 3);
    double sum = 0;
    for (int k = 0; k < MAX_TERMS; k++) {
      if (k * work > MAX_MULTIPLICATIONS) {
        throw HankeliteException.badData(
            "The L2 distance over %d states and %d symbols was not settled within the limit of %.0e"
                + " multiplications. Compare the automata on a set of strings instead.",
            f.states(), moves.size(), MAX_MULTIPLICATIONS);
      }
      if (trace(term) <= TOLERANCE * TOLERANCE * first) {
        return Math.sqrt(Math.max(0, sum));
      }
      Matrix next = term.scaled(0.5);
      for (Matrix move : moves) {
        next = next.plus(0.5, move.times(term).timesTranspose(move));
      }
      double ratio = trace(next) / trace(term);
      boolean settled = next.plus(-ratio, term).norm() <= TOLERANCE * next.norm();
      if (!Double.isFinite(next.norm()) || (settled && ratio > 1 - LEAST_DECAY)) {
        break;
      }
      if (settled) {
        return Math.sqrt(Math.max(0, sum + start.dot(term) / (1 - ratio)));
      }
      sum += start.dot(term);
      term = next;
    }
    throw HankeliteException.badData(
        "The L2 distance diverges: the squared differences do not shrink fast enough as strings"
            + " grow. Compare the automata on a set of strings instead.");
  }

  private static double trace(Matrix matrix) {
    return Vectors.sum(matrix.diagonal());
  }
}
