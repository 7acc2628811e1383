package hankelite.cli;

import static hankelite.testing.Plant.A;
import static hankelite.testing.Plant.B;
import static hankelite.testing.Plant.C;
import static hankelite.testing.Plant.NOISE;
import static hankelite.testing.Plant.U;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hankelite.testing.Plant;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Blank, frozen and wild sensors and lost rows, under models that feed back and that filter. */
class SickSensorsTest {
  private static Workspace work;

  @BeforeAll
  static void fit(@TempDir Path folder) throws IOException {
    work = new Workspace(folder);
    work.write("train.csv", Plant.csv(Plant.rows(0, 2000, 1)));
    String fit = "fit series --input @train.csv --time t --inputs u --outputs a,b,c --family ";
    work.run(fit + "linear --window 12 --model @linear.json");
    work.run(fit + "state-space --simulate --states 2 --model @filter.json");
  }

  private static Detected detect(String model, double[][] rows) throws IOException {
    return Detected.of(work, model + ".json", Plant.csv(rows), "");
  }

  @ParameterizedTest
  @ValueSource(strings = {"linear", "filter"})
  void aDeadSensorSilencesNoOther(String model) throws IOException {
    double[][] rows = Plant.with(Plant.rows(1, 1000, 1), C, 300, 1000, value -> Double.NaN);

    Detected found = detect(model, Plant.with(rows, A, 600, 1000, value -> value + 50 * NOISE));

    assertThat(found.told()).containsExactly("silent c 300..", "unusual a 600..");
    assertThat(found.alarms(0, 600)).isZero();
    assertThat(found.rows().subList(600, 1000))
        .allMatch(row -> row.get("cause").asText().equals("a"));
  }

  @ParameterizedTest
  @CsvSource({"linear,1,u", "linear,4,c", "filter,1,u", "filter,4,c"})
  void aWhollyBlankColumnIsReportedAndDeafensNothing(String model, int cell, String name)
      throws IOException {
    double[][] rows = Plant.with(Plant.rows(2, 1000, 1), cell, 0, 1000, value -> Double.NaN);

    Detected found = detect(model, Plant.with(rows, B, 700, 1000, value -> value + 200 * NOISE));

    assertThat(found.alarms(0, 700)).isZero();
    assertThat(found.incidents()).hasSize(2);
    assertThat(found.told().get(0)).isEqualTo("silent " + name + " 0..");
    assertThat(found.incidents().get(1).get("start").asInt()).isBetween(700, 710);
  }

  @ParameterizedTest
  @ValueSource(strings = {"linear", "filter"})
  void lostRowsNeitherStartAnAlarmNorClearOne(String model) throws IOException {
    double[][] rows =
        Plant.with(Plant.rows(3, 1500, 1), A, 1101, 1500, value -> value + 12 * NOISE);

    Detected found =
        detect(
            model,
            Arrays.stream(rows)
                .filter(row -> row[0] % 10 != 9 && row[0] / 20 != 25 && (int) row[0] / 20 != 65)
                .toArray(double[][]::new));

    assertThat(found.incidents()).hasSize(1);
    int start = found.incidents().get(0).get("start").asInt();
    assertThat(start).isBetween(1101, 1120);
    assertThat(found.rows())
        .filteredOn(row -> row.get("t").asInt() > start + 10)
        .allMatch(row -> row.get("alarm").asInt() == 1);
  }

  @ParameterizedTest
  @CsvSource({"linear,3.4e38", "linear,-9999", "filter,3.4e38", "filter,-1.7e308"})
  void aWildValueIsBlamedAloneAndSoonForgotten(String model, double wild) throws IOException {
    Detected found = detect(model, Plant.with(Plant.rows(4, 1000, 1), B, 400, 401, value -> wild));

    assertThat(found.incidents()).hasSize(1);
    assertThat(found.rows())
        .filteredOn(row -> row.get("alarm").asInt() == 1)
        .hasSizeBetween(1, 99)
        .allMatch(row -> row.get("cause").asText().equals("b"));
  }

  @Test
  void aWildInputIsReportedAndTakenForMissing() throws IOException {
    Detected found =
        detect("filter", Plant.with(Plant.rows(4, 600, 1), U, 400, 401, value -> -9999));

    assertThat(found.said()).contains("'u' is too wild");
    assertThat(found.incidents()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"linear", "filter"})
  void aFrozenSensorHidesNoFaultOfAnother(String model) throws IOException {
    double[][] rows = Plant.with(Plant.rows(5, 1000, 1), C, 300, 1000, value -> 0.25);

    Detected found = detect(model, Plant.with(rows, A, 700, 1000, value -> value + 20 * NOISE));

    assertThat(found.told()).contains("frozen c 320..", "unusual a 700..");
    assertThat(found.alarms(320, 1000)).isEqualTo(680);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 1e30})
  void sensorsThatWereWildForLongHearAgainOnceRepaired(double scatter) throws IOException {
    double[][] rows = Plant.rows(8, 4000, 1);
    for (int cell : new int[] {A, B, C}) {
      Plant.with(rows, cell, 300, 2800, value -> 3.4e38 + scatter * value);
    }

    Detected found = detect("linear", Plant.with(rows, B, 3700, 4000, value -> value + 20 * NOISE));

    assertThat(found.alarms(3200, 3700)).isLessThan(10);
    assertThat(found.alarms(3700, 4000)).isEqualTo(300);
  }

  @Test
  void aSecondFaultIsNoSoonerTakenForNormal() throws IOException {
    double[][] rows = Plant.with(Plant.rows(9, 1500, 1), A, 400, 900, value -> value + 8 * NOISE);

    Detected found = detect("linear", Plant.with(rows, B, 1000, 1500, value -> value + 8 * NOISE));

    assertThat(found.alarms(1010, 1500)).isEqualTo(490);
  }

  private static String twins(double[][] rows, int blankFrom, String constant) {
    return Arrays.stream(rows)
        .map(
            row ->
                "%s,%s,%s\n"
                    .formatted(
                        Plant.line(row),
                        row[0] >= blankFrom && row[0] < blankFrom + 100 ? "" : row[A],
                        constant))
        .collect(Collectors.joining("", Plant.HEADER + ",twin,k\n", ""));
  }

  @Test
  void aCopyThatWasBlankAndARoundedConstantRaiseNoAlarms() throws IOException {
    work.write("twins.csv", twins(Plant.rows(0, 2000, 1), 2000, "7.1"));
    work.run(
        "fit series --input @twins.csv --inputs u --outputs a,b,twin,k --family linear --window 8"
            + " --model @twins.json");

    for (int seed = 1; seed <= 4; seed++) {
      String rows = twins(Plant.rows(seed, 1200, 1), 400, "7.099999904632568");
      assertThat(Detected.of(work, "twins.json", rows, "").alarms(0, 1200)).isLessThan(24);
    }
  }

  /** Returns a slow signal, and one that only moves now and then. */
  private static String slow(long seed, int rows, int frozenFrom) {
    var random = new Random(seed);
    var text = new StringBuilder("y,valve\n");
    double y = 0;
    int valve = 0;
    for (int row = 0; row < rows; row++) {
      y = row > frozenFrom && row < frozenFrom + 500 ? y : 0.98 * y + random.nextGaussian();
      valve = random.nextInt(60) == 0 ? 1 - valve : valve;
      text.append(y).append(',').append(valve).append('\n');
    }
    return text.toString();
  }

  @Test
  void aSlowSignalThatFreezesIsFoundAndOneThatRestedMayRest() throws IOException {
    work.write("slow.csv", slow(0, 2000, 2000));
    work.run("fit series --input @slow.csv --outputs y,valve --family linear --model @slow.json");

    Detected found = Detected.of(work, "slow.json", slow(1, 2000, 1000), "");

    assertThat(found.told())
        .filteredOn(told -> told.startsWith("frozen"))
        .containsExactly("frozen y 1020..1499");
    assertThat(found.rows().get(1100).get("kind").asText()).isEqualTo("frozen");
  }

  @Test
  void faultyRowsWithoutAScoreCountAsMissed() throws IOException {
    double[][] rows = Plant.with(Plant.rows(6, 600, 1), A, 400, 600, value -> value + 50 * NOISE);
    var text = new StringBuilder(Plant.HEADER + ",bad\n");
    for (double[] row : rows) {
      Arrays.fill(row, A, row[0] < 500 ? A : C + 1, Double.NaN);
      text.append(Plant.line(row)).append(row[0] < 400 ? ",0\n" : ",1\n");
    }

    JsonNode figures = Detected.of(work, "linear.json", text.toString(), "--label bad").figures();

    assertThat(figures.get("faulty").asInt()).isEqualTo(200);
    assertThat(figures.get("recall").asDouble()).isEqualTo(0.5);
    assertThat(figures.get("faultsCaught").asInt()).isEqualTo(1);
    assertThat(figures.get("meanDelay").asDouble()).isZero();
    assertThat(figures.get("falseIncidents").asInt()).isZero();
  }

  @ParameterizedTest
  @CsvSource({"0, 1", "-9999, 1", "60, 0"})
  void aLoneSpikeRaisesAnAlarmUnlessNormalRowsHadSuchSpikes(double earlier, int expected)
      throws IOException {
    double[][] normal = Plant.rows(5, 1000, 1);
    for (int row = 200; row < 1000; row += 300) {
      normal[row][A] += earlier;
    }
    work.write("spiky.csv", Plant.csv(normal));
    work.run(
        "fit series --input @spiky.csv --time t --inputs u --outputs a --family linear --window 4"
            + " --model @spiky.json");
    double[][] live = Plant.with(Plant.rows(6, 200, 1), A, 100, 101, value -> value + 9 * NOISE);

    assertThat(Detected.of(work, "spiky.json", Plant.csv(live), "").alarms(100, 101))
        .isEqualTo(expected);
  }
}
