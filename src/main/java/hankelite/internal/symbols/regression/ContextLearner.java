package hankelite.internal.symbols.regression;

import hankelite.FitReport;
import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.LocalEngine;
import hankelite.internal.exec.Parallel;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.exec.Progress;
import hankelite.internal.exec.Step;
import hankelite.internal.exec.Tasks;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.symbols.context.Coding;
import hankelite.internal.symbols.context.ContextModel;
import hankelite.internal.symbols.context.Timing;
import hankelite.internal.symbols.model.Endings;
import hankelite.internal.symbols.model.FittedAutomaton;
import hankelite.internal.symbols.model.Prefix;
import hankelite.internal.symbols.model.Sequences;
import hankelite.internal.symbols.model.Tally;
import hankelite.model.CaseEvent;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Adds times and inputs to a fitted automaton. Features and ridges are chosen on a sample, on this
 * machine's threads. If that is not the whole log, the last steps are passes over all of it.
 */
public final class ContextLearner {
  public static final Step CHOOSING = new Step("weighing times and inputs", "rounds");
  public static final Step FINISHING = new Step("finishing those weights", "passes");

  /** A feature must occur in so many cases. */
  private static final int RAREST = 2;

  private static final int MAX_WEIGHTS = 500_000;
  private static final int HELD_OUT_ONE_IN = 5;

  private static final int MOST_STEPS = 14;

  /** A step that promises fewer nats than this for each case is the last. */
  private static final double LEAST_GAIN = 1e-6;

  private static final int EVENTS_PER_THREAD = 10_000;

  /** Weights are kept in steps of one over this, which shortens the file. */
  private static final double PRECISION = 1e4;

  private final Partitioned<Sequences> log;
  private final CaseSurvey survey;
  private final Cutoff cutoff;
  private final FitReport.Builder report;
  private final List<List<CaseEvent>> sample;
  private final FittedAutomaton unweighted;
  private final ContextModel shape;

  public ContextLearner(
      FittedAutomaton automaton,
      Partitioned<Sequences> log,
      CaseSurvey survey,
      Endings endings,
      FitReport.Builder report) {
    this.log = log;
    this.survey = survey;
    this.report = report;
    log.engine().progress().begin(CHOOSING);
    if (survey.cases() == 1) {
      report.warning(
          "With one case none can be held out, so nothing is learned from inputs, and only the"
              + " usual durations from times. Cut it into several, as by adding its day to --id.");
    }
    cutoff = new Cutoff(endings, survey.cutoff());
    sample = survey.sampledCases();
    Coding coding = CodingSurvey.of(sample, automaton, report);
    Timing timing =
        automaton.columns().options().durations()
            ? UsualDurations.of(sample, cutoff, coding, automaton.alphabet())
            : null;
    var empty = new ContextModel(coding, new long[0], new double[0][], timing);
    unweighted = automaton.with(empty);
    int most = Math.min(Prefixes.MAX_FEATURES, MAX_WEIGHTS / empty.width());
    shape = new ContextModel(coding, commonFeatures(most), new double[0][], timing);
  }

  private long[] commonFeatures(int most) {
    var cases = new Tally();
    Prefix prefix = unweighted.prefix();
    for (List<CaseEvent> events : sample) {
      var own = new Tally();
      prefix.run(
          unweighted.encode(events),
          events,
          (length, outcome) -> {
            if (length > 0) {
              prefix.features((key, value) -> own.add(key, 1));
            }
          });
      // A long case counts for more, or a log of a few would have no features.
      own.forEach((key, count) -> cases.add(key, 1 + Math.floor(count / 100)));
    }
    return Arrays.stream(cases.keys())
        .filter(key -> cases.get(key) >= RAREST)
        .boxed()
        .sorted(Comparator.comparingDouble(key -> -cases.get(key)))
        .limit(most)
        .mapToLong(Long::longValue)
        .sorted()
        .toArray();
  }

  public ContextModel learn() {
    Progress progress = log.engine().progress();
    var threads = new LocalEngine(Progress.SILENT, Parallel.cores());
    var maker = new Prefixes.Maker(unweighted, shape.keys(), cutoff);
    List<Prefixes> training = prefixes(maker, threads, side(false));
    List<Prefixes> heldOut = prefixes(maker, threads, side(true));
    var search = new RidgeSearch(new Regression(shape, spread(threads, training)));
    RidgeSearch.Result found =
        search.run(
            new Regression(shape, spread(threads, heldOut)),
            progress.tasks().expect(RidgeSearch.ROUNDS));
    var check = new HeldOutCheck(side(true), threads, cutoff);
    double[] shares =
        check.shares(
            found.gains(), tried -> unweighted.with(scaled(found.weights(), tried)), report);
    progress.begin(FINISHING);
    Partitioned<Prefixes> all =
        survey.isWhole()
            ? spread(threads, Stream.concat(training.stream(), heldOut.stream()).toList())
            : log.transform(
                    (partition, blocks) -> maker.of(Iterators.flatMap(blocks, Sequences::cases)))
                .cached();
    try {
      report.count("features", shape.keys().length);
      return scaled(finish(new Regression(shape, all), found, progress.tasks()), shares);
    } finally {
      all.release();
    }
  }

  private List<List<CaseEvent>> side(boolean heldOut) {
    return IntStream.range(0, sample.size())
        .filter(i -> (i % HELD_OUT_ONE_IN == 1) == heldOut)
        .mapToObj(sample::get)
        .toList();
  }

  private static List<Prefixes> prefixes(
      Prefixes.Maker maker, LocalEngine threads, List<List<CaseEvent>> cases) {
    return threads
        .split(cases, parts(cases.stream().mapToInt(List::size).sum()))
        .transform((part, own) -> maker.of(own))
        .collect("making features");
  }

  /** Returns a number of parts that does not depend on the machine. */
  private static int parts(int events) {
    return Math.max(1, Integer.highestOneBit(events / EVENTS_PER_THREAD));
  }

  private static Partitioned<Prefixes> spread(LocalEngine threads, List<Prefixes> blocks) {
    return threads.split(blocks, parts(blocks.stream().mapToInt(Prefixes::size).sum()));
  }

  private double[][] finish(Regression all, RidgeSearch.Result found, Tasks passes) {
    List<QuasiNewton> runs = all.start(found.weights(), found.ridges());
    passes.expect(MOST_STEPS);
    for (int step = 0; step < MOST_STEPS && all.step(runs) > LEAST_GAIN * survey.cases(); step++) {
      passes.done();
    }
    return Regression.weights(runs);
  }

  /** Returns the model of some weights, with those of each target multiplied by its share. */
  private ContextModel scaled(double[][] weights, double[] shares) {
    var kept = new double[weights.length][];
    Arrays.setAll(
        kept,
        target ->
            Vectors.map(
                weights[target],
                weight -> Math.rint(shares[target] * weight * PRECISION) / PRECISION + 0.0));
    return shape.with(kept);
  }
}
