package hankelite.internal.examples.learn;

import hankelite.FitOptions;
import hankelite.HankeliteException;
import hankelite.internal.examples.model.ExampleColumns;
import hankelite.internal.examples.model.FittedVectors;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.exec.Step;
import hankelite.internal.hankel.search.Fit;
import hankelite.internal.hankel.search.Route;
import hankelite.internal.hankel.sums.Batch;
import hankelite.internal.hankel.sums.Encoding;
import hankelite.internal.hankel.sums.ExampleSurvey;
import hankelite.internal.hankel.sums.MomentPass;
import hankelite.internal.hankel.sums.MomentTable;
import hankelite.internal.hankel.sums.OutputCoding;
import hankelite.internal.hankel.sums.Whitening;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.schema.Counted;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.schema.Settings;
import hankelite.internal.store.Blobs;
import hankelite.internal.store.Statistics;
import hankelite.internal.store.SumsCodec;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.LongFunction;

/**
 * The sums of examples of every length up to 2L + 1.
 *
 * @param encoding that of the moments' inputs, which is invertible; outputs are as given
 * @param skipped how many examples were longer
 */
public record ExampleStatistics(
    ExampleColumns columns,
    int basisLength,
    ExampleSurvey survey,
    Encoding encoding,
    MomentTable moments,
    long skipped)
    implements Statistics {

  /** Sums one batch of raw examples. {@code describe} names an input position. */
  public static ExampleStatistics of(
      Partitioned<Batch> batches,
      ExampleColumns columns,
      int basisLength,
      boolean constant,
      LongFunction<String> describe) {
    Partitioned<Batch> raw = batches.cached();
    try {
      ExampleSurvey whole = ExampleSurvey.of(raw, describe);
      whole
          .spikes(raw, columns::inputName, columns::outputName, describe)
          .forEach(raw.engine().progress()::warn);
      ExampleSurvey survey = whole.only(whole.counts().headMap(2 * basisLength + 2).keySet());
      if (survey.counts().isEmpty()) {
        throw HankeliteException.badData(
            "Basis length %d sums lengths up to %d, but the shortest example has %d steps. Raise"
                + " --basis-length.",
            basisLength, 2 * basisLength + 1, whole.counts().firstKey());
      }
      Encoding encoding = new Whitening(survey.inputs(), constant).invertible();
      Route.requireSums(
          new Route.Problem(
              encoding.size(),
              survey.counts().lastKey(),
              survey.outputSize(),
              (double) survey.examples(),
              OptionalInt.empty(),
              raw.engine()),
          "Statistics hold the normal equations, so lower --basis-length or use fit examples.");
      var pass = new MomentPass(encoding.size(), survey.outputSize(), survey.counts().keySet());
      OutputCoding asGiven = OutputCoding.identity(survey.outputSize());
      MomentTable moments =
          raw.map(batch -> batch.encoded(encoding, asGiven)).fold("summing", pass);
      return new ExampleStatistics(
          columns, basisLength, survey, encoding, moments, whole.examples() - survey.examples());
    } finally {
      raw.release();
    }
  }

  @Override
  public String kind() {
    return FittedVectors.KIND;
  }

  @Override
  public Map<String, String> settings() {
    return Settings.of(
        "basis length", basisLength,
        "constant", encoding.constant(),
        "input size", encoding.rawSize(),
        "output size", survey.outputSize(),
        "inputs", columns.inputs(),
        "outputs", columns.outputs());
  }

  @Override
  public Map<String, Object> write(Blobs blobs) {
    return ExampleSumsJson.write(this, new SumsCodec(blobs));
  }

  @Override
  public Map<String, Long> counts() {
    return new TreeMap<>(
        Map.of("examples", survey.examples(), "examples too long to sum", skipped));
  }

  @Override
  public ExampleStatistics merge(Statistics statistics) {
    var other = (ExampleStatistics) statistics;
    ExampleSurvey both = survey.merge(other.survey);
    Encoding target = new Whitening(both.inputs(), encoding.constant()).invertible();
    return new ExampleStatistics(
        columns,
        basisLength,
        both,
        target,
        momentsIn(target).merge(other.momentsIn(target)),
        skipped + other.skipped);
  }

  private MomentTable momentsIn(Encoding target) {
    Matrix conversion = encoding.conversionTo(target);
    return moments.map(part -> part.withInputs(conversion));
  }

  @Override
  public ExampleStatistics weighted(double weight) {
    return new ExampleStatistics(
        columns,
        basisLength,
        survey.weighted(weight),
        encoding,
        moments.map(part -> part.weighted(weight)),
        skipped);
  }

  @Override
  public String plan(Fit fit) {
    return ExamplePlan.of(withOwnSettings(fit), survey, columns, true).explanation();
  }

  private Fit withOwnSettings(Fit fit) {
    FitOptions options =
        fit.options.toBuilder().basisLength(basisLength).constant(encoding.constant()).build();
    return new Fit(options, fit.engine, null);
  }

  @Override
  public FittedVectors fit(Fit asked, ReadOptions reading) {
    Fit fit = withOwnSettings(asked);
    fit.engine.progress().plan(List.of(Step.CHOOSING, Step.FINISHING));
    ExamplePlan plan = ExamplePlan.of(fit, survey, columns, true);

    MomentTable encoded = momentsIn(plan.encoding()).map(plan.outputs()::encode);
    encoded.training().keySet().retainAll(plan.summed());
    encoded.heldOut().keySet().retainAll(plan.summed());
    long unused = skipped + survey.examples() - survey.only(plan.summed()).examples();
    if (unused > 0) {
      fit.warn(
          "The fit leaves out %s whose length is not among %s.",
          Counted.of(unused, "example"), plan.summed());
    }
    var search = new ExampleSearch(fit, plan, survey.only(plan.summed()), columns);
    search.bySums(encoded);
    return search.conclude(reading);
  }
}
