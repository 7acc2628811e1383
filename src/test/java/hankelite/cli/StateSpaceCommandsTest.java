package hankelite.cli;

import static hankelite.testing.Numerics.assertClose;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One state-space model of records with every flaw, and what the commands do with it. */
class StateSpaceCommandsTest {
  private static final String FIT =
      "fit series --id run --time t --inputs u,v,gear --outputs y,z --family state-space --states"
          + " 2";

  /** Records this long pass the rows at which the filter restarts. */
  private static final int LATER_ROWS = 1700;

  @TempDir static Path folder;

  private final Workspace work = new Workspace(folder);

  @BeforeAll
  static void fit() throws IOException {
    var work = new Workspace(folder);
    work.write("plant.csv", Plants.flawed(400, 0));
    work.write("later.csv", Plants.flawed(LATER_ROWS, 1));
    work.run(FIT + " --input @plant.csv --model @m.json --partitions 1");
  }

  private static double[] predicted(List<JsonNode> rows) {
    return rows.stream()
        .flatMap(row -> Stream.of("y_predicted", "z_predicted", "y_upper").map(row::path))
        .mapToDouble(JsonNode::asDouble)
        .toArray();
  }

  @ParameterizedTest
  @ValueSource(strings = {"--simulate", ""})
  void itFollowsOtherRecordsNearlyDownToTheirNoise(String mode) throws IOException {
    JsonNode figures = work.json("evaluate --json --model @m.json --input @later.csv " + mode);

    assertThat(figures.at("/outputs/y/rmse").asDouble()).isBetween(0.019, 0.03);
    assertThat(figures.at("/outputs/z/rmse").asDouble()).isBetween(0.019, 0.03);
    assertThat(figures.at("/outputs/y/linear_rmse").asDouble()).isGreaterThan(0.1);
    assertThat(figures.get("coverage").asDouble()).isBetween(0.9, 0.99);
  }

  @ParameterizedTest
  @ValueSource(strings = {"--simulate", ""})
  void predictionsDoNotDependOnPartitions(String mode) throws IOException {
    String predict = "predict --model @m.json --input @later.csv " + mode;

    work.run(predict + " --partitions 1 --output @whole.csv");
    work.run(predict + " --partitions 11 --output @split.csv");
    work.runOnSpark(predict + " --partitions 4 --output @spark.csv");

    assertThat(folder.resolve("whole.csv"))
        .hasSameBinaryContentAs(folder.resolve("split.csv"))
        .hasSameBinaryContentAs(folder.resolve("spark.csv"));
  }

  @Test
  void theFitDoesNotDependOnPartitions() throws IOException {
    work.runOnSpark(FIT + " --input @plant.csv --model @spark.json --partitions 5");

    assertClose(
        predicted(work.predict("--model @spark.json --input @plant.csv --simulate")),
        predicted(work.predict("--model @m.json --input @plant.csv --simulate")),
        1e-9);
  }

  @Test
  @Tag("slow")
  void norDoesAFitThatFinishesOnMoreRowsThanItsSample() throws IOException {
    work.write("long.csv", Plants.flawed(50_000, 2));
    String fit = FIT.replace("state-space", "linear --simulate") + " --input @long.csv";

    work.run(fit + " --model @threads.json --partitions 1");
    work.runOnSpark(fit + " --model @cluster.json --partitions 7");

    assertThat(work.run("inspect @threads.json")).contains("model linear state-space");

    assertClose(
        predicted(work.predict("--model @cluster.json --input @plant.csv --simulate")),
        predicted(work.predict("--model @threads.json --input @plant.csv --simulate")),
        1e-7);
  }

  @Test
  void missingOutputsAreNotBlamedForRowsWithoutAPrediction() {
    Workspace.Result result =
        work.attempt("predict --model @m.json --input @plant.csv --simulate --output @out.csv");

    assertThat(result.err())
        .contains("at the start of a record", "after a gap in time", "a missing value of 'u'")
        .doesNotContain("'y'", "'z'", "--window");
  }

  @Test
  void hugeInputsGiveOutputsInProportion() throws IOException {
    var random = new Random(0);
    work.write(
        "huge.csv",
        Plants.of(
            "run,t,u,v,gear,y,z",
            3000,
            t ->
                "r,"
                    + t
                    + ","
                    + (t % 400 < 200 ? 1e12 : -1e12)
                    + ","
                    + 1e12 * random.nextDouble()
                    + ",g0,"
                    + (t < 5 ? "0,0" : ",")));

    List<JsonNode> rows = work.predict("--model @m.json --input @huge.csv --simulate");

    assertThat(Arrays.stream(predicted(rows)).map(Math::abs).max().orElseThrow())
        .isBetween(1e10, 1e14);
  }

  @Test
  void exportTakesAPointAndWarnsOutsideTheTrainingRange() throws IOException {
    String export = "export --model @m.json --format linear --output @linear.json --at ";

    work.assertExits(0, export + "u=40,gear=g2", "--at sets 'u' to 40");
    assertThat(work.attempt(export + "u=0.1").err()).isEmpty();
    work.assertExits(2, export + "y=1", "'y'", "[u, v, gear]");
    work.assertExits(2, export + "u=high", "needs a number");
    work.assertExits(2, export + "gear=g9", "[g0, g1, g2]");

    JsonNode kept = new ObjectMapper().readTree(folder.resolve("linear.json").toFile());
    assertThat(kept.at("/input_offset/0").asDouble()).isEqualTo(0.1);
  }

  @Test
  void theReportGivesThePlantsTimeConstants() throws IOException {
    work.run("report --model @m.json --input @plant.csv --simulate --output @page.html");

    String page = Files.readString(folder.resolve("page.html"));
    double[] constants =
        Pattern.compile("<td class=\"figure\">([0-9.]+)</td>\\s*<td>none</td>")
            .matcher(page)
            .results()
            .mapToDouble(cell -> Double.parseDouble(cell.group(1)))
            .toArray();
    assertThat(constants)
        .containsExactly(new double[] {-1 / Math.log(0.9), -1 / Math.log(0.5)}, within(0.5));
    assertThat(page)
        .contains("step response", "frequency response", "Steady gains")
        .doesNotContain("recovery");
  }
}
