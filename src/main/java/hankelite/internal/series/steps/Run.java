package hankelite.internal.series.steps;

import hankelite.HankeliteException;
import hankelite.internal.linalg.Vectors;
import java.util.Arrays;

/**
 * A model's predictions along a block.
 *
 * @param fed the block as the model read it, with predictions where they were fed back
 * @param values encoded predictions, {@code [output][row]}, NaN where there is no full window
 * @param spreads the standard deviation among the parts that each value is the mean of; 0 if the
 *     model has no parts
 * @param leads for each predicted row, 1 plus how many predictions in a row it builds on
 * @param askedFor the rows whose predictions are to be fed back
 * @param diverged the row at which the run diverged and ended, or −1
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Run(
    EncodedRows fed,
    double[][] values,
    double[][] spreads,
    int[] leads,
    boolean[] askedFor,
    int diverged) {
  /** A fed-back prediction this many standard deviations out has diverged. */
  public static final double DIVERGED = 1e8;

  /** Says whether a row is to be forecast or simulated, and has no measured outputs of its own. */
  boolean isAskedFor(int row) {
    return askedFor[row] && !fed.hasOutputs(row);
  }

  /** Returns a run in which no row is predicted yet. */
  public static Run blank(EncodedRows rows, Runner.Mode mode) {
    var values = new double[rows.code().outputSize()][];
    Arrays.setAll(values, o -> Vectors.filled(rows.size(), Double.NaN));
    return new Run(
        rows,
        values,
        new double[values.length][rows.size()],
        new int[rows.size()],
        rows.rowsToFeed(mode),
        -1);
  }

  public Run endedAt(int row) {
    return new Run(fed, values, spreads, leads, askedFor, row);
  }

  public boolean predicts(int row) {
    return !Double.isNaN(values[0][row]);
  }

  /** Names the record and the step of a row. */
  public String place(int row) {
    String id = fed.block().id(row);
    return (id.isEmpty() ? "record 1" : "record '" + id + "'")
        + " at step "
        + (fed.block().ordinals()[row] + 1);
  }

  /** Refuses a run that diverged, naming the record and the step. */
  public Run orRefuse(boolean fittedForFreeRuns) {
    if (diverged >= 0
        && leads[diverged] == 1
        && Arrays.stream(values).anyMatch(output -> !Double.isFinite(output[diverged]))) {
      throw HankeliteException.badData(
          "The prediction overflowed in %s: the values before it lie far outside those that the"
              + " model was fitted to. Check their units.",
          place(diverged));
    }
    if (diverged >= 0) {
      throw HankeliteException.quality(
          "The run diverged in %s: the prediction passed %.0e standard deviations. %s",
          place(diverged),
          DIVERGED,
          fittedForFreeRuns
              ? "The inputs there are probably unlike those that it was fitted to. Fit on a record"
                  + " that covers them."
              : "Fit with --simulate, which chooses a model by its free runs, or predict fewer"
                  + " steps.");
    }
    return this;
  }
}
