package hankelite.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Spikes are named and left out, real extremes are kept, and inputs out of range are counted. */
final class FarValuesTest {
  private static final String FIT = "fit series --input @train.csv --model @m.json --outputs y ";
  private static final String QUICK_FIT = FIT + "--window 2 --no-refine ";
  private static final String PREDICT = "predict --model @m.json --input @new.csv --output @p.csv ";

  private final Workspace work;
  private final Random random = new Random(0);

  FarValuesTest(@TempDir Path folder) {
    work = new Workspace(folder);
  }

  @Test
  void cleanRowsGetNoWarning() throws IOException {
    work.write("train.csv", Plants.lagging(random, 2000));
    work.write("new.csv", Plants.lagging(random, 500));

    assertThat(work.said(FIT + "--inputs u --time t --no-refine")).doesNotContain("Warning");
    assertThat(work.said(PREDICT) + work.said("evaluate --model @m.json --input @new.csv"))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"'0,1e6', y, 1000000, 5000", "'-9999,1', u, -9999, 40", "'0,-300', y, -300, 500"})
  void spikesAreLeftOutOfAFitAndRefusedInStatistics(
      String cells, String column, String value, int every) throws IOException {
    work.write(
        "train.csv",
        Plants.lagging(
            random,
            2000,
            (t, line) -> t >= 700 && (t - 700) % every == 0 ? t + "," + cells : line));
    work.write("new.csv", Plants.lagging(random, 500));
    String[] named = {"train.csv, line 702", "'" + column + "' is " + value, "--missing"};
    String stats =
        "stats series --input @train.csv --batch a --output @a.stats --outputs y --inputs u"
            + " --window 1";

    assertThat(work.said(FIT + "--inputs u --window 1 --partitions 3")).contains(named);
    assertThat(work.run("inspect @m.json")).contains("spikes left out " + (1 + 1299 / every));
    assertThat(work.rmse("new.csv")).isLessThan(0.013);
    work.assertExits(3, stats, named);
    assertThat(work.folder().resolve("a.stats")).doesNotExist();
    work.run(stats + " --missing " + value);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1e6 2e6 3e6 4e6 5e6 6e6",
        "-9999 -9999 -9999 -9999 -9999 9999",
        "3 12 48 190 760 3000"
      })
  void spikesOfSeveralSizesAreNamed(String values) throws IOException {
    String[] spikes = values.split(" ");
    work.write(
        "train.csv",
        Plants.timed(random, t -> t, t -> t % 70 == 20 ? spikes[t / 70] : random.nextDouble()));
    assertThat(work.said(QUICK_FIT)).contains("that far out");
  }

  @Test
  void aHeavyTailHasNoSpikes() throws IOException {
    work.write(
        "train.csv",
        Plants.timed(
            random,
            t -> t,
            t -> random.nextInt(3) > 0 ? 0 : Math.exp(1.5 * random.nextGaussian())));
    assertThat(work.said(QUICK_FIT)).doesNotContain("that far out");
  }

  @ParameterizedTest
  @CsvSource({"0, 0", "0.5, 1", "0.98, 4"})
  void rarePulsesThatTheOutputAnswersAreLearnedFrom(double memory, int delay) throws IOException {
    var u = new double[2000];
    Arrays.setAll(u, t -> (t % 300 == 100 ? 5 : 0) + 0.01 * random.nextGaussian());
    var y = new double[1];
    work.write(
        "train.csv",
        Plants.of(
            "u,y",
            u.length,
            t -> {
              y[0] = memory * y[0] + u[Math.max(0, t - delay - 1)];
              return u[t] + "," + (y[0] + 0.05 * random.nextGaussian());
            }));

    assertThat(work.said(FIT + "--inputs u --family linear"))
        .contains("'u' is", "which the fit keeps")
        .doesNotContain("takes as missing");
    assertThat(work.rmse("train.csv")).isLessThan(0.07);
  }

  @ParameterizedTest
  @CsvSource({
    "on and off, 0, 0",
    "on and off, 0, 3",
    "noisy, 0, 0",
    "noisy, 0.9, 12",
    "set points, 0.95, 1",
    "levels, 0, 0"
  })
  void realExtremesThatGoWithAnotherColumnAreKept(String input, double memory, int delay)
      throws IOException {
    var u = new double[3000];
    Arrays.setAll(
        u,
        t ->
            input.equals("set points")
                ? List.of(0, 5, 100, 0, 5).get(t / 30 % 5)
                : (t % 300 / 2 == 50 ? 1 : 0)
                    + (input.equals("noisy") ? 0.005 * random.nextGaussian() : 0));
    var y = new double[1];
    work.write(
        "train.csv",
        Plants.of(
            "u,y",
            u.length,
            t -> {
              y[0] = memory * y[0] + 50 * (1 - memory) * u[Math.max(0, t - delay)];
              return (input.equals("levels") ? u[t] > 0 ? "on" : "off" : u[t])
                  + ","
                  + (y[0] + 0.1 * random.nextGaussian());
            }));

    assertThat(work.said(FIT + "--inputs u --family linear")).doesNotContain("takes as missing");
    assertThat(work.rmse("train.csv")).isLessThan(0.15);
    work.run(
        "stats series --input @train.csv --inputs u --outputs y --window 2 --batch a --output"
            + " @a.stats");
  }

  @Test
  void onlyTheRowsThatAnIntervalReadsAreJudged() throws IOException {
    work.write("train.csv", Plants.timed(random, t -> t, t -> t == 50 ? 1e6 : random.nextDouble()));
    String evaluate = "evaluate --model @m.json --input @train.csv --partitions 3 ";

    assertThat(work.said(QUICK_FIT + "--time t --from 52 --partitions 7"))
        .contains("1 value that far out");
    assertThat(work.said(QUICK_FIT + "--time t --from 53")).doesNotContain("far out");
    assertThat(work.said(evaluate + "--from 100") + work.said(evaluate + "--until 50")).isEmpty();
    assertThat(work.said(evaluate)).contains("In 1 row,", "far outside");
  }

  @Test
  void examplesWithAFarValueThatIsRealAreKept() throws IOException {
    double[] doses = {0, 1, 2, 5, 0, 1, 100};
    IntFunction<String> line =
        i -> {
          double x = doses[random.nextInt(doses.length)];
          return "{\"x\": [[%s]], \"y\": %s}".formatted(x, 20 * x / (5 + x));
        };
    work.write("train.jsonl", Plants.of("", 600, line).strip());
    work.write("new.jsonl", Plants.of("", 600, line).strip());

    work.run("fit examples --input @train.jsonl --constant --model @m.json");

    assertThat(work.rmse("new.jsonl")).isLessThan(4);
  }

  @Test
  void aSpikeAmongExamplesIsNamedAndSoAreStepsFarOut() throws IOException {
    IntFunction<String> line =
        i -> {
          double x = random.nextGaussian();
          return "{\"x\": [[%s], [1.5]], \"y\": %s}".formatted(x, i == 300 ? 1e7 : x);
        };
    work.write("train.jsonl", Plants.of("", 600, line).strip());
    work.write("new.jsonl", "{\"x\": [[0], [0]]}\n{\"x\": [[500], [0]]}\n");

    assertThat(work.said("fit examples --input @train.jsonl --constant --model @m.json"))
        .contains("line 301", "10000000")
        .doesNotContain("--missing");
    assertThat(work.said("predict --model @m.json --input @new.jsonl --output @p.csv"))
        .contains("In 1 step,", "500");
  }

  @Test
  void inputsFarFromTheirRangeAreCounted() throws IOException {
    work.write("train.csv", Plants.lagging(random, 2000));
    work.write(
        "new.csv",
        Plants.lagging(
            random,
            500,
            (t, line) -> "2" + "%04d".formatted(t) + line.substring(line.indexOf(','))));
    work.run(FIT + "--inputs u,t --window 1");
    work.run(
        "stats series --input @train.csv --inputs u,t --outputs y --window 1 --batch a --output"
            + " @a.stats");
    work.run("fit stats --input @a.stats --model @summed.json");

    for (String command : List.of(PREDICT, "evaluate --model @summed.json --input @new.csv")) {
      assertThat(work.said(command)).contains("500 rows", "'t'", "0 to 1999").doesNotContain("'u'");
    }
  }
}
