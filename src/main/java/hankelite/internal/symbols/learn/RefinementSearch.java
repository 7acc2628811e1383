package hankelite.internal.symbols.learn;

import hankelite.FitOptions;
import hankelite.FitReport;
import hankelite.internal.exec.Tasks;
import hankelite.internal.symbols.em.ExpectationMaximization;
import hankelite.internal.symbols.em.MoveCounts;
import hankelite.internal.symbols.em.SpectralStart;
import hankelite.internal.symbols.em.StateMerging;
import hankelite.internal.symbols.model.Corpus;
import hankelite.internal.symbols.model.StringCounts;
import hankelite.internal.symbols.model.StringCounts.Count;
import hankelite.internal.symbols.spectral.HankelBasis;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Runs EM from a spectral model at a few sizes, growing while held-out strings reward it, and from
 * a deterministic automaton where that is a match for them.
 */
final class RefinementSearch {
  private static final int MAX_STATES = 128;

  /** EM is cheap from a deterministic start, since few states matter at each position. */
  private static final int MAX_MERGED_STATES = 256;

  private static final int MERGING_COLUMNS = 3000;

  /** About how many positions the spectral states are taken from. */
  private static final double START_POSITIONS = 50_000;

  /** The passes over all the data that finish a model, when it is small and when it is large. */
  private static final int FINISHING_STEPS = 5;

  private static final int LARGE_DATA_FINISHING_STEPS = 3;

  private static final int REFITTING_STEPS = 2;

  private final TrainingData data;
  private final Corpus training;
  private final HeldOutScoring judge;
  private final FitReport.Builder report;
  private final FitOptions options;
  private final Random random;
  private final List<AutomatonCandidate> trials = new ArrayList<>();

  RefinementSearch(
      TrainingData data,
      Corpus training,
      FitOptions options,
      HeldOutScoring judge,
      FitReport.Builder report) {
    this.data = data;
    this.training = training;
    this.judge = judge;
    this.report = report;
    this.options = options;
    random = new Random(options.seed());
  }

  List<AutomatonCandidate> run(AutomatonCandidate spectral, HankelBasis basis, int maxStates) {
    var start = new SpectralStart(spectral.predictor(), startStrings());
    if (options.states().isPresent()) {
      refine(start, options.states().getAsInt());
      return trials;
    }
    int limit = Math.min(MAX_STATES, maxStates);
    int states = Math.min(limit, spectral.states() + 2);
    int next = spectral.states() * 3 / 2 + 8;
    Tasks tried = data.onThreads(training).engine().progress().tasks();
    guess(tried, states, Math.min(limit, next));
    double loss = refine(start, states);
    tried.done(cost(states));
    for (; states < limit; next *= 2) {
      states = Math.min(limit, next);
      guess(tried, states, states);
      double larger = refine(start, states);
      tried.done(cost(states));
      if (larger + judge.perStep(Mixture.NATS_PER_STATE * states) >= loss) {
        break;
      }
      loss = larger;
    }
    tryMerging(basis, maxStates);
    return trials;
  }

  /** Expects one size, and then another if that is larger. */
  private static void guess(Tasks tasks, int states, int then) {
    tasks.guess(then > states ? 2 : 1, cost(states) + (then > states ? cost(then) : 0));
  }

  private static double cost(int states) {
    return (double) states * states;
  }

  /**
   * A source that is not deterministic merges badly, and then EM from there is not worth its time.
   */
  private void tryMerging(HankelBasis basis, int maxStates) {
    MoveCounts merged =
        StateMerging.automaton(
            training, basis.first(MERGING_COLUMNS), Math.min(MAX_MERGED_STATES, maxStates));
    double least = trials.stream().mapToDouble(AutomatonCandidate::loss).min().orElseThrow();
    if (judge.judge(merged.predictor()).loss() < least + SymbolLearner.TIED_NATS) {
      refine("EM from merged states", merged);
    }
  }

  private Corpus startStrings() {
    StringCounts sample = data.sample();
    boolean few = sample.strings().steps() <= START_POSITIONS;
    StringCounts thinned = few ? sample : sample.thinned(START_POSITIONS / sample.steps());
    Corpus strings = thinned.corpus(data.alphabet(), Count::training);
    return strings.strings().size() > 0 ? strings : sample.corpus(data.alphabet(), Count::training);
  }

  /** Tries one size, and returns its loss. */
  private double refine(SpectralStart start, int states) {
    return refine("EM", start.automaton(states, random));
  }

  private double refine(String description, MoveCounts start) {
    var result =
        new ExpectationMaximization(data.onThreads(training), start)
            .run(model -> judge.judge(model.predictor()).loss());
    report.convergence(result.convergence());
    if (!result.convergence().converged()) {
      report.warning(
          "%s did not converge: it was still improving after %d steps."
              .formatted(result.convergence().method(), result.convergence().iterations()));
    }
    MoveCounts model = result.model();
    int steps = data.large() ? LARGE_DATA_FINISHING_STEPS : FINISHING_STEPS;
    var trial =
        new AutomatonCandidate(
            description,
            model.predictor(),
            judge.judge(model.predictor()),
            () -> new ExpectationMaximization(data.all(), model).run(steps).predictor(),
            strings ->
                new ExpectationMaximization(strings, model).run(REFITTING_STEPS).predictor());
    trials.add(trial);
    return trial.loss();
  }
}
