package hankelite.internal.series.alarm;

import hankelite.internal.quality.NormalScores;
import hankelite.internal.quality.Threshold;
import hankelite.internal.schema.Counted;
import java.io.Serializable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What a model keeps of normal rows, to score others and raise alarms.
 *
 * @param rests for each output, the most rows in a row that repeated a value, or {@link
 *     Rests#FREE}; empty if that is not known
 * @param theoretical whether the normal scores are those of drawn errors, for want of rows
 * @param migrated what a file of format version 2 holds, if all else was derived from that
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Calibration(
    NormalErrors errors,
    long[] rests,
    NormalScores normal,
    boolean theoretical,
    CalibrationJson.@Nullable Version2 migrated)
    implements Serializable {

  /** Whatever rate is asked for, a change is followed slowly where it is as rare as this. */
  private static final double RARE = 0.01;

  /**
   * The margin is wide, since later rows drift in ways that those of a fit do not show. One output
   * has half, as it has fewer ways.
   */
  private static final double MARGIN = 27;

  public Threshold threshold(double falseAlarms) {
    String basis =
        migrated != null
            ? "what an earlier release kept of the model's errors. A new fit would measure them"
            : theoretical
                ? "a theoretical distribution, since statistics keep no rows. It takes errors to be"
                    + " normal and steady; --calibrate measures them"
                : "the model's " + Counted.of(normal.count(), "cross-validated row");
    // Drawn scores are many, but rest on the few rows that the earlier release held out.
    double drawn =
        migrated == null ? 1 : (double) normal.count() / Arrays.stream(migrated.counts()).sum();
    return threshold(
        normal, falseAlarms, MARGIN * drawn * errors.outputs() / (errors.outputs() + 1), basis);
  }

  /**
   * Returns the threshold of some normal rows. It is at least 1, the score that an id starts from.
   */
  public static Threshold threshold(
      NormalScores normal, double falseAlarms, double margin, String basis) {
    Threshold found = Threshold.of(normal, falseAlarms, margin, "row", basis);
    return new Threshold(Math.max(1, found.value()), basis, found.warning());
  }

  /** Returns this for normal rows that also had spikes of any size, which were not measured. */
  public Calibration expectingSpikes() {
    return new Calibration(
        errors.withLargest(Scorer.LARGEST), rests, normal, theoretical, migrated);
  }

  public Scorer scorer() {
    return new Scorer(errors, threshold(RARE).value());
  }
}
