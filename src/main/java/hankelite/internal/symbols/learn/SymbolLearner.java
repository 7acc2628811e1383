package hankelite.internal.symbols.learn;

import hankelite.FitOptions;
import hankelite.FitOptions.Statistic;
import hankelite.FitReport;
import hankelite.FitReport.Candidate;
import hankelite.internal.exec.Engine;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.exec.Progress;
import hankelite.internal.exec.Step;
import hankelite.internal.quality.Baseline;
import hankelite.internal.quality.SimilarLabels;
import hankelite.internal.symbols.model.Component;
import hankelite.internal.symbols.model.Corpus;
import hankelite.internal.symbols.model.Endings;
import hankelite.internal.symbols.model.FittedAutomaton;
import hankelite.internal.symbols.model.NextSymbols;
import hankelite.internal.symbols.model.Predictor;
import hankelite.internal.symbols.model.StringCounts;
import hankelite.internal.symbols.model.StringCounts.Count;
import hankelite.internal.symbols.model.SymbolColumns;
import hankelite.internal.symbols.model.Trigram;
import hankelite.internal.symbols.spectral.HankelBasis;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Fits a distribution over strings. Spectral models, and the EM refinements that start from the
 * best of them or from merged states, are compared and mixed on held-out strings; the winners are
 * then fitted on all the data. The classical statistics give the paper's algorithm, and are neither
 * refined nor mixed.
 */
public final class SymbolLearner implements AutoCloseable {

  /** One automaton gets at most this many weights, unless its states are given. */
  private static final int MAX_WEIGHTS = 1 << 20;

  private static final int LEAST_SEQUENCES = 20;

  /** The trigram's share of each step when there is nothing held out to choose it on. */
  private static final double DEFAULT_FLOOR = 1e-3;

  /** Losses per step that differ by less than this are a tie. */
  static final double TIED_NATS = 0.005;

  private static final Step SPECTRAL = new Step("choosing the basis and the rank", "bases tried");
  private static final Step REFINING = new Step("refining by EM", "sizes tried");
  private static final Step CALIBRATING = new Step("scoring normal cases for alarms");

  private final TrainingData data;
  private final FitOptions options;
  private final Engine engine;
  private final FitReport.Builder report = FitReport.builder().metric("perplexity");
  private final int symbols;
  private final boolean holdsOut;
  private final Corpus training;
  private final Corpus heldOut;

  /**
   * Reads the data, which {@code source} names in messages. The model will not depend on how the
   * strings are split into blocks.
   */
  public SymbolLearner(Partitioned<StringCounts> input, String source, FitOptions options) {
    this(input, source, options, TrainingData.SAMPLE_STEPS);
  }

  SymbolLearner(
      Partitioned<StringCounts> input, String source, FitOptions options, long sampleSteps) {
    data = new TrainingData(input, source, sampleSteps, options.states().orElse(1));
    this.options = options;
    engine = input.engine();
    symbols = data.alphabet().size();

    Corpus kept = data.sample().corpus(data.alphabet(), Count::training);
    Corpus held = data.sample().corpus(data.alphabet(), Count::heldOut);
    holdsOut =
        Math.max(data.sample().sequences(), data.sample().strings().size()) >= LEAST_SEQUENCES
            && kept.strings().size() > 0
            && held.strings().size() > 0;
    training = holdsOut ? kept : data.sample().corpus(data.alphabet(), Count::total);
    heldOut = holdsOut ? held : training;
  }

  /** Returns the steps of a fit, with some more that follow them. */
  static List<Step> steps(FitOptions options, List<Step> further) {
    return Stream.of(
            List.of(Step.READING, SPECTRAL),
            asksToRefine(options) ? List.of(REFINING) : List.<Step>of(),
            List.of(Step.FINISHING, CALIBRATING),
            further)
        .flatMap(List::stream)
        .toList();
  }

  /** Reads the data and learns a model, which will read files as {@code columns} says. */
  public static FittedAutomaton fit(
      Partitioned<StringCounts> input, String source, SymbolColumns columns, FitOptions options) {
    input.engine().progress().plan(steps(options, List.of()));
    try (var learner = new SymbolLearner(input, source, options)) {
      return learner.learn(columns);
    }
  }

  @Override
  public void close() {
    data.close();
  }

  /** Returns the report so far, for what is learned on top of the model to add to. */
  FitReport.Builder report() {
    return report;
  }

  double openCases() {
    return data.census().open();
  }

  /** Returns one line that says how the fit will go. */
  public String plan() {
    StringSurvey census = data.census();
    return String.format(
        Locale.ROOT,
        "Plan: %,.0f sequences, %,.0f symbols of %,d kinds. Spectral learning from %s statistics%s;"
            + " settings are chosen on %s.",
        census.sequences(),
        census.steps() - census.sequences(),
        symbols,
        statistic(),
        refines() ? ", then EM" : "",
        !holdsOut
            ? "the training sequences, which are too few to hold any out"
            : data.large()
                ? "a sample and then fitted in passes over everything"
                : "a held-out tenth");
  }

  private String statistic() {
    return options.statistic().name().toLowerCase(Locale.ROOT);
  }

  private boolean refines() {
    return holdsOut && asksToRefine(options);
  }

  private static boolean asksToRefine(FitOptions options) {
    return options.refine() && options.statistic() == Statistic.SUBSTRING;
  }

  /** Learns the model. Call it once. */
  public FittedAutomaton learn(SymbolColumns columns) {
    Progress progress = engine.progress();
    progress.begin(SPECTRAL);
    var judge =
        new HeldOutScoring(heldOut, Trigram.fit(data.onThreads(training), symbols), symbols);
    int maxStates = (int) Math.sqrt((double) MAX_WEIGHTS / symbols);

    var search = new SpectralSearch(data, options, engine.svd(options.svd()), judge, maxStates);
    HankelBasis basis = search.largestBasis(training);
    List<SpectralSearch.Outcome> spectral = search.run(training, basis, progress);
    SpectralSearch.Outcome best = spectral.get(0);
    var trials = new ArrayList<>(spectral.stream().map(outcome -> outcome.trial).toList());
    var contenders = new ArrayList<>(List.of(best.trial));
    if (refines()) {
      progress.begin(REFINING);
      List<AutomatonCandidate> refined =
          new RefinementSearch(data, training, options, judge, report)
              .run(best.trial, basis, maxStates);
      trials.addAll(refined);
      // A probabilistic automaton can be read and drawn, so the spectral one must clearly beat it.
      if (refined.stream().anyMatch(trial -> trial.loss() <= best.trial.verdict().cost())) {
        contenders.clear();
      }
      contenders.addAll(refined);
    } else if (holdsOut && options.statistic() == Statistic.SUBSTRING && trials.size() > 1) {
      // Two bases err in different places. A third adds little but states.
      contenders.add(trials.get(1));
    }
    progress.begin(Step.FINISHING);
    Mixture mixture =
        Mixture.of(
            options.states().isPresent()
                ? List.of(Collections.min(contenders, AutomatonCandidate.BY_COST))
                : contenders,
            judge,
            Math.min(FitOptions.MAX_STATES, 4 * maxStates));
    int members = mixture.members().size();
    List<Component> components =
        IntStream.range(0, members)
            .boxed()
            .map(progress.tasks().expect(members).counting(i -> finish(mixture, i)))
            .toList();

    report.setting("statistic", statistic()).setting("basis size", best.basisSize);
    report.setting("rank", best.trial.states()).singularValues(best.singularValues);
    report.setting("refined", refines()).setting("automata mixed", components.size());
    report.setting("seed", options.seed());
    if (options.ridge().isPresent() || options.recovery() != FitOptions.Recovery.AUTO) {
      report.warning("The ridge and the recovery method have no effect on symbols.");
    }
    describeData();
    describeChoice(trials, mixture, judge);
    if (!columns.options().hasContext()) {
      compareWithTrigram();
    }
    int states = components.stream().mapToInt(c -> c.predictor().states()).sum();
    if (states < options.states().orElse(0)) {
      report.warning(
          "The Hankel block has rank "
              + states
              + ", so the model has fewer states than asked for.");
    }
    progress.begin(CALIBRATING);
    return new FittedAutomaton(
            data.alphabet(), components, Trigram.fit(data.all(), symbols), columns, report.build())
        .knowing(
            CaseCalibrator.of(
                data.wholeSample(),
                data.alphabet(),
                strings -> refit(mixture, components, strings)));
  }

  private Supplier<NextSymbols> refit(Mixture mixture, List<Component> finished, Corpus corpus) {
    Partitioned<Corpus> strings = data.onThreads(corpus);
    var components = new ArrayList<Component>();
    for (int i = 0; i < finished.size(); i++) {
      Predictor predictor = mixture.members().get(i).refit().apply(strings);
      components.add(new Component(predictor, finished.get(i).share(), finished.get(i).floor()));
    }
    Trigram trigram = Trigram.fit(strings, symbols);
    return () -> new NextSymbols(components, trigram);
  }

  private Component finish(Mixture mixture, int member) {
    AutomatonCandidate trial = mixture.members().get(member);
    double floor = holdsOut ? trial.verdict().floor() : DEFAULT_FLOOR;
    return new Component(trial.finish().get(), mixture.share(member), floor);
  }

  private void describeData() {
    StringSurvey census = data.census();
    report.count("sequences", Math.round(census.sequences()));
    if (census.open() > 0) {
      report.count(Endings.OPEN_COUNT, Math.round(census.open()));
    }
    report.count("symbols", Math.round(census.steps() - census.sequences()));
    report.count("distinct symbols", symbols);
    SimilarLabels.warning("symbols", data.alphabet().names()).ifPresent(report::warning);
    if (data.large()) {
      report.count("sequences sampled to choose settings", Math.round(data.sample().sequences()));
    }
    double held =
        Stream.of(heldOut, heldOut.open())
            .flatMapToDouble(
                part -> IntStream.range(0, part.strings().size()).mapToDouble(part::weight))
            .sum();
    report.count("sequences held out", holdsOut ? Math.round(held) : 0);
  }

  private void describeChoice(
      List<AutomatonCandidate> trials, Mixture mixture, HeldOutScoring judge) {
    if (!holdsOut) {
      report.warning(
          "There are too few sequences to hold any out, so the model may only have memorized them"
              + " and was not compared with a trigram. Add data.");
      return;
    }
    for (AutomatonCandidate trial : trials) {
      boolean chosen = mixture.members().contains(trial);
      report.candidate(
          new Candidate(trial.description(), trial.states(), Math.exp(trial.loss()), chosen));
    }
    report.heldOut(FitReport.MODEL, Math.exp(mixture.loss()));
    report.heldOut(Baseline.TRIGRAM.label, Math.exp(judge.trigramLoss()));
  }

  /** Warns if the report's figures so far put the model behind the trigram. */
  void compareWithTrigram() {
    Map<String, Double> found = report.build().heldOut();
    if (Math.log(
            found.getOrDefault(FitReport.MODEL, 1.0)
                / found.getOrDefault(Baseline.TRIGRAM.label, 1.0))
        > TIED_NATS) {
      report.warning(
          "A trigram predicts the held-out sequences better than this model. There may be too"
              + " little data for so many symbols, or nothing to remember beyond the last two.");
    }
  }
}
