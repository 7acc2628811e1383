package hankelite.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.quality.Evaluation;
import hankelite.testing.Meters;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What forecasts do with the faults of real fleets. */
class UntidyHistoriesTest {
  private static final String FIT =
      "fit forecast --input @in.csv --id id --time t --outputs y --model @m.json --steps 4";
  private static final String USE = "--model @m.json --input @in.csv ";
  private static final String PREDICT = "predict --output @o.csv " + USE;
  private static final LocalDateTime START = LocalDateTime.of(2026, 3, 1, 0, 0);

  @TempDir Path folder;

  private static double[] meter(int seed, int rows) {
    return Meters.seasonal(new Random(seed), rows, 24);
  }

  private static String hourly(String id, double[] values) {
    return Meters.lines(id, values, START::plusHours);
  }

  private Workspace with(String... ids) throws IOException {
    var work = new Workspace(folder);
    work.write("in.csv", "id,t,y\n" + String.join("", ids));
    return work;
  }

  @Test
  void aSpikeIsNamedAndSoIsItsHoldOnTheScore() throws IOException {
    String[] clean =
        IntStream.range(0, 12)
            .mapToObj(id -> hourly("m" + id, meter(id, 120)))
            .toArray(String[]::new);
    Workspace work = with(clean);
    assertThat(work.attempt(FIT).err()).doesNotContain("Spikes");
    Workspace.Result alone = work.attempt("evaluate " + USE);
    assertThat(alone.err()).doesNotContain("Most of the MASE");
    double mase = work.json("evaluate --json " + USE).get("mase").asDouble();
    double[] spiked = meter(1, 120);
    spiked[117] = 1e6;
    with(String.join("", clean), hourly("bad", spiked));

    work.assertExits(
        0,
        "evaluate --partitions 3 " + USE,
        "comes from 'bad', so",
        "MASE " + Evaluation.show(mase));
    for (String command : List.of(PREDICT, FIT)) {
      work.assertExits(0, command, "in 'y' of 'bad' (", "scores count them");
    }
  }

  @Test
  void anIdThatEndedAHorizonAgoIsNamed() throws IOException {
    Workspace work =
        with(
            hourly("a", meter(1, 100)), hourly("late", meter(2, 97)), hourly("gone", meter(3, 96)));
    work.run(FIT);

    work.assertExits(0, PREDICT, "history of 1 id ends 4 steps or more", ": 'gone'.");
    assertThat(work.attempt(PREDICT + "--every 4").err()).doesNotContain("'gone'");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4})
  void idsComeAsNumbersAndThenAsText(int partitions) throws IOException {
    List<String> ids = List.of("-12", "-1", "9", "10", "dup", "m10", "m2");
    Workspace work = with(ids.stream().map(id -> hourly(id, meter(1, 20))).toArray(String[]::new));
    work.run(FIT);

    assertThat(work.predict(USE + "--partitions " + partitions))
        .extracting(row -> row.get("id").asText())
        .isEqualTo(ids.stream().flatMap(id -> Collections.nCopies(4, id).stream()).toList());
  }

  @Test
  void theIntervalOfRareDemandHoldsZero() throws IOException {
    var random = new Random(1);
    String[] ids = new String[6];
    Arrays.setAll(
        ids, id -> hourly("m" + id, random.doubles(300).map(u -> u < 0.02 ? 3 : 0).toArray()));
    Workspace work = with(ids);
    work.run(FIT);

    assertThat(work.predict(USE + "--every 4 --level 0.5"))
        .anyMatch(row -> row.get("y_predicted").asDouble() > 0)
        .allMatch(row -> row.get("y_lower").asDouble() == 0);
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e200, 1e-200})
  void errorsScaleWithValuesOfAnySize(double size) throws IOException {
    Workspace work = with(hourly("a", meter(1, 150)));
    work.run(FIT);
    double plain = work.json("evaluate --json " + USE).get("rmse").asDouble();
    with(hourly("a", Vectors.scaled(meter(1, 150), size))).run(FIT);

    JsonNode figures = work.json("evaluate --json " + USE);

    assertThat(figures.get("rmse").asDouble() / size).isCloseTo(plain, within(1e-6 * plain));
    assertThat(figures.at("/outputs/y/rmse")).isEqualTo(figures.get("rmse"));
  }
}
