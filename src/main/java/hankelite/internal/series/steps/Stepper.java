package hankelite.internal.series.steps;

import java.nio.DoubleBuffer;

/**
 * Runs a model along one record, a row at a time. It predicts what a {@link Runner} does one step
 * ahead. Each family of model has one. Not thread-safe.
 */
public interface Stepper {
  /** Forgets every row. */
  void restart();

  /**
   * Predicts a row's outputs from its inputs and the rows before it.
   *
   * @param row its encoded components, NaN where missing
   * @param ordinal its place in its record, from 0
   * @param followsOn whether it follows the last row with no gap
   * @param predicted overwritten with the encoded outputs, if they can be predicted
   * @return the prediction's lead, or 0 if there is none
   */
  int predict(double[] row, long ordinal, boolean followsOn, double[] predicted);

  /** Reads the outputs of the row that it has just predicted, or failed to. */
  void read(double[] row);

  /**
   * Says whether it goes on predicting after missing outputs, with nothing to stand in for them.
   */
  boolean passesOverBlanks();

  /** Returns one that goes on from here by itself, even between predicting a row and reading it. */
  Stepper copy();

  /** Returns how many numbers {@link #save} writes. */
  int stateSize();

  void save(DoubleBuffer state);

  void restore(DoubleBuffer state);
}
