package hankelite.testing;

import static org.assertj.core.api.Assertions.assertThat;

import hankelite.ForecastOptions;
import hankelite.internal.forecast.history.History;
import hankelite.internal.forecast.model.FittedForecast;
import hankelite.internal.time.Cadence;
import hankelite.internal.time.Clock;
import hankelite.local.LocalLearner;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A small seeded fleet, as the passes of forecasts see it. */
public final class Histories {
  private Histories() {}

  private static double[][] values() {
    var random = new Random(5);
    return IntStream.range(0, 14)
        .mapToObj(id -> Meters.seasonal(random, 60 + id, 5))
        .toArray(double[][]::new);
  }

  /** Returns numbered rows, with an input of noise. */
  public static History of(int id, double[]... outputs) {
    int rows = outputs[0].length;
    return new History(
        Integer.toString(id),
        Cadence.ROWS,
        Clock.PLAIN,
        IntStream.range(0, rows).asDoubleStream().toArray(),
        LongStream.range(0, rows).toArray(),
        outputs,
        new double[][] {new Random(id).doubles(rows).toArray()},
        new String[0][],
        new History.Faults(0, 0, null));
  }

  public static List<History> seasonal() {
    double[][] values = values();
    return IntStream.range(0, values.length).mapToObj(id -> of(id, values[id])).toList();
  }

  public static FittedForecast model() {
    return (FittedForecast)
        LocalLearner.fitForecast(Meters.of(values()), ForecastOptions.ofSteps(3).withSeason(5));
  }

  /** Sums may differ by the order of their terms, and nothing else may. */
  public static <T> void assertSame(T split, T whole) {
    assertThat(split)
        .usingRecursiveComparison()
        .withEqualsForType(
            (a, b) -> a.equals(b) || Math.abs(a - b) <= 1e-12 * Math.abs(b), Double.class)
        .isEqualTo(whole);
  }
}
