package hankelite.internal.symbols.learn;

import hankelite.internal.linalg.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Trials weighted by how well they explain held-out strings together. Their errors differ, so the
 * mixture usually beats the best of them, and a weighted sum of automata is still an automaton.
 */
final class Mixture {
  private static final int ROUNDS = 100;

  /** A trial with a smaller share is not worth its states. */
  private static final double LEAST_SHARE = 0.08;

  /**
   * What a member's every state must save over all held-out strings. Mixing seldom overfits, so
   * this is low.
   */
  static final double NATS_PER_STATE = 0.03;

  private final HeldOutScoring judge;
  private final List<AutomatonCandidate> members;
  private final double[] shares;
  private final double loss;

  private Mixture(List<AutomatonCandidate> members, HeldOutScoring judge) {
    this.members = members;
    this.judge = judge;
    double[] weights = judge.weights();
    var largest = new double[weights.length];
    var likelihoods = new double[weights.length][members.size()];
    for (int s = 0; s < weights.length; s++) {
      int string = s;
      double[] logs = members.stream().mapToDouble(m -> m.verdict().logs()[string]).toArray();
      double top = Arrays.stream(logs).max().orElseThrow();
      largest[s] = top;
      likelihoods[s] = Vectors.map(logs, log -> Math.exp(log - top));
    }
    shares = Vectors.filled(members.size(), 1.0 / members.size());
    for (int round = 0; round < ROUNDS; round++) {
      var support = new double[shares.length];
      for (int s = 0; s < weights.length; s++) {
        Vectors.addTo(support, weights[s] / Vectors.dot(shares, likelihoods[s]), likelihoods[s]);
      }
      double total = Vectors.dot(shares, support);
      Arrays.setAll(shares, m -> shares[m] * support[m] / total);
    }
    var logs = new double[weights.length];
    Arrays.setAll(logs, s -> largest[s] + Math.log(Vectors.dot(shares, likelihoods[s])));
    loss = judge.loss(logs);
  }

  /**
   * Weighs the trials, dropping the least useful until the rest earn their states and fit the
   * limit.
   */
  static Mixture of(List<AutomatonCandidate> trials, HeldOutScoring judge, int maxStates) {
    var mixture = new Mixture(List.copyOf(trials), judge);
    while (mixture.members.size() > 1) {
      List<Double> shares = Arrays.stream(mixture.shares).boxed().toList();
      double least = Collections.min(shares);
      if (least < LEAST_SHARE || mixture.states() > maxStates) {
        mixture = mixture.without(shares.indexOf(least));
        continue;
      }
      Mixture smaller = mixture.bestSmaller();
      if (smaller.cost() > mixture.cost()) {
        break;
      }
      mixture = smaller;
    }
    return mixture;
  }

  private Mixture bestSmaller() {
    return IntStream.range(0, members.size())
        .mapToObj(this::without)
        .min(Comparator.comparingDouble(Mixture::cost))
        .orElseThrow();
  }

  private Mixture without(int member) {
    var others = new ArrayList<>(members);
    others.remove(member);
    return new Mixture(others, judge);
  }

  private double cost() {
    return loss + judge.perStep(NATS_PER_STATE * states());
  }

  List<AutomatonCandidate> members() {
    return members;
  }

  double share(int member) {
    return shares[member];
  }

  int states() {
    return members.stream().mapToInt(AutomatonCandidate::states).sum();
  }

  double loss() {
    return loss;
  }
}
