package hankelite.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import hankelite.internal.linalg.LinearSystems;
import hankelite.internal.linalg.Matrix;
import hankelite.testing.PublicData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds for every family of series, and what happens where one cannot be fitted. */
class FamiliesTest {
  private static final String FIT = "fit series --input @plant.csv --outputs y --model @m.json ";

  private Workspace work;

  @BeforeEach
  void open(@TempDir Path folder) {
    work = new Workspace(folder);
  }

  private JsonNode settings() throws IOException {
    return work.json("inspect --json @m.json").at("/report/settings");
  }

  /** The force follows the sign of the piston's speed, which is a faint part of its position. */
  @Test
  void aFrictionDamperIsFollowedFarBetterThanALinearModelCan() throws IOException {
    work.write("plant.csv", Plants.damper(800, 0));
    work.write("later.csv", Plants.damper(800, 1));
    work.run(FIT + "--inputs u --family state-space");

    JsonNode errors = work.json("evaluate --json --simulate --model @m.json --input @later.csv");

    assertThat(errors.get("rmse").asDouble()).isLessThan(0.1);
    assertThat(errors.get("linear_rmse").asDouble()).isGreaterThan(0.4);
  }

  @ParameterizedTest
  @ValueSource(strings = {"linear --window 6", "window --window 4", "state-space --states 2"})
  void aRunStartsFromAsFewMeasuredRowsAsThereAre(String family) throws IOException {
    work.write("plant.csv", Plants.bilinear(600, 0.01, 0));
    work.run(FIT + "--inputs u --family " + family);
    List<String> lines = Plants.bilinear(120, 0.01, 1).lines().skip(21).toList();
    work.write("full.csv", Plants.of("t,u,y", 100, lines::get));
    List<JsonNode> full = work.predict("--model @m.json --input @full.csv --simulate");

    for (int measured : new int[] {0, 1, 3}) {
      work.write(
          "few.csv",
          Plants.of(
              "t,u,y",
              100,
              t -> t < measured ? lines.get(t) : lines.get(t).replaceAll("[^,]*$", "")));
      List<JsonNode> few = work.predict("--model @m.json --input @few.csv --simulate");

      assertThat(few.subList(0, measured)).noneMatch(row -> row.hasNonNull("y_predicted"));
      assertThat(few.subList(measured, 100)).allMatch(row -> row.hasNonNull("y_predicted"));
      assertThat(few.get(99).get("y_predicted").asDouble())
          .isCloseTo(full.get(99).get("y_predicted").asDouble(), withinPercentage(1e-4));
    }
  }

  @Tag("slow")
  @ParameterizedTest(name = "seed {0}")
  @ValueSource(longs = {0, 1})
  void theExportedGainOfASlowNoisyPlantIsWithinThreePercent(long seed) throws IOException {
    work.write("plant.csv", Plants.slow(3000, seed));

    work.run(FIT + "--inputs u --simulate");
    work.run("export --model @m.json --format linear --output @linear.json");

    var json = new ObjectMapper();
    JsonNode file = json.readTree(work.folder().resolve("linear.json").toFile());
    Function<String, Matrix> matrix =
        name -> Matrix.of(json.convertValue(file.get(name), double[][].class));
    Matrix a = matrix.apply("A");
    Matrix states =
        LinearSystems.solve(Matrix.identity(a.rows()).plus(-1, a), matrix.apply("B")).orElseThrow();
    assertThat(matrix.apply("D").plus(1, matrix.apply("C").times(states)).get(0, 0))
        .isCloseTo(2.5, withinPercentage(3));
  }

  @ParameterizedTest
  @ValueSource(strings = {"linear", "state-space --states 1"})
  void theFlagsOfTwoRnnsChangeNothingElsewhere(String family) throws IOException {
    work.write("plant.csv", Plants.bilinear(300, 0.01, 0));
    String fit = FIT + "--inputs u --family " + family;
    work.run(fit);
    Path plain = Files.move(work.folder().resolve("m.json"), work.folder().resolve("plain.json"));

    work.assertExits(
        0, fit + " --gamma 0.5 --recovery als", "--gamma and --recovery have no effect");

    assertThat(work.folder().resolve("m.json")).hasSameBinaryContentAs(plain);
    assertThat(settings().has("recovery")).isFalse();
  }

  @Test
  void tooShortARecordGetsTheLinearModelOrARefusal() throws IOException {
    work.write("plant.csv", Plants.bilinear(12, 0.01, 0));

    work.assertExits(3, FIT + "--inputs u --family state-space", "too few rows");
    work.assertExits(
        0, FIT + "--inputs u --simulate", "No state-space model was tried", "too few rows");

    assertThat(settings().get("family").asText()).isEqualTo("linear");
  }

  @Test
  void withoutInputsThereIsNoStateSpaceModel() throws IOException {
    work.write("plant.csv", Plants.bilinear(200, 0.01, 0));

    work.assertExits(3, FIT + "--family state-space", "no inputs");
    work.assertExits(
        0, FIT + "--family linear --simulate", "No state-space model was tried", "no inputs");
    work.assertExits(
        0, "export --model @m.json --format linear --output @linear.json", "no numeric input");
  }

  @Test
  void settingsThatAStateSpaceModelCannotHaveAreRefused() throws IOException {
    work.write("plant.csv", Plants.bilinear(200, 0.01, 0));
    String fit = FIT + "--inputs u --family state-space ";

    work.assertExits(3, fit + "--states 50", "2652 weights", "limit of 2000");
    work.assertExits(2, fit + "--window 3", "a window");
    work.assertExits(2, fit + "--horizon 2", "a horizon");
    work.assertExits(2, fit + "--past t", "past columns");
  }

  @Test
  void onlySeriesAreExported() throws IOException {
    work.write("runs.csv", Plants.runs(300));
    work.run(
        "fit symbols --input @runs.csv --id run --symbol event --states 2 --no-refine --model"
            + " @m.json");

    work.assertExits(
        2, "export --model @m.json --format python --output @m.py", "a model of symbols");

    assertThat(work.folder().resolve("m.py")).doesNotExist();
  }

  @Tag("slow")
  @ParameterizedTest(name = "seed {0}")
  @ValueSource(ints = {0, 1})
  void theBallAndBeamFailsTheGateAndIsToldWhy(int seed) throws IOException {
    List<String> lines = Files.readAllLines(PublicData.file("plants/ball_and_beam.csv"));
    work.write("plant.csv", Plants.of("u,y", 500, row -> lines.get(1 + row)));
    work.write("later.csv", Plants.of("u,y", 500, row -> lines.get(501 + row)));

    work.assertExits(0, FIT + "--inputs u --simulate --seed " + seed, "No free run follows");
    Workspace.Result result =
        work.attempt("evaluate --model @m.json --input @later.csv --simulate --must-beat-baseline");

    assertThat(result.exitCode()).isEqualTo(4);
    assertThat(result.out() + result.err()).contains("No free run follows", "under feedback");
  }
}
