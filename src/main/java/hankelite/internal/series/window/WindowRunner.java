package hankelite.internal.series.window;

import hankelite.internal.hankel.spectral.Recurrence;
import hankelite.internal.hankel.spectral.Rnn;
import hankelite.internal.series.steps.EncodedRows;
import hankelite.internal.series.steps.Run;
import hankelite.internal.series.steps.Runner;
import hankelite.internal.series.steps.SeriesCode;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Runs a model along consecutive blocks. Each prediction reads the last W steps from the initial
 * state, because a state carried along a whole record blows up for most fitted models.
 */
public final class WindowRunner implements Runner {

  private final Rnn model;
  private final int window;
  private final @Nullable Fallback fallback;
  private final Mode mode;

  private final Recurrence recurrence;

  /** The latest window's steps, each at its row modulo the window. */
  private final double[][] steps;

  private final double[] outputs;

  /** The latest prediction that was made from measured outputs alone. */
  private final double[] first;

  private final boolean startsEarly;

  /** The row whose window has all but its newest step in {@link #steps}, or −1. */
  private int slidesTo;

  private @Nullable Run previous;
  private boolean[] previousFed = {};

  /**
   * Prepares a run. One that {@code startsEarly} does not wait for a full window where measured
   * outputs end sooner: it takes the plant to have rested at its first row until then.
   */
  public WindowRunner(WindowModel dynamics, Mode mode, boolean startsEarly) {
    this.startsEarly = startsEarly;
    model = dynamics.weights();
    window = dynamics.window();
    fallback = dynamics.fallback();
    outputs = new double[model.outputSize()];
    first = new double[model.outputSize()];
    this.mode = mode;
    recurrence = new Recurrence(model);
    steps = new double[window][model.inputSize()];
  }

  @Override
  public Run next(EncodedRows measured) {
    EncodedRows rows = measured.withOwnOutputs();
    SeriesCode code = rows.code();
    Run run = Run.blank(rows, mode);
    double[][] values = run.values();
    int[] leads = run.leads();
    boolean[] fed = run.askedFor().clone();
    carryOver(rows, leads, fed);
    slidesTo = -1;
    double[][] unfed = mode == Mode.ONE_STEP ? new UnfedWindows(model, window).predict(rows) : null;
    for (int row = 0, reach = 0, start = -1; row < rows.size(); row++) {
      start = startsEarly ? rows.startOfRun(row, start) : -1;
      reach = rows.hasStep(row) ? reach + 1 : 0;
      if (row < rows.block().firstOwn()) {
        continue;
      }
      boolean predicted = reach >= window || (start >= 0 && !rows.hasOutputs(row));
      fed[row] &= predicted;
      if (predicted) {
        int newest = row - code.horizon();
        leads[row] = newest >= Math.max(0, start) && fed[newest] ? leads[newest] + 1 : 1;
        if (unfed == null) {
          predict(rows, row, reach >= window ? 0 : start, leads[row]);
        }
        for (int o = 0; o < values.length; o++) {
          values[o][row] = unfed == null ? outputs[o] : unfed[o][row];
          if (fed[row]
              ? !(Math.abs(values[o][row]) < Run.DIVERGED)
              : !Double.isFinite(values[o][row])) {
            return run.endedAt(row);
          }
          if (fed[row] && (mode == Mode.SIMULATE || Double.isNaN(rows.output(o, row)))) {
            for (int k = 0; k < code.outputComponents(o); k++) {
              rows.components[code.outputComponent(o) + k][row] =
                  code.component(o, k, values[o][row]);
            }
          }
        }
      }
    }
    previous = run;
    previousFed = fed;
    return run;
  }

  private void carryOver(EncodedRows rows, int[] leads, boolean[] fed) {
    if (previous != null) {
      int context = rows.block().firstOwn();
      int from = previous.fed().size() - context;
      for (int c = rows.code().outputComponent(0); c < rows.components.length; c++) {
        System.arraycopy(previous.fed().components[c], from, rows.components[c], 0, context);
      }
      System.arraycopy(previous.leads(), from, leads, 0, context);
      System.arraycopy(previousFed, from, fed, 0, context);
    }
  }

  private void predict(EncodedRows rows, int row, int start, int lead) {
    if (fallback == null || lead == 1) {
      run(rows, row, start);
      System.arraycopy(outputs, 0, first, 0, first.length);
      return;
    }
    boolean trusted = lead <= fallback.leads() && fallback.trustsWindow(rows, row, start);
    if (trusted) {
      run(rows, row, start);
    }
    if (!trusted || !fallback.trusts(outputs)) {
      fallback.predict(rows, row, start, outputs);
    }
    for (int o = 0; mode == Mode.FORECAST && o < outputs.length; o++) {
      outputs[o] = fallback.limited(o, outputs[o], first[o]);
    }
  }

  private void run(EncodedRows rows, int end, int start) {
    boolean whole = start == 0 && end >= rows.code().context(window);
    boolean slid = whole && end == slidesTo;
    slidesTo = whole ? end + 1 : -1;
    recurrence.restart();
    for (int row = end - window + 1; row <= end; row++) {
      double[] step = steps[Math.floorMod(row, window)];
      for (int s = 0; (row == end || !slid) && s < step.length; s++) {
        step[s] = rows.valueFrom(start, s, row);
      }
      recurrence.step(step);
    }
    Arrays.setAll(outputs, recurrence::output);
  }
}
