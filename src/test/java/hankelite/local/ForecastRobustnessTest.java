package hankelite.local;

import static org.assertj.core.api.Assertions.assertThat;

import hankelite.ForecastOptions;
import hankelite.Series;
import hankelite.internal.linalg.Vectors;
import hankelite.model.Forecast;
import hankelite.testing.Meters;
import java.util.Arrays;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What faults and useless inputs may cost a fleet's forecasts, in the fit and in the history. */
class ForecastRobustnessTest {
  private static final int STEPS = 12;

  private static double[][] fleet(int ids, int rows, int season) {
    var random = new Random(season);
    return Stream.generate(() -> Meters.seasonal(random, rows + STEPS, season))
        .limit(ids)
        .toArray(double[][]::new);
  }

  /** Returns the mean relative error on each id's last values, after a change to the others. */
  private static double error(double[][] truth, int season, UnaryOperator<double[]> change) {
    double[][] past =
        Stream.of(truth)
            .map(each -> change.apply(Arrays.copyOf(each, each.length - STEPS)))
            .toArray(double[][]::new);
    return error(truth, Meters.of(past), season);
  }

  private static double error(double[][] truth, Series history, int season) {
    double sum = 0;
    for (Forecast each :
        LocalLearner.fitForecast(history, ForecastOptions.ofSteps(STEPS).withSeason(season))
            .forecast(history, 0.95)) {
      double[] predicted = each.predicted("y");
      for (int lead = 0; lead < STEPS; lead++) {
        sum +=
            Math.abs(
                predicted[lead] / truth[Integer.parseInt(each.id())][(int) each.times()[lead]] - 1);
      }
    }
    return sum / STEPS / truth.length;
  }

  @ParameterizedTest
  @CsvSource({"24, 400, 12", "12, 60, 40", "12, 30, 40"})
  void aSpikeInEveryIdCostsLittleWhereverItIs(int season, int rows, int ids) {
    double[][] truth = fleet(ids, rows, season);
    double clean = error(truth, season, values -> values);
    var random = new Random(1);

    for (int reach : new int[] {1, season, rows - 1}) {
      UnaryOperator<double[]> spike =
          values -> {
            values[rows - 2 - random.nextInt(reach)] = 50 * Vectors.sum(values) / rows;
            return values;
          };
      assertThat(error(truth, season, spike)).as("within %d rows", reach).isLessThan(1.1 * clean);
    }
  }

  @ParameterizedTest
  @CsvSource({"24, 400, 30", "24, 400, 100", "12, 60, 8"})
  void aFleetThatHasTripledIsFollowed(int season, int rows, int since) {
    double[][] truth = fleet(12, rows, season);
    double clean = error(truth, season, values -> values);
    Stream.of(truth)
        .forEach(each -> IntStream.range(rows - since, each.length).forEach(t -> each[t] *= 3));

    assertThat(error(truth, season, values -> values)).isLessThan(1.5 * clean);
  }

  @Test
  void soIsAJumpInHoursWhoseWeekendsDiffer() {
    var random = new Random(3);
    double[] truth =
        IntStream.range(0, 44 * 24 + STEPS)
            .mapToDouble(
                t ->
                    (100 + 40 * Math.sin(t * Math.PI / 12)) * (t / 24 % 7 < 5 ? 1 : 0.6)
                        + 2 * random.nextGaussian())
            .toArray();

    double clean = error(new double[][] {truth}, 24, values -> values);
    IntStream.range(41 * 24, truth.length).forEach(t -> truth[t] *= 3);

    assertThat(error(new double[][] {truth}, 24, values -> values)).isLessThan(1.5 * clean);
  }

  @ParameterizedTest
  @CsvSource({"12, 48, 60", "7, 200, 6"})
  void inputsOfPureNoiseCostNextToNothing(int season, int rows, int ids) {
    double[][] truth = fleet(ids, rows, season);
    var random = new Random(2);
    int all = rows + STEPS;
    Series noisy =
        Series.builder()
            .ids(
                IntStream.range(0, ids * all)
                    .mapToObj(k -> Integer.toString(k / all))
                    .toArray(String[]::new))
            .output(
                "y",
                IntStream.range(0, ids * all)
                    .mapToDouble(k -> k % all < rows ? truth[k / all][k % all] : Double.NaN)
                    .toArray())
            .input("number", random.doubles(ids * all).toArray())
            .input("flag", random.ints(ids * all, 0, 2).asDoubleStream().toArray())
            .input(
                "text", random.ints(ids * all, 0, 4).mapToObj(k -> "k" + k).toArray(String[]::new))
            .build();

    assertThat(error(truth, noisy, season))
        .isLessThan(1.01 * error(truth, season, values -> values));
  }
}
