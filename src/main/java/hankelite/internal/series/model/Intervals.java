package hankelite.internal.series.model;

import hankelite.internal.hankel.spectral.LinearModel;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.quality.Ranges;
import hankelite.internal.series.alarm.ErrorRows;
import hankelite.internal.series.alarm.NormalErrors;
import hankelite.internal.series.steps.Dynamics;
import hankelite.internal.series.steps.EncodedRows;
import hankelite.internal.series.steps.HeldOutFit;
import hankelite.internal.series.steps.LeadErrors;
import hankelite.internal.series.steps.Run;
import hankelite.internal.series.steps.Runner;
import hankelite.internal.series.steps.SeriesCode;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * 95% prediction intervals, from residuals on held-out rows.
 *
 * @param below encoded offsets {@code [band][output]}; band b serves leads up to 2^b, and the last
 *     band all longer ones
 * @param above the same for the upper end
 * @param seen the encoded outputs' ranges in training, by which {@link RunBounds} widens these.
 *     Files before version 3 lack them, and their bounds never widen
 * @param units those of {@link OwnBounds}; empty if all ids have the same bounds
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Intervals(
    Matrix below, Matrix above, @Nullable Ranges seen, ShortStarts shortStarts, double[] units)
    implements Serializable {
  private static final double TAIL = 0.025;
  static final double NORMAL = 1.96;
  private static final int BANDS = LeadErrors.BANDS;

  /** Drift widens the bounds up to a lead of a million rows. */
  private static final int DRIFT_BANDS = 21;

  private static final int ORIGINS = 200;
  private static final int MAX_RESPONSE_ROWS = 1 << 15;

  /** An unstable model's errors grow without bound, and a file holds only finite numbers. */
  private static final double MAX_VARIANCE = 1e16;

  public Intervals(Matrix below, Matrix above) {
    this(below, above, null, ShortStarts.UNKNOWN, new double[0]);
  }

  /**
   * Returns the intervals of normal residuals, for want of rows. They grow with the lead as the
   * errors do that a linear model feeds back.
   *
   * @param covariance that of the one-step residuals, shape [p, p]
   */
  public static Intervals normal(Matrix covariance, LinearModel linear, SeriesCode code) {
    int p = code.outputSize();
    int horizon = code.horizon();
    var responses = new ArrayList<>(List.of(Matrix.identity(p)));
    var half = new Matrix(BANDS, p);
    double[] variance = covariance.diagonal();
    for (int band = 0; band < BANDS; band++) {
      long rows = Math.min(MAX_RESPONSE_ROWS, middleLead(band) * horizon);
      while (responses.size() < rows) {
        Matrix response = nextResponse(responses, linear, code);
        responses.add(response);
        Vectors.addTo(variance, 1, response.transposeTimes(covariance.times(response)).diagonal());
      }
      half.set(
          band,
          0,
          Matrix.rowOf(
              Vectors.map(
                  variance,
                  v ->
                      v < MAX_VARIANCE
                          ? NORMAL * Math.sqrt(Math.max(0, v))
                          : NORMAL * Math.sqrt(MAX_VARIANCE))));
    }
    return new Intervals(half.scaled(-1), half);
  }

  /**
   * Returns how an error of each output (a row) moves each output (a column) one row later still.
   */
  private static Matrix nextResponse(List<Matrix> responses, LinearModel linear, SeriesCode code) {
    int p = code.outputSize();
    var next = new Matrix(p, p);
    for (int lag = 0; lag < linear.window() && lag + code.horizon() <= responses.size(); lag++) {
      int first = 1 + lag * code.layout().size();
      int[] fedBack = Arrays.stream(code.layout().outputFeatures()).map(k -> first + k).toArray();
      Matrix earlier = responses.get(responses.size() - code.horizon() - lag);
      next = next.plus(1, earlier.times(linear.coefficients().select(fedBack, Vectors.range(p))));
    }
    return next;
  }

  /**
   * Measures models that were not fitted to their held-out rows, one step ahead and in free runs.
   * For longer leads, the finished model's run along all the rows shows how far it drifts.
   */
  public static Optional<Intervals> measure(
      List<HeldOutFit> folds, Dynamics finished, EncodedRows rows) {
    LeadErrors tested = LeadErrors.of(folds, rows, ORIGINS);
    if (tested.bands() == 0) {
      return Optional.empty();
    }
    Run whole = finished.runner(Runner.Mode.SIMULATE).next(rows);
    int p = rows.code().outputSize();
    var below = new Matrix(DRIFT_BANDS, p);
    var above = new Matrix(DRIFT_BANDS, p);
    for (int o = 0; o < p; o++) {
      double[] far = errorsBeyond(1 << (tested.bands() - 1), whole, rows, o);
      for (int band = 0; band < DRIFT_BANDS; band++) {
        fill(band < tested.bands() ? tested.sorted(band, o) : far, band, o, below, above);
      }
      addDrift(Drift.of(whole, rows, o), o, below, above);
    }
    return Optional.of(
        new Intervals(below, above, null, ShortStarts.measure(finished, rows), new double[0]));
  }

  private static double[] errorsBeyond(int lead, Run run, EncodedRows rows, int output) {
    return IntStream.range(0, run.diverged() < 0 ? rows.size() : 0)
        .filter(row -> run.predicts(row) && rows.hasOutputs(row) && run.leads()[row] > lead)
        .mapToDouble(row -> rows.output(output, row) - run.values()[output][row])
        .sorted()
        .toArray();
  }

  /** Sets one band from its quantiles. It covers the prediction and the bands before it. */
  private static void fill(double[] sorted, int band, int output, Matrix below, Matrix above) {
    double low = below.get(Math.max(0, band - 1), output);
    double high = above.get(Math.max(0, band - 1), output);
    if (sorted.length >= LeadErrors.FEWEST) {
      int outside = Math.max(0, (int) (TAIL * (sorted.length + 1)) - 1);
      low = Math.min(low, sorted[outside]);
      high = Math.max(high, sorted[sorted.length - 1 - outside]);
    }
    below.set(band, output, low);
    above.set(band, output, high);
  }

  /** A short lead still leans on measured rows, so it bears drift as it bears the other errors. */
  private static void addDrift(Drift drift, int output, Matrix below, Matrix above) {
    double widest = above.get(DRIFT_BANDS - 1, output) - below.get(DRIFT_BANDS - 1, output);
    for (int band = 1; band < DRIFT_BANDS && widest > 0; band++) {
      double low = below.get(band, output);
      double high = above.get(band, output);
      double added = NORMAL * drift.deviation(middleLead(band)) * (high - low) / widest;
      below.set(band, output, -Math.hypot(low, added));
      above.set(band, output, Math.hypot(high, added));
    }
  }

  /** Returns the lead that stands for all those of a band. */
  private static long middleLead(int band) {
    return (long) Math.ceil(0.75 * (1 << band));
  }

  /** Returns the same intervals, which widen where a run goes beyond what training has shown. */
  public Intervals widenedOutside(Ranges outputs) {
    return new Intervals(below, above, outputs, shortStarts, units);
  }

  /**
   * Returns the same intervals, which follow each id's own errors if those of training differed.
   */
  public Intervals onEachIdsScale(ErrorRows errors, NormalErrors usual) {
    return new Intervals(below, above, seen, shortStarts, OwnBounds.units(errors, usual, this));
  }

  public double below(int lead, int output) {
    return below.get(LeadErrors.band(lead, below.rows()), output);
  }

  public double above(int lead, int output) {
    return above.get(LeadErrors.band(lead, above.rows()), output);
  }
}
