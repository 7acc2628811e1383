package hankelite.cli;

import static hankelite.testing.Plant.A;
import static hankelite.testing.Plant.B;
import static hankelite.testing.Plant.C;
import static hankelite.testing.Plant.NOISE;
import static org.assertj.core.api.Assertions.assertThat;

import hankelite.local.ModelFiles;
import hankelite.local.SeriesRunner;
import hankelite.model.SeriesModel;
import hankelite.testing.Plant;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Incidents of several ids, by every way of the command and by the runner. */
class IncidentsTest {
  private static final int ROWS = 1200;
  private static final String DETECT = "detect --model @m.json --false-alarms 0.0002 ";

  private static Workspace work;
  private static List<double[][]> live;

  private static List<double[][]> fleet(long seed, int rows) {
    return IntStream.range(0, 10)
        .mapToObj(id -> Plant.rows(seed + id, rows, id == 9 ? 3 : 1))
        .toList();
  }

  @BeforeAll
  static void fit(@TempDir Path folder) throws IOException {
    work = new Workspace(folder);
    work.write("train.csv", Plant.csv(fleet(0, 600)));
    work.run(
        "fit series --input @train.csv --id id --time t --inputs u --outputs a,b,c --family linear"
            + " --window 6 --model @m.json");
    live = fleet(100, ROWS);
    Plant.with(live.get(1), A, 300, 400, value -> value + 30 * NOISE);
    Plant.with(live.get(1), C, 350, ROWS, value -> Double.NaN);
    Plant.with(live.get(2), B, 200, 260, value -> Double.NaN);
    Plant.with(live.get(3), B, 900, ROWS, value -> value - 30 * NOISE);
    work.write("fleet.csv", Plant.csv(live));
  }

  private static Workspace.Result piped(String flags) throws IOException {
    return piped(Files.readString(work.folder().resolve("fleet.csv")), flags);
  }

  private static Workspace.Result piped(String table, String flags) {
    InputStream usual = System.in;
    System.setIn(new ByteArrayInputStream(table.getBytes(StandardCharsets.UTF_8)));
    try {
      return work.attempt(DETECT + "--input - " + flags);
    } finally {
      System.setIn(usual);
    }
  }

  private static List<String> inFile(String flags) {
    return work.run(DETECT + "--input @fleet.csv --incidents - " + flags).lines().toList();
  }

  @Test
  void eachIdHasItsOwnIncidentsAndTheNoisyOneHasNone() {
    List<String> lines = inFile("");

    assertThat(lines).hasSize(5);
    assertThat(lines.get(0)).isEqualTo("id,start,end,kind,cause,rows,peak_score,ending");
    assertThat(lines.get(1)).matches("1,300,4\\d\\d,unusual,a,1\\d\\d,[\\d.]+,recovered");
    assertThat(lines.get(2)).isEqualTo("1,350,,silent,c,850,,");
    assertThat(lines.get(3)).isEqualTo("2,200,259,silent,b,60,,recovered");
    assertThat(lines.get(4)).matches("3,9[01]\\d,,unusual,.*");
  }

  @Test
  void aNoisyIdHidesNoRiseInTheNoiseOfAnother() throws IOException {
    List<double[][]> plants = fleet(300, 800);
    System.arraycopy(Plant.rows(303, 800, 2.5), 600, plants.get(3), 600, 200);
    work.write("noisier.csv", Plant.csv(plants));

    List<String> lines =
        work.run("detect --model @m.json --input @noisier.csv --output -").lines().toList();

    var alarms = new int[10];
    lines.stream()
        .filter(line -> line.endsWith(",unusual"))
        .forEach(line -> alarms[line.charAt(0) - '0']++);
    assertThat(alarms[3]).isGreaterThan(180);
    assertThat(IntStream.range(0, 10).filter(id -> id != 3).map(id -> alarms[id]))
        .allMatch(count -> count <= 16);
  }

  @Test
  void boundsAreOnEachIdsOwnScale() throws IOException {
    work.write("steady.csv", Plant.csv(fleet(200, ROWS)));

    Map<Integer, Double> covered =
        work.predict("--model @m.json --input @steady.csv").stream()
            .filter(row -> !row.get("a_predicted").isNull())
            .collect(
                Collectors.groupingBy(
                    row -> row.get("id").asInt(),
                    Collectors.averagingInt(
                        row ->
                            row.get("a").asDouble() >= row.get("a_lower").asDouble()
                                    && row.get("a").asDouble() <= row.get("a_upper").asDouble()
                                ? 1
                                : 0)));

    assertThat(covered.values()).hasSize(10).allMatch(share -> share > 0.93 && share < 0.97);
  }

  @Test
  void theSummaryLeadsWithThem() {
    assertThat(work.run(DETECT + "--input @fleet.csv --output @a.csv").lines().limit(4))
        .contains(
            "4 incidents (2 unusual, 2 silent), 2 still open:",
            "  'c' of '1' silent since 350",
            "  'b' of '2' silent from 200 to 259, recovered");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "--from 380 --until 1000"})
  void aPipeTellsEachWhenItOpensAndWhenItCloses(String period) throws IOException {
    List<String> whole = inFile("--output @file.csv " + period);

    Workspace.Result result = piped("--output @pipe.csv --incidents - " + period);

    List<String> told = result.out().lines().toList();
    assertThat(work.folder().resolve("pipe.csv"))
        .hasSameTextualContentAs(work.folder().resolve("file.csv"));
    assertThat(told)
        .filteredOn(line -> !line.endsWith(","))
        .hasSizeGreaterThan(1)
        .containsExactlyInAnyOrderElementsOf(
            whole.stream().filter(line -> !line.endsWith(",")).toList());
    assertThat(told.stream().filter(line -> line.endsWith(",")).map(IncidentsTest::opening))
        .containsExactlyInAnyOrderElementsOf(
            whole.stream().skip(1).map(IncidentsTest::opening).toList());
    assertThat(result.err()).contains((whole.size() - 1) + " incidents", "2 still open");
  }

  @Test
  void aSensorThatSendsTextFallsSilentInAPipeAndTheOthersGoOn() {
    double[][] rows = Plant.with(Plant.rows(7, 600, 1), A, 400, 600, value -> value + 30 * NOISE);
    String table =
        Plant.csv(List.<double[][]>of(Plant.with(rows, C, 100, 600, value -> 777)))
            .replace("777.0", "Bad Input");

    Workspace.Result result = piped(table, "--incidents -");

    assertThat(result.out().lines().skip(1).map(IncidentsTest::opening))
        .containsExactly("0 110 silent", "0 400 unusual");
    assertThat(result.err())
        .contains("Skipped 10 bad rows")
        .containsOnlyOnce("count as blank from here");
  }

  @Test
  void anIncidentWhoseSensorFailsHasNotRecovered() {
    double[][] rows = Plant.with(Plant.rows(7, 400, 1), A, 100, 200, value -> value + 30 * NOISE);
    String table =
        Plant.csv(List.<double[][]>of(Plant.with(rows, A, 200, 400, value -> Double.NaN)));

    assertThat(piped(table, "--incidents -").out().lines())
        .anyMatch(line -> line.matches("0,100,2\\d\\d,unusual,a,.*,sensor failed"));
  }

  @Test
  void aPipeTellsOfAWildFirstRowAndOfAPeriodThatMissesIt() {
    String table =
        Plant.csv(List.<double[][]>of(Plant.with(Plant.rows(7, 50, 1), A, 2, 3, value -> 3.4e38)));

    assertThat(piped(table, "--incidents - --from 1700000000").err())
        .contains("'a' is too wild", "another scale", "No row lies between");
  }

  private static String opening(String line) {
    String[] cells = line.split(",", -1);
    return String.join(" ", cells[0], cells[1], cells[3]);
  }

  @Test
  void earlierRowsFeedTheStateAndAreNotWritten() throws IOException {
    List<String> all = work.run(DETECT + "--input @fleet.csv --output -").lines().toList();

    List<String> incidents = inFile("--from 380 --until 1000 --output @part.csv");

    assertThat(Files.readAllLines(work.folder().resolve("part.csv")).subList(1, 6201))
        .isEqualTo(all.subList(3801, 10_001));
    assertThat(incidents.stream().skip(1).map(IncidentsTest::opening).limit(2))
        .containsExactly("1 300 unusual", "1 350 silent");
    assertThat(incidents).hasSize(4);
  }

  @Test
  @Tag("slow")
  void sparkAndAnyPartitionsGiveTheSameTables() throws IOException {
    List<String> incidents = inFile("--output @one.csv --partitions 1");

    work.runOnSpark(
        DETECT + "--input @fleet.csv --incidents @i.csv --output @many.csv --partitions 7");

    assertThat(Files.readAllLines(work.folder().resolve("i.csv"))).isEqualTo(incidents);
    assertThat(work.folder().resolve("many.csv"))
        .hasSameTextualContentAs(work.folder().resolve("one.csv"));
    work.runOnSpark(DETECT + "--input @fleet.csv --output @parquet");
    assertThat(work.folder().resolve("parquet")).isDirectoryContaining("glob:**.parquet");
  }

  @Test
  void aRunnerThatIsSavedAfterEveryRowTellsTheSame() throws IOException {
    var model = (SeriesModel) ModelFiles.load(work.folder().resolve("m.json"));
    var runner = SeriesRunner.of(model, 0.0002);
    var told = new ArrayList<SeriesRunner.Incident>();
    for (double[] row : live.get(1)) {
      runner.restore(runner.save());
      runner.read(row[0], Arrays.copyOfRange(row, 1, row.length), new String[0]);
      told.addAll(runner.incidents());
    }

    assertThat(told)
        .extracting(SeriesRunner.Incident::kind)
        .containsExactly("unusual", "silent", "unusual");
    SeriesRunner.Incident closed = told.get(2);
    assertThat(inFile(""))
        .contains(
            "1,%d,%d,unusual,%s,%d,%s,%s"
                .formatted(
                    (int) closed.start(),
                    (int) closed.end().orElseThrow(),
                    closed.cause(),
                    closed.rows(),
                    closed.peakScore(),
                    closed.ending().orElseThrow()));
    assertThat(runner.openIncidents())
        .extracting(SeriesRunner.Incident::rows)
        .containsExactly(850L);
  }

  @Test
  void oneThatEndsBecauseTheChangeBecameNormalSaysSo() throws IOException {
    double[][] rows = Plant.with(Plant.rows(7, 4000, 1), A, 500, 4000, value -> value + 10 * NOISE);

    Detected found =
        Detected.of(work, "m.json", Plant.csv(List.<double[][]>of(rows)), "--false-alarms 0.0002");

    assertThat(found.alarms(510, 1010)).isEqualTo(500);
    assertThat(found.incidents())
        .singleElement()
        .matches(one -> one.get("ending").asText().equals("became normal"));
  }

  @Test
  void whatCannotBeDoneIsRefused() {
    work.assertExits(2, DETECT + "--input @fleet.csv", "--output", "--incidents");
    work.assertExits(2, DETECT + "--input @fleet.csv --output - --incidents -", "Only one");
    work.assertExits(
        3, DETECT + "--input @fleet.csv --output @x.csv --incidents @x.csv", "own path");
    String cases = "detect --model src/test/resources/promises/v2/stored/cases/model/model.json";
    work.assertExits(
        2, cases + " --input @fleet.csv --incidents @x.csv", "--incidents is for series");
    work.assertExits(2, cases + " --input @fleet.csv --output @x.csv --from 3", "for series");
  }
}
