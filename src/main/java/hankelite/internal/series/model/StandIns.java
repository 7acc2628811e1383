package hankelite.internal.series.model;

import hankelite.internal.exec.Hashing;
import hankelite.internal.hankel.spectral.LinearModel;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.series.steps.SeriesCode;
import java.nio.DoubleBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Iterator;

/**
 * The values that stood in for missing ones in a record's last rows, and the doubt that they cast
 * on its predictions. Each carries some guesses at how wrong it is, which the linear model passes
 * on to the predictions that read it, and so to later stand-ins. Not thread-safe.
 */
final class StandIns {
  private static final int GUESSES = 16;

  /** In standard deviations of a column. No guess is further off than this. */
  private static final double FURTHEST = 4;

  private static final int SAVED = 2 + GUESSES;

  /**
   * One of them.
   *
   * @param step counts the rows that were read or lost
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record StandIn(long step, int component, double[] guesses) {}

  private final LinearModel linear;

  private final int horizon;
  private final int width;
  private final int firstLagged;
  private final ArrayDeque<StandIn> recent = new ArrayDeque<>();

  /** The guesses at each prediction's error, and the mean of their squares. */
  private final double[][] errors;

  final double[] doubt;
  private long step;

  StandIns(FittedSeries model) {
    SeriesCode code = model.code();
    linear = model.baseline();

    horizon = code.horizon();
    width = code.inputSize() - 1;
    firstLagged = 1 + code.layout().current();
    errors = new double[code.outputSize()][GUESSES];
    doubt = new double[code.outputSize()];
  }

  void clear() {
    recent.clear();
    step = 0;
  }

  /** Moves on by a row. */
  void advance() {
    step++;
    while (!recent.isEmpty() && step - recent.getFirst().step >= linear.window() + horizon) {
      recent.removeFirst();
    }
  }

  /** Notes that an input keeps its last value, though it may have changed by about so much. */
  void holdInput(int component, double change) {
    var guesses = new double[GUESSES];
    for (Iterator<StandIn> earlier = recent.descendingIterator(); earlier.hasNext(); ) {
      StandIn other = earlier.next();
      if (other.step < step - 1) {
        break;
      } else if (other.component == component) {
        // The doubt levels off where the value is as good as unknown.
        guesses = Vectors.scaled(other.guesses, Math.sqrt(Math.max(0, 1 - change * change / 2)));
      }
    }
    add(component, guesses, change);
  }

  /** Notes that a prediction stands for its output, which usually lies about so far from it. */
  void feedBack(int output, int component, double deviation) {
    add(component, errors[output].clone(), deviation);
  }

  private void add(int component, double[] guesses, double shock) {
    long signs = Hashing.combine(step, component);
    double limit = Math.max(FURTHEST, shock);
    for (int k = 0; k < GUESSES; k++) {
      double guess = guesses[k] + ((signs >> k & 1) == 0 ? shock : -shock);
      guesses[k] = Math.max(-limit, Math.min(limit, guess));
    }
    recent.add(new StandIn(step, component, guesses));
  }

  /** Works out the doubt of this row's predictions, once its inputs are settled. */
  void weigh() {
    for (int o = 0; o < doubt.length; o++) {
      if (doubt[o] != 0) {
        Arrays.fill(errors[o], 0);
        doubt[o] = 0;
      }
    }
    if (recent.isEmpty()) {
      return;
    }
    for (StandIn standIn : recent) {
      int lag = (int) (step - standIn.step) - (standIn.component < firstLagged ? 0 : horizon);
      for (int o = 0; lag >= 0 && lag < linear.window() && o < errors.length; o++) {
        double weight = linear.coefficients().get(lag * width + standIn.component, o);
        Vectors.addTo(errors[o], weight, standIn.guesses);
      }
    }
    Arrays.setAll(doubt, o -> Vectors.dot(errors[o], errors[o]) / GUESSES);
  }

  int stateSize() {
    return 2 + SAVED * recent.size();
  }

  void save(DoubleBuffer state) {
    state.put((double) step).put(recent.size());
    for (StandIn each : recent) {
      state.put((double) each.step).put(each.component).put(each.guesses);
    }
  }

  void restore(DoubleBuffer state) {
    clear();
    step = (long) state.get();
    for (int left = (int) state.get(); left > 0; left--) {
      var each = new StandIn((long) state.get(), (int) state.get(), new double[GUESSES]);
      state.get(each.guesses);
      recent.add(each);
    }
  }
}
