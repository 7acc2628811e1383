package hankelite.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import hankelite.testing.PublicData;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Windowed models that read their own predictions. */
class FedBackForecastsTest {
  private static final String FIT = "fit series --input @train.csv --model @m.json --outputs y ";
  private static final int KINDS = 7;

  private Workspace work;

  @BeforeEach
  void open(@TempDir Path folder) {
    work = new Workspace(folder);
  }

  /** Returns the forecast of the rows after the first so many, whose outputs are hidden. */
  private double[] forecast(double[] u, double[] y, int known) throws IOException {
    work.write("ahead.csv", Plants.of("u,y", u.length, t -> u[t] + "," + (t < known ? y[t] : "")));
    return column(work.predict("--model @m.json --input @ahead.csv"), known, "y_predicted");
  }

  private static double[] column(List<JsonNode> rows, int from, String name) {
    return rows.stream().skip(from).mapToDouble(row -> row.get(name).asDouble()).toArray();
  }

  private void train(double[] u, double[] y, int rows) throws IOException {
    work.write("train.csv", Plants.of("u,y", rows, t -> u[t] + "," + y[t]));
  }

  /** Each kind has a one-step model that is apt to run away. */
  private static double step(int kind, double[] y, int t, double u, double noise) {
    return switch (kind) {
      case 0 -> 0.9 * y[t - 1] + Math.tanh(y[t - 1] * y[t - 2]) * 0.3 + 0.3 * u + 0.1 * noise;
      case 1 ->
          0.7 * y[t - 1] + 0.1 * Math.exp(1.5 * u) * Math.sqrt(Math.abs(y[t - 2])) + 0.1 * noise;
      case 2 -> y[t - 1] + 0.1 * u + 0.1 * noise + 0.05;
      case 3 -> 1.02 * y[t - 1] + 0.02 + 0.01 * noise;
      case 4 -> 1.1 * y[t - 1] + 0.2 * u + 0.01 * noise;
      case 5 -> 1.8 * Math.sin(y[t - 1]) - 0.9 * y[t - 2] * Math.cos(y[t - 1]) + 0.2 * (u + noise);
      default -> 0.8 * y[t - 1] + 0.5 * u * Math.min(3, Math.abs(y[t - 1])) + 0.2 * noise;
    };
  }

  static IntStream seeds() {
    return IntStream.range(0, 3 * KINDS);
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void noForecastLeavesTheRangeByTenTimesItsWidth(int seed) throws IOException {
    var random = new Random(seed);
    int kind = seed % KINDS;
    int rows = random.nextInt(100, 700);
    var u = new double[rows + 3000];
    var y = new double[rows];
    for (int t = 2; t < rows; t++) {
      // The unstable plant is recorded under feedback.
      u[t] = random.nextDouble(-1, 1) - (kind == 4 ? 2 * y[t - 1] : 0);
      y[t] = step(kind, y, t, u[t], random.nextGaussian());
    }
    IntStream.range(rows, u.length).forEach(t -> u[t] = u[random.nextInt(rows)]);
    train(u, y, rows);
    work.run(FIT + "--inputs u");

    DoubleSummaryStatistics seen = Arrays.stream(y).summaryStatistics();
    double far = 10 * (seen.getMax() - seen.getMin());
    assertThat(Arrays.stream(forecast(u, y, rows)))
        .hasSize(3000)
        .allMatch(value -> value > seen.getMin() - far && value < seen.getMax() + far);
  }

  @Test
  void aPolynomialIsFedBackWhileItIsAheadOfTheLinearModel() throws IOException {
    var y = new double[1000];
    Arrays.setAll(y, t -> t == 0 ? 0.3 : 3.9 * y[t - 1] * (1 - y[t - 1]));
    var random = new Random(0);
    double[] u = random.doubles(y.length).toArray();
    train(u, y, 800);
    work.run(FIT + "--powers y=2");

    double[] forecast = forecast(u, y, 800);

    assertThat(Arrays.copyOf(forecast, 8))
        .containsExactly(Arrays.copyOfRange(y, 800, 808), within(1e-3));
    assertThat(Arrays.stream(forecast)).allMatch(value -> value > 0 && value < 1);
  }

  @Test
  void aTrendGoesOnFromWhereverItWasLastMeasured() throws IOException {
    double[] y = IntStream.range(0, 5200).mapToDouble(t -> 3 + 0.5 * t).toArray();
    train(new double[y.length], y, 100);
    work.run(FIT);

    assertThat(forecast(new double[y.length], y, 5000))
        .containsExactly(Arrays.copyOfRange(y, 5000, 5200), within(0.01));
  }

  @Test
  void theDemandForElectricityIsForecastThroughAHeatWave() throws IOException {
    List<String> all;
    try (InputStream in =
        new GZIPInputStream(Files.newInputStream(PublicData.file("forecast/victoria.csv.gz")))) {
      all = new String(in.readAllBytes(), StandardCharsets.UTF_8).lines().toList();
    }
    String[][] hours =
        IntStream.range(0, 8882)
            .mapToObj(t -> all.get(1 + 2 * t).split(","))
            .toArray(String[][]::new);
    IntFunction<String> line =
        t -> hours[t][0] + "," + hours[t][2] + "," + (t < 8600 ? hours[t][1] : "");
    work.write("train.csv", Plants.of("t,u,y", 8600, line));
    work.write("ahead.csv", Plants.of("t,u,y", hours.length, line));
    var errors = new ArrayList<Double>();

    for (String family : List.of("auto", "linear")) {
      work.run(FIT + "--inputs u --time t --phase day,week --family " + family);
      double[] forecast =
          column(work.predict("--model @m.json --input @ahead.csv"), 8600, "y_predicted");
      assertThat(Arrays.stream(forecast)).allMatch(demand -> demand > 2500 && demand < 9500);
      errors.add(
          IntStream.range(0, forecast.length)
              .mapToDouble(k -> Math.abs(forecast[k] - Double.parseDouble(hours[8600 + k][1])))
              .sum());
    }

    assertThat(errors).isSorted();
  }
}
