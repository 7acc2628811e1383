package hankelite.internal.symbols.model;

import hankelite.HankeliteException;
import hankelite.internal.linalg.GeometricSeries;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Vectors;
import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * What is needed to say, after any prefix, how likely one of some target symbols is still to come.
 *
 * <p>Let M be the sum of A^σ over the other symbols. From each state, the continuations that meet a
 * target weigh {@code hit = (I − M)⁻¹ · Σ_target B[:, σ]}, and those that end first weigh {@code
 * miss = (I − M)⁻¹ · ω}. Solving takes O(d n² + n³) once, and each prefix then takes O(n).
 */
public final class Reach implements Serializable {
  private static final long serialVersionUID = 1;

  /** What each further step counts for, tried in order until the sum over steps converges. */
  private static final double[] DISCOUNTS = {1, 0.9999, 0.999, 0.99, 0.9};

  private static final int SYMBOLS_NAMED = 12;

  private final int[] targets;
  private final int end;

  /** For each automaton of the mixture, the vectors hit and miss. */
  private final double[][][] solved;

  private final TrigramReach trigram;

  private Reach(int[] targets, int end, double[][][] solved, TrigramReach trigram) {
    this.targets = targets;
    this.end = end;
    this.solved = solved;
    this.trigram = trigram;
  }

  /** Solves for some symbols, which the model must know. */
  public static Reach of(FittedAutomaton model, Collection<String> symbols) {
    BitSet targets = targets(model, symbols);
    return new Reach(
        targets.stream().toArray(),
        model.alphabet().size(),
        model.components().stream()
            .map(component -> solve(component.predictor(), targets))
            .toArray(double[][][]::new),
        TrigramReach.of(model.trigram(), model.alphabet().size(), targets));
  }

  private static BitSet targets(FittedAutomaton model, Collection<String> symbols) {
    if (symbols.isEmpty()) {
      throw HankeliteException.usage("Name at least one symbol to reach.");
    }
    var targets = new BitSet();
    for (String symbol : symbols) {
      int code = model.code(symbol);
      if (code > model.alphabet().size()) {
        throw HankeliteException.usage(
            "The model has never seen the symbol \"%s\", so it cannot say whether that will come."
                + " %s",
            symbol, suggestion(model.alphabet().names(), symbol));
      }
      targets.set(code);
    }
    return targets;
  }

  private static String suggestion(List<String> known, String symbol) {
    return known.stream()
        .filter(symbol.strip()::equalsIgnoreCase)
        .findFirst()
        .map(name -> "Did you mean \"" + name + "\"?")
        .orElseGet(
            () ->
                known.stream()
                    .limit(SYMBOLS_NAMED)
                    .collect(
                        Collectors.joining(
                            "\", \"",
                            "It knows \"",
                            known.size() > SYMBOLS_NAMED
                                ? "\" and more, which inspect --json lists."
                                : "\".")));
  }

  private static double[][] solve(Predictor automaton, BitSet targets) {
    int n = automaton.states();
    var others = new double[n][n];
    var exits = new Matrix(n, 2);
    for (int i = 0; i < n; i++) {
      for (int a = 0; a < automaton.symbols(); a++) {
        if (targets.get(a)) {
          exits.add(i, 0, automaton.outcomes()[i][a]);
        } else {
          Vectors.addTo(others[i], 1, automaton.moves()[a][i]);
        }
      }
      exits.set(i, 1, automaton.outcomes()[i][automaton.symbols()]);
    }
    return sum(Matrix.of(others), exits).transpose().toRows();
  }

  /** Weights that are no probabilities can grow without end. Nearer steps then count for more. */
  private static Matrix sum(Matrix step, Matrix exits) {
    for (double discount : DISCOUNTS) {
      Optional<Matrix> sum = GeometricSeries.sum(step.scaled(discount), exits);
      if (sum.isPresent()) {
        return sum.get();
      }
    }
    return GeometricSeries.sum(step.scaled(0.5 / step.norm()), exits).orElse(exits);
  }

  /** Returns the probability by one automaton of the mixture, which a filter is following. */
  double byAutomaton(int component, Filter filter) {
    double hit = Math.max(0, Vectors.dot(filter.state(), solved[component][0]));
    double miss = Math.max(0, Vectors.dot(filter.state(), solved[component][1]));
    // With negative weights, the sums can contradict what is known of the very next step.
    double least = 0;
    for (int target : targets) {
      least += filter.probability(target);
    }
    double share = hit / (hit + miss);
    return Double.isNaN(share)
        ? least
        : Math.max(least, Math.min(1 - filter.probability(end), share));
  }

  boolean includes(int symbol) {
    return Arrays.binarySearch(targets, symbol) >= 0;
  }

  double byTrigram(int beforeLast, int last) {
    return trigram.after(beforeLast, last);
  }
}
