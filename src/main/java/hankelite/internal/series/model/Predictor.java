package hankelite.internal.series.model;

import hankelite.internal.linalg.Vectors;
import hankelite.internal.series.alarm.Monitor;
import hankelite.internal.series.steps.Restarts;
import hankelite.internal.series.steps.RowEncoder;
import hankelite.internal.series.steps.SeriesCode;
import hankelite.internal.series.steps.Stepper;
import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Predicts one record a row at a time, through whatever its rows lack. A missing input keeps its
 * last value, a missing or wild output is replaced by its own prediction, and the rows of a short
 * gap are taken to be blank. Not thread-safe.
 */
final class Predictor {
  /** After a gap of more rows, the model starts again. */
  private static final int MOST_LOST_ROWS = 30;

  /** An output that stays wild for more rows has really moved. */
  private static final int MOST_WILD_ROWS = 3;

  /** In standard deviations of its column: no true value lies so far from the mean and the last. */
  private static final double ABSURD = 1e3;

  /** Predictions that are fed back keep this near to the output's last value. */
  private static final double LEASH = 6;

  /** The mean squared change of an input whose values are independent. */
  private static final double UNKNOWN_CHANGE = 2;

  private static final double CHANGE_WEIGHT = 0.05;

  private final SeriesCode code;
  private final RowEncoder encoder;
  private final Stepper stepper;
  private final StandIns standIns;
  private final @Nullable Monitor monitor;
  final Unmended unmended;
  private final int context;
  private final int firstOutput;
  private final int[] outputComponents;

  /** What is absurd for each component, of which some are powers. */
  private final double[] limits;

  private final double[] noNumbers;
  private final String[] noLevels;

  /** Each component's last value that was believed, and each input's mean squared change. */
  private final double[] held;

  private final double[] changes;
  private final double[] wildRows;

  /** The rows since the model started, counted only as far as they matter. */
  private int running;

  private final double[] row;
  private final double[] predicted;

  /** The last row's encoded errors, NaN where the output is missing. */
  final double[] errors;

  /** The lead of its predictions, or 0 if it has none. */
  private int lead;

  /** The component of a value in it that was too wild to read, and could raise no alarm; or −1. */
  int wildComponent = -1;

  /** Prepares a run in which a monitor, if there is one, says which outputs to disbelieve. */
  Predictor(FittedSeries model, @Nullable Monitor monitor, boolean predicts) {
    code = model.code();
    encoder = new RowEncoder(code);
    stepper = model.dynamics().stepper(code);
    standIns = new StandIns(model);
    this.monitor = monitor;
    unmended = new Unmended(model, stepper, predicts);
    context = model.context();
    int p = code.outputSize();
    outputComponents = IntStream.range(0, p).map(code::outputComponent).toArray();
    firstOutput = outputComponents[0];
    noNumbers = Vectors.filled(model.columns().numeric().size(), Double.NaN);
    noLevels = Collections.nCopies(model.columns().categories().size(), "").toArray(String[]::new);
    limits = Vectors.filled(code.inputSize(), ABSURD);
    for (int c = 2; c < limits.length; c++) {
      boolean power = code.layout().columnOf(c - 1).equals(code.layout().columnOf(c - 2));
      limits[c] *= power ? limits[c - 1] : 1;
    }
    held = new double[code.inputSize()];
    changes = new double[firstOutput];
    wildRows = new double[p];
    row = new double[code.inputSize()];
    predicted = new double[p];
    errors = new double[p];
    restart();
  }

  /** Turns to a new record. */
  void restart() {
    stepper.restart();
    standIns.clear();
    Arrays.fill(held, 0);
    Arrays.fill(changes, UNKNOWN_CHANGE);
    Arrays.fill(wildRows, 0);
    running = 0;
    unmended.restart();
  }

  /**
   * Predicts a row, which {@link #read} must then be given.
   *
   * @param since the time from the last row, or NaN if there is none
   */
  void predict(double time, double since, double[] numbers, String[] levels, long ordinal) {
    boolean gap = !(since >= 0) || code.isGap(since);
    long lost = gap && since > 0 ? Math.max(1, Math.round(since / code.step()) - 1) : 0;
    if (gap && (lost == 0 || lost > MOST_LOST_ROWS)) {
      standIns.clear();
      running = 0;
    } else if (gap) {
      unmended.part();
      // The filter's restart is left to the row that has this place.
      long place = Restarts.takesOver(ordinal) ? ordinal - 1 : ordinal;
      double[] after = encoder.encode(time, numbers, levels).clone();
      for (long left = lost; left > 0; left--) {
        step(encoder.encode(time - since * left / (lost + 1), noNumbers, noLevels), after, place);
        feed(false);
      }
    }
    double[] encoded = encoder.encode(time, numbers, levels);
    step(encoded, held, ordinal);
    unmended.predict(encoded, ordinal, !gap, predicted, lead);
  }

  /** Predicts from encoded values. A missing input may have leapt to its value in {@code after}. */
  private void step(double[] encoded, double[] after, long ordinal) {
    System.arraycopy(encoded, 0, row, 0, row.length);
    standIns.advance();
    wildComponent = -1;
    for (int c = 1; c < firstOutput; c++) {
      double change = row[c] - held[c];
      if (isPlausible(row[c], c)) {
        changes[c] += running == 0 ? 0 : CHANGE_WEIGHT * (change * change - changes[c]);
        held[c] = row[c];
      } else {
        wildComponent = Double.isNaN(change) ? wildComponent : c;
        unmended.part();
        double leap = isPlausible(after[c], c) ? Math.abs(after[c] - held[c]) : 0;
        standIns.holdInput(c, Math.max(Math.sqrt(changes[c]), leap));
        row[c] = held[c];
      }
    }
    standIns.weigh();
    lead = stepper.predict(row, ordinal, running > 0, predicted);
    running = Math.min(context, running) + 1;
    for (int o = 0; o < errors.length; o++) {
      // A prediction that overflowed may be NaN.
      double guess = Double.isFinite(predicted[o]) ? predicted[o] : Double.MAX_VALUE;
      errors[o] = row[outputComponents[o]] - guess;
    }
  }

  private boolean isPlausible(double value, int component) {
    return Math.abs(value) < limits[component]
        || Math.abs(value - held[component]) < limits[component];
  }

  /** Says whether the model has read enough rows for the last one's errors to be scored. */
  boolean isSettled() {
    return lead > 0 && running > context;
  }

  /** Returns the variance that stand-ins add to each of those. */
  double[] doubt() {
    return standIns.doubt;
  }

  /**
   * Lets the model read the outputs of the row that it predicted, which the monitor may have
   * scored.
   */
  void read(boolean scored) {
    feed(scored);
    unmended.read();
  }

  private void feed(boolean scored) {
    for (int o = 0; o < errors.length; o++) {
      int c = outputComponents[o];
      boolean wild = !scored || (monitor != null && monitor.scorer().isWild(o));
      wildRows[o] = scored && wild ? wildRows[o] + 1 : 0;
      boolean doubted = wildRows[o] > 0 && wildRows[o] <= MOST_WILD_ROWS;
      boolean missing = Double.isNaN(row[c]);
      boolean absurd = monitor != null && wild && !missing && !isPlausible(row[c], c);
      wildComponent = absurd && !scored ? c : wildComponent;
      if (missing || absurd || (monitor != null && (doubted || monitor.isSick(o)))) {
        standIn(o, c);
      } else {
        held[c] = row[c];
      }
    }
    stepper.read(row);
  }

  private void standIn(int output, int component) {
    unmended.part();
    double value = held[component];
    double deviation = 1;
    if (monitor != null && isSettled() && Double.isFinite(predicted[output])) {
      double expected = predicted[output] + monitor.scorer().bias(output);
      value = Math.max(value - LEASH, Math.min(value + LEASH, expected));
      deviation = monitor.scorer().deviation(output);
    }
    standIns.feedBack(output, component, deviation);
    for (int k = 0; k < code.outputComponents(output); k++) {
      row[component + k] =
          stepper.passesOverBlanks() ? Double.NaN : code.component(output, k, value);
    }
  }

  int stateSize() {
    int own = 1 + held.length + changes.length + wildRows.length;
    return stepper.stateSize() + unmended.stateSize() + own + standIns.stateSize();
  }

  void save(DoubleBuffer state) {
    stepper.save(state);
    unmended.save(state);
    standIns.save(state.put(running).put(held).put(changes).put(wildRows));
  }

  void restore(DoubleBuffer state) {
    stepper.restore(state);
    unmended.restore(state);
    running = (int) state.get();
    standIns.restore(state.get(held).get(changes).get(wildRows));
  }

  /** Returns how many numbers of a state of format version 2 were the model's. */
  int version2Size() {
    return stepper.stateSize();
  }

  /** Goes on from those, in which the model itself knows whether it has read enough rows. */
  void restoreVersion2(DoubleBuffer state, long rows) {
    stepper.restore(state);
    running = (int) Math.min(context + 1, rows);
  }
}
