package hankelite.internal.quality;

import static org.assertj.core.api.Assertions.assertThat;

import hankelite.testing.FoldContract;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class OutliersTest {
  @Test
  void findingOutliersKeepsTheFoldContract() {
    var bounds = new Ranges(new double[] {0, 0}, new double[] {1, 1});
    Outliers.Scan<Integer> scan =
        (row, outliers) -> {
          outliers.add(0, row % 400 == 7 ? 100 + row : 0.5, row);

          outliers.add(1, row % 20 == 0 ? -1 - row : 0.5, row);
        };

    FoldContract.check(
        IntStream.range(0, 1000).boxed().toList(),
        new Outliers.Pass<>(bounds, scan),
        (split, whole) -> {
          assertThat(split.found().get(0))
              .isEqualTo(new Outliers.Found(0, 3, 7, 107, Set.of(107.0, 507.0, 907.0)));
          assertThat(split.asUnfamiliar(c -> "x" + c, bounds, "row").get(1))
              .startsWith("In 50 rows, x1");
        });
  }
}
