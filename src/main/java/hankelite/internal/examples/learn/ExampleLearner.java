package hankelite.internal.examples.learn;

import hankelite.internal.examples.model.ExampleColumns;
import hankelite.internal.examples.model.FittedVectors;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.exec.Step;
import hankelite.internal.hankel.search.Fit;
import hankelite.internal.hankel.search.Route;
import hankelite.internal.hankel.sums.Batch;
import hankelite.internal.hankel.sums.Encoding;
import hankelite.internal.hankel.sums.ExampleSample;
import hankelite.internal.hankel.sums.ExampleSurvey;
import hankelite.internal.hankel.sums.Examples;
import hankelite.internal.hankel.sums.MomentPass;
import hankelite.internal.hankel.sums.OutputCoding;
import hankelite.internal.linalg.KroneckerSum;
import hankelite.internal.schema.ReadOptions;
import java.util.List;
import java.util.function.LongFunction;

/** The fit pipeline for examples: one pass to look, one to sum, and more only where planned. */
public final class ExampleLearner implements AutoCloseable {
  /** Candidates are compared on at most about this many examples, and this many values. */
  private static final double SAMPLE_EXAMPLES = 60_000;

  private static final double SAMPLE_VALUES = 1 << 24;

  private static final Step SUMMING = new Step("summing the examples");
  private static final Step SAMPLING = new Step("gathering examples to iterate on");

  private final Fit fit;
  private final Partitioned<Batch> raw;
  private final ExampleSurvey survey;
  private final ExampleColumns columns;
  private final ExamplePlan plan;
  private final LongFunction<String> describe;

  private ExampleLearner(
      Fit fit, Partitioned<Batch> raw, ExampleColumns columns, LongFunction<String> describe) {
    this.fit = fit;
    this.raw = raw;
    this.survey = ExampleSurvey.of(raw, describe);
    this.columns = columns;
    this.plan = ExamplePlan.of(fit, survey, columns, false);
    this.describe = describe;
  }

  /** Parses the examples once, looks at them and plans. {@code describe} names a position. */
  public static ExampleLearner open(
      Fit fit, Partitioned<Batch> batches, ExampleColumns columns, LongFunction<String> describe) {
    fit.engine.progress().plan(steps(SUMMING));
    return batches
        .cached()
        .releasedIfFailing(raw -> new ExampleLearner(fit, raw, columns, describe));
  }

  private static List<Step> steps(Step second) {
    return List.of(Step.READING, second, Step.CHOOSING, Step.FINISHING);
  }

  /** Returns one line that says which method will run, and why. */
  public String plan() {
    return plan.explanation();
  }

  /** Fits the model, which will remember how its examples are read. */
  public FittedVectors learn(ReadOptions reading) {
    Step second = plan.route() == Route.SUMS ? SUMMING : SAMPLING;
    fit.engine.progress().plan(steps(second));
    fit.engine.progress().begin(second);
    survey
        .spikes(raw, columns::inputName, columns::outputName, describe)
        .forEach(fit.report::warning);

    if (columns.hasText()
        && !columns.isLongTable()
        && survey.counts().keySet().stream().allMatch(length -> length <= 1)) {
      fit.report.warning(
          "No string has more than one step, so each is read as one whole text. Put spaces between"
              + " its steps, as in a b c, or write them as a list.");
    }
    Encoding inputs = plan.encoding();
    OutputCoding outputs = plan.outputs();
    Partitioned<Batch> encoded = raw.map(batch -> batch.encoded(inputs, outputs));
    var search = new ExampleSearch(fit, plan, survey, columns);
    if (plan.goal() instanceof Goal.FromCounts) {
      search.fromCounts(forIterating(encoded));
    } else if (plan.route() == Route.SUMS) {
      search.bySums(
          encoded.fold(
              "summing", new MomentPass(inputs.size(), survey.outputSize(), plan.summed())));
      boolean summedAll = plan.summed().containsAll(survey.counts().keySet());
      if (fit.options.refine() && (!summedAll || search.wantsCounts())) {
        search.extendTo(forIterating(encoded));
      }
    } else {
      search.byData(forIterating(encoded));
    }
    return search.conclude(reading);
  }

  private Examples forIterating(Partitioned<Batch> encoded) {
    int d = plan.encoding().size();
    double values = survey.inputs().count() * (d + survey.outputSize());
    Partitioned<Batch> all =
        Examples.fitsDriver(fit.engine, 8 * values) ? Examples.collected(encoded) : encoded;
    double share = Math.min(SAMPLE_EXAMPLES / survey.examples(), SAMPLE_VALUES / values);
    // A few long sequences may be a single batch, which thinning would lose.
    boolean thin =
        share < 0.5
            && survey.inputs().count() * share
                > 8.0 * survey.counts().lastKey() * KroneckerSum.BLOCK;
    Partitioned<Batch> sample = thin ? Examples.collected(ExampleSample.of(all, share)) : all;
    return new Examples(all, sample, d, survey.outputSize());
  }

  @Override
  public void close() {
    raw.release();
  }
}
