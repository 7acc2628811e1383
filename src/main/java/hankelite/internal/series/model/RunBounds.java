package hankelite.internal.series.model;

import hankelite.internal.quality.Ranges;
import hankelite.internal.series.steps.EncodedRows;
import hankelite.internal.series.steps.Run;
import hankelite.internal.series.steps.Runner;

/**
 * The bounds of the predictions along consecutive blocks. {@link Intervals} hold for a run like
 * those in training. They widen where a run leaves the outputs' range, and in a simulation also
 * where its networks disagree, or too few rows have started it. Not thread-safe.
 */
final class RunBounds {

  /** A state that went astray comes back slowly, so a doubt keeps this share for each row. */
  private static final double LASTING = 0.985;

  private final Intervals intervals;
  private final boolean simulating;
  private final int startRows;
  private final OwnBounds own;

  /** For each output, the first prediction of the run under way. Measured rows vouch for it. */
  private final double[] first;

  private final double[] doubt;

  /** How many measured rows started the run under way. */
  private int measured;

  /** Encoded offsets from the predictions, {@code [output][row]}. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Offsets(double[][] below, double[][] above) {}

  RunBounds(FittedSeries model, Runner.Mode mode) {
    intervals = model.intervals();
    simulating = mode == Runner.Mode.SIMULATE;
    startRows = model.context();
    own = new OwnBounds(simulating ? new double[0] : intervals.units());
    first = new double[model.outputs().size()];
    doubt = new double[first.length];
  }

  /** Bounds the own rows of a run that follows the one before. */
  Offsets next(Run run) {
    int size = run.fed().size();
    var offsets = new Offsets(new double[first.length][size], new double[first.length][size]);
    for (int row = run.fed().block().firstOwn(); row < size; row++) {
      int lead = Math.max(1, run.leads()[row]);
      boolean fed = run.askedFor()[row] && run.predicts(row);
      if (run.fed().block().ordinals()[row] == 0) {
        own.restart();
      }
      if (fed && lead == 1) {
        measured = simulating ? measuredBefore(run.fed(), row) : startRows;
      }
      for (int o = 0; o < first.length; o++) {
        double extra = fed ? widening(run, row, lead, o) : 0;
        offsets.below[o][row] = -widened(-own.scale(o) * intervals.below(lead, o), extra);
        offsets.above[o][row] = widened(own.scale(o) * intervals.above(lead, o), extra);
        if (lead == 1 && !fed) {
          own.follow(o, run.fed().output(o, row) - run.values()[o][row]);
        }
      }
    }
    return offsets;
  }

  private int measuredBefore(EncodedRows rows, int row) {
    int count = 0;
    for (int at = row; row - at < startRows && rows.followsOn(at) && rows.hasInputs(at - 1); at--) {
      count += rows.hasOutputs(at - 1) ? 1 : 0;
    }
    return count;
  }

  private double widening(Run run, int row, int lead, int output) {
    Ranges seen = intervals.seen();
    if (seen == null) {
      return 0;
    }
    double value = run.values()[output][row];
    if (lead == 1) {
      first[output] = value;
      doubt[output] = 0;
    }
    // The plant may saturate where its record ends, so a bound reaches back to there.
    double beyond =
        Math.max(
            Math.min(first[output], seen.low()[output]) - value,
            value - Math.max(first[output], seen.high()[output]));
    double spread = simulating ? run.spreads()[output][row] : 0;
    doubt[output] = Math.max(LASTING * doubt[output], Math.max(beyond, spread));
    return measured < startRows
        ? widened(
            doubt[output],
            Intervals.NORMAL * intervals.shortStarts().deviation(measured, lead, output))
        : doubt[output];
  }

  private static double widened(double offset, double extra) {
    return extra > 0 ? Math.hypot(offset, extra) : offset;
  }
}
