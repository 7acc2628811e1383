package hankelite.internal.quality;

import static org.assertj.core.api.Assertions.assertThat;

import hankelite.internal.linalg.Matrix;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

final class SpikeTest {
  @ParameterizedTest(name = "seed {0}")
  @MethodSource("hankelite.testing.Seeds#three")
  void farValuesAtBothEndsAreSetApartFromTheRest(long seed) {
    double[] clean = Matrix.gaussian(1, 2000, new Random(seed)).data();
    DoubleSummaryStatistics rest = Arrays.stream(clean).summaryStatistics();
    double[] spiked = Arrays.copyOf(clean, 2004);
    System.arraycopy(new double[] {Double.NaN, -999, 400, 500}, 0, spiked, 2000, 4);

    assertThat(Spike.in(clean)).isEmpty();
    assertThat(Spike.in(spiked))
        .contains(new Spike(0, 3, 2001, -999, rest.getMin(), rest.getMax()));
  }

  @Test
  void manyAndVariedFarValuesAreAPartOfTheData() {
    double[] values = Matrix.gaussian(1, 1000, new Random(0)).data();
    for (int row = 0; row < values.length; row += 20) {
      values[row] += 1000;
    }

    assertThat(Spike.in(values)).isEmpty();
  }

  @Test
  void aRareLevelOfASwitchIsNoSpike() {
    assertThat(Spike.in(new double[] {0, 0, 0, 0, 1000, 0, 0, 0})).isEmpty();
  }
}
