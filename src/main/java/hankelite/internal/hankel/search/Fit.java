package hankelite.internal.hankel.search;

import hankelite.FitOptions;
import hankelite.FitReport;
import hankelite.HankeliteException;
import hankelite.internal.exec.Engine;
import hankelite.internal.hankel.refine.Minimizer;
import hankelite.internal.hankel.refine.Refiner;
import hankelite.internal.hankel.spectral.Estimate;
import hankelite.internal.hankel.spectral.Rnn;
import hankelite.internal.hankel.sums.NormalEquations;
import hankelite.internal.linalg.Cholesky;
import hankelite.internal.linalg.SvdMethod;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.quality.Baseline;
import hankelite.internal.quality.Gate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One fit: what was asked for, what it runs on, and the report that it fills. */
public final class Fit {
  public final FitOptions options;
  public final SearchSpace space;
  public final Engine engine;
  public final Refiner refiner;
  public final SvdMethod svd;
  public final FitReport.Builder report = FitReport.builder();

  private final AtomicInteger largestRank = new AtomicInteger();

  /** Prepares a fit; without a minimizer, large models are refined by Gauss–Newton too. */
  public Fit(FitOptions options, Engine engine, @Nullable Minimizer minimizer) {
    this.options = options;
    this.space = new SearchSpace(options);
    this.engine = engine;
    this.refiner = new Refiner(minimizer);
    this.svd = engine.svd(options.svd());
  }

  public void warn(String format, Object... arguments) {
    report.warning(String.format(Locale.ROOT, format, arguments));
  }

  /** Warns if least squares on these equations leaves more than a share of the unknowns open. */
  public void warnIfUndetermined(NormalEquations equations, int length, double tolerated) {
    int rank = Cholesky.of(equations.gram()).rank();
    if (rank < (1 - tolerated) * equations.unknowns()) {
      warn(
          "At length %d the data determines %d of %d unknowns (%s), so the model may be wrong on"
              + " inputs unlike these. Add %s.",
          length,
          rank,
          equations.unknowns(),
          rank >= equations.count() ? "one for each example" : "the inputs vary too little",
          rank >= equations.count() ? "examples" : "data with more varied inputs");
    }
  }

  /** Records the candidates and the choice. Errors become RMSEs in the given unit. */
  public void record(List<Candidate> candidates, Candidate chosen, Estimate finished, double unit) {
    report.setting("states", finished.model().states());
    chosen.settings().forEach(report::setting);
    report.setting("seed", options.seed()).singularValues(finished.singularValues());
    for (Candidate candidate : candidates) {
      report.candidate(candidate.describe(unit, candidate.equals(chosen)));
    }
    for (FitReport.Convergence outcome : finished.convergence()) {
      report.convergence(outcome);
      if (!outcome.converged()) {
        warn(
            "The %s did not converge: after %d iterations its residual was %.3g.",
            outcome.method(), outcome.iterations(), outcome.residual());
      }
    }
  }

  /** Records held-out errors, and warns of each baseline that the model does not beat. */
  public void compare(double model, Map<Baseline, Double> baselines, double unit) {
    report.heldOut(FitReport.MODEL, unit * Math.sqrt(model));
    new TreeMap<>(baselines)
        .forEach((baseline, error) -> report.heldOut(baseline.label, unit * Math.sqrt(error)));
    Gate gate = Gate.of(report.build()).orElseThrow();
    for (Baseline baseline : gate.baselines().keySet()) {
      if (model > Refiner.EXACT_ERROR && !gate.passes(baseline)) {
        warn("The model does not beat %s on held-out data.", baseline.phrase);
      }
    }
  }

  public void noteRank(int rank) {
    largestRank.accumulateAndGet(rank, Math::max);
  }

  public HankeliteException tooManyStates() {
    return HankeliteException.badData(
        "Cannot find %d states: the Hankel block of this data has rank %d. Lower --states, or leave"
            + " it out to have it chosen.",
        options.states().orElse(1), largestRank.get());
  }

  /** Refuses weights that overflowed, which no file could hold. */
  public static Rnn requireFinite(Rnn model) {
    if (!Vectors.allFinite(model.weights())) {
      throw HankeliteException.badData(
          "The weights overflowed. Set a ridge above 0, or ask for fewer states.");
    }
    return model;
  }
}
