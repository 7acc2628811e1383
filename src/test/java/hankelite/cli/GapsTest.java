package hankelite.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Random;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Series with missing values and missing rows. */
final class GapsTest {
  private static final String FIT = "fit series --input @train.csv --model @m.json --outputs y ";
  private static final String PREDICT = "predict --model @m.json --input @new.csv --output @p.csv ";

  private final Workspace work;
  private final Random random = new Random(0);

  GapsTest(@TempDir Path folder) {
    work = new Workspace(folder);
  }

  @Test
  void blankPredictionsAreCountedByCause() throws IOException {
    work.write("train.csv", Plants.lagging(random, 300));
    work.run(FIT + "--inputs u --time t --window 3 --no-refine");

    work.write("new.csv", Plants.lagging(random, 100, (t, line) -> t + ",,1"));
    assertThat(work.said(PREDICT))
        .contains("Warning", "100 of 100 rows", "missing value of 'u'", "Fill in");
    work.write(
        "new.csv", Plants.lagging(random, 100, (t, line) -> t == 96 || t > 97 ? t + ",0," : line));
    assertThat(work.said(PREDICT))
        .contains("Warning", "3 rows for a missing value of 'y'", "step 98");
    work.write("new.csv", Plants.lagging(random, 100, (t, line) -> t == 50 ? "" : line));
    assertThat(work.said(PREDICT))
        .contains("3 rows after a gap", "3 rows at the start")
        .doesNotContain("Warning");
  }

  @Test
  void weekendsSuggestTheFlagThatBridgesThem() throws IOException {
    var y = new double[1];
    IntFunction<String> weekday =
        t ->
            LocalDate.of(2024, 1, 1).plusDays(t / 5 * 7L + t % 5)
                + ","
                + (y[0] = 0.9 * y[0] + random.nextGaussian());
    work.write("train.csv", Plants.of("day,y", 400, weekday));
    work.write("new.csv", Plants.of("day,y", 50, weekday));

    assertThat(work.said(FIT + "--time day --window 2")).contains("--max-gap 3d");
    assertThat(work.said(PREDICT)).contains("18 rows after a gap", "--max-gap 3d");
    assertThat(work.said(FIT + "--time day --window 8 --max-gap 3d --no-refine"))
        .doesNotContain("gap");
    assertThat(work.said(PREDICT)).isEmpty();
  }

  @Test
  void missingValuesDoNotHideTheSecondLag() throws IOException {
    var y = new double[2];
    IntFunction<String> line =
        t -> {
          double next = 1.6 * y[0] - 0.9 * y[1] + 0.02 * random.nextGaussian();
          y[1] = y[0];
          y[0] = next;
          return t + "," + (random.nextDouble() < 0.55 ? "" : next);
        };
    work.write("train.csv", Plants.of("t,y", 4000, line));
    work.run(FIT + "--time t");

    assertThat(work.rmse("train.csv")).isLessThan(0.023);
  }
}
