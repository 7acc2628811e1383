package hankelite.internal.series.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import hankelite.internal.hankel.spectral.LinearModel;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.series.steps.EncodedRows;
import hankelite.internal.series.steps.HeldOutFit;
import hankelite.internal.series.steps.HoldOut;
import hankelite.internal.series.steps.RunPlan;
import hankelite.internal.series.steps.SeriesCode;
import hankelite.internal.series.window.WindowModel;
import hankelite.testing.SeriesSamples;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

final class IntervalsTest {
  private static final SeriesCode CODE =
      SeriesSamples.code(SeriesSamples.columns(List.of(), null, null), 0);

  private static LinearModel feedback(double constant, double gain) {
    return new LinearModel(1, Matrix.columnOf(new double[] {constant, gain}));
  }

  /** Measures a model on a fifth of the rows, in blocks of 32. */
  private static Optional<Intervals> measure(LinearModel linear, EncodedRows rows) {
    var model = new WindowModel(linear.toRnn(), 1);
    var heldOut = new HoldOut.Runs(new RunPlan(1, 32, false), 2);
    return Intervals.measure(List.of(new HeldOutFit(model, heldOut)), model, rows);
  }

  @Test
  void normalIntervalsGrowAsFedBackErrorsDo() {
    Intervals intervals = Intervals.normal(Matrix.of(new double[] {4}), feedback(7, 0.5), CODE);

    assertThat(intervals.above(1, 0)).isCloseTo(1.96 * 2, within(1e-12));
    assertThat(intervals.above(2, 0)).isCloseTo(1.96 * 2 * Math.sqrt(1 + 0.25), within(1e-12));
    assertThat(intervals.above(3, 0))
        .isEqualTo(intervals.above(4, 0))
        .isLessThan(intervals.above(5, 0));
    assertThat(intervals.below(1_000_000, 0))
        .isCloseTo(-1.96 * 2 / Math.sqrt(1 - 0.25), within(1e-12));
  }

  @Test
  void anUnstableModelHasFiniteIntervals() {
    Intervals intervals = Intervals.normal(Matrix.identity(1), feedback(0, 1e6), CODE);

    assertThat(intervals.above(1000, 0)).isFinite().isGreaterThan(1e6);
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("hankelite.testing.Seeds#three")
  void measuredIntervalsAreThoseOfTheNoiseAndWidenInFreeRuns(long seed) {
    EncodedRows rows = SeriesSamples.echo(0.8, 1, 30_000, new Random(seed));

    Intervals intervals = measure(feedback(0, 0.8), rows).orElseThrow();

    assertThat(intervals.below(1, 0)).isCloseTo(-1.96, within(0.12));
    assertThat(intervals.above(1, 0)).isCloseTo(1.96, within(0.12));
    assertThat(intervals.above().column(0)).isSorted();
    assertThat(intervals.below().scaled(-1).column(0)).isSorted();
    assertThat(intervals.above(100, 0)).isCloseTo(1.96 / Math.sqrt(1 - 0.64), within(0.6));
  }

  @Test
  void theIntervalOfABiasedModelStillHoldsItsPrediction() {
    EncodedRows rows = SeriesSamples.echo(0, 1, 1500, new Random(0));

    Intervals intervals = measure(feedback(10, 0), rows).orElseThrow();

    assertThat(intervals.below(1, 0)).isCloseTo(-11.96, within(0.5));
    assertThat(intervals.above(1, 0)).isZero();
  }

  /** The first held-out row is row 64. */
  @Test
  void measuringNeedsTwentyHeldOutRows() {
    assertThat(measure(feedback(0, 0), SeriesSamples.echo(0, 1, 83, new Random(0)))).isEmpty();
    assertThat(measure(feedback(0, 0), SeriesSamples.echo(0, 1, 84, new Random(0)))).isPresent();
  }
}
