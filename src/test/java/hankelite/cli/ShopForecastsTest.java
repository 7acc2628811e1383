package hankelite.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import hankelite.internal.linalg.Vectors;
import hankelite.testing.Meters;
import hankelite.testing.Numerics;
import java.io.IOException;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Forecasts of a shop that sells 100 a day, or 130 at weekends, when its records have faults. */
class ShopForecastsTest {
  private static final String FIT =
      "fit forecast --input @in.csv --id id --time t --outputs y --model @m.json ";
  private static final String USE = "--model @m.json --input @in.csv ";

  /** A Wednesday. The shop's 120 days end on a Wednesday too. */
  private static final LocalDate FIRST = LocalDate.of(2025, 1, 1);

  private static final double[] NEXT_WEEK = {100, 100, 130, 130, 100, 100, 100};

  @TempDir Path folder;

  private static double[] shop(long seed) {
    var random = new Random(seed);
    return IntStream.range(0, 120)
        .mapToDouble(t -> ((t + 2) % 7 < 5 ? 100 : 130) + random.nextGaussian())
        .toArray();
  }

  private static String daily(String id, double[] values) {
    return Meters.lines(id, values, FIRST::plusDays);
  }

  private static int poisson(Random random, double mean) {
    int count = 0;
    for (double p = random.nextDouble(); p > Math.exp(-mean); p *= random.nextDouble()) {
      count++;
    }
    return count;
  }

  private Workspace with(String lines) throws IOException {
    var work = new Workspace(folder);
    work.write("in.csv", "id,t,y\n" + lines);
    return work;
  }

  private List<JsonNode> forecast(String lines, String flags) throws IOException {
    Workspace work = with(lines);
    work.run(FIT + flags);
    return work.predict(USE);
  }

  private static double[] numbers(List<JsonNode> rows, String name) {
    return rows.stream().mapToDouble(row -> row.get(name).asDouble()).toArray();
  }

  private static List<String> times(List<JsonNode> rows) {
    return rows.stream().map(row -> row.get("t").asText()).toList();
  }

  @ParameterizedTest
  @CsvSource({"0, 0", "60, 61", "117, 117", "110, 117", "118, 118", "119, 119"})
  void spikesArePassedOver(int day, int other) throws IOException {
    double[] values = shop(1);
    values[day] = 5000;
    values[other] = 5000;

    List<JsonNode> rows = forecast(daily("a", values), "--steps 7");

    assertThat(numbers(rows, "y_predicted")).containsExactly(NEXT_WEEK, within(2.0));
    assertThat(numbers(rows, "y_upper")).containsExactly(NEXT_WEEK, within(8.0));
  }

  @ParameterizedTest
  @CsvSource({"10, 3, 0", "3, 3, 0", "10, 0.3, 0", "10, 1, 200"})
  void aJumpIsFollowedWithItsSeason(int days, double factor, double shift) throws IOException {
    double[] values = shop(2);
    IntStream.range(120 - days, 120).forEach(t -> values[t] = factor * values[t] + shift);

    assertThat(numbers(forecast(daily("a", values), "--steps 7"), "y_predicted"))
        .containsExactly(
            Vectors.map(NEXT_WEEK, each -> factor * each + shift), within(3 * factor + 1));
  }

  @Test
  void aSpikeSoonAfterAJumpIsNoPartOfIt() throws IOException {
    double[] values = shop(2);
    IntStream.range(114, 120).forEach(t -> values[t] *= 3);
    values[118] = 15_000;

    assertThat(numbers(forecast(daily("a", values), "--steps 7"), "y_predicted"))
        .containsExactly(Vectors.scaled(NEXT_WEEK, 3), within(10.0));
  }

  @Test
  void theLastOfARepeatWinsAndManyThatDifferAreRefused() throws IOException {
    String whole = daily("a", shop(3));
    List<JsonNode> clean = forecast(whole, "--steps 7");
    String zeros = "a,2025-04-29,0\na,2025-04-30,0\n";

    assertThat(forecast(zeros + whole, "--steps 7")).isEqualTo(clean);
    assertThat(forecast(whole + whole + "a,2025-04-30,\n", "--steps 7")).isEqualTo(clean);
    with(whole + daily("a", Arrays.copyOf(shop(4), 7)))
        .assertExits(3, FIT + "--steps 7", "7 of 120 times", "--id", "prepare --aggregate");
  }

  @ParameterizedTest
  @ValueSource(doubles = {1.2, 0.5, 0.1})
  void absentRowsOfCountsAreZerosOnceTheUserSaysSo(double rate) throws IOException {
    var random = new Random(5);
    var lines = new StringBuilder();
    for (int item = 0; item < 30; item++) {
      lines.append(
          daily(
              "i" + item, DoubleStream.generate(() -> poisson(random, rate)).limit(120).toArray()));
    }
    String sparse = lines.toString().replaceAll("(?m)^.*,0\\.0\n", "");
    with(sparse).assertExits(3, FIT + "--steps 7", "--absent zero", "of 1 day");

    List<JsonNode> rows = forecast(sparse, "--steps 7 --absent zero");

    assertThat(times(rows)).hasSize(210).filteredOn("2025-05-01"::equals).hasSize(30);
    assertThat(Vectors.sum(numbers(rows, "y_predicted")) / 210)
        .isCloseTo(rate, withinPercentage(12));
    assertThat(numbers(rows, "y_lower")).containsOnly(0);
    assertThat(numbers(forecast(sparse, "--steps 7 --absent missing"), "y_predicted")[0])
        .isGreaterThan(0.9);
  }

  @ParameterizedTest
  @ValueSource(ints = {12, 40})
  void aDeadItemStaysDead(int days) throws IOException {
    double[] dead = shop(0);
    Arrays.fill(dead, 120 - days, 120, 0);
    String others =
        IntStream.range(1, 30)
            .mapToObj(id -> daily("s" + id, shop(id)))
            .collect(Collectors.joining());

    double[] predicted =
        numbers(forecast(daily("dead", dead) + others, "--steps 14"), "y_predicted");

    assertThat(Arrays.copyOf(predicted, 14)).containsExactly(new double[14], within(1.0));
    assertThat(Arrays.copyOfRange(predicted, 14, 21)).containsExactly(NEXT_WEEK, within(2.0));
  }

  @Test
  void aStockOutThatHasEndedLeavesNoTrace() throws IOException {
    double[] values = shop(13);
    Arrays.fill(values, 70, 100, 0);

    List<JsonNode> rows = forecast(daily("a", values), "--steps 7");

    assertThat(numbers(rows, "y_predicted")).containsExactly(NEXT_WEEK, within(2.0));
    assertThat(numbers(rows, "y_upper")).containsExactly(NEXT_WEEK, within(15.0));
  }

  @Test
  void aWeekdayOfNothingButZerosStaysAtZero() throws IOException {
    var random = new Random(14);
    String lines =
        IntStream.range(0, 30)
            .mapToObj(
                id ->
                    daily(
                        "i" + id,
                        IntStream.range(0, 120)
                            .mapToDouble(t -> t % 7 == 4 ? 0 : poisson(random, 1.2))
                            .toArray()))
            .collect(Collectors.joining());

    double[] predicted = numbers(forecast(lines, "--steps 7"), "y_predicted");

    assertThat(IntStream.range(0, 30).mapToDouble(id -> predicted[7 * id + 3]).max().orElseThrow())
        .isLessThan(0.01);
    assertThat(Vectors.sum(predicted) / 180).isCloseTo(1.2, withinPercentage(8));
  }

  @Test
  void blankRowsAtTheEndLeaveTheOrigin() throws IOException {
    double[] values = Arrays.copyOf(shop(6), 127);
    Arrays.fill(values, 120, 127, Double.NaN);

    assertThat(forecast(daily("a", values), "--steps 7"))
        .isEqualTo(forecast(daily("a", shop(6)), "--steps 7"));
  }

  @Test
  void eachIdSkipsTheWeekdaysThatItNeverHas() throws IOException {
    String closed =
        daily("a", shop(7))
            .lines()
            .filter(
                line -> LocalDate.parse(line.split(",", -1)[1]).getDayOfWeek() != DayOfWeek.SUNDAY)
            .collect(Collectors.joining("\n", "", "\n"));

    List<JsonNode> rows = forecast(closed + daily("b", shop(8)), "--steps 4");

    assertThat(times(rows).stream().map(time -> time.substring(8)))
        .containsExactly("01", "02", "03", "05", "01", "02", "03", "04");
    assertThat(numbers(rows, "y_predicted"))
        .containsExactly(new double[] {100, 100, 130, 100, 100, 100, 130, 130}, within(2.0));
    assertThat(with(closed).said(FIT + "--steps 4")).contains("6 rows").doesNotContain("Filled");
  }

  @Test
  void closedHoursGetNoRows() throws IOException {
    var random = new Random(9);
    double[] values =
        IntStream.range(0, 9 * 30)
            .mapToDouble(t -> 50 + 10 * (t % 9) + random.nextGaussian())
            .toArray();

    List<JsonNode> rows =
        forecast(
            Meters.lines("a", values, t -> FIRST.plusDays(t / 9).atTime(9 + t % 9, 0)),
            "--steps 10");

    assertThat(times(rows))
        .startsWith("2025-01-31T09:00")
        .endsWith("2025-01-31T17:00", "2025-02-01T09:00");
    assertThat(numbers(rows, "y_predicted"))
        .containsExactly(Arrays.copyOf(values, 10), within(4.0));
  }

  @ParameterizedTest
  @ValueSource(strings = {"2025-03-29", "2025-03-31", "2025-10-25", "2025-10-28"})
  void aPeakKeepsItsHourWhenTheClocksChange(LocalDate until) throws IOException {
    var random = new Random(10);
    ZonedDateTime end = until.atStartOfDay(ZoneId.of("Europe/Berlin"));
    IntFunction<ZonedDateTime> time = t -> end.plusHours(t - 500);
    double[] values =
        IntStream.range(0, 500)
            .mapToDouble(t -> (time.apply(t).getHour() == 8 ? 100 : 20) + random.nextGaussian())
            .toArray();

    List<JsonNode> rows =
        forecast(
            Meters.lines("a", values, t -> time.apply(t).toOffsetDateTime()),
            "--steps 72 --zone Europe/Berlin");

    assertThat(rows)
        .hasSize(72)
        .allSatisfy(
            row ->
                assertThat(row.get("y_predicted").asDouble())
                    .isCloseTo(row.get("t").asText().contains("T08") ? 100 : 20, within(3.0)));
  }

  @Test
  void oneReturnLeavesTheBoundsOfCountsTheirShape() throws IOException {
    var random = new Random(11);
    double[] values = DoubleStream.generate(() -> poisson(random, 1)).limit(120).toArray();
    values[70] = -1;

    List<JsonNode> rows = forecast(daily("a", values), "--steps 7");

    assertThat(numbers(rows, "y_lower")).containsOnly(0);
    assertThat(numbers(rows, "y_upper")).containsExactly(Vectors.filled(7, 3.3), within(0.9));
  }

  @Test
  void littleHistoryGetsAForecastAndMuchLessIsNamed() throws IOException {
    double[] months = Meters.seasonal(new Random(12), 36, 12);
    IntFunction<Object> month = FIRST::plusMonths;

    List<JsonNode> rows =
        forecast(Meters.lines("a", Arrays.copyOf(months, 24), month), "--steps 12");

    Numerics.assertClose(numbers(rows, "y_predicted"), Arrays.copyOfRange(months, 24, 36), 0.12);
    with(Meters.lines("a", months, month) + "new,2027-12-01,5\n")
        .assertExits(0, "predict --output @o.csv " + USE, "1 id is much shorter", "'new' (1 row)");
  }
}
