package hankelite.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import hankelite.internal.series.model.FittedSeries;
import hankelite.local.ModelFiles;
import hankelite.local.SeriesRunner;
import hankelite.model.SeriesModel;
import hankelite.testing.Machine;
import hankelite.testing.Machine.Fault;
import hankelite.testing.PublicData;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SeriesAlarmsTest {
  private static final String ROLES = " --input @train.csv --time t --outputs s0,s1,s2";
  private static final String FAULTY = "detect --model @m.json --input @fault.csv ";

  /** The second half of them is faulty, and too short to become normal. */
  private static final int FAULTY_ROWS = 1000;

  private static Workspace work;

  @BeforeAll
  static void fit(@TempDir Path folder) throws IOException {
    work = new Workspace(folder);
    var machine = new Machine(3, 3);
    work.write("train.csv", Machine.csv(machine.normal(6000)));
    work.write("normal.csv", Machine.csv(machine.normal(6000)));
    work.write("fresh.csv", Machine.csv(machine.normal(8000)));
    work.write("few.csv", Machine.csv(machine.normal(60)));
    double[][] faulty = machine.run(FAULTY_ROWS, Fault.NONE, 0);
    Arrays.stream(faulty, FAULTY_ROWS / 2, FAULTY_ROWS).forEach(row -> row[1] += 6);
    work.write("fault.csv", Machine.csv(faulty));
    work.run("fit series --family linear --model @m.json" + ROLES);
  }

  private static List<String> lines(String name) throws IOException {
    return Files.readAllLines(work.folder().resolve(name));
  }

  private static FittedSeries model(String name) throws IOException {
    return (FittedSeries) ModelFiles.load(work.folder().resolve(name));
  }

  private static double falseAlarms(String flags) throws IOException {
    JsonNode found = work.json("detect --json --input @fresh.csv --output @a.csv " + flags);
    return found.get("alarms").asDouble() / found.get("scored").asDouble();
  }

  @Test
  void aFaultIsFoundAndItsSensorBlamed() throws IOException {
    JsonNode figures = work.json(FAULTY + "--output @a.csv --label label --json");

    assertThat(figures.get("recall").asDouble()).isGreaterThan(0.95);
    assertThat(figures.get("precision").asDouble()).isGreaterThan(0.95);
    assertThat(figures.get("auc").asDouble()).isGreaterThan(0.99);
    assertThat(figures.get("thresholdFrom").asText()).contains("cross-validated rows");
    List<String> rows = lines("a.csv");
    assertThat(rows).hasSize(1001).first().isEqualTo("t,s0,s1,s2,label,score,alarm,cause,kind");
    assertThat(rows.get(1)).isEqualTo(lines("fault.csv").get(1) + ",,0,,");
    assertThat(rows.subList(501, 1001))
        .filteredOn(row -> row.endsWith(",1,s1,unusual"))
        .hasSizeGreaterThan(450);
  }

  @Test
  void falseAlarmsStayUnderTheRateAskedForAndCalibrationComesNearIt() throws IOException {
    assertThat(falseAlarms("--model @m.json")).isLessThan(0.01);
    assertThat(falseAlarms("--model @m.json --false-alarms 0.1")).isBetween(0.03, 0.1);
    assertThat(falseAlarms("--model @m.json --calibrate @normal.csv")).isBetween(0.002, 0.02);
    assertThat(falseAlarms("--model @m.json --false-alarms 0.1 --calibrate @fresh.csv"))
        .isBetween(0.08, 0.1);
  }

  @Test
  void statisticsGiveErrorsOfTheSameSizeAndATheoreticalThreshold() throws IOException {
    work.run("stats series --window 3 --batch one --output @one.stats" + ROLES);
    work.run("fit stats --input @one.stats --model @stats.json");
    work.run("fit series --window 3 --model @rows.json" + ROLES);

    double[] fromRows = model("rows.json").calibration().errors().sizes();
    double[] fromSums = model("stats.json").calibration().errors().sizes();
    for (int o = 0; o < fromRows.length; o++) {
      assertThat(fromSums[o]).isCloseTo(fromRows[o], withinPercentage(5));
    }
    assertThat(work.run("detect --model @stats.json --input @few.csv --output @a.csv"))
        .contains("theoretical");
    assertThat(falseAlarms("--model @stats.json --false-alarms 0.05")).isBetween(0.01, 0.05);
  }

  @Test
  void anOlderModelNeedsCalibration() throws IOException {
    ModelFiles.save(model("m.json").withCalibration(null), work.folder().resolve("old.json"));

    work.assertExits(2, "detect --model @old.json --input @few.csv --output @a.csv", "--calibrate");
    assertThat(falseAlarms("--model @old.json --calibrate @normal.csv --false-alarms 0.05"))
        .isBetween(0.025, 0.08);
    Path released = Path.of("src/test/resources/promises/v1/series");
    assertThat(
            work.run(
                "detect --model {} --input {} --calibrate {} --output @a.csv",
                released.resolve("model.json"),
                released.resolve("input.jsonl"),
                released.resolve("input.jsonl")))
        .contains("rows of --calibrate");
  }

  @Test
  void tooFewNormalScoresAreWarnedOf() throws IOException {
    work.assertExits(0, FAULTY + "--output @a.csv --calibrate @few.csv", "lowest rate", "0.01");
    work.assertExits(0, FAULTY + "--output @a.csv --false-alarms 0.0001", "lowest rate", "0.00017");
    assertThat(work.attempt(FAULTY + "--output @a.csv").err()).doesNotContain("Warning");
    Files.write(work.folder().resolve("one.csv"), lines("few.csv").subList(0, 2));
    work.assertExits(3, FAULTY + "--output @a.csv --calibrate @one.csv", "Too few rows");
  }

  @Test
  void partitionsSparkOrderAndTheRunnerAllAgree() throws IOException {
    work.run(FAULTY + "--output @one.csv --partitions 1");
    work.runOnSpark(FAULTY + "--output @spark.csv --partitions 7");
    List<String> expected = lines("one.csv");
    assertThat(lines("spark.csv")).isEqualTo(expected);
    assertThat(work.run(FAULTY + "--output -").lines()).isEqualTo(expected);

    var shuffled = new ArrayList<>(lines("fault.csv"));
    Collections.shuffle(shuffled.subList(1, shuffled.size()), new Random(0));
    Files.write(work.folder().resolve("shuffled.csv"), shuffled);
    work.run("detect --model @m.json --input @shuffled.csv --output @a.csv --partitions 3");
    assertThat(lines("a.csv").stream().sorted()).isEqualTo(expected.stream().sorted().toList());
    assertThat(lines("a.csv").get(1)).startsWith(shuffled.get(1));

    var runner = SeriesRunner.of((SeriesModel) model("m.json"), 0.01);
    for (String line : expected.subList(1, expected.size())) {
      String[] cells = line.split(",", -1);
      runner.read(Arrays.stream(cells, 1, 4).mapToDouble(Double::parseDouble).toArray());
      assertThat((Double) runner.score())
          .isEqualTo(Double.valueOf(cells[5].isEmpty() ? "NaN" : cells[5]));
      assertThat(runner.cause().orElse("")).isEqualTo(cells[7]);
    }
  }

  @Test
  void whatCannotBeDoneIsRefused() throws IOException {
    work.write("odd.csv", "t,s0,s1,s2,label\n0,1,1,1,0\n1,1,1,1,perhaps\n2,1,1,1,NA\n");
    String odd = "detect --model @m.json --input @odd.csv --output @refused.csv ";
    work.assertExits(3, odd + "--label label", "line 3", "perhaps");
    work.assertExits(3, odd + "--label lable", "lable");
    work.assertExits(2, odd + "--false-alarms 5", "between 0 and 1");
    work.assertExits(2, odd + "--open", "--open is for symbols");
    for (String model : List.of("examples/model.json", "forecast/forecast.json")) {
      work.assertExits(
          2,
          "detect --input @odd.csv --output @refused.csv --model src/test/resources/promises/v2/"
              + model,
          "detect is for models of series");
    }
    assertThat(work.folder().resolve("refused.csv")).doesNotExist();
  }

  @Test
  void rowsWithoutAScoreAreAccountedFor() throws IOException {
    var rows = new ArrayList<>(lines("few.csv"));
    rows.set(40, "39,,,,0");
    Files.write(work.folder().resolve("hole.csv"), rows);

    work.assertExits(0, "detect --model @m.json --input @hole.csv --output @a.csv", "No score");
    assertThat(lines("a.csv").get(40)).isEqualTo("39,,,,0,,0,,");
  }

  @Test
  void theReportShowsTheScoreAndTheCauses() throws IOException {
    work.run("report --model @m.json --input @fault.csv --output @r.html");
    long alarms = work.json(FAULTY + "--output @a.csv --json").get("alarms").asLong();

    assertThat(Files.readString(work.folder().resolve("r.html")))
        .contains("Score over time", "%,d alarms".formatted(alarms), "<td>s1</td>");
  }

  @Test
  @Tag("slow")
  void aStateSpaceModelRaisesAlarmsToo() throws IOException {
    for (int sample = 0; sample < 2; sample++) {
      work.run(
          "generate series --noise 0.05 --rows 1500 --output @plant%d.csv --sample %d"
              .formatted(sample, sample));
    }
    work.run(
        "fit series --input @plant0.csv --inputs u --outputs y --simulate --family state-space"
            + " --states 2 --model @plant.json");
    var rows = new ArrayList<>(lines("plant1.csv"));
    IntStream.range(1001, 1501)
        .forEach(row -> rows.set(row, rows.get(row).replaceAll("[^,]*$", "0")));
    Files.write(work.folder().resolve("stuck.csv"), rows);

    work.run("detect --model @plant.json --input @stuck.csv --output @a.csv");

    List<String> found = lines("a.csv");
    assertThat(found.subList(1, 1001)).filteredOn(row -> row.contains(",1,y,")).hasSizeLessThan(40);
    assertThat(found.subList(1001, 1501))
        .filteredOn(row -> row.contains(",1,y,"))
        .hasSizeGreaterThan(480);
  }

  @Test
  @Tag("slow")
  void tennesseeEastmanKeepsItsFigures() throws IOException {
    String header =
        IntStream.rangeClosed(1, 52).mapToObj(c -> "x" + c).collect(Collectors.joining(","));
    List<String[]> byColumn = eastman("d00");
    var training = new StringBuilder(header + "\n");
    IntStream.range(0, byColumn.get(0).length)
        .mapToObj(row -> byColumn.stream().map(c -> c[row]).collect(Collectors.joining(",")))
        .forEach(row -> training.append(row).append('\n'));
    var normal = new StringBuilder("run,fault," + header + "\n");
    var faulty = new StringBuilder(normal);
    for (int run = 0; run <= 21; run++) {
      List<String[]> rows = eastman("d%02d_te".formatted(run));
      for (int row = 0; row < rows.size(); row++) {
        (run == 0 ? normal : faulty)
            .append(run + "," + (row < 160 ? 0 : run) + "," + String.join(",", rows.get(row)))
            .append('\n');
      }
    }
    work.write("d00.csv", training.toString());
    work.write("d00_te.csv", normal.toString());
    work.write("faults.csv", faulty.toString());

    work.run("fit series --input @d00.csv --outputs x* --model @eastman.json");
    JsonNode figures =
        work.json(
            "detect --model @eastman.json --input @faults.csv --id run --calibrate @d00_te.csv"
                + " --label fault --output @a.csv --json");

    assertThat(figures.get("faulty").asInt()).isEqualTo(21 * 800);
    assertThat(figures.get("normal").asInt()).isCloseTo(21 * 160, withinPercentage(2));
    assertThat(figures.get("recall").asDouble()).isGreaterThanOrEqualTo(0.81);
    assertThat(figures.get("falseAlarmRate").asDouble()).isLessThanOrEqualTo(0.01);
  }

  @Test
  @Tag("slow")
  void aHealthyPumpThatDriftsIsSeldomInAlarm() throws IOException {
    List<String> rows = publicLines("pump/anomaly-free.csv.gz");
    Files.write(work.folder().resolve("pump.csv"), rows);
    Files.write(work.folder().resolve("early.csv"), rows.subList(0, 3001));
    work.run("fit series --input @early.csv --time datetime --outputs * --model @pump.json");

    JsonNode figures =
        work.json(
            "detect --model @pump.json --input @pump.csv --incidents @i.csv --json --from "
                + rows.get(3001).substring(0, 19).replace(' ', 'T'));

    assertThat(figures.get("scored").asInt()).isEqualTo(rows.size() - 3001);
    assertThat(figures.get("alarms").asDouble()).isLessThan(0.03 * figures.get("scored").asInt());
  }

  private static List<String[]> eastman(String name) throws IOException {
    return publicLines("monitor/" + name + ".dat.gz").stream()
        .map(line -> line.strip().split("\\s+"))
        .toList();
  }

  private static List<String> publicLines(String name) throws IOException {
    try (InputStream in = new GZIPInputStream(Files.newInputStream(PublicData.file(name)))) {
      return new String(in.readAllBytes(), StandardCharsets.US_ASCII).lines().toList();
    }
  }
}
