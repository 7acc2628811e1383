package hankelite.internal.series.window;

import hankelite.internal.hankel.spectral.Recurrence;
import hankelite.internal.series.steps.SeriesCode;
import hankelite.internal.series.steps.Stepper;
import java.nio.DoubleBuffer;
import java.util.Arrays;

/** Keeps the last rows of a record in a ring, and runs a windowed model on them. */
final class WindowStepper implements Stepper {
  private final Recurrence recurrence;
  private final int window;
  private final int horizon;
  private final int firstLagged;
  private final double[][] ring;
  private final double[] step;
  private int newest;

  /** How many rows follow each other up to the newest, counted only as far as they matter. */
  private int unbroken;

  /** The same for whole steps. */
  private int reach;

  WindowStepper(WindowModel model, SeriesCode code) {
    recurrence = Recurrence.ofLength(model.weights(), model.window());
    window = model.window();
    horizon = code.horizon();
    firstLagged = 1 + code.layout().current();
    ring = new double[window + horizon][code.inputSize()];
    step = new double[code.inputSize()];
  }

  private WindowStepper(WindowStepper other) {
    // It keeps nothing from one prediction to the next.
    recurrence = other.recurrence;
    window = other.window;
    horizon = other.horizon;
    firstLagged = other.firstLagged;
    ring = Arrays.stream(other.ring).map(double[]::clone).toArray(double[][]::new);
    step = other.step;
    newest = other.newest;
    unbroken = other.unbroken;
    reach = other.reach;
  }

  @Override
  public Stepper copy() {
    return new WindowStepper(this);
  }

  @Override
  public void restart() {
    unbroken = 0;
    reach = 0;
  }

  @Override
  public int predict(double[] row, long ordinal, boolean followsOn, double[] predicted) {
    newest = newest + 1 == ring.length ? 0 : newest + 1;
    System.arraycopy(row, 0, ring[newest], 0, row.length);
    unbroken = followsOn ? Math.min(horizon, unbroken) + 1 : 1;
    reach = unbroken > horizon && isWhole(stepAt(0)) ? Math.min(window, reach + 1) : 0;
    if (reach < window) {
      return 0;
    }
    recurrence.restart();
    for (int back = window - 1; back >= 0; back--) {
      recurrence.step(stepAt(back));
    }
    for (int o = 0; o < predicted.length; o++) {
      predicted[o] = recurrence.output(o);
    }
    return 1;
  }

  @Override
  public void read(double[] row) {
    System.arraycopy(row, firstLagged, ring[newest], firstLagged, row.length - firstLagged);
  }

  @Override
  public boolean passesOverBlanks() {
    return false;
  }

  private double[] stepAt(int back) {
    double[] own = rowAt(back);
    double[] lagged = rowAt(back + horizon);
    for (int c = 0; c < step.length; c++) {
      step[c] = c < firstLagged ? own[c] : lagged[c];
    }
    return step;
  }

  private double[] rowAt(int back) {
    return ring[back > newest ? newest - back + ring.length : newest - back];
  }

  private static boolean isWhole(double[] values) {
    for (double value : values) {
      if (Double.isNaN(value)) {
        return false;
      }
    }
    return true;
  }

  @Override
  public int stateSize() {
    return 2 + (ring.length - 1) * step.length;
  }

  @Override
  public void save(DoubleBuffer state) {
    state.put(unbroken).put(reach);
    for (int back = 0; back < ring.length - 1; back++) {
      state.put(rowAt(back));
    }
  }

  @Override
  public void restore(DoubleBuffer state) {
    unbroken = (int) state.get();
    reach = (int) state.get();
    for (int back = 0; back < ring.length - 1; back++) {
      state.get(rowAt(back));
    }
  }
}
