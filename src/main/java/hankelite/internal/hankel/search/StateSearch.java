package hankelite.internal.hankel.search;

import hankelite.internal.exec.Progress;
import hankelite.internal.exec.Tasks;
import hankelite.internal.hankel.refine.Objective;
import hankelite.internal.hankel.spectral.Balancing;
import hankelite.internal.hankel.spectral.Factorization;
import hankelite.internal.hankel.spectral.Rnn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * Chooses the number of states. It begins at the size of the best spectral model and walks up and
 * down, refining at each size the spectral model and a grown or pruned neighbor.
 */
public final class StateSearch {
  /** Two descents whose training losses agree this closely have found the same minimum. */
  private static final double SAME_MINIMUM = 2e-3;

  private static final double SPARE_STATES_GAIN = 1.5;
  private static final double REAL_STATE_COST = 2;
  private static final double GROWTH_NOISE = 0.03;
  private static final int BALANCING_LENGTH = 6;

  private final Fit fit;
  private final Starts source;
  private final SelectionRule rule;
  private final SearchSpace.Effort effort;
  private final Random random;
  private final Map<Integer, List<Candidate>> starts = new HashMap<>();
  private final TreeMap<Integer, Candidate> found = new TreeMap<>();

  public StateSearch(Fit fit, Starts source, SelectionRule rule, SearchSpace.Effort effort) {
    this.fit = fit;
    this.source = source;
    this.rule = rule;
    this.effort = effort;
    this.random = new Random(fit.options.seed());
  }

  private List<Candidate> starts(int states) {
    return starts.computeIfAbsent(states, source::of);
  }

  /** Returns the best model of each size that was tried: refined, unless that is turned off. */
  public List<Candidate> run(Supplier<Objective> objective) {
    return fit.options.refine() ? refined(objective.get()) : spectral();
  }

  /** Returns the best spectral model of each size, up to where larger ones stop gaining. */
  public List<Candidate> spectral() {
    return spectral(Integer.MAX_VALUE);
  }

  private List<Candidate> spectral(int limit) {
    var candidates = new ArrayList<Candidate>();
    List<Integer> sizes = effort.sizes();
    // Beside refining, this survey takes no time.
    Tasks tried = (fit.options.refine() ? Progress.SILENT : fit.engine.progress()).tasks();
    for (int k = 0; k < Math.min(limit, sizes.size()); k++) {
      int last =
          Math.max(
              effort.surveyed(),
              3 + (candidates.isEmpty() ? k : sizes.indexOf(rule.best(candidates).states())));
      guess(tried, sizes.subList(k, Math.min(last, sizes.size() - 1) + 1));
      starts(sizes.get(k)).stream().limit(1).forEach(candidates::add);
      tried.done(cost(sizes.get(k)));
      if (!candidates.isEmpty()) {
        Candidate best = rule.best(candidates);
        if (best.isExact() || (k >= effort.surveyed() && k >= sizes.indexOf(best.states()) + 3)) {
          break;
        }
      }
    }
    guess(tried, List.of());
    return candidates;
  }

  /** Returns the best refined model of each size that was tried. */
  public List<Candidate> refined(Objective objective) {
    List<Candidate> spectral = spectral(Math.max(1, effort.surveyed()));
    if (spectral.isEmpty()) {
      return spectral;
    }
    List<Integer> sizes = effort.sizes();
    // Spare states help a spectral model a little, and make a descent much slower.
    double nearBest = rule.best(spectral).error() * (rule.independent() ? SPARE_STATES_GAIN : 0);
    Candidate start =
        spectral.stream()
            .filter(candidate -> candidate.error() <= nearBest)
            .findFirst()
            .orElseGet(() -> rule.best(spectral));
    int first = sizes.indexOf(start.states());
    int top = first;
    Tasks tried = fit.engine.progress().tasks();
    guess(tried, ahead(top, first));
    improve(sizes.get(top), List.of(), objective);
    tried.done(cost(sizes.get(top)));
    while (top + 1 < sizes.size()
        && !best().isExact()
        && top < sizes.indexOf(best().states()) + 2) {
      int states = sizes.get(++top);
      Candidate smaller = best();
      int needed = smaller.states() == sizes.get(top - 1) ? 1 : Math.max(1, effort.plenty());
      if ((double) needed * smaller.movedTo(grown(smaller, states)).complexity().degreesOfFreedom()
          > objective.observations()) {
        top--;
        break;
      }
      guess(tried, ahead(top, sizes.indexOf(smaller.states())));
      improve(states, List.of(smaller.movedTo(grown(smaller, states))), objective);
      tried.done(cost(states));
    }
    // A larger model has fewer poor minima, so pruning it often beats a start of the right size.
    for (int k = top - 1; k >= 0 && k >= sizes.indexOf(best().states()) - 1; k--) {
      Candidate larger = rule.best(found.tailMap(sizes.get(k), false).values());
      if (k < first || rule.best(found.values()).states() > sizes.get(k)) {
        guess(tried, sizes.subList(Math.max(0, sizes.indexOf(best().states()) - 1), k + 1));
        improve(sizes.get(k), pruned(larger, sizes.get(k)), objective);
        tried.done(cost(sizes.get(k)));
      }
    }
    guess(tried, List.of());
    return List.copyOf(found.values());
  }

  /** Returns the sizes that the walk will try if its best one stays. Both are indices. */
  private List<Integer> ahead(int next, int best) {
    List<Integer> sizes = effort.sizes();
    var ahead = new ArrayList<>(sizes.subList(next, Math.min(best + 3, sizes.size())));
    ahead.addAll(sizes.subList(Math.max(0, best - 1), best));
    return ahead;
  }

  private static void guess(Tasks tasks, List<Integer> sizes) {
    tasks.guess(sizes.size(), sizes.stream().mapToDouble(StateSearch::cost).sum());
  }

  private static double cost(int states) {
    return (double) states * states;
  }

  private Candidate best() {
    return rule.best(found.values());
  }

  private Rnn grown(Candidate smaller, int states) {
    return smaller.model().grownTo(states, GROWTH_NOISE, random);
  }

  private static List<Candidate> pruned(Candidate larger, int states) {
    Factorization balanced = Balancing.of(larger.model(), BALANCING_LENGTH);
    return balanced.rank() < states ? List.of() : List.of(larger.movedTo(balanced.model(states)));
  }

  /** Refines starts of one size until the best minimum has been reached twice. */
  private void improve(int states, List<Candidate> neighbors, Objective objective) {

    boolean firstVisit = !found.containsKey(states);
    var queue = new ArrayList<>(neighbors);
    List<Candidate> spectral = firstVisit ? starts(states) : List.of();
    spectral.stream().limit(1).forEach(queue::add);
    if (queue.isEmpty()) {
      return;
    }
    int certain = queue.size();
    Candidate origin = queue.get(certain - 1);
    double affordable = Math.min(40, effort.restartWork() / objective.work(origin.model()));
    for (int k = 0; k < certain + (firstVisit ? (int) affordable : 0); k++) {
      Candidate start =
          k < certain ? queue.get(k) : restart(k - certain, origin, spectral, objective);
      Candidate result = descend(start, objective);
      Candidate before = found.get(states);
      if (before == null || result.error() < before.error()) {
        found.put(states, result);
      }
      if (result.isExact()
          || isSettled(result, objective)
          || (before != null && agree(before, result))) {
        return;
      }
    }
  }

  /**
   * Says whether more starts of a result's size are wasted. Once the best model is at the noise
   * floor, only a smaller one can replace it. Its tensors are then known so well that a state whose
   * pruning costs much is a real one.
   */
  private boolean isSettled(Candidate result, Objective objective) {
    double floor = objective.leastLoss();
    return best().loss().training() < (1 + SAME_MINIMUM) * floor
        && (result.states() >= best().states()
            || result.loss().training() > REAL_STATE_COST * floor);
  }

  /** Takes turns between the other spectral starts and random ones pruned from a larger size. */
  private Candidate restart(
      int turn, Candidate origin, List<Candidate> spectral, Objective objective) {
    if (turn % 2 == 0 && 1 + turn / 2 < spectral.size()) {
      return spectral.get(1 + turn / 2);
    }
    Rnn shape = origin.model();
    Candidate fresh =
        origin.movedTo(
            Rnn.random(shape.states() + 1, shape.inputSize(), shape.outputSize(), random)
                .withOutputScaled(0.1));
    return pruned(descend(fresh, objective), shape.states()).stream().findFirst().orElse(origin);
  }

  private Candidate descend(Candidate start, Objective objective) {
    return start.refined(fit.refiner, objective, effort.patience(), "refinement");
  }

  private static boolean agree(Candidate a, Candidate b) {
    return Math.abs(a.loss().training() - b.loss().training()) < SAME_MINIMUM * a.loss().training();
  }
}
