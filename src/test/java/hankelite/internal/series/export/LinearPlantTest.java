package hankelite.internal.series.export;

import static hankelite.testing.Numerics.assertClose;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import hankelite.HankeliteException;
import hankelite.internal.hankel.spectral.LinearModel;
import hankelite.internal.hankel.spectral.Rnn;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.quality.Ranges;
import hankelite.internal.series.model.FittedSeries;
import hankelite.internal.series.window.WindowModel;
import hankelite.testing.SeriesSamples;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class LinearPlantTest {
  /**
   * Returns {@code y[t] = pole · y[t − 1] + 2 u[t]}, as linear ARX with a needlessly long window.
   */
  private static FittedSeries lag(double pole, int window) {
    var coefficients = new Matrix(1 + 2 * window, 1);
    coefficients.set(1, 0, 2);
    coefficients.set(2, 0, pole);
    var linear = new LinearModel(window, coefficients);
    FittedSeries sample = SeriesSamples.model();
    return new FittedSeries(
        new WindowModel(linear.toRnn(), window),
        sample.code(),
        linear,
        sample.intervals(),
        sample.ranges(),
        sample.reading(),
        sample.report(),
        null);
  }

  @ParameterizedTest(name = "pole {0}")
  @ValueSource(doubles = {0.5, -0.9, 1, 1.05})
  void aReducedPlantKeepsItsOnePoleAndItsResponses(double pole) {
    FittedSeries model = lag(pole, 12);

    LinearPlant plant =
        LinearPlant.of(model, OperatingPoint.of(model.code(), Map.of())).reduced(1e-7);

    assertThat(plant.a().data()).containsExactly(new double[] {pole}, within(1e-8));
    var steps = new double[12];
    Arrays.setAll(steps, row -> 2 + (row == 0 ? 0 : pole * steps[row - 1]));
    assertClose(
        Matrix.above(plant.stepResponses(5, 3)).data(),
        new double[] {steps[0], steps[5], steps[10]},
        1e-8);
    assertThat(plant.gainsAt(Math.PI / 2).orElseThrow().get(0, 0))
        .isCloseTo(2 / Math.hypot(1, pole), within(1e-8));
  }

  /** Returns a model of {@code y[t] = 2u[t] + pole·y[t − 1] + square·y[t − 1]·y[t − 2]}. */
  private static FittedSeries seenWithinOne(double pole, double square) {
    // State 0 stays 1, state 1 keeps the older output, and state 2 gathers the result.
    var weights = new Rnn(3, 3, 1, new double[3 + 27 + 3]);
    double[] values = weights.weights();
    values[0] = 1;
    values[weights.transitionIndex(0, 0, 0)] = 1;
    values[weights.transitionIndex(0, 2, 1)] = 1;
    values[weights.transitionIndex(0, 1, 2)] = 2;
    values[weights.transitionIndex(0, 2, 2)] = pole;
    values[weights.transitionIndex(1, 2, 2)] = square;
    values[weights.outputIndex(2, 0)] = 1;
    FittedSeries sample = lag(pole, 2);
    return new FittedSeries(
        new WindowModel(weights, 2),
        sample.code(),
        sample.baseline(),
        sample.intervals(),
        new Ranges(new double[] {-1, -1}, new double[] {1, 1}),
        sample.reading(),
        sample.report(),
        null);
  }

  private static List<String> exportWarnings(FittedSeries model, double input) {
    var warnings = new ArrayList<String>();
    LinearExport.json(model, Map.of("u", "" + input), warnings::add);
    return warnings;
  }

  @Test
  void aSteadyStateOutsideTheTrainingRangeIsNamed() {
    assertThat(exportWarnings(seenWithinOne(0.5, 0.01), 0.1)).isEmpty();
    for (FittedSeries model : List.of(seenWithinOne(0.5, 0.01), seenWithinOne(0.99999, 0))) {
      assertThat(exportWarnings(model, 0.9))
          .singleElement()
          .asString()
          .contains("steady value of 'y'", "-1 to 1", "may never reach");
    }
  }

  @Test
  void aFarSteadyStateThatNoRunReachesIsRefused() {
    assertThatThrownBy(() -> exportWarnings(seenWithinOne(1.05, 0.001), 0.25))
        .isInstanceOf(HankeliteException.class)
        .hasMessageContainingAll("no steady state", "that its run reaches", "--at");
  }

  @Test
  void aReportSaysWhatIsUnstableOrTooLargeToDraw() {
    assertThat(ResponseSection.of(lag(1.05, 12)).toString()).contains("<td>unstable</td>");
    assertThat(ResponseSection.of(lag(0.5, 201)).toString())
        .contains("402 states", "export --format linear");
  }
}
