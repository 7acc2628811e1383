package hankelite.internal.series.learn;

import hankelite.FitOptions;
import hankelite.FitReport;
import hankelite.HankeliteException;
import hankelite.internal.exec.Progress;
import hankelite.internal.exec.Step;
import hankelite.internal.hankel.refine.Refiner;
import hankelite.internal.hankel.search.Candidate;
import hankelite.internal.hankel.search.Fit;
import hankelite.internal.hankel.spectral.Estimate;
import hankelite.internal.hankel.spectral.LinearModel;
import hankelite.internal.quality.Baseline;
import hankelite.internal.rows.Records;
import hankelite.internal.schema.Interval;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.series.model.FittedSeries;
import hankelite.internal.series.model.Intervals;
import hankelite.internal.series.statespace.Descent;
import hankelite.internal.series.statespace.FinalFit;
import hankelite.internal.series.statespace.Network;
import hankelite.internal.series.statespace.NetworkSearch;
import hankelite.internal.series.statespace.StateSpaceModel;
import hankelite.internal.series.steps.Dynamics;
import hankelite.internal.series.steps.EncodedRows;
import hankelite.internal.series.steps.HeldOutFit;
import hankelite.internal.series.steps.HoldOut;
import hankelite.internal.series.steps.RunErrors;
import hankelite.internal.series.steps.RunRange;
import hankelite.internal.series.window.FreeRuns;
import hankelite.internal.series.window.WindowModel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/**
 * Chooses between the best windowed and the best state-space model by free runs that start in the
 * same held-out rows, finishes the winner and reports.
 */
record FreeRunChoice(
    Fit fit, Families families, SeriesSearch search, EncodedRows sample, HoldOut.Runs heldOut) {
  /** A sound 2-RNN wins up to this factor of squared error. */
  private static final double TIE = 1.05;

  /** On few held-out values a lead is luck, so the factor falls by this over their square root. */
  private static final double LUCK = 10;

  /**
   * Tuning has not been seen to gain this factor of squared error where a carried state does not.
   */
  private static final double HOPELESS = 20;

  /** A whole record's free run that leaves this share of its variance follows nothing. */
  private static final double UNEXPLAINED = 0.8;

  /**
   * A family's best model: as it was tested on each fold, the held-out one first, and as finished.
   *
   * @param longError the mean of its networks' {@link FinalFit.Member#untunedError}, or 0
   */
  private record Finalist(List<HeldOutFit> tested, Dynamics finished, double longError) {}

  /** The windowed finalist, with what the report needs. */
  private record Windowed(Finalist finalist, Candidate chosen, Estimate finished) {}

  /** {@code all} holds the records if the sample is only a part of them. */
  FittedSeries choose(Optional<Records> all, Interval interval, ReadOptions reading) {
    var finalFit = new FinalFit(sample, heldOut.plan());
    Optional<NetworkSearch.Found> found = searchNetworks();
    List<FinalFit.Member> finished =
        found.map(networks -> tuned(finalFit, networks)).orElse(List.of());
    List<Descent> members = finished.stream().map(FinalFit.Member::descent).toList();
    double untuned =
        finished.stream().mapToDouble(FinalFit.Member::untunedError).average().orElse(0);
    Optional<Finalist> carried =
        found.map(networks -> new Finalist(networks.tested(), finalFit.model(members), untuned));
    double toBeat = carried.map(this::score).orElse(Double.POSITIVE_INFINITY);
    var runs = new FreeRuns(fit, sample, heldOut, search.rule);
    List<Candidate> candidates = windowedCandidates(runs, toBeat);
    fit.engine.progress().begin(Step.FINISHING);
    Optional<Windowed> windowed = bestWindowed(runs, candidates, toBeat, carried.isEmpty());
    Finalist winner;
    if (windowed.isPresent() && (carried.isEmpty() || wins(windowed.get(), toBeat))) {
      winner = windowed.get().finalist;
      search.report(candidates, windowed.get().chosen, windowed.get().finished);
    } else {
      NetworkSearch.Found networks = found.orElseThrow(() -> noModel(candidates));
      List<Descent> last =
          all.map(records -> finalFit.onAllRows(members, records, interval)).orElse(members);
      StateSpaceModel model = finalFit.model(last);
      winner =
          new Finalist(
              networks.tested().stream().map(fold -> model.filtering(fold)).toList(),
              model,
              untuned);
      report(model, networks, last, pooledError(winner));
      candidates.forEach(
          candidate -> fit.report.candidate(candidate.describe(search.unit(), false)));
    }
    found.ifPresent(
        networks -> networks.tried().forEach(tried -> fit.report.candidate(inUnits(tried))));
    return conclude(winner, reading);
  }

  private List<FinalFit.Member> tuned(FinalFit finalFit, NetworkSearch.Found networks) {
    Progress progress = fit.engine.progress();
    progress.begin(SeriesSteps.TUNING_NETWORKS);
    return finalFit.onSample(networks.chosen(), fit.options.states().isPresent(), progress.tasks());
  }

  private Optional<NetworkSearch.Found> searchNetworks() {
    if (!families.stateSpace()) {
      return Optional.empty();
    }
    fit.engine.progress().begin(SeriesSteps.RACING);
    boolean linearOnly = fit.options.family() == FitOptions.Family.LINEAR;
    var networks =
        new NetworkSearch(
            sample,
            heldOut,
            fit.options.states(),
            linearOnly,
            fit.options.seed(),
            fit.engine.progress());
    Optional<String> obstacle = networks.obstacle();
    if (obstacle.isPresent() && !families.linear() && !families.window()) {
      throw HankeliteException.badData(
          "No state-space model can be fitted: %s. Choose another family, or change that.",
          obstacle.get());
    }
    obstacle.ifPresent(reason -> fit.warn("No state-space model was tried: %s.", reason));
    return obstacle.isPresent() ? Optional.empty() : Optional.of(networks.run());
  }

  private List<Candidate> windowedCandidates(FreeRuns runs, double toBeat) {
    fit.engine.progress().begin(SeriesSteps.TUNING_WINDOWED);
    var candidates = new ArrayList<>(runs.score(search.candidates()));
    if (fit.options.refine() && search.holdsOut) {
      candidates.addAll(
          runs.tune(
              candidates.stream()
                  .filter(candidate -> candidate.error() < HOPELESS * toBeat)
                  .toList()));
    }
    return candidates;
  }

  /**
   * Returns the best sound candidate that could win, or with no rival the best that is nearest to
   * sound.
   */
  private Optional<Windowed> bestWindowed(
      FreeRuns runs, List<Candidate> candidates, double toBeat, boolean alone) {
    List<Candidate> ranked =
        candidates.stream()
            .filter(candidate -> candidate.error() < 2 * toBeat)
            .sorted(search.rule)
            .toList();
    Optional<Candidate> sound =
        ranked.stream()
            .takeWhile(candidate -> candidate.error() <= 2 * ranked.get(0).error())
            .filter(candidate -> runs.isSound(model(candidate)))
            .findFirst();
    return sound
        .or(
            () ->
                ranked.stream()
                    .filter(candidate -> alone && runs.gainsSurvived(model(candidate)) > 0)
                    .findFirst())
        .map(
            chosen -> {
              Estimate finished = runs.finish(chosen);
              var bare = new WindowModel(Fit.requireFinite(finished.model()), chosen.window());
              WindowModel model =
                  search.fallbacks().atEveryLead(bare, search.linearPart(chosen, bare), sample);
              var tested = new HeldOutFit(search.asTested(chosen, model), heldOut);
              var finalist = new Finalist(List.of(tested), model, 0);
              return new Windowed(finalist, chosen, finished);
            });
  }

  private static WindowModel model(Candidate candidate) {
    return new WindowModel(candidate.model(), candidate.window());
  }

  private boolean wins(Windowed windowed, double toBeat) {
    double values = RunRange.freeRows(heldOut.spans(sample));
    double tie = windowed.chosen.method() == Candidate.Method.LINEAR ? 1 : TIE;
    return score(windowed.finalist)
        < (tie - LUCK / Math.sqrt(values)) * toBeat + Refiner.EXACT_ERROR * (tie - 1);
  }

  /**
   * Held-out runs are short, so what whole records add to the error of short runs counts too.
   * Tuning on long runs hides that, so their untuned drift counts in proportion to the longer
   * record.
   */
  private double score(Finalist finalist) {
    double inShortRuns =
        RunErrors.inSpans(finalist.finished, sample, heldOut.plan().spans(sample, true));
    double drift =
        Math.max(
            RunErrors.along(finalist.finished, sample) - inShortRuns,
            FinalFit.FEWEST_LONG_RUNS * (finalist.longError - inShortRuns));
    return RunErrors.inSpans(finalist.tested.get(0).model(), sample, heldOut.spans(sample))
        + Math.max(0, drift);
  }

  private List<RunRange> spans(HeldOutFit tested) {
    return ((HoldOut.Runs) tested.heldOut()).spans(sample);
  }

  private double pooledError(Finalist finalist) {
    ToDoubleFunction<HeldOutFit> rows = tested -> RunRange.freeRows(spans(tested));
    return finalist.tested.stream()
            .mapToDouble(
                tested ->
                    rows.applyAsDouble(tested)
                        * RunErrors.inSpans(tested.model(), sample, spans(tested)))
            .sum()
        / finalist.tested.stream().mapToDouble(rows).sum();
  }

  private HankeliteException noModel(List<Candidate> candidates) {
    return candidates.isEmpty()
        ? search.noCandidate()
        : HankeliteException.quality(
            "Every candidate diverged in a free run. Leave out --states, --window and --family, or"
                + " fit without --simulate.");
  }

  private void report(
      StateSpaceModel model, NetworkSearch.Found found, List<Descent> members, double error) {
    boolean linear = model.isLinear() && fit.options.family() != FitOptions.Family.STATE_SPACE;
    String description = model.isLinear() ? "linear state-space" : "state-space";
    fit.report
        .setting("family", linear ? "linear" : "state-space")
        .setting("states", model.states())
        .setting("rank", model.members().stream().mapToInt(Network::states).max().orElseThrow())
        .setting("model", description)
        .setting(
            "networks",
            model.members().stream().map(Network::shape).collect(Collectors.joining(", ")))
        .setting("window", model.window())
        .setting("seed", fit.options.seed())
        .singularValues(found.singularValues())
        .convergence(FinalFit.outcome(members))
        .candidate(
            inUnits(
                new FitReport.Candidate(description + ", finished", model.states(), error, true)));
    search.describeData(1);
  }

  private FitReport.Candidate inUnits(FitReport.Candidate squared) {
    return new FitReport.Candidate(
        squared.description(),
        squared.states(),
        search.unit() * Math.sqrt(squared.score()),
        squared.chosen());
  }

  private FittedSeries conclude(Finalist winner, ReadOptions reading) {
    List<RunRange> spans =
        winner.tested.stream().flatMap(tested -> spans(tested).stream()).toList();
    ToDoubleFunction<Integer> linearError =
        window ->
            RunErrors.inSpans(
                new WindowModel(search.linear.plain(window, false).toRnn(), window), sample, spans);
    int longest = winner.finished.window();
    int window =
        winner.finished instanceof WindowModel
            ? longest
            : Collections.min(
                    search.linearWindows().stream()
                        .filter(steps -> steps <= longest)
                        .collect(Collectors.toMap(steps -> steps, linearError::applyAsDouble))
                        .entrySet(),
                    Map.Entry.comparingByValue())
                .getKey();
    if (search.holdsOut && !spans.isEmpty()) {
      fit.compare(
          pooledError(winner),
          Map.of(
              Baseline.MEAN,
              RunErrors.ofTheMean(sample, spans),
              Baseline.LINEAR,
              linearError.applyAsDouble(window)),
          search.unit());
    } else if (search.holdsOut) {
      fit.warn("No whole free run could be held out, so the model's free runs are untested.");
    }
    boolean follows = RunErrors.along(winner.finished, sample) < UNEXPLAINED;
    fit.report.freeRuns(follows ? FitReport.FreeRuns.FOLLOW : FitReport.FreeRuns.FAIL);
    if (!follows) {
      fit.warn("%s", FittedSeries.CANNOT_SIMULATE);
    }
    LinearModel plain = search.linear.plain(window, true);
    Intervals intervals =
        Intervals.measure(winner.tested, winner.finished, sample)
            .orElseGet(
                () ->
                    Intervals.normal(
                        search.linear.residualCovariance(plain), plain, search.code()));
    return search.fitted(
        winner.finished,
        plain,
        reading,
        SeriesAlarmFit.of(search, winner.tested, winner.finished, sample, window, intervals));
  }
}
