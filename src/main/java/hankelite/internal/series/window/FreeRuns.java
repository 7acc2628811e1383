package hankelite.internal.series.window;

import hankelite.internal.exec.Parallel;
import hankelite.internal.hankel.refine.Objective;
import hankelite.internal.hankel.search.Candidate;
import hankelite.internal.hankel.search.Fit;
import hankelite.internal.hankel.search.SelectionRule;
import hankelite.internal.hankel.spectral.Estimate;
import hankelite.internal.hankel.spectral.LinearModel;
import hankelite.internal.series.steps.EncodedRows;
import hankelite.internal.series.steps.HoldOut;
import hankelite.internal.series.steps.RunErrors;
import hankelite.internal.series.steps.RunPlan;
import hankelite.internal.series.steps.RunRange;
import hankelite.internal.series.steps.Runner;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Scores and tunes windowed models by free runs, in which a good one-step model may drift or
 * diverge. Every run starts afresh from measured rows, so no held-out run goes on from a tuned one.
 */
public record FreeRuns(Fit fit, EncodedRows rows, HoldOut.Runs heldOut, SelectionRule rule) {
  /** The flops of one Gauss–Newton step of each, over all the models that are tuned. */
  private static final double TUNING_WORK = 2e9;

  private static final int MOST_TUNED = 8;
  private static final int PATIENCE = 5;

  /** A sound model stays bounded on the record's inputs, and on inputs this many times as large. */
  static final List<Double> GAINS = List.of(1.0, 1.25, 1.5, 2.0);

  /** Returns the candidates under their free-run errors. */
  public List<Candidate> score(List<Candidate> oneStep) {
    var objectives = new ConcurrentHashMap<Integer, Objective>();
    return Parallel.map(
        oneStep,
        candidate ->
            candidate.scored(
                objectives
                    .computeIfAbsent(candidate.window(), window -> objective(window, new int[0]))
                    .loss(candidate.model())));
  }

  /** Returns the best few of different shapes, tuned on free runs. */
  public List<Candidate> tune(List<Candidate> scored) {
    var chosen = new ArrayList<Candidate>();
    var shapes = new HashSet<List<Integer>>();
    double work = 0;
    for (Candidate candidate :
        scored.stream().filter(each -> Double.isFinite(each.error())).sorted(rule).toList()) {
      if (chosen.size() < MOST_TUNED
          && work < TUNING_WORK
          && shapes.add(List.of(candidate.window(), candidate.complexity().degreesOfFreedom()))) {
        work += objective(candidate).work(candidate.model());
        chosen.add(candidate);
      }
    }
    return fit.engine
        .progress()
        .tasks()
        .inParallel(
            chosen,
            candidate ->
                candidate
                    .refined(fit.refiner, objective(candidate), PATIENCE, "tuning on free runs")
                    .with("tuned on", "free runs"));
  }

  private Objective objective(Candidate candidate) {
    boolean linear = candidate.method() == Candidate.Method.LINEAR;
    return objective(
        candidate.window(),
        linear ? LinearModel.freeWeights(candidate.model(), candidate.window()) : new int[0]);
  }

  private Objective objective(int window, int[] freeWeights) {
    List<RunRange> all = heldOut.plan().spans(rows, true);
    double values = 0.8 * rows.size() * rows.code().outputSize();
    List<RunRange> training = all.stream().filter(span -> span.fold() != heldOut.fold()).toList();
    List<RunRange> thinned =
        Stream.concat(
                RunPlan.thinned(training, values, RunPlan.SEARCHED_VALUES).stream(),
                RunPlan.thinned(heldOut.spans(rows), values, 2 * RunPlan.SEARCHED_VALUES).stream())
            .toList();
    int context = rows.code().context(window);
    EncodedRows searched = rows.select(thinned, context);
    return new SimulationObjective(
        searched, heldOut.rows(searched), () -> rows.select(all, context), window, freeWeights);
  }

  /**
   * Returns how many of the gains a model's runs stay bounded at, up to the first where one fails.
   */
  public int gainsSurvived(WindowModel model) {
    return (int)
        GAINS.stream()
            .takeWhile(
                gain -> model.runner(Runner.Mode.SIMULATE).next(rows.driven(gain)).diverged() < 0)
            .count();
  }

  public boolean isSound(WindowModel model) {
    return gainsSurvived(model) == GAINS.size();
  }

  /** Returns a model that was finished on all the data, unless that spoiled its free runs. */
  public Estimate finish(Candidate chosen) {
    Estimate finished = chosen.finish();
    var before = new WindowModel(chosen.model(), chosen.window());
    var after = new WindowModel(finished.model(), chosen.window());
    return RunErrors.along(after, rows) <= 1.1 * RunErrors.along(before, rows)
            && gainsSurvived(after) >= gainsSurvived(before)
        ? finished
        : chosen.estimate();
  }
}
