package hankelite.internal.io.prepare;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SpikesTest {
  private static List<Integer> spikes(double... values) {
    var search = new SpikeSearch();
    Arrays.stream(values).forEach(search::add);
    return Arrays.stream(search.end()).mapToObj(at -> (int) at).toList();
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("hankelite.testing.Seeds#ten")
  void findsThePlantedSpikesAndNoStepOrSeason(long seed) {
    var random = new Random(seed);
    var values = new double[1000];
    Arrays.setAll(values, t -> 3 * Math.sin(t / 20.0) + (t / 150 % 2) * 40 + random.nextGaussian());
    List<Integer> planted = List.of(0, 77, 199, 200, 501, 502, 503, 999);
    planted.forEach(t -> values[t] += t % 2 == 0 ? 60 : -60);

    assertThat(spikes(values)).isEqualTo(planted);
    assertThat(spikes(Arrays.stream(values).map(value -> 1e6 + value / 1e3).toArray()))
        .isEqualTo(planted);
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("hankelite.testing.Seeds#ten")
  void streamingJudgesAsTheWholeSeriesDoes(long seed) {
    var random = new Random(seed);
    double[] values = random.doubles(777).map(u -> Math.tan(Math.PI * u)).toArray();

    assertThat(spikes(values))
        .isNotEmpty()
        .isEqualTo(
            IntStream.range(0, values.length)
                .filter(t -> HampelFilter.isSpike(values, values.length, t))
                .boxed()
                .toList());
  }

  @Test
  void aFlatSeriesKeepsItsFlickerAndPulsesButNotItsSpikes() {
    assertThat(spikes(20, 20, 20, 20.1, 20, 20, 20, 20)).isEmpty();
    assertThat(spikes(0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 1, 1, 0, 1, 1, 1, 1)).isEmpty();
    var values = new double[60];
    Arrays.setAll(values, t -> t % 20 == 10 ? 999 : 5);
    assertThat(spikes(values)).containsExactly(10, 30, 50);
  }
}
