package hankelite.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The window that {@code fit series} chooses, and what it says of it. */
final class WindowLengthTest {
  private static final String FIT = "fit series --input @train.csv --model @m.json --outputs y ";

  private final Workspace work;
  private final Random random = new Random(0);

  WindowLengthTest(@TempDir Path folder) {
    work = new Workspace(folder);
  }

  @Test
  void aYearlySeasonIsFoundInElevenYears() throws IOException {
    double[] season = random.doubles(12, 0, 150).toArray();
    work.write(
        "train.csv",
        Plants.of("y", 132, t -> "" + (100 + 2 * t + season[t % 12] + 3 * random.nextGaussian())));
    work.run(FIT);

    assertThat(work.rmse("train.csv")).isLessThan(7);
  }

  @Test
  void aWindowAtItsLimitIsReported() throws IOException {
    double[] season = random.doubles(23, 0, 150).toArray();
    work.write(
        "train.csv", Plants.of("y", 1500, t -> "" + (season[t % 23] + 3 * random.nextGaussian())));

    assertThat(work.said(FIT + "--no-refine")).contains("24, is the longest that was tried");
  }

  @Test
  void aHugeWindowHasAReadablePlanAndATinyOneIsSaidToBeNearlyLinear() throws IOException {
    work.write("train.csv", Plants.lagging(random, 300));
    assertThat(work.run(FIT + "--inputs u --window 250 --dry-run"))
        .doesNotContain("e+", "Infinity");
    work.run(FIT + "--inputs u --window 1");
    assertThat(work.run("evaluate --model @m.json --input @train.csv"))
        .contains("is within 5% of linear ARX");
  }
}
