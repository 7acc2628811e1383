package hankelite.model;

import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * An orthonormal basis of the span of all states {@code h0 · A^x}, found breadth first in O(d n³)
 * time, with the string that led to each new direction.
 */
final class ReachableSpace {
  /** A direction this small beside the weights that made it is rounding error. */
  static final double TOLERANCE = 1e-11;

  private final List<double[]> basis = new ArrayList<>();
  private final List<List<String>> strings = new ArrayList<>();

  /**
   * Explores an automaton.
   *
   * @param startScale the size against which h0 counts as zero
   * @param moveScales the same for each A^σ
   */
  ReachableSpace(WeightedAutomaton automaton, double startScale, double[] moveScales) {
    if (extend(automaton.initialWeights(), startScale)) {
      strings.add(List.of());
    }
    for (int k = 0; k < basis.size(); k++) {
      for (int a = 0; a < moveScales.length && basis.size() < automaton.states(); a++) {
        if (extend(Weights.times(basis.get(k), automaton.moves(a)), moveScales[a])) {
          Stream<String> symbol = Stream.of(automaton.symbols().get(a));
          strings.add(Stream.concat(strings.get(k).stream(), symbol).toList());
        }
      }
    }
  }

  /** Returns the norm of each A^σ. */
  static double[] moveScales(WeightedAutomaton automaton) {
    return automaton.symbols().stream()
        .mapToDouble(symbol -> Matrix.of(automaton.transitions(symbol)).norm())
        .toArray();
  }

  List<double[]> basis() {
    return basis;
  }

  /** Returns strings whose states span the space, shortest first. */
  List<List<String>> strings() {
    return strings;
  }

  private boolean extend(double[] vector, double scale) {
    // A second sweep removes what cancellation left behind in the first.
    for (int sweep = 0; sweep < 2; sweep++) {
      for (double[] direction : basis) {
        Vectors.addTo(vector, -Vectors.dot(vector, direction), direction);
      }
    }
    double norm = Vectors.norm(vector);
    return norm > TOLERANCE * scale && basis.add(Vectors.scaled(vector, 1 / norm));
  }
}
