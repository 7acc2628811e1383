package hankelite.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The bounds of free runs on records that are unlike the training rows in some way. */
@Tag("slow")
class FreeRunBoundsTest {
  private static final String FIT =
      "fit series --input @train.csv --model @m.json --inputs u --outputs y ";
  private static final String RUN = "--model @m.json --input @test.csv --simulate";

  private final Random random = new Random(0);
  private Workspace work;

  @BeforeEach
  void open(@TempDir Path folder) {
    work = new Workspace(folder);
  }

  /** A lag of ten rows, seen through a sensor whose zero takes a random walk. It runs on. */
  private final class Lag {
    private final double walk;
    private final DoubleUnaryOperator sensor;
    private double u;
    private double state;
    private double zero;

    Lag(double walk, DoubleUnaryOperator sensor) {
      this.walk = walk;
      this.sensor = sensor;
    }

    String rows(int count, double amplitude) {
      return Plants.of("u,y", count, t -> next(amplitude));
    }

    String next(double amplitude) {
      u = random.nextInt(15) == 0 ? random.nextDouble(-amplitude, amplitude) : u;
      state += (u - state) / 10;
      zero += walk * random.nextGaussian();
      return u + "," + (sensor.applyAsDouble(state) + zero + 0.02 * random.nextGaussian());
    }
  }

  private double coverage() throws IOException {
    return work.json("evaluate --json " + RUN).get("coverage").asDouble();
  }

  /** One record shows one walk, so only the mean over many says whether the bounds are right. */
  @ParameterizedTest
  @CsvSource({"0, 0.93, 0.97", "0.003, 0.88, 0.99"})
  void laterRunsOfADriftingPlantAreCovered(double walk, double least, double most)
      throws IOException {
    double mean = 0;
    for (int record = 0; record < 20; record++) {
      var plant = new Lag(walk, x -> x);
      work.write("train.csv", plant.rows(1500, 1));
      work.write("test.csv", plant.rows(1500, 1));
      work.run(FIT + "--simulate --family linear --states 1");
      mean += coverage() / 20;
    }

    assertThat(mean).isBetween(least, most);
  }

  @ParameterizedTest
  @ValueSource(strings = {"--window 4", "--states 1"})
  void boundsWidenAndSaySoWhereARunLeavesItsRange(String model) throws IOException {
    var plant = new Lag(0, x -> Math.max(-1, Math.min(1, x)));
    work.write("train.csv", plant.rows(1500, 1));
    work.run(FIT + "--simulate --family linear " + model);

    work.write("test.csv", plant.rows(500, 0.8));
    assertThat(work.attempt("predict --output @p.csv " + RUN).err()).doesNotContain("Warning");

    work.write("test.csv", plant.rows(1500, 1.9));
    for (String command : List.of("evaluate ", "predict --output @p.csv ")) {
      work.assertExits(0, command + RUN, "the run of 'y' leaves the range", "bounds widen");
    }
    assertThat(coverage()).isGreaterThan(0.88);
    assertThat(work.predict(RUN + " --partitions 7")).isEqualTo(work.predict(RUN));
  }

  @ParameterizedTest
  @CsvSource({"--window 6, 0", "--window 6, 1", "--states 1, 0"})
  void theFirstBoundsOfAShortStartHold(String model, int measured) throws IOException {
    var plant = new Lag(0, x -> x);
    work.write("train.csv", plant.rows(2000, 1));
    work.run(FIT + "--simulate --family linear " + model);
    work.write(
        "test.csv",
        Plants.of(
            "id,u,truth,y",
            4000,
            t -> {
              String line = plant.next(1);
              return t / 10 + "," + line + "," + (t % 10 < measured ? line.split(",", -1)[1] : "");
            }));

    double covered =
        work.predict(RUN + " --id id").stream()
            .filter(row -> row.hasNonNull("y_predicted"))
            .mapToInt(row -> holds(row) ? 1 : 0)
            .average()
            .orElseThrow();

    assertThat(covered).isBetween(0.88, 0.995);
  }

  private static boolean holds(JsonNode row) {
    double truth = row.get("truth").asDouble();
    return truth >= row.get("y_lower").asDouble() && truth <= row.get("y_upper").asDouble();
  }

  @Test
  void theVerdictSaysWhenIntervalsFail() throws IOException {
    work.write("train.csv", new Lag(0, x -> x).rows(1500, 1));
    work.run(FIT + "--simulate --family linear --states 1");

    work.write("test.csv", new Lag(0, x -> x).rows(500, 1));
    assertThat(work.run("evaluate " + RUN)).doesNotContain("intervals fail");
    work.write("test.csv", new Lag(0, x -> x + 0.1).rows(500, 0.8));
    assertThat(work.json("evaluate --json " + RUN).get("verdict").asText())
        .contains("beats", "95% intervals fail", "of the values of 'y'");
  }
}
