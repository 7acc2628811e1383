package hankelite.internal.series.alarm;

import hankelite.internal.linalg.Matrix;
import hankelite.internal.quality.NormalScores;
import hankelite.internal.store.JsonValue;
import java.util.Arrays;

/** The field {@code alarms} of a model file for a series. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record CalibrationJson(
    Matrix precision, boolean theoretical, double[] scores, long[] counts) {
  public static CalibrationJson of(Calibration kept) {
    NormalScores normal = kept.normal();
    return new CalibrationJson(
        kept.distance().precision(), kept.theoretical(), normal.scores(), normal.counts());
  }

  public static Calibration read(JsonValue json, int p) {
    CalibrationJson kept = json.as(CalibrationJson.class);
    json.get("counts")
        .require(
            kept.counts.length > 0
                && kept.counts.length == kept.scores.length
                && Arrays.stream(kept.counts).allMatch(n -> n >= 1 && n <= Integer.MAX_VALUE),
            "a positive count for each score");
    json.get("precision")
        .require(
            kept.precision.rows() == p
                && kept.precision.columns() == p
                && Arrays.stream(kept.precision.diagonal()).allMatch(value -> value > 0),
            "of size " + p + ", and above 0 along its diagonal");
    return new Calibration(
        new Distance(kept.precision), NormalScores.of(kept.scores, kept.counts), kept.theoretical);
  }
}
