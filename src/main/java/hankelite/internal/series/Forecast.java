package hankelite.internal.series;

import hankelite.HankeliteException;

/**
 * A model's predictions along a stretch.
 *
 * @param fed the stretch as the model read it, with predictions where they were fed back
 * @param values encoded predictions, {@code [output][row]}, NaN where there is no full window
 * @param leads for each predicted row, 1 plus how many predictions in a row it builds on
 * @param diverged the row at which the run diverged and ended, or −1
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Forecast(Stretch fed, double[][] values, int[] leads, int diverged) {

  public boolean predicts(int row) {
    return !Double.isNaN(values[0][row]);
  }

  /** Refuses a run that diverged, naming the record and the step. */
  public Forecast orRefuse() {
    if (diverged >= 0) {
      String id = fed.segment().rows().id(diverged);
      throw HankeliteException.quality(
          "The run diverged in %s at step %d: the prediction passed %.0e standard deviations. Fit"
              + " with --simulate, which chooses a model by its free runs, or predict fewer steps.",
          id.isEmpty() ? "record 1" : "record '" + id + "'",
          fed.segment().ordinals()[diverged] + 1,
          Forecaster.DIVERGED);
    }
    return this;
  }
}
