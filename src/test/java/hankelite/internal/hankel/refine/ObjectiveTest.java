package hankelite.internal.hankel.refine;

import static hankelite.testing.Numerics.assertClose;
import static hankelite.testing.Numerics.batches;
import static hankelite.testing.Numerics.sums;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import hankelite.Example;
import hankelite.FitOptions;
import hankelite.Series;
import hankelite.internal.exec.LocalEngine;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.hankel.spectral.Rnn;
import hankelite.internal.hankel.sums.Batch;
import hankelite.internal.hankel.sums.Shrinkage;
import hankelite.internal.hankel.sums.SplitEquations;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.rows.Records;
import hankelite.internal.rows.SeriesRows;
import hankelite.internal.schema.Interval;
import hankelite.internal.series.model.FittedSeries;
import hankelite.internal.series.steps.EncodedRows;
import hankelite.internal.series.steps.RowSample;
import hankelite.internal.series.window.SimulationObjective;
import hankelite.internal.spark.BreezeMinimizer;
import hankelite.internal.synth.Planted;
import hankelite.local.LocalLearner;
import hankelite.testing.FoldContract;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ObjectiveTest {
  private static final double STEP = 1e-6;
  private static final Set<Integer> LENGTHS = Set.of(1, 2, 4);

  private static List<Example> examples(long seed) {
    return Planted.random(4, 3, 2, seed).examples(300, List.of(1, 2, 4), 0.3, new Random(seed));
  }

  private static Rnn moved(Rnn model, int weight, double step) {
    double[] weights = model.weights().clone();
    weights[weight] += step;
    return model.withWeights(weights);
  }

  private static void assertSlopeMatchesFiniteDifferences(Objective objective, Rnn model) {
    double[] expected =
        IntStream.range(0, model.weights().length)
            .mapToDouble(
                k ->
                    (objective.loss(moved(model, k, -STEP)).training()
                            - objective.loss(moved(model, k, STEP)).training())
                        / (4 * STEP))
            .toArray();
    assertClose(objective.linearize(model).slope().data(), expected, 1e-6);
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("hankelite.testing.Seeds#three")
  void theJacobianMatchesFiniteDifferences(long seed) {
    Rnn model = Rnn.random(4, 3, 2, new Random(seed));
    Matrix jacobian = HankelJacobian.of(model, 3);
    for (int k = 0; k < model.weights().length; k++) {
      Matrix change = moved(model, k, STEP).hankel(3).plus(-1, moved(model, k, -STEP).hankel(3));
      assertClose(jacobian.column(k), change.scaled(0.5 / STEP).data(), 1e-7);
    }
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("hankelite.testing.Seeds#three")
  void theSumsKnowTheLossThatPassesOverTheDataFind(long seed) {
    List<Example> examples = examples(seed);
    Objective fromSums =
        new SumsObjective(new SplitEquations(sums(examples, LENGTHS)), Shrinkage.NONE);
    Objective fromData = DataObjective.of(batches(examples), batches(examples));
    Rnn model = Rnn.random(4, 3, 2, new Random(seed));

    assertThat(fromSums.loss(model).training())
        .isCloseTo(fromData.loss(model).training(), withinPercentage(1e-9));
    assertThat(fromSums.loss(model).heldOut())
        .isCloseTo(fromData.loss(model).heldOut(), withinPercentage(1e-9));
    assertClose(
        fromSums.linearize(model).curvature(), fromData.linearize(model).curvature(), 1e-10);
    assertClose(fromSums.linearize(model).slope(), fromData.linearize(model).slope(), 1e-10);
    assertSlopeMatchesFiniteDifferences(fromSums, model);
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("hankelite.testing.Seeds#three")
  void theLeastLossIsThatOfUnconstrainedTensors(long seed) {
    var equations = new SplitEquations(sums(examples(seed), LENGTHS));
    double unconstrained =
        equations.trainingError(
            length ->
                equations
                    .training(length)
                    .solve(new double[equations.training(length).unknowns()]));

    assertThat(new SumsObjective(equations, Shrinkage.NONE).leastLoss())
        .isCloseTo(unconstrained, withinPercentage(1e-6));
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("hankelite.testing.Seeds#three")
  void theSlopeOfAFreeRunMatchesFiniteDifferences(long seed) {
    var random = new Random(seed);
    Series series =
        Series.builder()
            .input("u", random.doubles(90).toArray())
            .output("y", random.doubles(90).toArray())
            .output("z", random.doubles(90).toArray())
            .build();
    var fitted =
        (FittedSeries)
            LocalLearner.fitSeries(
                series,
                FitOptions.builder().window(3).horizon(1 + (int) seed).refine(false).build());
    try (Records records =
        fitted.order(
            SeriesRows.of(series, fitted.columns(), fitted.reading().rules(), new LocalEngine()))) {
      EncodedRows rows = RowSample.of(records, fitted.code(), 3, Interval.ALL);

      assertSlopeMatchesFiniteDifferences(
          new SimulationObjective(rows, new boolean[90], () -> rows, 3, new int[0]),
          Rnn.random(3, 4, 2, random).withOutputScaled(0.1));
    }
  }

  @Test
  void whiteInputsKeepTheExactSlopeAndNearlyTheCurvature() {
    var random = new Random(0);
    List<Example> examples =
        Stream.generate(
                () ->
                    Example.of(
                        Stream.generate(
                                () -> random.doubles(5, -Math.sqrt(3), Math.sqrt(3)).toArray())
                            .limit(4)
                            .toArray(double[][]::new),
                        random.nextGaussian(),
                        1))
            .limit(20_000)
            .toList();
    Rnn model = Rnn.random(3, 5, 2, random);

    Objective.Linearization quick =
        new SumsObjective(new SplitEquations(sums(examples, Set.of(4))), Shrinkage.NONE)
            .linearize(model);

    Objective.Linearization exact =
        DataObjective.of(batches(examples), batches(examples)).linearize(model);
    assertClose(quick.slope(), exact.slope(), 1e-10);
    assertThat(quick.curvature().plus(-1, exact.curvature()).norm() / exact.curvature().norm())
        .isBetween(1e-6, 0.1);
  }

  @Test
  void countingObeysTheFoldLaw() {
    FoldContract.check(
        batches(examples(0)).collect("testing"),
        new DataObjective.Sizes(),
        (split, whole) -> {
          assertThat(split).containsExactly(whole).endsWith(3 * 300 * 2, (1 + 2 + 4) * 300 * 2);
          assertThat(split[0] / split[1]).isBetween(0.75, 0.85);
        });
  }

  @Test
  void theErrorPassObeysTheFoldLaw() {
    var pass = new ErrorPass(Rnn.random(4, 3, 2, new Random(0)), ErrorPass.Order.GRADIENT, false);
    FoldContract.check(
        batches(examples(0)).collect("testing"),
        pass,
        (split, whole) -> {
          assertThat(split.loss().heldOut())
              .isCloseTo(whole.loss().heldOut(), withinPercentage(1e-10));
          assertClose(split.derivatives(), whole.derivatives(), 1e-12);
        });
  }

  @Test
  void lbfgsRefinesAModelWithManyWeights() {
    var random = new Random(0);
    Planted planted = Planted.random(7, 16, 1, 0);
    Partitioned<Batch> data = batches(planted.examples(1500, List.of(2, 3), 0, random));
    var objective = DataObjective.of(data, data);
    Rnn truth = Rnn.of(planted.target());
    Rnn start =
        truth.withWeights(
            Vectors.map(truth.weights(), weight -> weight + 0.02 * random.nextGaussian()));

    Refined refined = new Refiner(new BreezeMinimizer()).refine(start, objective, 5);

    assertThat(refined.loss().heldOut()).isLessThan(1e-3 * objective.loss(start).heldOut());
  }

  @Test
  void aCurvatureThatOverflowsIsNoConvergence() {
    Rnn model = Rnn.random(2, 2, 1, new Random(0));
    Batch huge = Batch.of(new double[][][] {{{1e200}, {1e200}}}, new double[][] {{1}}, false);
    var examples = new LocalEngine().split(List.of(huge), 1);
    Rnn faint = model.withOutputScaled(1e-200);

    Refined refined = new Refiner(null).refine(faint, DataObjective.of(examples, examples), 3);

    assertThat(refined.loss().training()).isFinite();
    assertThat(refined.ending()).isEqualTo(Refined.Ending.UNFINISHED);
  }
}
