package hankelite.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Rows that would give a wrong answer with exit 0, unless something is said. */
class MisleadingRowsTest {
  private static final String FIT = "fit series --input @train.csv --model @m.json --outputs y ";
  private static final String PREDICT = "predict --model @m.json --input @new.csv --output @p.csv ";

  private final Workspace work;
  private final Random random = new Random(0);

  MisleadingRowsTest(@TempDir Path folder) {
    work = new Workspace(folder);
  }

  private String said(String command) {
    Workspace.Result result = work.attempt(command);
    assertThat(result.exitCode()).as(result.err()).isZero();
    return result.err();
  }

  private double rmse(String file, String flags) throws IOException {
    return work.json("evaluate --json --model @m.json --input @" + file + " " + flags)
        .get("rmse")
        .asDouble();
  }

  /** Returns rows of {@code t,u,y} in which y follows u, after a change to some lines. */
  private String lagging(int rows, BiFunction<Integer, String, String> change) {
    var y = new double[1];
    return Plants.of(
        "t,u,y",
        rows,
        t -> {
          double u = random.nextGaussian();
          y[0] = 0.5 * y[0] + 0.1 * u;
          return change.apply(t, t + "," + u + "," + (1 + y[0] + 0.01 * random.nextGaussian()));
        });
  }

  @ParameterizedTest
  @CsvSource({"'0,1e6', y, 1000000, 5000", "'-9999,1', u, -9999, 40", "'0,-300', y, -300, 500"})
  void spikesAreLeftOutOfAFitAndRefusedInStatistics(
      String cells, String column, String value, int every) throws IOException {
    work.write(
        "train.csv",
        lagging(2000, (t, line) -> t >= 700 && (t - 700) % every == 0 ? t + "," + cells : line));
    work.write("new.csv", lagging(500, (t, line) -> line));
    String[] named = {"train.csv, line 702", "'" + column + "' is " + value, "--missing"};
    String stats =
        "stats series --input @train.csv --batch a --output @a.stats --outputs y --inputs u"
            + " --window 1";

    assertThat(said(FIT + "--inputs u --window 1 --partitions 3")).contains(named);
    assertThat(work.run("inspect @m.json")).contains("spikes left out " + (1 + 1299 / every));
    assertThat(rmse("new.csv", "")).isLessThan(0.013);
    work.assertExits(3, stats, named);
    assertThat(work.folder().resolve("a.stats")).doesNotExist();
    work.run(stats + " --missing " + value);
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

    assertThat(said(FIT + "--inputs u --family linear"))
        .contains("'u' is", "which the fit keeps")
        .doesNotContain("takes as missing");
    assertThat(rmse("train.csv", "")).isLessThan(0.07);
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

    assertThat(said(FIT + "--inputs u --family linear")).doesNotContain("takes as missing");
    assertThat(rmse("train.csv", "")).isLessThan(0.15);
    work.run(
        "stats series --input @train.csv --inputs u --outputs y --window 2 --batch a --output"
            + " @a.stats");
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

    assertThat(said("fit examples --input @train.jsonl --constant --model @m.json"))
        .contains("line 301", "10000000")
        .doesNotContain("--missing");
    assertThat(said("predict --model @m.json --input @new.jsonl --output @p.csv"))
        .contains("In 1 step,", "500");
  }

  @Test
  void cleanRowsGetNoWarning() throws IOException {
    work.write("train.csv", lagging(2000, (t, line) -> line));
    work.write("new.csv", lagging(500, (t, line) -> line));

    assertThat(said(FIT + "--inputs u --time t --no-refine")).doesNotContain("Warning");
    assertThat(said(PREDICT) + said("evaluate --model @m.json --input @new.csv")).isEmpty();
  }

  @Test
  void inputsFarFromTheirRangeAreCounted() throws IOException {
    work.write("train.csv", lagging(2000, (t, line) -> line));
    work.write(
        "new.csv",
        lagging(500, (t, line) -> "2" + "%04d".formatted(t) + line.substring(line.indexOf(','))));
    work.run(FIT + "--inputs u,t --window 1");
    work.run(
        "stats series --input @train.csv --inputs u,t --outputs y --window 1 --batch a --output"
            + " @a.stats");
    work.run("fit stats --input @a.stats --model @summed.json");

    for (String command : List.of(PREDICT, "evaluate --model @summed.json --input @new.csv")) {
      assertThat(said(command)).contains("500 rows", "'t'", "0 to 1999").doesNotContain("'u'");
    }
  }

  @Test
  void blankPredictionsAreCountedByCause() throws IOException {
    work.write("train.csv", lagging(300, (t, line) -> line));
    work.run(FIT + "--inputs u --time t --window 3 --no-refine");

    work.write("new.csv", lagging(100, (t, line) -> t + ",,1"));
    assertThat(said(PREDICT))
        .contains("Warning", "100 of 100 rows", "missing value of 'u'", "Fill in");
    work.write("new.csv", lagging(100, (t, line) -> t == 96 || t > 97 ? t + ",0," : line));
    assertThat(said(PREDICT)).contains("Warning", "3 rows for a missing value of 'y'", "step 98");
    work.write("new.csv", lagging(100, (t, line) -> t == 50 ? "" : line));
    assertThat(said(PREDICT))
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

    assertThat(said(FIT + "--time day --window 2")).contains("--max-gap 3d");
    assertThat(said(PREDICT)).contains("18 rows after a gap", "--max-gap 3d");
    assertThat(said(FIT + "--time day --window 8 --max-gap 3d --no-refine")).doesNotContain("gap");
    assertThat(said(PREDICT)).isEmpty();
  }

  @Test
  void idsOfUnlikeSizeAreWarnedOfAndNamed() throws IOException {
    List<Integer> levels = List.of(10_000, 300, 10);
    work.write(
        "train.csv",
        Plants.of(
            "id,y",
            900,
            t -> "m" + t / 300 + "," + levels.get(t / 300) * (1 + 0.03 * random.nextGaussian())));

    assertThat(said(FIT + "--id id --window 2 --no-refine --partitions 4"))
        .contains("differ in size", "'m0'", "'m2'");
    JsonNode worst =
        work.json("evaluate --model @m.json --input @train.csv --json --partitions 5")
            .get("worst_ids");
    assertThat(worst.fieldNames().next()).isEqualTo("m0");
    assertThat(worst.at("/m0/coverage").asDouble()).isLessThan(0.92);
    assertThat(worst.at("/m2/coverage").asDouble()).isEqualTo(1);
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

    assertThat(rmse("train.csv", "")).isLessThan(0.023);
  }

  @Test
  void aYearlySeasonIsFoundInElevenYears() throws IOException {
    double[] season = random.doubles(12, 0, 150).toArray();
    work.write(
        "train.csv",
        Plants.of("y", 132, t -> "" + (100 + 2 * t + season[t % 12] + 3 * random.nextGaussian())));
    work.run(FIT);

    assertThat(rmse("train.csv", "")).isLessThan(7);
  }

  @Test
  void aWindowAtItsLimitIsReported() throws IOException {
    double[] season = random.doubles(23, 0, 150).toArray();
    work.write(
        "train.csv", Plants.of("y", 1500, t -> "" + (season[t % 23] + 3 * random.nextGaussian())));

    assertThat(said(FIT + "--no-refine")).contains("24, is the longest that was tried");
  }

  @ParameterizedTest
  @CsvSource({"ms, --time-unit ms", "compact, --time-format yyyyMMddHH"})
  void numbersThatAreNoSecondsHaveNoPhaseUntilTheyAreExplained(String form, String flag)
      throws IOException {
    IntFunction<String> line =
        hour -> {
          var time = LocalDateTime.of(2024, 3, 7, 0, 0).plusHours(hour);
          return (form.equals("ms")
                  ? time.toEpochSecond(ZoneOffset.UTC) + "000"
                  : time.format(DateTimeFormatter.ofPattern("yyyyMMddHH")))
              + ","
              + (Math.sin(hour * Math.PI / 12) + 0.1 * random.nextGaussian());
        };
    work.write("train.csv", Plants.of("t,y", 600, line));
    String fit = FIT + "--time t --phase day --window 1 --horizon 6 ";

    work.assertExits(3, fit, flag);
    assertThat(said(fit + flag)).doesNotContain("gap");
    assertThat(rmse("train.csv", "")).isLessThan(0.11);
  }

  private String berlin(int hours, Function<ZonedDateTime, Object> written) {
    ZonedDateTime start = LocalDateTime.of(2024, 9, 25, 0, 0).atZone(ZoneId.of("Europe/Berlin"));
    return Plants.of(
        "t,y",
        hours,
        hour -> {
          ZonedDateTime time = start.plusHours(hour);
          return written.apply(time)
              + ","
              + (10 * Math.sin(time.getHour() * Math.PI / 12) + 0.3 * random.nextGaussian());
        });
  }

  @Test
  void thePhaseFollowsTheZonesClock() throws IOException {
    work.write("train.csv", berlin(1500, ZonedDateTime::toOffsetDateTime));
    String fit = FIT + "--time t --phase day --window 1 --horizon 6 ";

    assertThat(said(fit)).contains("--zone");
    assertThat(said(fit + "--zone Europe/Berlin")).doesNotContain("Warning");
    assertThat(rmse("train.csv", "")).isLessThan(0.33);
  }

  @Test
  void theRepeatedAutumnHourIsNotBlamedOnIds() throws IOException {
    work.write("train.csv", berlin(900, ZonedDateTime::toLocalDateTime));

    assertThat(said(FIT + "--time t --window 1"))
        .contains("1 row,", "2024-10-27T02:00", "--zone")
        .doesNotContain("--id");
  }

  @Test
  void adviceFitsTheModel() throws IOException {
    work.write("train.csv", lagging(300, (t, line) -> line));
    assertThat(work.run(FIT + "--inputs u --window 250 --dry-run"))
        .doesNotContain("e+", "Infinity");
    work.run(FIT + "--inputs u --window 1");
    assertThat(work.run("evaluate --model @m.json --input @train.csv"))
        .contains("is within 5% of linear ARX");
  }

  @Test
  void columnsCanBeRenamedMatchedAndCutInTime() throws IOException {
    work.write(
        "train.csv",
        lagging(600, (t, line) -> t < 300 ? t + ",1,5" : line).replace("t,u,y", "t,temp1,temp2"));
    String summary =
        work.run(
            "fit series --input @train.csv --model @m.json --outputs temp* --time t --from 305"
                + " --until 505 --window 1");
    work.write("new.csv", "unit,hour,temp1,temp2\nb,1,0,1\na,2,0,1\nb,0,0,1\na,1,0,1\n");

    assertThat(summary).contains("rows used 200");
    assertThat(work.predict("--model @m.json --input @new.csv --id unit --time hour"))
        .map(row -> row.hasNonNull("temp1_predicted") && row.hasNonNull("temp2_predicted"))
        .containsExactly(true, true, false, false);
  }
}
