package hankelite.internal.series.alarm;

import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.quality.NormalScores;
import hankelite.internal.series.steps.Dynamics;
import hankelite.internal.series.steps.EncodedRows;
import hankelite.internal.series.steps.HeldOutFit;
import hankelite.internal.series.steps.Run;
import hankelite.internal.series.steps.Runner;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Makes a {@link Calibration}. The distance comes from the finished model's errors on all rows.
 * Their own scores would be too low, so the normal scores come from a trial: a model and a distance
 * that have both seen only the training rows score the held-out ones.
 */
public final class Calibrator {
  /** Neighboring scores are alike, so the highest of fewer than these is often too low. */
  private static final int FEW_SCORES = 2000;

  private static final int IDEAL_ROWS = 50_000;
  private static final int IDEAL_ROWS_FOR_FLOOR = 10_000;

  /** The covariances of a tested model's errors on its training rows and on so many others. */
  private record Trial(Correlations training, Matrix heldOut, double heldOutRows) {
    static Trial of(Matrix training, Matrix heldOut, double heldOutRows) {
      // An output that moved only in the held-out rows would otherwise dwarf every other score.
      double[] least = Vectors.scaled(heldOut.diagonal(), 0.1);
      return new Trial(new Correlations(training, least), heldOut, heldOutRows);
    }

    double meanDistance(double shrinkage) {
      return training.distance(shrinkage).mean(heldOut);
    }
  }

  private Calibrator() {}

  /** Measures a model on rows, unless too few of them were held out from its tested versions. */
  public static Optional<Calibration> fromRows(
      List<HeldOutFit> folds, Dynamics finished, EncodedRows rows) {
    var trials = new ArrayList<Trial>();
    var tested = new ArrayList<ErrorRows>();
    for (HeldOutFit fold : folds) {
      boolean[] isHeldOut = fold.heldOut().rows(rows);
      Run run = fold.model().runner(Runner.Mode.ONE_STEP).next(rows);
      ErrorRows training = ErrorRows.of(run, row -> !isHeldOut[row]);
      ErrorRows heldOut = ErrorRows.of(run, row -> isHeldOut[row]);
      if (isUsable(training) && isUsable(heldOut)) {
        trials.add(Trial.of(training.covariance(), heldOut.covariance(), heldOut.count()));
        tested.add(heldOut);
      }
    }
    ErrorRows all = ErrorRows.of(finished.runner(Runner.Mode.ONE_STEP).next(rows), row -> true);
    if (trials.isEmpty() || !isUsable(all)) {
      return Optional.empty();
    }
    double shrinkage = shrinkage(trials);
    Matrix covariance = all.covariance();
    Distance distance = distance(covariance, shrinkage);
    double[] scores =
        IntStream.range(0, trials.size())
            .mapToObj(k -> tested.get(k).scores(trials.get(k).training.distance(shrinkage)))
            .flatMapToDouble(Arrays::stream)
            .sorted()
            .toArray();
    if (scores.length < FEW_SCORES) {
      double[] own = all.scores(distance);
      raise(scores, Vectors.scaled(own, Math.max(1, mean(scores) / mean(own))));
      raise(
          scores,
          Vectors.scaled(
              IdealScores.draw(IDEAL_ROWS_FOR_FLOOR, distance.outputs(), 1),
              level(trials, shrinkage, distance.mean(covariance))));
    }
    return Optional.of(new Calibration(distance, summary(scores), false));
  }

  /**
   * Calibrates by theory, from the covariances of errors alone: the tested model's on its training
   * rows and on so many held-out ones, and the finished model's on all.
   */
  public static Calibration fromSums(
      Matrix training, Matrix heldOut, double heldOutRows, Matrix all, int horizon) {
    List<Trial> trials = List.of(Trial.of(training, heldOut, heldOutRows));
    double shrinkage = shrinkage(trials);
    Distance distance = distance(all, shrinkage);
    double[] scores =
        Vectors.scaled(
            IdealScores.draw(IDEAL_ROWS, distance.outputs(), horizon),
            level(trials, shrinkage, distance.mean(all)));
    return new Calibration(distance, summary(scores), true);
  }

  private static boolean isUsable(ErrorRows rows) {
    double[] errors = rows.errors().data();
    return rows.count() > 1 && Double.isFinite(Vectors.dot(errors, errors));
  }

  private static Distance distance(Matrix covariance, double shrinkage) {
    return new Correlations(covariance, new double[covariance.rows()]).distance(shrinkage);
  }

  /** Returns the shrinkage under which the held-out errors are likeliest. */
  private static double shrinkage(List<Trial> trials) {
    var misfits = new double[Correlations.SHRINKAGES.size()];
    for (Trial trial : trials) {
      Vectors.addTo(misfits, trial.heldOutRows, trial.training.misfits(trial.heldOut));
    }
    return Correlations.SHRINKAGES.get(
        IntStream.range(0, misfits.length)
            .boxed()
            .min(Comparator.comparingDouble(a -> misfits[a]))
            .orElseThrow());
  }

  /**
   * Returns the mean distance to expect of new rows, plus its standard error. It is never less than
   * that of the rows that gave the distance, nor than 1 output's share, as an exact model's is.
   */
  private static double level(List<Trial> trials, double shrinkage, double ownMean) {
    int p = trials.get(0).heldOut.rows();
    double rows = trials.stream().mapToDouble(Trial::heldOutRows).sum();
    double heldOut =
        trials.stream().mapToDouble(t -> t.heldOutRows * t.meanDistance(shrinkage)).sum() / rows;
    return Math.max(1.0 / p, Math.max(ownMean, heldOut)) * (1 + Math.sqrt(2 / (p * rows)));
  }

  /** Raises each of some sorted scores to the same quantile of others, if that is higher. */
  private static void raise(double[] scores, double[] others) {
    Arrays.sort(others);
    for (int k = 0; k < scores.length; k++) {
      double quantile = (k + 1.0) / (scores.length + 1);
      scores[k] = Math.max(scores[k], others[(int) (quantile * others.length)]);
    }
  }

  private static double mean(double[] values) {
    return Vectors.sum(values) / values.length;
  }

  private static NormalScores summary(double[] scores) {
    var normal = new NormalScores();
    for (double score : scores) {
      normal.add(score, 1);
    }
    return normal.thinned();
  }
}
