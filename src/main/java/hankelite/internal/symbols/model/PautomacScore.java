package hankelite.internal.symbols.model;

import hankelite.HankeliteException;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.linalg.Vectors;
import java.util.ArrayList;
import java.util.Arrays;

/**
 * The PAutomaC competition's score, {@code exp(−Σ P_true(x) ln P(x))} with both distributions
 * normalized over the test strings.
 *
 * @param optimum the score of the true distribution, which no model can beat
 */
public record PautomacScore(double model, double trigram, double optimum) {
  /**
   * Scores test strings, given their true probabilities, in order, from the file {@code solution}.
   */
  public static PautomacScore of(
      FittedAutomaton model, Partitioned<Sequences> strings, double[] truth, String solution) {
    var scored = new ArrayList<Performance>();
    strings.map(new Performance.Pass(model)::each).gather("scoring", scored::addAll);
    if (scored.size() != truth.length) {
      throw HankeliteException.badData(
          "%s has %d probabilities but there are %d test strings. Pass the solution of this test"
              + " file.",
          solution, truth.length, scored.size());
    }
    return new PautomacScore(
        score(truth, scored.stream().mapToDouble(string -> -string.model().nats()).toArray()),
        score(truth, scored.stream().mapToDouble(string -> -string.trigram().nats()).toArray()),
        score(truth, Vectors.map(truth, Math::log)));
  }

  private static double score(double[] truth, double[] logs) {
    double top = Arrays.stream(logs).max().orElseThrow();
    double logTotal = top + Math.log(Vectors.sum(Vectors.map(logs, log -> Math.exp(log - top))));
    double entropy = 0;
    for (int i = 0; i < truth.length; i++) {
      entropy -= truth[i] > 0 ? truth[i] * (logs[i] - logTotal) : 0;
    }
    return Math.exp(entropy / Vectors.sum(truth));
  }

  /** Returns by how many per cent a score lies above the optimum. */
  public double excess(double score) {
    return 100 * (score / optimum - 1);
  }
}
