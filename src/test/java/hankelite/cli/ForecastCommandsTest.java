package hankelite.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import hankelite.internal.linalg.Vectors;
import hankelite.local.ModelFiles;
import hankelite.testing.Browser;
import hankelite.testing.Meters;
import hankelite.testing.TestSpark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ForecastCommandsTest {
  private static final String FIT =
      "fit forecast --input @in.csv --id id --time t --outputs y --model @m.json ";
  private static final String USE = "--model @m.json --input @in.csv ";
  private static final LocalDateTime START = LocalDateTime.of(2026, 3, 1, 0, 0);

  @TempDir Path folder;

  private static String hourly(String id, int rows) {
    return Meters.lines(id, Meters.seasonal(new Random(id.hashCode()), rows, 24), START::plusHours);
  }

  private Workspace with(String... ids) throws IOException {
    var work = new Workspace(folder);
    work.write("in.csv", "id,t,y\n" + String.join("", ids));
    return work;
  }

  private static List<String> column(List<JsonNode> rows, String name) {
    return rows.stream().map(row -> row.get(name).asText()).toList();
  }

  @Test
  void forecastsFollowEachIdsLastRow() throws IOException {
    Workspace work = with(hourly("b", 200), hourly("a", 240), hourly("c", 2));
    assertThat(work.run(FIT + "--steps 2")).contains("24 rows (from the time step)");

    List<JsonNode> rows = work.predict(USE);

    assertThat(rows.get(0).fieldNames())
        .toIterable()
        .containsExactly("id", "t", "origin", "lead", "y_predicted", "y_lower", "y_upper");
    assertThat(column(rows, "id")).containsExactly("a", "a", "b", "b", "c", "c");
    assertThat(column(rows, "lead")).startsWith("1", "2", "1");
    assertThat(column(rows, "t")).startsWith("2026-03-11T00:00", "2026-03-11T01:00");
    assertThat(column(rows, "origin")).startsWith("2026-03-10T23:00", "2026-03-10T23:00");
    assertThat(work.predict(USE + "--level 0.5").get(0).get("y_upper").asDouble())
        .isStrictlyBetween(
            rows.get(0).get("y_predicted").asDouble(), rows.get(0).get("y_upper").asDouble());
  }

  @Test
  void evaluateScoresTheBacktestThatPredictWrites() throws IOException {
    double[] values = Meters.seasonal(new Random(1), 300, 12);
    Workspace work = with(Meters.lines("a", values, t -> t));
    assertThat(
            work.run(
                "fit forecast --input @in.csv --outputs y --steps 6 --until 250 --model @m.json"))
        .contains("12 rows (from the data)");

    List<JsonNode> rows = work.predict(USE + "--from 250 --every 11");
    JsonNode figures =
        work.json("evaluate --json --must-beat-baseline " + USE + "--from 250 --every 11");

    assertThat(column(rows, "origin").stream().distinct())
        .containsExactly("249", "260", "271", "282", "293");
    double scale =
        IntStream.range(12, 250)
            .mapToDouble(t -> Math.abs(values[t] - values[t - 12]))
            .average()
            .orElseThrow();
    var own = new double[6];
    double naive = 0;
    for (JsonNode row : rows) {
      int t = row.get("time").asInt();
      own[row.get("lead").asInt() - 1] +=
          Math.abs(row.get("y_predicted").asDouble() - values[t]) / scale / 5;
      naive += Math.abs(values[t - 12] - values[t]) / scale / rows.size();
    }
    assertThat(figures.get("mase").asDouble()).isCloseTo(Vectors.sum(own) / 6, within(1e-9));
    assertThat(figures.get("mase_by_lead").get(3).asDouble()).isCloseTo(own[3], within(1e-9));
    assertThat(figures.get("last_season_mase").asDouble()).isCloseTo(naive, within(1e-9));
  }

  @Test
  void theGateFailsAndNamesTheWorstIdWhenASeriesChangesItsWays() throws IOException {
    with(hourly("a", 240), hourly("b", 240)).run(FIT + "--steps 24");
    double[] stuck = Meters.seasonal(new Random(1), 240, 24);
    Arrays.fill(stuck, 215, 240, stuck[215]);
    Workspace work =
        with(
            Meters.lines("stuck", stuck, START::plusHours),
            Meters.lines("flat", Vectors.filled(240, 3), START::plusHours));

    work.assertExits(
        4, "evaluate --must-beat-baseline --from 2026-03-10 " + USE, "worse than the last value");
    assertThat(work.json("evaluate --json --from 2026-03-10 " + USE).get("worst_ids").fieldNames())
        .toIterable()
        .containsExactly("stuck", "flat");
  }

  @ParameterizedTest
  @CsvSource({
    "2020-01-01, P1M, uuuu-MM, '', 12 rows, 2023-02 2023-03 2023-04",
    "2020-01-31, P1M, uuuu-MM-dd, '', 12 rows, 2023-02-28 2023-03-31 2023-04-30",
    "2020-02-29, P1M, uuuu-MM-dd, '', 12 rows, 2023-03-29 2023-04-29 2023-05-29",
    "2010-03-31, P3M, uuuu-MM-dd, '', 4 rows, 2019-06-30 2019-09-30 2019-12-31",
    "1982-01-01, P1Y, uuuu-MM-dd, '', 12 months, 2019-01-01 2020-01-01 2021-01-01",
    "2020-01-01, P28D, uuuu-MM-dd, '', 28 days, 2022-11-02 2022-11-30 2022-12-28",
    "2026-02-20, P1D, uuuu-MM-dd, --zone Europe/Berlin, 7 rows, 2026-03-29 2026-03-30 2026-03-31",
    "2020-01-01, P1M, uuuuMM, --time-format yyyyMM, 12 rows, 202302 202303 202304"
  })
  void timesAdvanceByTheCalendar(
      LocalDate first, Period step, String pattern, String flags, String said, String next)
      throws IOException {
    var format = DateTimeFormatter.ofPattern(pattern, Locale.ROOT);
    Workspace work =
        with(
            Meters.lines(
                "a",
                Meters.seasonal(new Random(1), 37, 4),
                t -> format.format(first.plus(step.multipliedBy(t)))));
    assertThat(work.run(FIT + "--steps 3 " + flags)).contains(said).doesNotContain("values filled");
    assertThat(column(work.predict(USE), "t")).containsExactly(next.split(" "));
  }

  @Test
  void workingDaysSkipTheWeekendAndCountsKeepTheirUnit() throws IOException {
    double[] values = Meters.seasonal(new Random(1), 39, 5);
    Workspace work =
        with(Meters.lines("a", values, t -> LocalDate.of(2026, 1, 5).plusDays(t / 5 * 7L + t % 5)));
    assertThat(work.run(FIT + "--steps 2")).contains("5 rows");
    assertThat(column(work.predict(USE), "t")).containsExactly("2026-02-27", "2026-03-02");
    assertThat(work.predict(USE + "--max-gap 4d")).isEqualTo(work.predict(USE));

    with(Meters.lines("a", values, t -> 1_700_000_000_000L + 100L * t))
        .run(FIT + "--steps 2 --time-unit ms");
    assertThat(column(work.predict(USE), "t")).containsExactly("1700000003900", "1700000004000");
  }

  @Test
  void oddIdsAreNamedAndDoNotChangeTheOthers() throws IOException {
    Workspace work = with(hourly("a", 150), hourly("b", 150));
    work.run(FIT + "--steps 4");
    List<JsonNode> alone = work.predict(USE);
    with(
        hourly("a", 150),
        hourly("b", 150),
        Meters.lines("quick", Meters.randomWalk(new Random(1), 900), START::plusMinutes),
        Meters.lines("slow", Meters.randomWalk(new Random(1), 30), START::plusDays),
        Meters.lines("void", Vectors.filled(150, Double.NaN), START::plusHours));

    for (String command :
        List.of(FIT + "--steps 4", "evaluate " + USE, "predict --output @o.csv " + USE)) {
      work.assertExits(0, command, "'quick' (1 minute)", "'slow' (1 day)", "no values: 'void'");
    }
    assertThat(work.predict(USE)).isEqualTo(alone);
  }

  @Test
  void absentRowsAreHolesAndRepeatsAreCounted() throws IOException {
    double[] values = Meters.seasonal(new Random(1), 150, 24);
    Arrays.fill(values, 140, 143, Double.NaN);
    String blanks = Meters.lines("a", values, START::plusHours);
    Workspace work = with(blanks);
    work.assertExits(0, FIT + "--steps 4", "Filled 3 missing values");
    List<JsonNode> expected = work.predict(USE);

    with("a,2026-03-02T00:00,1e6\n", blanks.replaceAll("(?m)^.*,\n", ""));
    work.assertExits(0, FIT + "--steps 4", "Filled 3 missing values", "Merged 1 row", "prepare");
    assertThat(work.predict(USE)).isEqualTo(expected);
  }

  @Test
  void refusalsGiveTheNumbersAndTheRemedy() throws IOException {
    Workspace work = with(hourly("a", 60), hourly("b", 40));
    work.assertExits(3, FIT + "--steps 1000000", "limit of 1,500");
    work.assertExits(2, FIT + "--steps 0", "at least 1");
    work.assertExits(3, FIT.replace("--id id ", "") + "--steps 2", "--id");
    work.run(FIT + "--steps 26");
    work.assertExits(3, "evaluate --from 2026-03-03 " + USE, "26 rows", "--from");
    work.assertExits(3, "predict --output @o.csv --every 1 --from 2026-03-03 " + USE, "26 rows");
    work.assertExits(2, "predict --output @o.csv --from 2026-03-02 " + USE, "--every");
    work.assertExits(2, "evaluate --every 0 " + USE, "--every");
    work.assertExits(2, "evaluate --level 95 " + USE, "0.95");
    work.assertExits(2, "evaluate --simulate " + USE, "series");
    with(Meters.lines("a", new double[60], t -> t));
    work.assertExits(3, "evaluate " + USE, "fitted to times that are dates");
  }

  @Test
  void neitherPartitionsNorTheOrderOfRowsMatter() throws IOException {
    String[] ids =
        IntStream.range(0, 6)
            .mapToObj(id -> hourly("m" + id, 100 + 30 * id))
            .toArray(String[]::new);
    Workspace work = with(ids);
    work.run(FIT + "--steps 5 --partitions 1");
    List<JsonNode> whole = work.predict(USE + "--every 9 --partitions 1");
    var lines = new ArrayList<>(String.join("", ids).lines().toList());
    Collections.shuffle(lines, new Random(1));
    with(String.join("\n", lines)).run(FIT + "--steps 5 --partitions 7");

    assertSame(work.predict(USE + "--every 9 --partitions 5"), whole, 1e-7);
  }

  private static void assertSame(List<JsonNode> actual, List<JsonNode> expected, double tolerance) {
    for (String name : List.of("id", "t", "origin", "lead")) {
      assertThat(column(actual, name)).isNotEmpty().isEqualTo(column(expected, name));
    }
    for (int row = 0; row < expected.size(); row++) {
      for (String name : List.of("y_predicted", "y_lower", "y_upper")) {
        double value = expected.get(row).get(name).asDouble();
        assertThat(actual.get(row).get(name).asDouble())
            .isCloseTo(value, within(tolerance * Math.abs(value)));
      }
    }
  }

  /** A file's forecasts may change with the proposals' constants, and its accuracy may not. */
  @ParameterizedTest
  @CsvSource({"v2, 0.7575", "v3, 0.1250"})
  void aFileOfEachVersionBacktestsAsWellAsItDid(String version, double mase) throws IOException {
    Path fixture = Path.of("src/test/resources/promises", version, "forecast");
    var work = new Workspace(folder);
    ModelFiles.save(ModelFiles.load(fixture.resolve("forecast.json")), folder.resolve("m.json"));
    String evaluate = "evaluate --json --every 1 --model {} --input {}";

    JsonNode figures =
        work.json(evaluate, fixture.resolve("forecast.json"), fixture.resolve("input.csv"));

    assertThat(figures.get("mase").asDouble()).isLessThan(1.05 * mase);
    assertThat(work.json(evaluate, folder.resolve("m.json"), fixture.resolve("input.csv")))
        .isEqualTo(figures);
  }

  @Test
  void aFileOfWeekdaysStillSkipsWeekends() throws IOException {
    String file =
        Files.readString(Path.of("src/test/resources/promises/v2/forecast/forecast.json"));
    Workspace work =
        with(
            Meters.lines(
                "a",
                Meters.seasonal(new Random(1), 39, 5),
                t -> LocalDate.of(2026, 1, 5).plusDays(t / 5 * 7L + t % 5)));
    work.write(
        "m.json",
        file.replace("\"day\"", "\"weekday\"").replace("\"season\" : 7", "\"season\" : 5"));

    assertThat(column(work.predict(USE), "t"))
        .containsExactly("2026-02-27", "2026-03-02", "2026-03-03");
  }

  @Test
  void mapsOfWholeWeeksLeaveAnIdWithoutSundaysAlone() throws IOException {
    double[] values = Meters.seasonal(new Random(1), 90, 6);
    Workspace work =
        with(Meters.lines("a", values, t -> LocalDate.of(2026, 1, 5).plusDays(t / 6 * 7L + t % 6)));

    work.run(
        "evaluate --must-beat-baseline --every 1 --input @in.csv --model {}",
        Path.of("src/test/resources/promises/v2/forecast/forecast.json"));
  }

  @Test
  @Tag("slow")
  void threadsAndSparkWriteTheSameBytes() throws IOException {
    var work = new Workspace(folder);
    Files.copy(
        Path.of("src/test/resources/promises/v3/forecast/input.csv"), folder.resolve("in.csv"));
    List<String> commands =
        List.of(
            "fit forecast --input @in.csv --id id,item --time t --outputs y --inputs price,shelf"
                + " --holidays US --steps 3 --partitions 3 --model @%s.json",
            "predict --input @in.csv --every 4 --quantiles 0.1 --partitions 3 --model @%1$s.json"
                + " --output @%1$s.csv",
            "evaluate --input @in.csv --partitions 3 --model @%1$s.json --scores @%1$s.jsonl");

    commands.forEach(command -> work.run(command.formatted("threads")));
    commands.forEach(command -> work.runOnSpark(command.formatted("spark")));

    for (String type : List.of(".json", ".csv", ".jsonl")) {
      assertThat(folder.resolve("spark" + type))
          .hasSameBinaryContentAs(folder.resolve("threads" + type));
    }
  }

  @Test
  @Tag("slow")
  void theReportDrawsTheBandAndKeepsIdsAsText() throws Exception {
    Workspace work = with(hourly("<b>a</b>", 200), hourly("b", 200));
    work.run(FIT + "--steps 12");
    work.run("report --output @r.html " + USE);

    assertThat(Browser.render(folder.resolve("r.html")))
        .contains(
            "History, forecast and band", "Error by lead", "The worst ids", "&lt;b&gt;a", "<canvas")
        .doesNotContain("<b>a");
  }

  @Test
  @Tag("slow")
  void onSparkTypedIdsAndTimesKeepTheirTypes() throws IOException {
    SparkSession spark = TestSpark.spark();
    var work = new Workspace(folder);
    for (String time :
        List.of(
            "timestamp_seconds(3600 * (id % 60))",
            "date_from_unix_date(int(id % 60))", "int(id % 60)")) {
      Dataset<Row> rows =
          spark.range(180).selectExpr("int(id / 60) as id", time + " as t", "sin(id) as y");
      rows.write().mode("overwrite").parquet(folder.resolve("in").toString());
      System.setProperty("spark.master", spark.sparkContext().master());
      try {
        work.run(FIT.replace("in.csv", "in") + "--steps 3");
        work.run("evaluate --model @m.json --input @in");
        work.run("predict --model @m.json --input @in --output @out");
      } finally {
        System.clearProperty("spark.master");
      }
      Dataset<Row> out = spark.read().parquet(folder.resolve("out").toString());
      assertThat(out.select("id", "t").dtypes()).isEqualTo(rows.select("id", "t").dtypes());
      assertThat(out.select("origin").distinct().collectAsList())
          .isEqualTo(rows.selectExpr("max(t)").collectAsList());
      assertThat(out.count()).isEqualTo(9);
    }
  }

  @Test
  void untilForecastsAsIfTheHistoryEndedThere() throws IOException {
    var work = new Workspace(folder);
    IntFunction<String> line = t -> t + "," + (t % 5 + Math.sin(t * t));
    work.write("all.csv", Plants.of("t,y", 100, line));
    work.write("cut.csv", Plants.of("t,y", 80, line));
    work.run("fit forecast --input @cut.csv --time t --outputs y --steps 3 --model @m.json");
    work.run("fit series --input @cut.csv --outputs y --window 1 --family linear --model @s.json");

    assertThat(work.predict("--model @m.json --input @all.csv --until 80"))
        .hasSize(3)
        .isEqualTo(work.predict("--model @m.json --input @cut.csv"));
    work.assertExits(
        2, "predict --model @s.json --input @all.csv --output @o.csv --until 80", "for forecasts");
  }

  @Test
  void oneDatedRowShowsNoTimeStep() throws IOException {
    var work = new Workspace(folder);
    work.write("one.csv", "t,y\n2026-01-01,3\n");

    work.assertExits(
        3,
        "fit forecast --input @one.csv --time t --outputs y --steps 2 --model @m.json",
        "time step is unknown");
  }
}
