package hankelite.model;

import hankelite.HankeliteException;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Vectors;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Draws strings a symbol at a time: σ by the mass {@code h · A^σ · τ}, and the end by {@code h ·
 * ω}.
 */
final class Sampler implements Iterator<List<String>> {
  private static final int MAX_LENGTH = 1_000_000;

  private final WeightedAutomaton automaton;
  private final SplittableRandom random;

  /** The mass of each next step from each state, shape [n, d + 1], with the end last. */
  private final double[][] steps;

  Sampler(WeightedAutomaton automaton, long seed) {
    this.automaton = automaton;
    this.random = new SplittableRandom(seed);
    double[] mass = Mass.ofStates(automaton);
    double total = Vectors.dot(automaton.initialWeights(), mass);
    if (!(total > 0)) {
      throw HankeliteException.badData(
          "Cannot sample from an automaton whose total mass is %s. It must be positive.", total);
    }
    int d = automaton.symbols().size();
    var table = new Matrix(automaton.states(), d + 1);
    for (int a = 0; a < d; a++) {
      table.set(0, a, Matrix.of(automaton.moves(a)).times(Matrix.columnOf(mass)));
    }
    table.set(0, d, Matrix.columnOf(automaton.finalWeights()));
    steps = table.toRows();
  }

  @Override
  public boolean hasNext() {
    return true;
  }

  @Override
  public List<String> next() {
    var string = new ArrayList<String>();
    double[] state = automaton.initialWeights();
    while (string.size() <= MAX_LENGTH) {
      double[] masses = Vectors.map(Weights.times(state, steps), mass -> Math.max(0, mass));
      double rest = random.nextDouble() * Vectors.sum(masses);
      int step = 0;
      while (step < masses.length - 1 && rest >= masses[step]) {
        rest -= masses[step++];
      }
      if (step == masses.length - 1) {
        return string;
      }
      string.add(automaton.symbols().get(step));
      state = Vectors.scaled(Weights.times(state, automaton.moves(step)), 1 / masses[step]);
    }
    throw HankeliteException.badData(
        "A sampled string passed the limit of %d symbols: this automaton hardly ever stops.",
        MAX_LENGTH);
  }
}
