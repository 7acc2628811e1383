package hankelite.internal.quality;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

final class ExtremesTest {
  private static Extremes of(double[] values) {
    var extremes = new Extremes(1);
    extremes.add(new double[][] {values});
    return extremes;
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("hankelite.testing.Seeds#ten")
  void anySplitInAnyOrderKeepsTheOutermostDistinctValues(long seed) {
    var random = new Random(seed);
    int levels = seed % 2 == 0 ? 100 : 5000;
    double[] values =
        random.ints(3000, -levels, levels).mapToDouble(k -> k % 17 == 0 ? Double.NaN : k).toArray();
    var parts = new ArrayList<>(List.of(new Extremes(1)));
    for (int from = 0; from < values.length; ) {
      int to = Math.min(values.length, from + random.nextInt(900));
      parts.add(of(Arrays.copyOfRange(values, from, to)));
      from = to;
    }
    Collections.shuffle(parts, random);

    Extremes split = parts.stream().reduce(Extremes::union).orElseThrow();

    double[] sorted = Arrays.stream(values).filter(Double::isFinite).distinct().sorted().toArray();
    int kept = Math.min(256, sorted.length);
    double[] highest =
        IntStream.range(0, kept).mapToDouble(k -> sorted[sorted.length - 1 - k]).toArray();
    for (Extremes found : List.of(split, of(values), of(sorted))) {
      assertThat(found.lowest(0)).containsExactly(Arrays.copyOf(sorted, kept));
      assertThat(found.highest(0)).containsExactly(highest);
    }
    assertThat(split.ranges().low()).containsExactly(sorted[0]);
    assertThat(split.ranges().high()).containsExactly(sorted[sorted.length - 1]);
  }
}
