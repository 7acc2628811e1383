package hankelite.cli;

import static hankelite.testing.Numerics.assertClose;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Days that are summed apart and merged in any order give the model of a single run. */
class MergedStatisticsTest {
  private Workspace work;

  @BeforeEach
  void open(@TempDir Path folder) {
    work = new Workspace(folder);
  }

  private void assertAlike(String input, Function<JsonNode, JsonNode> prediction)
      throws IOException {
    var predictions = new ArrayList<double[]>();
    for (String model : List.of("single", "merged")) {
      predictions.add(
          work.predict("--model @" + model + ".json --input @" + input).stream()
              .map(prediction)
              .filter(JsonNode::isNumber)
              .mapToDouble(JsonNode::asDouble)
              .toArray());
    }
    assertThat(predictions.get(0)).hasSizeGreaterThan(100);
    assertClose(predictions.get(1), predictions.get(0), 1e-6);
  }

  private void mergeAndFit(String settings, long seed) {
    var days = new ArrayList<>(List.of("@0.stats", "@1.stats", "@2.stats"));
    Collections.shuffle(days, new Random(seed));
    work.run("merge --output @all.stats --input " + String.join(" ", days));
    work.run("fit stats --input @all.stats --model @merged.json " + settings);
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("hankelite.testing.Seeds#ten")
  void ofASeriesWhoseScaleAndCategoriesChange(long seed) throws IOException {
    var random = new Random(seed);
    var y = new double[1];
    work.write(
        "all.csv",
        Plants.of(
            "t,u,mode,y",
            900,
            t -> {
              double u = (1 + t / 300) * random.nextGaussian() + t / 300;
              int mode = random.nextInt(t < 600 ? 2 : 3);
              y[0] = 0.5 * y[0] + u + 0.05 * mode * y[0] + 0.1 * random.nextGaussian();
              return t + "," + u + "," + List.of("low", "mid", "high").get(mode) + "," + y[0];
            }));
    String data = " series --input @all.csv --time t --inputs u,mode --outputs y --window 3 ";
    String settings = "--states 3 --ridge 1e-4 --gamma 0.3" + (seed % 2 == 0 ? " --no-refine" : "");
    for (int day = 0; day < 3; day++) {
      work.run(
          "stats"
              + data
              + "--batch d%d --output @%d.stats --from %d --until %d"
                  .formatted(day, day, 300 * day, 300 * day + 300));
    }

    mergeAndFit(settings, seed);
    work.run("fit" + data + "--model @single.json " + settings);

    assertAlike("all.csv", row -> row.path("y_predicted"));
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("hankelite.testing.Seeds#ten")
  void ofExamples(long seed) throws IOException {
    for (int day = 0; day < 3; day++) {
      work.run(
          "generate random-rnn --states 3 --input-size 2 --noise 0.1 --seed %d --sample %d --examples %d --output @%d.jsonl"
              .formatted(seed, day, 40 + 100 * day, day));
      work.run(
          "stats examples --basis-length 2 --input @%d.jsonl --batch d%d --output @%d.stats"
              .formatted(day, day, day));
    }
    String settings = "--states 3 --ridge 1e-3" + (seed % 2 == 0 ? " --no-refine" : "");

    mergeAndFit(settings, seed);
    work.run(
        "fit examples --basis-length 2 --input @0.jsonl @1.jsonl @2.jsonl --model @single.json "
            + settings);

    assertAlike("0.jsonl", row -> row.path("prediction").path(1));
  }

  @Test
  void aHalfLifeFollowsTheLatestBatches() throws IOException {
    var random = new Random(0);
    for (int day = 0; day < 2; day++) {
      int gain = 1 + day;
      work.write(
          day + ".csv",
          Plants.of(
              "u,y",
              400,
              t -> {
                double u = random.nextGaussian();
                return u + "," + (gain * u + 0.01 * random.nextGaussian());
              }));
      work.run(
          "stats series --inputs u --outputs y --window 1 --input @%d.csv --batch d%d --output @%d.stats"
              .formatted(day, day, day));
    }

    work.run("fit stats --input @1.stats @0.stats --half-life 0.1 --model @m.json");

    assertThat(work.json("evaluate --model @m.json --input @1.csv --json").get("rmse").asDouble())
        .isLessThan(0.02);
  }
}
