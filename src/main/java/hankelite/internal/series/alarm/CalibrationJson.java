package hankelite.internal.series.alarm;

import hankelite.internal.linalg.Matrix;
import hankelite.internal.quality.NormalScores;
import hankelite.internal.store.JsonValue;
import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.Stream;

/** The field {@code alarms} of a model file for a series. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record CalibrationJson(
    NormalErrors errors, long[] rests, boolean theoretical, double[] scores, long[] counts) {

  /**
   * The field as format version 2 has it. It is written back as it came, since saved states know
   * their model by a checksum that covers it.
   *
   * @param precision the inverse of the encoded errors' covariance
   * @param scores running means of the errors' distance, on held-out rows
   */
  public record Version2(Matrix precision, boolean theoretical, double[] scores, long[] counts)
      implements Serializable {

    /** Returns by how much the high scores exceed those that normal errors would have had. */
    private double excess() {
      double spread = 2.0 / (9 * 12 * precision.rows());
      // The quantile of a chi-square variable, after Wilson and Hilferty.
      double expected = 1.1 * Math.pow(1 - spread + 2.33 * Math.sqrt(spread), 3);
      return Math.max(1, NormalScores.of(scores, counts).exceededBy(0.01) / expected);
    }
  }

  public static Object write(Calibration kept) {
    NormalScores normal = kept.normal();
    return kept.migrated() != null
        ? kept.migrated()
        : new CalibrationJson(
            kept.errors(), kept.rests(), kept.theoretical(), normal.scores(), normal.counts());
  }

  public static Calibration read(JsonValue json, int p, int horizon) {
    if (json.optional("errors").isEmpty()) {
      return migrate(json, p, horizon);
    }
    CalibrationJson kept = json.as(CalibrationJson.class);
    NormalErrors errors = kept.errors;
    json.get("errors")
        .require(
            isPrecision(errors.precision(), p)
                && isPrecision(errors.meanPrecision(), p)
                && Stream.of(errors.sizes(), errors.least(), errors.most())
                    .allMatch(each -> arePositive(each, p))
                && errors.largest() >= 0
                && errors.offsets().length == p
                && Arrays.stream(errors.offsets()).allMatch(value -> value >= 0),
            "of size " + p + ", with variances above 0");
    json.get("rests")
        .require(kept.rests.length == 0 || kept.rests.length == p, "one for each output");
    requireCounts(json, kept.scores, kept.counts);
    return new Calibration(
        errors, kept.rests, NormalScores.of(kept.scores, kept.counts), kept.theoretical, null);
  }

  private static Calibration migrate(JsonValue json, int p, int horizon) {
    Version2 kept = json.as(Version2.class);
    requireCounts(json, kept.scores, kept.counts);
    json.get("precision")
        .require(
            isPrecision(kept.precision, p), "of size " + p + ", and above 0 along its diagonal");
    Matrix covariance = Calibrator.inverse(kept.precision).scaled(kept.excess());
    Calibration drawn = Calibrator.fromCovariance(covariance, horizon);
    return new Calibration(drawn.errors(), drawn.rests(), drawn.normal(), true, kept);
  }

  private static void requireCounts(JsonValue json, double[] scores, long[] counts) {
    json.get("counts")
        .require(
            counts.length > 0
                && counts.length == scores.length
                && Arrays.stream(counts).allMatch(n -> n >= 1 && n <= Integer.MAX_VALUE),
            "a positive count for each score");
  }

  private static boolean isPrecision(Matrix matrix, int p) {
    return matrix.rows() == p && matrix.columns() == p && arePositive(matrix.diagonal(), p);
  }

  private static boolean arePositive(double[] values, int count) {
    return values.length == count && Arrays.stream(values).allMatch(value -> value > 0);
  }
}
