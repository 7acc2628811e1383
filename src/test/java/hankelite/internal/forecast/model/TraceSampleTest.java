package hankelite.internal.forecast.model;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class TraceSampleTest {
  private static TraceSample of(List<Trace> traces) {
    var sample = new TraceSample(1, 1);
    traces.forEach(sample::add);
    sample.prune();
    return sample;
  }

  @Test
  void anySplitKeepsTheLargestTheWorstAndTheFirst() {
    var random = new Random(0);
    List<Trace> all =
        IntStream.range(0, 5000)
            .mapToObj(
                id ->
                    new Trace(
                        "" + id,
                        random.nextInt(300),
                        random.nextInt(300),
                        new double[0],
                        List.of()))
            .toList();

    for (int size : List.of(7, 1000, 5000)) {
      TraceSample merged = of(List.of());
      Lists.partition(all, size).forEach(part -> merged.merge(of(part)));

      assertThat(merged.first()).isEqualTo(all.subList(0, 450));
      assertThat(merged.worst()).isEqualTo(top(all, Trace::mase));
      assertThat(merged.largest()).isEqualTo(top(all, Trace::size));
    }
  }

  private static List<Trace> top(List<Trace> all, ToDoubleFunction<Trace> key) {
    return all.stream()
        .sorted(Comparator.comparingDouble(each -> -key.applyAsDouble(each)))
        .limit(75)
        .toList();
  }
}
