package hankelite.internal.series.learn;

import hankelite.HankeliteException;
import hankelite.internal.exec.Parallel;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.hankel.SpectralLearning;
import hankelite.internal.hankel.refine.DataObjective;
import hankelite.internal.hankel.refine.Loss;
import hankelite.internal.hankel.refine.Objective;
import hankelite.internal.hankel.search.Candidate;
import hankelite.internal.hankel.search.Fit;
import hankelite.internal.hankel.search.LinearCandidates;
import hankelite.internal.hankel.search.SelectionRule;
import hankelite.internal.hankel.search.Starts;
import hankelite.internal.hankel.search.WindowSearch;
import hankelite.internal.hankel.spectral.Estimate;
import hankelite.internal.hankel.spectral.Form;
import hankelite.internal.hankel.spectral.LinearModel;
import hankelite.internal.hankel.spectral.Rnn;
import hankelite.internal.hankel.sums.Batch;
import hankelite.internal.hankel.sums.Examples;
import hankelite.internal.hankel.sums.LagSums;
import hankelite.internal.hankel.sums.MomentTable;
import hankelite.internal.hankel.sums.SplitEquations;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.quality.Ranges;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.series.model.FittedSeries;
import hankelite.internal.series.steps.Coverage;
import hankelite.internal.series.steps.Dynamics;
import hankelite.internal.series.steps.SeriesCode;
import hankelite.internal.series.steps.Standardization;
import hankelite.internal.series.window.FallbackSearch;
import hankelite.internal.series.window.LinearBlending;
import hankelite.internal.series.window.SeriesStatistics;
import hankelite.internal.series.window.WindowModel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Gathers the windowed candidates of a series, linear ARX among them, by their one-step errors. */
final class SeriesSearch {
  private static final List<Integer> LINEAR_WINDOWS = List.of(1, 2, 3, 4, 5, 6, 8, 12, 16);

  /** How many of the longest summed windows have 2-RNNs of their own. */
  private static final int WINDOWS_SEARCHED = 3;

  /** Statistics of version 1 keep no ranges, so these many standard deviations stand for them. */
  private static final double USUAL_REACH = 4;

  private final Fit fit;
  private final Families families;
  private final SeriesCode code;
  final SeriesStatistics statistics;
  final boolean holdsOut;
  final LinearCandidates linear;
  final SelectionRule rule;
  private final List<Candidate> candidates = new ArrayList<>();

  private SeriesSearch(
      Fit fit, Families families, SeriesStatistics statistics, SeriesCode code, LagSums lags) {
    this.fit = fit;
    this.families = families;
    this.statistics = statistics;
    this.code = code;
    holdsOut = lags.heldOut().count() > 0 && lags.training().count() >= lags.heldOut().count();
    linear = new LinearCandidates(holdsOut ? lags : lags.with(lags.all(), lags.all()), fit.space);
    rule = SelectionRule.forSeries(lags.all().count() * code.outputSize());
  }

  /** Begins a search with the linear models. */
  static SeriesSearch of(Fit fit, Families families, SeriesStatistics statistics) {
    fit.engine.progress().begin(SeriesSteps.WINDOWED);
    SeriesCode code = statistics.finalCode();
    var search = new SeriesSearch(fit, families, statistics, code, statistics.lagsIn(code));
    search.linearWindows().forEach(window -> search.candidates.add(search.linear.at(window)));
    return search;
  }

  List<Integer> linearWindows() {
    int longest = statistics.lags().window();
    return Stream.concat(
            LINEAR_WINDOWS.stream()
                .filter(window -> window < longest && fit.options.window().isEmpty()),
            Stream.of(longest))
        .toList();
  }

  SeriesCode code() {
    return code;
  }

  /** Returns the candidates of the families that were asked for. */
  List<Candidate> candidates() {
    return candidates.stream()
        .filter(each -> families.linear() || each.method() != Candidate.Method.LINEAR)
        .toList();
  }

  /** Returns the refusal for a search that has no candidate. */
  HankeliteException noCandidate() {
    return fit.options.states().isPresent()
        ? fit.tooManyStates()
        : HankeliteException.badData(
            "There are too few rows for a 2-RNN, which needs a window of at least 2. Add rows, or"
                + " choose another family.");
  }

  /** Reports a windowed model as the chosen one among some candidates. */
  void report(List<Candidate> tried, Candidate chosen, Estimate finished) {
    fit.report.setting("family", chosen.method() == Candidate.Method.LINEAR ? "linear" : "window");
    fit.record(tried, chosen, withSpectrum(chosen, finished), unit());
    describeData(chosen.window());
  }

  /** Returns a windowed model's weights with the singular values that a report shows of them. */
  private Estimate withSpectrum(Candidate chosen, Estimate finished) {
    return chosen.method() != Candidate.Method.LINEAR
        ? finished
        : new Estimate(
            finished.model(),
            linear.realization(chosen.window(), 0, SpectralLearning.VALUES_SHOWN).singularValues(),
            finished.convergence());
  }

  /** Returns the range of each encoded output in training. */
  private Ranges outputRanges() {
    int p = code.outputSize();
    Ranges all = statistics.ranges().last(p);
    var encoded = new Ranges(Vectors.filled(p, -USUAL_REACH), Vectors.filled(p, USUAL_REACH));
    for (int o = 0; o < all.columns(); o++) {
      encoded.low()[o] = (all.low()[o] - code.decode(o, 0)) / code.outputScale(o);
      encoded.high()[o] = (all.high()[o] - code.decode(o, 0)) / code.outputScale(o);
    }
    return encoded;
  }

  /** Returns the fit's result, with the report as it stands. */
  FittedSeries fitted(
      Dynamics dynamics, LinearModel baseline, ReadOptions reading, SeriesAlarmFit errors) {
    return new FittedSeries(
        dynamics,
        code,
        baseline,
        errors.intervals().widenedOutside(outputRanges()),
        statistics.ranges(),
        reading,
        fit.report.build(),
        errors.calibration().orElse(null));
  }

  FallbackSearch fallbacks() {
    return new FallbackSearch(code, outputRanges());
  }

  /** Returns a candidate as it was tested, which feeds back as it does when finished. */
  WindowModel asTested(Candidate chosen, WindowModel finished) {
    var tested = new WindowModel(chosen.model(), chosen.window());
    return fallbacks().likeFinished(tested, linearPart(chosen, tested), finished);
  }

  /** Returns a candidate's own coefficients if it is linear, and else the baseline's. */
  LinearModel linearPart(Candidate chosen, WindowModel model) {
    LinearModel baseline = linear.plain(model.window(), true);
    if (chosen.method() != Candidate.Method.LINEAR) {
      return baseline;
    }
    Matrix own = baseline.coefficients().copy();
    int[] places = baseline.placesIn(model.weights());
    Arrays.setAll(own.data(), k -> model.weights().weights()[places[k]]);
    return new LinearModel(baseline.window(), own);
  }

  /** Returns the size of an encoded unit in the report: the output's own, if there is just one. */
  double unit() {
    return code.outputSize() == 1 ? code.outputScale(0) : 1;
  }

  /** With nothing to test it on, or nothing left to explain, the linear model stands. */
  private boolean isSettled() {
    return !families.window()
        || (families.linear() && (!holdsOut || rule.best(candidates).isExact()));
  }

  private WindowSearch searchOf(int window) {
    return new WindowSearch(fit, rule, new Form.Window(window));
  }

  boolean hasSums(int window) {
    return statistics.moments().all().keySet().stream().anyMatch(summed -> summed >= window);
  }

  MomentTable moments() {
    MomentTable moments = statistics.momentsIn(code);
    return holdsOut ? moments : moments.withoutHoldingOut();
  }

  /** Adds the 2-RNNs that the sums of a window give, and of shorter ones if it may be chosen. */
  void bySums(int summed) {
    if (summed < 2 || isSettled()) {
      return;
    }
    MomentTable moments = moments();
    int shortest =
        fit.options.window().isPresent() ? summed : Math.max(2, summed - WINDOWS_SEARCHED + 1);
    List<Integer> lengths =
        IntStream.rangeClosed(shortest, summed).boxed().sorted(Comparator.reverseOrder()).toList();
    Parallel.map(lengths, window -> bySums(moments.lastSteps(window), window))
        .forEach(candidates::addAll);
  }

  private List<Candidate> bySums(SplitEquations equations, int window) {
    return judged(
        searchOf(window).bySums(equations),
        window,
        model ->
            new Loss(
                equations.trainingError(model::hankel), equations.heldOutError(model::hankel)));
  }

  private List<Candidate> judged(List<Candidate> found, int window, Function<Rnn, Loss> loss) {
    boolean rivaled = families.linear() && !families.freeRuns();
    return rivaled ? new LinearBlending(linear.at(window), loss, rule).judge(found) : found;
  }

  /** Returns the window that passes over the data should use. */
  int windowForData(int longest) {
    return fit.options.window().isPresent() || fit.options.states().isPresent()
        ? longest
        : Math.min(longest, Math.max(4, rule.best(candidates).window()));
  }

  /** Adds the 2-RNNs that passes over the windows give. */
  void byData(Supplier<Examples> data, int window, int summed) {
    if (isSettled()) {
      return;
    }
    Examples examples = data.get();
    Objective objective = DataObjective.ofWindows(examples);
    // The sample's held-out rows may be easier or harder than all those that the sums scored.
    LinearModel plain = linear.plain(Math.min(window, 4), false);
    Partitioned<Batch> recent = examples.sample().map(batch -> batch.lastSteps(plain.window()));
    double ratio =
        linear.error(plain) / DataObjective.of(recent, recent).loss(plain.toRnn()).heldOut();
    double sampleRatio = Double.isFinite(ratio) && ratio > 0 ? ratio : 1;
    Starts shorter =
        summed < 2
            ? states -> List.of()
            : searchOf(summed)
                .startsFor(new Form.Window(window), moments().lastSteps(summed), objective);
    var found = new ArrayList<Candidate>();
    for (Candidate candidate :
        judged(
            searchOf(window).byData(examples, objective, linear, shorter),
            window,
            objective::loss)) {
      found.add(
          candidate.scored(new Loss(candidate.loss().training(), sampleRatio * candidate.error())));
    }
    if (!found.isEmpty() && !examples.sample().equals(examples.all())) {
      // Only the best of these can be chosen, so it alone is worth a pass to measure it.
      Candidate best = rule.best(found);
      Candidate measured =
          best.scored(DataObjective.of(examples.all(), examples.all()).loss(best.model()));
      found.replaceAll(
          candidate ->
              candidate.equals(best)
                  ? measured
                  : candidate.scored(
                      new Loss(
                          candidate.loss().training(),
                          candidate.error() * measured.error() / best.error())));
    }
    candidates.addAll(found);
  }

  /** Records what data the fit had, and warns where it left a window's weights open. */
  void describeData(int window) {
    LagSums lags = statistics.lags();
    String metric = families.freeRuns() ? "free-run RMSE" : "RMSE";
    fit.report
        .metric(code.outputSize() == 1 ? metric : metric + " in standard deviations")
        .setting("horizon", code.horizon());
    statistics.counts().forEach(fit.report::count);
    long used = statistics.counts().getOrDefault(SeriesStatistics.USED, 0L);
    fit.report.count(
        "rows skipped, with no full window",
        statistics.counts().getOrDefault(Coverage.ROWS, 0L) - used);

    if (!holdsOut) {
      fit.warn("There are too few rows to hold any out, so the model is untested.");
    }
    List<String> redundant = Standardization.redundantColumns(code.layout(), lags.newestStep());
    if (!redundant.isEmpty() && used > code.inputSize()) {
      fit.warn(
          "These columns are constant or copies of others, so their effects cannot be told apart:"
              + " %s.",
          String.join(", ", redundant));
    } else if (hasSums(window) && window > 1) {
      fit.warnIfUndetermined(moments().lastSteps(window).onAllData().training(window), window, 0.7);
    }
  }
}
