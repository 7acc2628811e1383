package hankelite.internal.series.alarm;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Doubles;
import hankelite.internal.linalg.Cholesky;
import hankelite.internal.linalg.Matrix;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The laws of a score, on errors that are drawn at random. */
class ScorerTest {

  private static Matrix covariance(int p, Random random) {
    return Matrix.gaussian(3 * p + 2, p, random).gram().scaled(1.0 / (3 * p + 2));
  }

  private static Matrix draw(Matrix covariance, int rows, Random random) {
    return Matrix.gaussian(rows, covariance.rows(), random).times(Cholesky.of(covariance).root());
  }

  private static Calibration calibrate(List<Matrix> ids) {
    int[] starts = IntStream.rangeClosed(0, ids.size()).map(id -> id * ids.get(0).rows()).toArray();
    return Calibrator.from(new ErrorRows(Matrix.above(ids), starts), new long[0], false);
  }

  /**
   * Adds so many of the first output's deviations to each of its errors, and returns the alarms.
   */
  private static boolean[] alarms(
      Calibration calibration, Matrix errors, double deviation, IntToDoubleFunction fault) {
    Scorer scorer = calibration.scorer();
    double threshold = calibration.threshold(0.01).value();
    var alarms = new boolean[errors.rows()];
    for (int row = 0; row < alarms.length; row++) {
      double[] error = errors.row(row);
      error[0] += deviation * fault.applyAsDouble(row);
      alarms[row] = scorer.next(error, new Reliance(error.length)) > threshold;
    }
    return alarms;
  }

  private static long count(boolean[] alarms, int from, int to) {
    return IntStream.range(from, to).filter(row -> alarms[row]).count();
  }

  @ParameterizedTest(name = "{0} outputs")
  @ValueSource(ints = {1, 2, 3, 8, 50})
  void adaptingHidesNeitherAStepNorARamp(int p) {
    for (int seed = 0; seed < 5; seed++) {
      var random = new Random(seed);
      Matrix covariance = covariance(p, random);
      Calibration calibration = calibrate(List.of(draw(covariance, 2000, random)));
      double deviation = Math.sqrt(covariance.get(0, 0));
      Matrix errors = draw(covariance, 1510, random);

      boolean[] step = alarms(calibration, errors, deviation, row -> row < 1000 ? 0 : 5);
      boolean[] ramp =
          alarms(calibration, errors, deviation, row -> Math.max(0, row - 1000) / 100.0);

      assertThat(count(step, 0, 1000)).isLessThanOrEqualTo(20);
      assertThat(count(step, 1010, 1510)).isEqualTo(500);
      assertThat(count(ramp, 1400, 1500)).isEqualTo(100);
    }
  }

  @ParameterizedTest(name = "{0} outputs")
  @ValueSource(ints = {1, 3})
  void eachOfTenUnlikeIdsIsScoredOnItsOwnScale(int p) {
    for (int seed = 0; seed < 3; seed++) {
      var random = new Random(seed);
      Matrix covariance = covariance(p, random);
      double[] noises = IntStream.range(0, 10).mapToDouble(id -> Math.pow(1.5, id)).toArray();
      Calibration calibration =
          calibrate(
              Arrays.stream(noises)
                  .mapToObj(n -> draw(covariance, 1000, random).scaled(n))
                  .toList());
      for (double noise : noises) {
        Matrix errors = draw(covariance, 2510, random).scaled(noise);
        double deviation = noise * Math.sqrt(covariance.get(0, 0));

        boolean[] alarms = alarms(calibration, errors, deviation, row -> row < 2000 ? 0 : 5);

        assertThat(count(alarms, 0, 2000)).isLessThanOrEqualTo(40);
        assertThat(count(alarms, 2010, 2510)).isEqualTo(500);
      }
    }
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("hankelite.testing.Seeds#fifty")
  void theCauseIsTheOutputThatIsOffEvenWhileAnotherIsMissing(long seed) {
    var random = new Random(seed);
    Matrix covariance = covariance(4, random);
    Scorer scorer = calibrate(List.of(draw(covariance, 500, random))).scorer();
    int off = (int) (seed % 3);
    var reliance = new Reliance(4);
    reliance.sick[3] = seed % 2 == 0;
    reliance.lasting = reliance.sick[3];

    for (double[] error : draw(covariance, 30, random).toRows()) {
      error[off] += 8 * Math.sqrt(covariance.get(off, off));
      error[3] = reliance.sick[3] ? Double.NaN : error[3];
      scorer.next(error, reliance);
    }

    assertThat(scorer.blame()[off]).isEqualTo(Doubles.max(scorer.blame()));
  }

  @ParameterizedTest(name = "{0} deviations")
  @ValueSource(doubles = {10, 50})
  void aSensorThatWasNoisyForLongIsHeardAgainOnceRepaired(double noise) {
    var random = new Random(1);
    Calibration calibration = calibrate(List.of(draw(Matrix.identity(3), 2000, random)));

    boolean[] alarms =
        alarms(
            calibration,
            draw(Matrix.identity(3), 2000, random),
            1,
            row -> row < 1200 ? noise * random.nextGaussian() : row < 1490 ? 0 : 5);

    assertThat(count(alarms, 1500, 2000)).isEqualTo(500);
  }

  @Test
  void aSecondFaultHasItsOwnWaitBeforeItBecomesNormal() {
    var random = new Random(2);
    Calibration calibration = calibrate(List.of(draw(Matrix.identity(3), 2000, random)));
    Matrix errors = draw(Matrix.identity(3), 1100, random);
    IntStream.range(0, 1100).forEach(row -> errors.add(row, 1, 5));

    assertThat(count(alarms(calibration, errors, 1, row -> row < 600 ? 0 : 10), 600, 1100))
        .isEqualTo(500);
  }

  @Test
  void aGlitchOfAnySizeIsForgottenWithinAHundredRows() {
    Calibration calibration = calibrate(List.of(draw(Matrix.identity(2), 500, new Random(0))));
    for (double glitch : new double[] {1e5, -1e300, Double.POSITIVE_INFINITY}) {
      Scorer scorer = calibration.scorer();
      var sure = new Reliance(2);

      assertThat(scorer.next(new double[] {0, glitch}, sure)).isBetween(50.0, 2000.0);
      assertThat(scorer.isWild(1)).isTrue();
      IntStream.range(1, 100).forEach(row -> scorer.next(new double[2], sure));
      assertThat(scorer.next(new double[2], sure)).isLessThan(0.1);
    }
  }
}
