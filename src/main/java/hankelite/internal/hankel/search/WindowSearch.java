package hankelite.internal.hankel.search;

import hankelite.FitOptions.Recovery;
import hankelite.internal.hankel.recovery.TensorsFromData;
import hankelite.internal.hankel.recovery.TensorsFromSums;
import hankelite.internal.hankel.refine.Objective;
import hankelite.internal.hankel.refine.SumsObjective;
import hankelite.internal.hankel.spectral.Estimate;
import hankelite.internal.hankel.spectral.Factorization;
import hankelite.internal.hankel.spectral.Form;
import hankelite.internal.hankel.spectral.Rnn;
import hankelite.internal.hankel.sums.Examples;
import hankelite.internal.hankel.sums.Shrinkage;
import hankelite.internal.hankel.sums.SplitEquations;
import hankelite.internal.schema.Settings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;

/** Candidate 2-RNNs for windows of one length, whose input 0 is the constant. */
public record WindowSearch(Fit fit, SelectionRule rule, Form.Window window) {
  /** Correlated lags give large coefficients that cancel, which a few states cannot follow. */
  private static final List<Double> REALIZED_RIDGES = List.of(1e-8, 1e-3, 3e-2);

  /** Returns the candidates that the sums of the window give. No data is read. */
  public List<Candidate> bySums(SplitEquations equations) {
    List<Shrinkage> grid = fit.space.windowGrid(equations.training(window.steps()).unknowns());
    SpectralStarts solved = starts(equations, Recovery.LEAST_SQUARES, grid);
    Shrinkage best =
        Collections.min(
            grid,
            Comparator.comparingDouble(
                shrinkage -> equations.heldOutError(l -> solved.tensor(l, shrinkage, 0).value())));
    Recovery method = fit.options.recovery();
    Starts starts =
        method == Recovery.AUTO || method == Recovery.LEAST_SQUARES
            ? solved
            : starts(equations, method, List.of(best));
    SearchSpace.Effort effort = fit.space.ofWindow(true, rule.independent());
    int capacity = (int) window.capacity(equations.inputSize(), equations.outputSize());
    var search = new StateSearch(fit, paddedPast(capacity, starts), rule, effort);
    var candidates = new ArrayList<>(search.spectral());
    if (!fit.options.refine() || candidates.isEmpty()) {
      return candidates;
    }
    List<Candidate> refined = search.refined(new SumsObjective(equations, best));
    refined.forEach(candidate -> candidates.add(described(candidate, best)));
    Candidate last = rule.best(refined);
    for (Shrinkage weaker : fit.space.weakerThan(best)) {
      Candidate next =
          last.refined(
              fit.refiner, new SumsObjective(equations, weaker), effort.patience(), "refinement");
      if (!(next.error() < last.error())) {
        break;
      }
      candidates.add(described(next, weaker));
      last = next;
    }
    return candidates;
  }

  private Starts paddedPast(int capacity, Starts starts) {
    if (!fit.options.refine() || fit.options.states().orElse(0) <= capacity) {
      return starts;
    }
    return states ->
        starts.of(capacity).stream()
            .limit(1)
            .map(start -> start.movedTo(grown(start.model(), states, 0.03)))
            .toList();
  }

  private Rnn grown(Rnn model, int states, double noise) {
    return states == model.states()
        ? model
        : model.grownTo(states, noise, new Random(fit.options.seed()));
  }

  private static Candidate described(Candidate candidate, Shrinkage shrinkage) {
    return candidate.with("gamma", shrinkage.gamma(), "ridge", (float) shrinkage.ridge());
  }

  /** Returns the least-squares spectral models of this window, as starts for a longer one. */
  public Starts startsFor(Form.Window longer, SplitEquations equations, Objective objective) {
    Starts all =
        starts(
            equations,
            Recovery.LEAST_SQUARES,
            fit.space.windowGrid(equations.training(window.steps()).unknowns()));
    return states ->
        all.of(states).stream()
            .limit(2)
            .map(
                start -> start.movedTo(longer, start.model()).scored(objective.loss(start.model())))
            .toList();
  }

  /** Returns the candidates that passes over the windows give, from these and other starts. */
  public List<Candidate> byData(
      Examples windows, Objective objective, LinearCandidates linear, Starts others) {
    SearchSpace.Effort effort = fit.space.ofWindow(false, rule.independent());
    int largest = Collections.max(effort.sizes());
    Starts starts =
        switch (fit.options.recovery()) {
          case ALS -> new TensorTrainStarts(fit, windows, window, objective::loss);
          case CG ->
              new SpectralStarts(
                  fit,
                  new TensorsFromData(windows, false),
                  List.of(window),
                  List.of(fit.space.windowShrinkage()),
                  model -> objective.loss(model).heldOut());
          default ->
              REALIZED_RIDGES.stream()
                  .map(
                      ridge ->
                          nearlyLinear(
                              linear.realization(window.steps(), ridge, largest), objective))
                  .reduce(others, Starts::and);
        };
    return new StateSearch(fit, starts, rule, effort).run(() -> objective);
  }

  /** Returns small state-space versions of a linear model, padded where it has too few states. */
  private Starts nearlyLinear(Factorization factors, Objective objective) {
    return states -> {
      Rnn model = grown(factors.model(Math.min(states, factors.rank())), states, 1e-3);
      var estimate = new Estimate(model, factors.singularValues(), List.of());
      return List.of(
          Candidate.asItIs(window, Settings.of("from", "linear"), estimate, objective.loss(model)));
    };
  }

  private SpectralStarts starts(SplitEquations equations, Recovery method, List<Shrinkage> grid) {
    return new SpectralStarts(
        fit,
        new TensorsFromSums(equations, method),
        List.of(window),
        grid,
        model -> equations.heldOutError(model::hankel));
  }
}
