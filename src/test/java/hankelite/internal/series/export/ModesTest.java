package hankelite.internal.series.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import hankelite.FitOptions;
import hankelite.Series;
import hankelite.internal.series.model.FittedSeries;
import hankelite.local.LocalLearner;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The report lists a plant's own time constants, and not those of its noise or its dead time. */
final class ModesTest {
  @ParameterizedTest
  @CsvSource({"1, 0, 10, 0", "1, 0, 30, 5", "1, 6, 20, 0", "1, 30, 2, 0", "0, 0, 10, 0"})
  void onlyThePlantsOwnModesAreListed(double gain, int delay, double slow, double fast) {
    var random = new Random(0);
    double[] u = DoubleStream.generate(random::nextGaussian).limit(3000).toArray();
    var y = new double[u.length];
    double first = 0;
    double second = 0;
    for (int t = delay + 1; t < u.length; t++) {
      first += (1 - Math.exp(-1 / slow)) * (u[t - 1 - delay] - first);
      second += (1 - Math.exp(-1 / fast)) * (first - second);
      y[t] = gain * second + 0.02 * random.nextGaussian();
    }
    var model =
        (FittedSeries)
            LocalLearner.fitSeries(
                Series.builder().input("u", u).output("y", y).build(),
                FitOptions.builder().family(FitOptions.Family.LINEAR).window(40).build());

    LinearPlant plant = LinearPlant.of(model, OperatingPoint.of(model.code(), Map.of()));
    int rows = Modes.settlingRows(plant);
    List<double[]> poles = Modes.carrying(plant, rows);

    double[] expected = DoubleStream.of(slow, fast).filter(time -> gain * time > 0).toArray();
    assertThat((double) rows).isGreaterThan(gain * (delay + 3 * slow));
    assertThat(poles).hasSize(expected.length);
    for (int k = 0; k < expected.length; k++) {
      assertThat(-1 / Math.log(poles.get(k)[0])).isCloseTo(expected[k], withinPercentage(20));
    }
  }
}
