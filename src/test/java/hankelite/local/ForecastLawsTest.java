package hankelite.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import hankelite.ForecastOptions;
import hankelite.Series;
import hankelite.internal.linalg.Vectors;
import hankelite.model.Forecast;
import hankelite.model.ForecastModel;
import hankelite.testing.Meters;
import hankelite.testing.Numerics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds of every forecast, and how good it is on series whose truth is known. */
class ForecastLawsTest {
  private static final int STEPS = 9;
  private static final int SEASON = 7;

  private static ForecastModel fit(int steps, double[]... ids) {
    return LocalLearner.fitForecast(Meters.of(ids), ForecastOptions.ofSteps(steps));
  }

  private static double[][] fleet(Random random, int ids, int rows) {
    return Stream.generate(() -> Meters.seasonal(random, rows, SEASON))
        .limit(ids)
        .toArray(double[][]::new);
  }

  private static final ForecastModel WEEKLY = fit(STEPS, fleet(new Random(-1), 20, 200));

  private static Forecast after(double[] history) {
    return WEEKLY.forecast(Meters.of(history), 0.95).get(0);
  }

  private static double[][] all(Forecast forecast) {
    return new double[][] {
      forecast.times(), forecast.lower("y"), forecast.predicted("y"), forecast.upper("y")
    };
  }

  /** Returns the mean of a measure over every lead of a backtest of one series. */
  private static double mean(
      List<Forecast> backtest, ToDoubleBiFunction<Forecast, Integer> measure) {
    return backtest.stream()
        .flatMapToDouble(
            each ->
                IntStream.range(0, each.times().length)
                    .mapToDouble(lead -> measure.applyAsDouble(each, lead)))
        .average()
        .orElseThrow();
  }

  /** Returns the mean absolute error, over that of repeating the last {@code season} values. */
  private static double relativeError(List<Forecast> backtest, double[] truth, int season) {
    return mean(
            backtest,
            (each, lead) -> Math.abs(each.predicted("y")[lead] - truth[(int) each.times()[lead]]))
        / mean(
            backtest,
            (each, lead) ->
                Math.abs(
                    truth[(int) each.origin() + 1 - season + lead % season]
                        - truth[(int) each.times()[lead]]));
  }

  @ParameterizedTest
  @MethodSource("hankelite.testing.Seeds#three")
  void everyForecastOfABacktestIsThatOfTheHistoryCutAtItsOrigin(long seed) {
    var random = new Random(seed);
    double[] values = Meters.seasonal(random, 330, SEASON);
    random.ints(25, 1, values.length).forEach(row -> values[row] = Double.NaN);
    Arrays.fill(values, 150, 175, Double.NaN);
    // A zero ends the logarithms, and a negative value the floor, but only from there on.
    values[262] = 0;
    values[290] = -1;

    List<Forecast> backtest = WEEKLY.backtest(Meters.of(values), 0.95, 1 + seed, 5);

    assertThat(backtest).hasSizeGreaterThan(58);
    assertThat(backtest.get(0).origin()).isEqualTo((double) seed);
    for (Forecast each : backtest) {
      assertThat(values[(int) each.origin()]).isNotNaN();
      assertThat(all(each))
          .isDeepEqualTo(all(after(Arrays.copyOf(values, (int) each.origin() + 1))));
      assertThat(Arrays.stream(all(each))).allMatch(Vectors::allFinite);
    }
  }

  @Test
  void soIsEveryOneWithInputsClosedHoursAndAChangeOfTheClocks() {
    var random = new Random(3);
    ZonedDateTime start = ZonedDateTime.of(2025, 10, 1, 0, 0, 0, 0, ZoneId.of("Europe/Berlin"));
    // It opens from 01:00 to 09:00, and from its fifth week on Sundays too.
    double[] times =
        IntStream.range(0, 45 * 24)
            .mapToObj(start::plusHours)
            .filter(time -> time.getHour() > 0 && time.getHour() < 10)
            .filter(time -> time.getDayOfWeek() != DayOfWeek.SUNDAY || time.getDayOfYear() > 295)
            .mapToDouble(ZonedDateTime::toEpochSecond)
            .toArray();
    double[] price = random.doubles(times.length).map(u -> u < 0.03 ? Double.NaN : 1 + u).toArray();
    double[] sold = Meters.seasonal(random, times.length, 9);
    IntFunction<Series> upTo =
        rows ->
            Series.builder()
                .ids(IntStream.range(0, times.length).mapToObj(row -> "a").toArray(String[]::new))
                .times(times)
                .input("price", price)
                .output(
                    "y",
                    IntStream.range(0, times.length)
                        .mapToDouble(
                            row -> row < rows ? sold[row] / (price[row] > 1.5 ? 2 : 1) : Double.NaN)
                        .toArray())
                .build();
    ForecastModel model =
        LocalLearner.fitForecast(
            upTo.apply(times.length),
            ForecastOptions.ofSteps(2).withZone(start.getZone()).withHolidays("DE"));
    int compared = 0;

    for (Forecast each : model.backtest(upTo.apply(times.length), 0.95, times[40], 4)) {
      int rows = Arrays.binarySearch(times, each.origin()) + 1;
      if (each.times()[1] == times[rows + 1] && !Double.isNaN(price[rows] + price[rows + 1])) {
        assertThat(all(each)).isDeepEqualTo(all(model.forecast(upTo.apply(rows), 0.95).get(0)));
        compared++;
      }
    }
    assertThat(compared).isGreaterThan(60);
  }

  @ParameterizedTest
  @MethodSource("hankelite.testing.Seeds#three")
  void aForecastFollowsAChangeOfUnits(long seed) {
    double[] values = Meters.seasonal(new Random(seed), 150, SEASON);
    Forecast small = after(values);
    Forecast large = after(Vectors.scaled(values, 25_000));

    Numerics.assertClose(large.predicted("y"), Vectors.scaled(small.predicted("y"), 25_000), 1e-8);
    Numerics.assertClose(large.upper("y"), Vectors.scaled(small.upper("y"), 25_000), 1e-8);
  }

  @ParameterizedTest
  @MethodSource("hankelite.testing.Seeds#three")
  void onlyASeriesThatHasStayedNegativeGetsNegativeValues(long seed) {
    var random = new Random(seed);
    double[] solar =
        IntStream.range(0, 150)
            .mapToDouble(
                t -> Math.max(0, 5 * Math.sin(2 * Math.PI * t / SEASON) + random.nextGaussian()))
            .toArray();
    for (Forecast each : WEEKLY.backtest(Meters.of(solar), 0.99, 1, 3)) {
      assertThat(Arrays.stream(all(each)).flatMapToDouble(Arrays::stream).min().orElseThrow())
          .isNotNegative();
    }
    Arrays.fill(solar, 0, 2, -0.1);
    assertThat(Arrays.stream(after(solar).lower("y")).min().orElseThrow()).isNegative();
  }

  @Test
  void aShortIdStaysNearItsValuesAndSoonFollowsItsSeason() {
    double[] values = Meters.seasonal(new Random(5), 40, SEASON);
    assertThat(after(new double[] {3, 4, 5}).predicted("y"))
        .containsExactly(Vectors.filled(STEPS, 6), within(3.0));
    assertThat(after(new double[] {3}).upper("y")[0]).isGreaterThan(3);
    for (int rows = SEASON; rows < 30; rows++) {
      Numerics.assertClose(
          after(Arrays.copyOf(values, rows)).predicted("y"),
          Arrays.copyOfRange(values, rows, rows + STEPS),
          0.12);
    }
  }

  @Test
  void aShortHoleHardlyMovesAForecast() {
    double[] values = Meters.seasonal(new Random(6), 200, SEASON);
    double[] whole = after(values).predicted("y");
    Arrays.fill(values, 194, 197, Double.NaN);
    values[198] = Double.NaN;
    Numerics.assertClose(after(values).predicted("y"), whole, 0.05);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.8, 0.95})
  void intervalsHoldTheirShareOfNewIds(double level) {
    double[][] ids = fleet(new Random(7), 20, 300);
    double covered =
        mean(
            WEEKLY.backtest(Meters.of(ids), level, 200, 10),
            (each, lead) -> {
              double actual = ids[Integer.parseInt(each.id())][(int) each.times()[lead]];
              return each.lower("y")[lead] <= actual && actual <= each.upper("y")[lead] ? 1 : 0;
            });
    assertThat(covered).isCloseTo(level, within(level == 0.95 ? 0.03 : 0.05));
  }

  @ParameterizedTest
  @MethodSource("hankelite.testing.Seeds#three")
  void onARandomWalkItFindsNoSeasonAndMatchesTheLastValue(long seed) {
    double[] walk = Meters.randomWalk(new Random(seed), 1400);
    ForecastModel model = fit(12, Arrays.copyOf(walk, 1000));

    assertThat(model.season()).isEqualTo(1);
    assertThat(relativeError(model.backtest(Meters.of(walk), 0.95, 1000, 7), walk, 1))
        .isLessThan(1.05);
  }

  @ParameterizedTest
  @MethodSource("hankelite.testing.Seeds#ten")
  void onMonthsWithAGrowingSeasonItClearlyBeatsTheLastSeason(long seed) {
    var random = new Random(seed);
    double[] months =
        IntStream.range(0, 144)
            .mapToDouble(
                t ->
                    100
                        * Math.exp(
                            0.01 * t
                                + 0.2 * Math.sin(t * Math.PI / 6)
                                + 0.03 * random.nextGaussian()))
            .toArray();
    ForecastModel model = fit(12, Arrays.copyOf(months, 132));

    assertThat(model.season()).isEqualTo(12);
    assertThat(relativeError(model.backtest(Meters.of(months), 0.95, 132, 12), months, 12))
        .isLessThan(0.6);
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 5, 24, 50})
  void theSeasonIsFoundInTheData(int season) {
    assertThat(fit(3, Meters.seasonal(new Random(season), 500, season)).season()).isEqualTo(season);
  }

  @Test
  void exactSeriesAreContinuedExactly() {
    assertThat(
            fit(4, Vectors.filled(40, 0.1))
                .forecast(Meters.of(Vectors.filled(40, 0.1)), 0.95)
                .get(0)
                .upper("y"))
        .containsOnly(0.1);
    double[] line = IntStream.range(0, 60).mapToDouble(t -> 2.0 * t - 30).toArray();
    Numerics.assertClose(
        fit(3, line).forecast(Meters.of(line), 0.95).get(0).predicted("y"),
        new double[] {90, 92, 94},
        1e-5);
  }

  @Test
  void theFileDoesNotGrowWithTheIdsAndForecastsAsTheModelDid(@TempDir Path folder)
      throws IOException {
    Path few = folder.resolve("few.json");
    Path many = folder.resolve("many.json");
    ModelFiles.save(fit(4, fleet(new Random(1), 200, 30)), few);
    ModelFiles.save(fit(4, fleet(new Random(1), 4000, 30)), many);
    assertThat(Files.size(many)).isLessThan(2 * Files.size(few));

    ModelFiles.save(WEEKLY, few);
    double[] values = Meters.seasonal(new Random(2), 150, SEASON);
    assertThat(all(((ForecastModel) ModelFiles.load(few)).forecast(Meters.of(values), 0.95).get(0)))
        .isDeepEqualTo(all(after(values)));
  }

  @Test
  void monthsFollowTheCalendarOfTheirZoneAfterSaving(@TempDir Path folder) throws IOException {
    ZonedDateTime start = ZonedDateTime.of(2020, 1, 1, 0, 0, 0, 0, ZoneId.of("Europe/Berlin"));
    double[] times =
        IntStream.range(0, 44)
            .mapToDouble(month -> (double) start.plusMonths(month).toEpochSecond())
            .toArray();
    Series history =
        Series.builder()
            .times(Arrays.copyOf(times, 38))
            .output("y", Meters.seasonal(new Random(3), 38, 12))
            .build();
    ModelFiles.save(
        LocalLearner.fitForecast(history, ForecastOptions.ofSteps(6).withZone(start.getZone())),
        folder.resolve("m.json"));

    var model = (ForecastModel) ModelFiles.load(folder.resolve("m.json"));
    assertThat(model.forecast(history, 0.95).get(0).times())
        .isEqualTo(Arrays.copyOfRange(times, 38, 44));
  }
}
