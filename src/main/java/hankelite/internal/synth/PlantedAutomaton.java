package hankelite.internal.synth;

import hankelite.internal.linalg.Vectors;
import hankelite.internal.schema.Limits;
import hankelite.model.WeightedAutomaton;
import java.util.List;
import java.util.Random;

/** Random targets for learning from strings. */
public final class PlantedAutomaton {
  private PlantedAutomaton() {}

  /**
   * Returns a probabilistic automaton whose n states differ clearly and each stop with the given
   * probability.
   */
  public static WeightedAutomaton of(Random random, int n, List<String> symbols, double stop) {
    Limits.checkAutomaton(symbols.size(), n);
    var moves = new double[symbols.size()][n][n];
    for (int i = 0; i < n; i++) {
      double[] odds = random.doubles(symbols.size()).map(u -> 0.05 + u * u).toArray();
      for (int a = 0; a < odds.length; a++) {
        double probability = (1 - stop) * odds[a] / Vectors.sum(odds);
        // The first symbol walks round all the states, so that each is reached.
        moves[a][i][a == 0 ? (i + 1) % n : random.nextInt(n)] += 0.9 * probability;
        moves[a][i][random.nextInt(n)] += 0.1 * probability;
      }
    }
    var initial = new double[n];
    initial[0] = 1;
    return WeightedAutomaton.of(symbols, initial, moves, Vectors.filled(n, stop));
  }
}
