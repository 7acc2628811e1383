package hankelite.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.time.Holidays;
import hankelite.testing.Meters;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Forecasts with inputs that are known ahead, and with holidays. */
class ForecastInputsTest {
  private static final String FIT =
      "fit forecast --input @in.csv --id id --time t --outputs y --steps 7 --model @m.json ";
  private static final String INPUTS = "--inputs price,promo,shelf ";
  private static final String USE = "--model @m.json --input @in.csv ";
  private static final String PREDICT = "predict --output @o.csv " + USE;
  private static final String HEADER = "id,t,price,promo,shelf,y\n";
  private static final LocalDate FIRST = LocalDate.of(2025, 1, 1);
  private static final int DAYS = 150;
  private static final LocalDate CUT = FIRST.plusDays(DAYS - 7);

  @TempDir Path folder;

  /** Returns the lines of a shop that sells less at a high price, and more if it is promoted. */
  private static List<String> shop(int id) {
    var random = new Random(31L * id + 7);
    var lines = new ArrayList<String>();
    for (int t = 0; t < DAYS; t++) {
      double price = (1 + id) * random.nextDouble(0.8, 1.2);
      boolean promo = random.nextDouble() < 0.15;
      String shelf = List.of("low", "low", "low", "top", "end").get(random.nextInt(5));
      double lift = (promo ? 4 : 1) * (shelf.equals("end") ? 1.5 : 1) * (1 + id) / price;
      double sold =
          100 * (1 + id) * lift * (t % 7 < 5 ? 1 : 1.3) * (1 + 0.02 * random.nextGaussian());
      lines.add("s%d,%s,%s,%s,%s,%s".formatted(id, FIRST.plusDays(t), price, promo, shelf, sold));
    }
    return lines;
  }

  private static LocalDate day(String line) {
    return LocalDate.parse(line.split(",", -1)[1]);
  }

  private static String blanked(String line) {
    return day(line).isBefore(CUT) ? line : line.substring(0, line.lastIndexOf(',') + 1);
  }

  private Workspace with(UnaryOperator<Stream<String>> change) throws IOException {
    var work = new Workspace(folder);
    Stream<String> lines = IntStream.range(0, 4).boxed().flatMap(id -> shop(id).stream());
    work.write("in.csv", change.apply(lines).collect(Collectors.joining("\n", HEADER, "\n")));
    return work;
  }

  private Workspace fitted() throws IOException {
    Workspace work = with(lines -> lines);
    work.run(FIT + INPUTS + "--until " + CUT);
    return work;
  }

  private static double[] predicted(List<JsonNode> rows) {
    return rows.stream().mapToDouble(row -> row.get("y_predicted").asDouble()).toArray();
  }

  @Test
  void numbersBooleansAndTextHaveTheirEffectsAndTheFitSaysWhatTheyGain() throws IOException {
    Workspace work = with(lines -> lines);

    assertThat(work.run(FIT + INPUTS + "--until " + CUT))
        .containsPattern("gain from inputs [89]\\d\\.\\d%")
        .contains("without inputs");

    assertThat(work.predict(USE + "--every 7 --from " + CUT))
        .hasSize(28)
        .allSatisfy(
            row ->
                assertThat(row.get("y_predicted").asDouble())
                    .isCloseTo(row.get("y").asDouble(), withinPercentage(10)));
  }

  @Test
  void aWaveOverTheYearIsNoGainOfAnInput() throws IOException {
    var random = new Random(1);
    var work = new Workspace(folder);
    work.write(
        "in.csv",
        Plants.of(
            "id,t,x,y",
            900,
            t ->
                "a,%s,%s,%s"
                    .formatted(
                        FIRST.plusDays(t),
                        1e-200 * random.nextDouble(),
                        100 + 50 * Math.sin(t * 2 * Math.PI / 365) + random.nextGaussian())));

    assertThat(work.run(FIT + "--inputs x")).containsPattern("gain from inputs -?0\\.\\d%");
  }

  @Test
  void aBacktestReadsLaterInputsAndNoLaterOutput() throws IOException {
    Workspace work = fitted();
    List<JsonNode> backtest = work.predict(USE + "--every 7 --from " + CUT);
    backtest.forEach(row -> ((ObjectNode) row).remove("y"));

    assertThat(work.predict(USE + "--until " + CUT)).isEqualTo(backtest);
    assertThat(with(lines -> lines.map(ForecastInputsTest::blanked)).predict(USE))
        .isEqualTo(backtest);
  }

  @Test
  void anIdWithoutItsFutureIsNamedAndNoIdWithItIsRefused() throws IOException {
    List<JsonNode> all = fitted().predict(USE + "--until " + CUT);
    Workspace work =
        with(
            lines ->
                lines
                    .filter(line -> !line.startsWith("s0") || day(line).isBefore(CUT))
                    .map(ForecastInputsTest::blanked));

    work.assertExits(0, PREDICT, "lack an input in 1 id", "'s0' (price, promo, shelf)");
    List<JsonNode> rows = work.predict(USE);
    assertThat(rows.subList(7, 28)).isEqualTo(all.subList(7, 28));
    assertThat(Arrays.copyOf(predicted(rows), 7))
        .containsExactly(Vectors.filled(7, 160), within(70.0));

    with(lines -> lines)
        .assertExits(
            3, PREDICT, "no id has them", "for 's0', 7 rows from 2025-05-31", "to 2025-06-06");
  }

  @Test
  void aNewLevelIsNamedAndHasNoEffect() throws IOException {
    fitted();
    UnaryOperator<String> future =
        line -> day(line).isBefore(CUT) ? line : blanked(line).replaceAll("low|top|end", "LEVEL");
    double[] usual =
        predicted(
            with(lines -> lines.map(future).map(line -> line.replace("LEVEL", "low")))
                .predict(USE));
    Workspace work = with(lines -> lines.map(future));

    work.assertExits(0, PREDICT, "never saw 'LEVEL' in 'shelf'");
    assertThat(predicted(work.predict(USE))).isEqualTo(usual);
  }

  @Test
  void quantilesNeverCrossAndScoresAreThoseOfTheBacktest() throws IOException {
    Workspace work = fitted();
    String period = USE + "--every 3 --from 2025-05-01 ";

    List<JsonNode> rows = work.predict(period + "--quantiles 0.9,0.025,0.5");
    work.run("evaluate --scores @scores.csv " + period);

    assertThat(rows.get(0).fieldNames())
        .toIterable()
        .endsWith("y_upper", "y_q0.9", "y_q0.025", "y_q0.5", "y");
    for (JsonNode row : rows) {
      assertThat(
              Stream.of("y_q0.025", "y_q0.5", "y_q0.9", "y_upper")
                  .map(name -> row.get(name).asDouble()))
          .isSorted();
      assertThat(row.get("y_q0.025").asDouble())
          .isCloseTo(row.get("y_lower").asDouble(), withinPercentage(1e-9));
    }
    List<String> scores = Files.readAllLines(folder.resolve("scores.csv"));
    assertThat(scores).hasSize(5).startsWith("id,output,mase,baseline_mase,bias,coverage");
    String[] first = scores.get(1).split(",", -1);
    double bias =
        rows.stream()
            .limit(rows.size() / 4)
            .mapToDouble(row -> row.get("y_predicted").asDouble() - row.get("y").asDouble())
            .average()
            .orElseThrow();
    assertThat(first).startsWith("s0", "y");
    assertThat(Double.parseDouble(first[4])).isCloseTo(bias, within(1e-9));
    assertThat(Double.parseDouble(first[2])).isLessThan(Double.parseDouble(first[3]) / 5);
    work.assertExits(2, PREDICT + "--quantiles 10,90", "0.1,0.5,0.9");
    work.assertExits(2, PREDICT + "--quantiles 0.5,0.50", "must differ");
  }

  @Test
  void holidaysNeedNoFutureRowsAndRemoveMostOfTheirDaysError() throws IOException {
    Holidays calendar = Holidays.of("US");
    var random = new Random(1);
    var lines = new StringBuilder("id,t,y\n");
    LocalDate start = LocalDate.of(2024, 3, 1);
    for (int id = 0; id < 12; id++) {
      double[] values = Meters.seasonal(random, 680, 7);
      Arrays.setAll(
          values, t -> values[t] / (calendar.on(start.toEpochDay() + t).isEmpty() ? 1 : 2));
      lines.append(Meters.lines("s" + id, values, start::plusDays));
    }
    var work = new Workspace(folder);
    work.write("in.csv", lines.toString());
    var errors = new ArrayList<Double>();

    for (String flag : List.of("", "--holidays us")) {
      work.run(FIT + "--until 2025-05-01 " + flag);
      errors.add(
          work.predict(USE + "--every 7 --from 2025-05-01").stream()
              .filter(
                  row ->
                      !calendar.on(LocalDate.parse(row.get("t").asText()).toEpochDay()).isEmpty())
              .mapToDouble(
                  row -> Math.abs(row.get("y_predicted").asDouble() / row.get("y").asDouble() - 1))
              .average()
              .orElseThrow());
    }

    assertThat(errors.get(1)).isLessThan(errors.get(0) / 8);
    assertThat(work.predict(USE)).hasSize(12 * 7);
  }

  @Test
  void refusalsNameTheLimitOrTheNearestCode() throws IOException {
    Workspace work = with(lines -> lines);
    work.assertExits(2, FIT + "--holidays DE-BAY", "DE-BY");
    work.assertExits(2, FIT.replace("--time t ", "") + "--holidays US", "need dates");
    work.assertExits(3, FIT + "--inputs price --categories price", "600 levels", "limit of 200");
    String names = IntStream.range(0, 51).mapToObj(c -> ",u" + c).collect(Collectors.joining());
    work.write("in.csv", "id,t,y" + names + "\na,1,1" + ",1".repeat(51) + "\n");
    work.assertExits(3, FIT + "--inputs u*", "51 inputs", "limit of 50");
  }
}
