package hankelite.internal.kind;

import hankelite.internal.io.tables.InputFiles;
import hankelite.internal.io.tables.Predictions;
import hankelite.internal.quality.AlarmTally;
import hankelite.internal.quality.IncidentTally;
import hankelite.internal.quality.Threshold;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What {@code detect} is asked.
 *
 * @param falseAlarms the share of normal data that may raise an alarm
 * @param calibration normal data that sets the threshold, in place of what the model keeps
 * @param label the column that says what is truly a fault
 * @param open whether sequences are prefixes, whose ends are not scored
 */
public record Detection(
    double falseAlarms, @Nullable InputFiles calibration, @Nullable String label, boolean open) {

  /** A kind raises alarms if this is among its flags. */
  public static final String FLAG = "--false-alarms";

  public static final double USUAL_RATE = 0.01;

  /** What takes each table while the input is open; null for one that is not wanted. */
  public record Tables(
      @Nullable Consumer<Predictions> rows, @Nullable Consumer<Predictions> incidents) {}

  /**
   * What was found.
   *
   * @param noun what was scored, such as "row"
   * @param incidents null for a kind that has none
   */
  public record Result(
      String noun, Threshold threshold, AlarmTally tally, @Nullable IncidentTally incidents) {}
}
