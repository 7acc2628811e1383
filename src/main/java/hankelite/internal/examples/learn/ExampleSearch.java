package hankelite.internal.examples.learn;

import hankelite.FitOptions.Recovery;
import hankelite.internal.examples.model.ExampleColumns;
import hankelite.internal.examples.model.FittedVectors;
import hankelite.internal.exec.Step;
import hankelite.internal.hankel.SpectralLearning;
import hankelite.internal.hankel.recovery.TensorEstimator;
import hankelite.internal.hankel.recovery.TensorsFromData;
import hankelite.internal.hankel.recovery.TensorsFromSums;
import hankelite.internal.hankel.refine.DataObjective;
import hankelite.internal.hankel.refine.Loss;
import hankelite.internal.hankel.refine.Objective;
import hankelite.internal.hankel.refine.SumsObjective;
import hankelite.internal.hankel.search.Candidate;
import hankelite.internal.hankel.search.CountingStarts;
import hankelite.internal.hankel.search.Fit;
import hankelite.internal.hankel.search.LinearCandidates;
import hankelite.internal.hankel.search.Route;
import hankelite.internal.hankel.search.SelectionRule;
import hankelite.internal.hankel.search.SpectralStarts;
import hankelite.internal.hankel.search.Starts;
import hankelite.internal.hankel.search.StateSearch;
import hankelite.internal.hankel.search.TensorTrainStarts;
import hankelite.internal.hankel.search.WindowSearch;
import hankelite.internal.hankel.spectral.Basis;
import hankelite.internal.hankel.spectral.Coordinates;
import hankelite.internal.hankel.spectral.Estimate;
import hankelite.internal.hankel.spectral.Form;
import hankelite.internal.hankel.spectral.LinearModel;
import hankelite.internal.hankel.spectral.Rnn;
import hankelite.internal.hankel.sums.Batch;
import hankelite.internal.hankel.sums.Encoding;
import hankelite.internal.hankel.sums.ExampleSurvey;
import hankelite.internal.hankel.sums.Examples;
import hankelite.internal.hankel.sums.LagPass;
import hankelite.internal.hankel.sums.LagSums;
import hankelite.internal.hankel.sums.MomentTable;
import hankelite.internal.hankel.sums.OutputCoding;
import hankelite.internal.hankel.sums.Scatter;
import hankelite.internal.hankel.sums.Shrinkage;
import hankelite.internal.hankel.sums.SplitEquations;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.quality.Baseline;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.schema.Settings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;

/** Finds the best model of encoded examples, from their sums, from passes over them, or both. */
final class ExampleSearch {

  /** With this many examples for each unknown, a ridge changes nothing that matters. */
  private static final int PLENTY = 20;

  private static final int EVERY_SIZE = Integer.MAX_VALUE;
  private static final double LITTLE_EXPLAINED = 0.8;

  private final Fit fit;
  private final ExamplePlan plan;
  private final ExampleSurvey survey;
  private final ExampleColumns columns;
  private final Encoding encoding;
  private final SelectionRule rule;
  private final List<Candidate> candidates = new ArrayList<>();

  /** The outputs that the candidates were scored on; empty if those were training outputs. */
  private Scatter heldOutOutputs = Scatter.EMPTY;

  ExampleSearch(Fit fit, ExamplePlan plan, ExampleSurvey survey, ExampleColumns columns) {
    this.columns = columns;
    this.fit = fit;
    this.plan = plan;
    this.survey = survey;
    this.encoding = plan.encoding();
    this.rule = SelectionRule.forExamples(survey.weight() * survey.outputSize());
  }

  void bySums(MomentTable asSplit) {
    fit.engine.progress().begin(Step.CHOOSING);
    MomentTable moments = asSplit.trainingOnEveryLength();
    boolean holdOut = !(plan.goal() instanceof Goal.Paper) && !moments.heldOut().isEmpty();
    var equations = new SplitEquations(holdOut ? moments : moments.withoutHoldingOut());
    if (holdOut) {
      moments
          .heldOut()
          .values()
          .forEach(part -> heldOutOutputs = heldOutOutputs.merge(part.outputs()));
    }
    double unknowns = Math.pow(encoding.size(), plan.longest());
    // Most strings of a length never occur, and a model of few states needs few of them.
    boolean everyStringCounts = !columns.hasText() || !fit.options.refine();
    if (everyStringCounts
        && (survey.counts().getOrDefault(plan.longest(), 0L) < PLENTY * unknowns
            || unknowns <= Route.USUAL_UNKNOWNS)) {
      fit.warnIfUndetermined(equations.onAllData().training(plan.longest()), plan.longest(), 0);
    }
    Recovery method = fit.options.recovery();
    var tensors = new TensorsFromSums(equations, method);
    ToDoubleFunction<Rnn> error = model -> equations.heldOutError(model::hankel);
    if (plan.goal() instanceof Goal.Paper paper) {
      addAsFinal(paper, byThePaper(paper, tensors), error);
    } else if (plan.goal() instanceof Goal.OneLength one) {
      addLinear(LagSums.of(asSplit, plan.longest()));
      candidates.addAll(new WindowSearch(fit, rule, one.widest()).bySums(equations));
    } else if (plan.goal() instanceof Goal.EveryLength every) {
      boolean direct = method == Recovery.AUTO || method == Recovery.LEAST_SQUARES;
      boolean plenty =
          equations.training().values().stream()
              .allMatch(part -> part.count() >= (double) PLENTY * part.unknowns());
      List<Shrinkage> ridges =
          fit.space.exampleRidges(
              direct && !plenty ? OptionalDouble.empty() : OptionalDouble.of(0));
      search(
          new SpectralStarts(fit, tensors, every.bases(), ridges, error),
          direct || method == Recovery.NUCLEAR ? EVERY_SIZE : 1,
          () -> new SumsObjective(equations, new Shrinkage(1, fit.options.ridge().orElse(0))));
    }
  }

  /** The paper truncates in the inputs' own coordinates, and shrinks nothing. */
  private Optional<Estimate> byThePaper(Goal.Paper paper, TensorEstimator tensors) {
    var learning =
        new SpectralLearning(
            tensors::estimate,
            paper.widest(),
            Shrinkage.NONE,
            Coordinates.before(encoding),
            fit.svd);
    SpectralLearning.Factored factored = learning.run(paper.states());
    fit.noteRank(factored.factors().rank());
    return factored.weights(paper.states());
  }

  private void addAsFinal(
      Goal.Paper paper, Optional<Estimate> learned, ToDoubleFunction<Rnn> error) {
    Estimate estimate = learned.orElseThrow(fit::tooManyStates);
    double training = error.applyAsDouble(estimate.model());
    candidates.add(
        Candidate.asItIs(
            paper.widest(), Settings.of("ridge", 0.0), estimate, new Loss(training, training)));
  }

  void byData(Examples examples) {
    fit.engine.progress().begin(Step.CHOOSING);
    DataObjective objective = scoreOn(examples);
    ToDoubleFunction<Rnn> error = model -> objective.loss(model).heldOut();
    Form widest = plan.goal().widest();
    Form trained = widest instanceof Basis basis ? Basis.threeLengths(basis.longest()) : widest;
    var trains = new TensorTrainStarts(fit, examples, trained, objective::loss);
    if (plan.goal() instanceof Goal.Paper paper) {
      addAsFinal(
          paper,
          plan.route() == Route.CG
              ? byThePaper(paper, new TensorsFromData(examples, true))
              : trains.onAllData(paper.states()),
          error);
    } else if (plan.goal() instanceof Goal.OneLength one) {
      LinearCandidates linear = addLinear(lags(examples));
      if (candidates.stream().noneMatch(Candidate::isExact)) {
        Starts others =
            plan.longest() <= TensorTrainStarts.LONGEST_WINDOW ? trains : states -> List.of();
        candidates.addAll(
            new WindowSearch(fit, rule, one.widest()).byData(examples, objective, linear, others));
      }
    } else if (plan.route() == Route.CG) {
      boolean determined =
          survey.counts().getOrDefault(plan.longest(), 0L)
              >= 2 * Math.pow(encoding.size(), plan.longest());
      List<Shrinkage> ridge = fit.space.exampleRidges(OptionalDouble.of(determined ? 0 : 0.1));
      search(
          new SpectralStarts(
              fit, new TensorsFromData(examples, false), List.of(widest), ridge, error),
          8,
          () -> objective);
    } else {
      search(trains, 1, () -> objective);
    }
  }

  private LagSums lags(Examples examples) {
    LagSums.requireFits(
        plan.longest(), encoding.size() - 1, "Use shorter sequences or fewer inputs.");
    var pass = new LagPass(LagSums.empty(survey.outputSize(), encoding.size() - 1, plan.longest()));
    return Examples.ofLength(examples.all(), plan.longest(), true).fold("summing lags", pass);
  }

  /** Refines the best models from the sums again, on examples of every length. */
  void extendTo(Examples examples) {
    fit.engine.progress().begin(Step.CHOOSING);
    List<Candidate> ranked =
        candidates.stream()
            .filter(candidate -> candidate.method() != Candidate.Method.LINEAR)
            .sorted(rule)
            .toList();
    if (ranked.isEmpty()) {
      return;
    }
    DataObjective objective = scoreOn(examples);
    candidates.clear();
    Starts starts =
        states ->
            ranked.stream()
                .filter(candidate -> candidate.states() == states)
                .limit(2)
                .map(candidate -> candidate.scored(objective.loss(candidate.model())))
                .sorted(rule)
                .toList();
    search(starts, EVERY_SIZE, () -> objective);
    if (wantsCounts()) {
      fromCounts(objective);
    }
  }

  /** Says whether starts that count may still win. Sparse strings give poor tensors. */
  boolean wantsCounts() {
    return columns.hasText() && candidates.stream().noneMatch(Candidate::isExact);
  }

  /** Refines models that count their inputs, which need no tensor. */
  void fromCounts(Examples examples) {
    fromCounts(scoreOn(examples));
  }

  private void fromCounts(DataObjective objective) {
    search(
        new CountingStarts(fit, encoding.size(), survey.outputSize(), objective::loss),
        2,
        () -> objective);
  }

  private DataObjective scoreOn(Examples examples) {
    heldOutOutputs =
        examples.sample().filter(Batch::heldOut).fold("counting", ExampleSurvey.PASS).outputs();
    return DataObjective.of(examples);
  }

  /** The linear model's states stand for positions, so it suits examples of one length alone. */
  private LinearCandidates addLinear(LagSums lags) {
    boolean split = lags.training().count() > 0 && lags.heldOut().count() > 0;
    var linear = new LinearCandidates(split ? lags : lags.with(lags.all(), lags.all()), fit.space);
    if (fit.options.states().isEmpty()
        && survey.counts().size() == 1
        && LinearModel.fits(plan.longest(), lags.outputSize())) {
      candidates.add(linear.at(plan.longest()));
    }
    return linear;
  }

  private void search(Starts starts, int surveyed, Supplier<Objective> objective) {
    candidates.addAll(
        new StateSearch(fit, starts, rule, fit.space.ofExamples(surveyed)).run(objective));
  }

  /** Chooses among the candidates, and finishes the choice on all the data. */
  FittedVectors conclude(ReadOptions reading) {
    if (candidates.isEmpty()) {
      throw fit.tooManyStates();
    }
    Candidate chosen = rule.best(candidates);
    boolean onAllData = plan.goal() instanceof Goal.Paper;
    fit.engine.progress().begin(Step.FINISHING);
    Estimate finished = chosen.finish();
    OutputCoding coding = plan.outputs();
    Estimate decoded =
        finished.withModel(finished.model().decoding(coding.scale(), coding.offset()));
    fit.record(candidates, chosen, decoded, coding.unit());
    fit.report.metric(
        Arrays.stream(coding.scale()).distinct().count() == 1
            ? "RMSE"
            : "RMSE, small outputs scaled up");
    describeData();
    if (heldOutOutputs.count() > 0 && !onAllData) {
      compareWithMean(chosen.error(), coding);
    } else if (!onAllData) {
      fit.warn(
          "There are too few examples, or too few ids, to hold any out, so the model is untested.");
    }
    return new FittedVectors(
        Fit.requireFinite(decoded.model()),
        encoding,
        plan.goal() instanceof Goal.OneLength ? lengthsLearned() : List.of(),
        survey.outputs().mean(),
        survey.inputRanges(),
        columns,
        reading,
        fit.report.build());
  }

  private void compareWithMean(double error, OutputCoding coding) {
    double[] miss = heldOutOutputs.mean().clone();
    Arrays.setAll(miss, o -> miss[o] - coding.encode(o, survey.outputs().mean()[o]));
    double spread =
        (Vectors.sum(heldOutOutputs.covariance().diagonal()) + Vectors.dot(miss, miss))
            / miss.length;
    fit.compare(error, Map.of(Baseline.MEAN, spread), coding.unit());
    if (!encoding.constant() && !columns.hasText() && error > LITTLE_EXPLAINED * spread) {
      fit.warn(
          "The model explains little. If no input is a constant, try --constant: sums and offsets"
              + " need one.");
    }
  }

  private List<Integer> lengthsLearned() {
    return fit.options.refine() ? List.copyOf(survey.counts().keySet()) : List.of(plan.longest());
  }

  private void describeData() {
    long used =
        survey.counts().entrySet().stream()
            .filter(entry -> fit.options.refine() || uses(entry.getKey()))
            .mapToLong(Map.Entry::getValue)
            .sum();
    fit.report
        .setting("recovery", plan.recovery(fit.options))
        .count("examples used", used)
        .count("examples skipped for their length", survey.examples() - used)
        .count(
            "examples held out while choosing",
            plan.goal() instanceof Goal.Paper ? 0 : survey.heldOut());
    List<String> redundant = RedundantInputs.of(survey.inputs(), columns, encoding.constant());
    if (!redundant.isEmpty()) {
      fit.warn(
          "These inputs are constant or copies of others, so their effects cannot be told apart:"
              + " %s.",
          String.join(", ", redundant));
    }
  }

  private boolean uses(int length) {
    return plan.summed().contains(length) || plan.goal().widest().lengths().contains(length);
  }
}
