package hankelite.internal.series.model;

import hankelite.internal.series.steps.SeriesCode;
import hankelite.internal.series.steps.Stepper;
import java.nio.DoubleBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The predictions that a table would give a record's rows, where nothing stands in for what they
 * lack. They are those of the {@link Predictor}'s own model until that reads a stand-in. A copy
 * then runs beside it, for as long as that can matter. Not thread-safe.
 */
final class Unmended {
  private final Stepper mended;
  private final SeriesCode code;
  private final int lookBack;
  private final boolean wanted;
  private final double[] row;
  private @Nullable Stepper copy;

  /** For how many more rows the two may differ. */
  private int apart;

  final double[] predicted;

  /** The lead of the last row's predictions, or 0 if it has none. */
  int lead;

  Unmended(FittedSeries model, Stepper mended, boolean wanted) {
    this.wanted = wanted;
    this.mended = mended;
    code = model.code();
    lookBack = model.lookBack();
    row = new double[code.inputSize()];
    predicted = new double[code.outputSize()];
  }

  void restart() {
    copy = null;
    lead = 0;
  }

  /** Notes that the other model is about to read what the rows do not hold. */
  void part() {
    copy = copy == null && wanted ? mended.copy() : copy;
    apart = lookBack + 1;
  }

  /** Predicts an encoded row, given what the other model made of it. */
  void predict(double[] encoded, long ordinal, boolean followsOn, double[] others, int otherLead) {
    System.arraycopy(encoded, 0, row, 0, row.length);
    System.arraycopy(others, 0, predicted, 0, predicted.length);
    lead = copy == null ? otherLead : copy.predict(row, ordinal, followsOn, predicted);
  }

  /** Returns that row's encoded error. */
  double error(int output) {
    return row[code.outputComponent(output)] - predicted[output];
  }

  /** Reads its outputs. */
  void read() {
    if (copy != null) {
      copy.read(row);
      copy = --apart == 0 ? null : copy;
    }
  }

  int stateSize() {
    return 1 + (copy == null ? 0 : copy.stateSize());
  }

  void save(DoubleBuffer state) {
    state.put(copy == null ? 0 : apart);
    if (copy != null) {
      copy.save(state);
    }
  }

  void restore(DoubleBuffer state) {
    apart = (int) state.get();
    copy = apart == 0 ? null : mended.copy();
    if (copy != null) {
      copy.restore(state);
    }
  }
}
