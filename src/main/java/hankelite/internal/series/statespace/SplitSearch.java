package hankelite.internal.series.statespace;

import hankelite.internal.exec.Parallel;
import hankelite.internal.exec.Tasks;
import hankelite.internal.hankel.sums.Scatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;

/**
 * The search among networks on one split into training and held-out runs. Linear networks of every
 * size are descended first. Units are then added at the sizes around the one that suffices, since
 * the linear error hides states, and these rivals are raced: those that fall behind are dropped.
 */
record SplitSearch(PackedRuns training, PackedRuns heldOut) {
  /** Each step costs the square of the weights. */
  static final int MOST_RIVAL_WEIGHTS = 700;

  static final double FIRST_DECAY = 10;

  private static final List<Integer> UNITS = List.of(4, 12);
  private static final List<Integer> STEEP_UNITS = List.of(8);

  /** Steep units need large weights, so theirs decay by only this share. */
  private static final double STEEP_DECAY = 0.1;

  /** Steep units lead if their squared error is below this share of the gentle ones'. */
  private static final double LEAD = 0.9;

  private static final List<Double> LATER_DECAYS = List.of(2.0, 30.0);
  private static final int LINEAR_STEPS = 10;
  private static final int LINEAR_PATIENCE = 4;
  private static final int PATIENCE = 15;
  private static final int MIDDLE_STEPS = 25;
  private static final int MIDDLE_FIELD = 4;
  private static final int MOST_LAST_STEPS = 100;

  /** A last round is repeated if it brought the squared error below this share. */
  private static final double STILL_GAINING = 0.9;

  /** A linear network suffices if its squared error is within this factor of the best one's. */
  private static final double SUFFICIENT = 1.1;

  /** After the first round, a rival is dropped if its squared error is this many times the best. */
  private static final double BEHIND = 2;

  /** Descends linear networks, which come and stay in the order of their sizes. */
  List<Descent> linear(List<Network> starts) {
    return Parallel.map(
        starts,
        start -> new Descent(start, 0, training, heldOut).run(LINEAR_STEPS, LINEAR_PATIENCE));
  }

  /**
   * Compares gentle units. Steep ones extrapolate worse and cost a search of their own, so they go
   * on only if they lead after the first round.
   */
  Outcome withUnits(List<Descent> linear, Random random, Rounds rounds) {
    List<Descent> gentle =
        rivals(linear, UNITS, FIRST_DECAY, (base, units) -> base.withGentleUnits(units, random));
    List<Descent> steep =
        rivals(
            linear,
            STEEP_UNITS,
            STEEP_DECAY * FIRST_DECAY,
            (base, units) -> base.withSteepUnits(units, visited(base), random));
    List<Descent> gentleField = rounds.first(gentle);
    List<Descent> steepField = rounds.first(steep);
    boolean steepLeads = bestScore(steepField) < LEAD * bestScore(gentleField);
    return new Outcome(
        gentle,
        steep,
        rounds.later(gentleField, 1),
        steepLeads ? rounds.later(steepField, STEEP_DECAY) : List.of());
  }

  private static double bestScore(List<Descent> field) {
    return field.stream().mapToDouble(Descent::score).min().orElse(Double.POSITIVE_INFINITY);
  }

  /** The first descents of all rivals, and the last ones of the survivors, best first. */
  record Outcome(
      List<Descent> triedGentle,
      List<Descent> triedSteep,
      List<Descent> gentle,
      List<Descent> steep) {}

  private Scatter visited(Network network) {
    return training.runs().fold("whitening", new VisitedStates(network));
  }

  private List<Descent> rivals(
      List<Descent> linear,
      List<Integer> sizes,
      double decay,
      BiFunction<Network, Integer, Network> grow) {
    double best = bestScore(linear);
    int enough =
        (int) linear.stream().takeWhile(descent -> descent.score() > SUFFICIENT * best).count();
    var rivals = new ArrayList<Descent>();
    for (Descent base :
        linear.subList(Math.max(0, enough - 1), Math.min(linear.size(), enough + 3))) {
      Scatter visited = visited(base.best());
      for (int units :
          Double.isFinite(base.score()) && visited.isFinite() ? sizes : List.<Integer>of()) {
        Network grown = grow.apply(base.best().whitened(visited), units);
        if (grown.weights().length <= Math.min(MOST_RIVAL_WEIGHTS, training.values() / 2)
            && grown.isStable()) {
          rivals.add(new Descent(grown, decay, training, heldOut));
        }
      }
    }
    return rivals;
  }

  /** Runs rounds, and counts each step of a descent as a task. */
  record Rounds(Tasks tasks, boolean oneOfSeveral) {
    /** Expects the steps of a search among all sizes, before it has begun. */
    static Rounds expected(Tasks tasks, boolean oneOfSeveral) {
      var rounds = new Rounds(tasks, oneOfSeveral);
      int steps =
          4 * (UNITS.size() + STEEP_UNITS.size()) * rounds.firstSteps()
              + 2 * MIDDLE_FIELD * MIDDLE_STEPS
              + 2 * rounds.lastSteps();
      tasks.guess(steps, steps);
      return rounds;
    }

    List<Descent> first(List<Descent> rivals) {
      return run(
          rivals,
          firstSteps(),
          oneOfSeveral ? 3 : 4,
          Double.POSITIVE_INFINITY,
          2 * MIDDLE_FIELD * MIDDLE_STEPS + 2 * lastSteps());
    }

    List<Descent> later(List<Descent> leaders, double decayShare) {
      int last = lastSteps();
      int middle = MIDDLE_FIELD * MIDDLE_STEPS;
      List<Descent> field = run(leaders, MIDDLE_STEPS, MIDDLE_FIELD, BEHIND, middle + 2 * last);
      List<Descent> forks =
          field.stream()
              .limit(2)
              .flatMap(
                  leader -> LATER_DECAYS.stream().map(decay -> leader.forked(decayShare * decay)))
              .toList();
      field = run(forks, MIDDLE_STEPS, MIDDLE_FIELD, BEHIND, 2 * last);
      // Two forks of one leader are nearly one network, so only the better goes on.
      List<Descent> ranked = field;
      field =
          ranked.stream()
              .filter(
                  fork ->
                      ranked.stream()
                          .limit(ranked.indexOf(fork))
                          .noneMatch(
                              better -> forks.indexOf(better) / 2 == forks.indexOf(fork) / 2))
              .toList();
      double before = bestScore(field);
      field = run(field, last, 2, BEHIND, 0);
      // Short records get short searches, but corners are learned slowly and must not be cut off.
      for (int taken = last;
          taken < MOST_LAST_STEPS && bestScore(field) < STILL_GAINING * before;
          taken += last) {
        before = bestScore(field);
        field = run(field, last, 2, BEHIND, 0);
      }
      return field;
    }

    private int firstSteps() {
      return oneOfSeveral ? 10 : 15;
    }

    private int lastSteps() {
      return oneOfSeveral ? 30 : MOST_LAST_STEPS;
    }

    /** {@code later} is the most steps that later rounds take in all. */
    private List<Descent> run(List<Descent> rivals, int steps, int kept, double behind, int later) {
      int left = rivals.size() * steps + later;
      tasks.guess(left, left);
      // The largest go first, so that no core is left alone with one at the end.
      List<Descent> bySize =
          rivals.stream()
              .sorted(Comparator.comparingInt(rival -> -rival.best().weights().length))
              .toList();
      Parallel.map(
          bySize,
          rival -> {
            for (int k = 0; k < steps; k++) {
              rival.run(1, PATIENCE);
              tasks.done();
            }
            return rival;
          });
      List<Descent> ranked =
          rivals.stream().sorted(Comparator.comparingDouble(Descent::score)).limit(kept).toList();
      return ranked.stream()
          .filter(rival -> rival.score() <= behind * ranked.get(0).score())
          .toList();
    }
  }
}
