package hankelite.internal.series.learn;

import hankelite.internal.exec.Step;
import hankelite.internal.hankel.search.Candidate;
import hankelite.internal.hankel.search.Fit;
import hankelite.internal.hankel.search.LinearCandidates;
import hankelite.internal.hankel.spectral.Estimate;
import hankelite.internal.hankel.spectral.LinearModel;
import hankelite.internal.hankel.sums.NormalEquations;
import hankelite.internal.hankel.sums.SplitEquations;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.quality.Baseline;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.series.model.FittedSeries;
import hankelite.internal.series.model.Intervals;
import hankelite.internal.series.steps.Coverage;
import hankelite.internal.series.steps.Dynamics;
import hankelite.internal.series.steps.EncodedRows;
import hankelite.internal.series.steps.HeldOutFit;
import hankelite.internal.series.steps.HoldOut;
import hankelite.internal.series.window.FallbackSearch;
import hankelite.internal.series.window.WindowModel;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Chooses among windowed candidates by their errors one step ahead, finishes one and reports. */
record OneStepChoice(Fit fit, SeriesSearch search) {
  /** A window whose squared error is below this share of all shorter ones' is still gaining. */
  private static final double STILL_GAINING = 0.9;

  /** Rows to measure the chosen model on, which statistics lack. */
  record Sample(EncodedRows rows, HoldOut holdOut) {
    List<HeldOutFit> testing(Dynamics model) {
      return List.of(new HeldOutFit(model, holdOut));
    }
  }

  FittedSeries choose(Optional<Sample> sample, ReadOptions reading) {
    List<Candidate> candidates = search.candidates();
    if (candidates.isEmpty()) {
      throw search.noCandidate();
    }
    fit.engine.progress().begin(Step.FINISHING);
    Candidate chosen = search.rule.best(candidates);
    int window = chosen.window();
    Estimate finished = chosen.finish();
    search.report(candidates, chosen, finished);
    reportLimits(chosen, candidates);
    LinearCandidates linear = search.linear;
    if (search.holdsOut) {
      fit.compare(
          chosen.error(),
          Map.of(
              Baseline.LAST_VALUE,
              linear.error(linear.repeating(search.code().layout().outputFeatures())),
              Baseline.LINEAR,
              linear.error(linear.plain(window, false))),
          search.unit());
    }
    WindowModel model =
        withFallback(chosen, new WindowModel(Fit.requireFinite(finished.model()), window), sample);
    WindowModel tested = search.asTested(chosen, model);
    LinearModel plain = linear.plain(window, true);
    Intervals intervals =
        sample
            .flatMap(part -> Intervals.measure(part.testing(tested), model, part.rows))
            .orElseGet(() -> normalIntervals(chosen));
    SeriesAlarmFit errors =
        sample
            .map(
                part ->
                    SeriesAlarmFit.of(
                        search, part.testing(tested), model, part.rows, window, intervals))
            .orElseGet(
                () -> new SeriesAlarmFit(intervals, TheoreticalAlarms.of(search, tested, model)));
    return search.fitted(model, plain, reading, errors);
  }

  private WindowModel withFallback(Candidate chosen, WindowModel model, Optional<Sample> sample) {
    LinearModel linear = search.linearPart(chosen, model);
    FallbackSearch fallbacks = search.fallbacks();
    return sample
        .map(part -> fallbacks.whileAhead(model, linear, part.rows, part.holdOut))
        .orElseGet(() -> fallbacks.withoutRows(model, linear));
  }

  /** The linear model lends its correlations and its dynamics, and the chosen one its errors. */
  private Intervals normalIntervals(Candidate chosen) {
    int window = chosen.window();
    LinearModel plain = search.linear.plain(window, false);
    Matrix covariance = search.linear.residualCovariance(plain);
    double[] variances = covariance.diagonal();
    double[] own =
        Vectors.scaled(variances, chosen.error() * variances.length / Vectors.sum(variances));
    if (search.hasSums(window)) {
      SplitEquations sums = search.moments().lastSteps(window);
      NormalEquations tested = sums.heldOut(window).orElseGet(() -> sums.training(window));
      own = Vectors.scaled(tested.squaredErrors(chosen.model().hankel(window)), 1 / tested.count());
    }
    var scale = new double[variances.length];
    for (int o = 0; o < scale.length; o++) {
      scale[o] = variances[o] > 0 ? Math.sqrt(own[o] / variances[o]) : 0;
    }
    return Intervals.normal(covariance.scaleRows(scale).scaleColumns(scale), plain, search.code());
  }

  /** Says where the choice lies at the edge of what was tried, since more might then be better. */
  private void reportLimits(Candidate chosen, List<Candidate> candidates) {
    if (fit.options.window().isPresent() || chosen.isExact()) {
      return;
    }
    boolean linear = chosen.method() == Candidate.Method.LINEAR;
    if (candidates.stream()
        .noneMatch(
            other ->
                (other.method() == Candidate.Method.LINEAR) == linear
                    && other.window() > chosen.window())) {
      fit.report.setting("window limit", "reached");
      if (linear
          && (chosen.window() > 1
              || search.statistics.counts().getOrDefault(Coverage.MISSING, 0L) > 0)
          && candidates.stream()
              .allMatch(
                  other ->
                      other.window() >= chosen.window()
                          || chosen.error() < STILL_GAINING * other.error())) {
        fit.warn(
            "The window, %d, is the longest that was tried, and the error still fell there. A"
                + " longer one may do better: try --window.",
            chosen.window());
      }
    }
  }
}
