package hankelite.internal.series.statespace;

import hankelite.internal.linalg.Vectors;
import hankelite.internal.series.steps.Restarts;
import hankelite.internal.series.steps.SeriesCode;
import hankelite.internal.series.steps.Stepper;
import java.nio.DoubleBuffer;
import java.util.stream.IntStream;

/**
 * Filters a record a row at a time. It cannot go back to restart its filter where a {@link
 * FilteringRunner} does, so over each overlap it runs the next filter beside the current one.
 */
final class FilteringStepper implements Stepper {
  private final StateSpaceModel model;
  private final SeriesCode code;
  private final int window;
  private final int[] outputComponents;
  private final double[] inputs;
  private final double[] outputs;
  private final double[] unused;
  private Filter current;
  private Filter coming;

  FilteringStepper(StateSpaceModel model, SeriesCode code) {
    this.model = model;
    this.code = code;
    window = model.window();
    outputComponents = IntStream.range(0, code.outputSize()).map(code::outputComponent).toArray();
    inputs = new double[code.layout().current()];
    outputs = new double[code.outputSize()];
    unused = new double[code.outputSize()];
    current = new Filter(new Ensemble(model, model.drift()));
    coming = new Filter(new Ensemble(model, model.drift()));
  }

  @Override
  public Stepper copy() {
    var copy = new FilteringStepper(model, code);
    DoubleBuffer state = DoubleBuffer.allocate(stateSize());
    save(state);
    copy.restore(state.flip());
    copy.current.ensemble.read(inputs);
    copy.coming.ensemble.read(inputs);
    return copy;
  }

  @Override
  public void restart() {
    current.read = -1;
    coming.read = -1;
  }

  @Override
  public int predict(double[] row, long ordinal, boolean followsOn, double[] predicted) {
    System.arraycopy(row, 1, inputs, 0, inputs.length);
    int measured = 0;
    for (int component : outputComponents) {
      measured += Double.isNaN(row[component]) ? 0 : 1;
    }

    if (Restarts.takesOver(ordinal)) {
      Filter spare = current;
      current = coming;
      coming = spare;
      coming.read = -1;
    }
    if (Restarts.overlaps(ordinal)) {
      coming.predict(ordinal, followsOn, measured, unused);
    }
    return current.predict(ordinal, followsOn, measured, predicted);
  }

  @Override
  public void read(double[] row) {
    for (int o = 0; o < outputs.length; o++) {
      outputs[o] = row[outputComponents[o]];
    }
    current.correct();
    coming.correct();
  }

  @Override
  public boolean passesOverBlanks() {
    return true;
  }

  private final class Filter {
    private final Ensemble ensemble;

    /** How many rows the run under way has read, up to the window; −1 if there is none. */
    private int read = -1;

    Filter(Ensemble ensemble) {
      this.ensemble = ensemble;
    }

    int predict(long ordinal, boolean followsOn, int measured, double[] predicted) {
      boolean goesOn = read >= 0 && followsOn;
      if (!Vectors.allFinite(inputs) || !(goesOn || ordinal == 0 || measured > 0)) {
        read = -1;
        return 0;
      }
      if (!goesOn) {
        ensemble.restart();
        read = 0;
      }
      ensemble.read(inputs);
      int lead = ensemble.predict(predicted);
      boolean starting = read < window && measured == outputs.length;
      // A filter that overflowed would never recover.
      read = Vectors.allFinite(predicted) ? Math.min(window, read + 1) : -1;
      return starting ? 0 : lead;
    }

    void correct() {
      if (read >= 0) {
        boolean measured = false;
        for (double output : outputs) {
          measured |= !Double.isNaN(output);
        }
        ensemble.correct(outputs);
        ensemble.advance(measured);
      }
    }
  }

  @Override
  public int stateSize() {
    return 2 * (1 + current.ensemble.stateSize());
  }

  @Override
  public void save(DoubleBuffer state) {
    for (Filter filter : new Filter[] {current, coming}) {
      filter.ensemble.save(state.put(filter.read));
    }
  }

  @Override
  public void restore(DoubleBuffer state) {
    for (Filter filter : new Filter[] {current, coming}) {
      filter.read = (int) state.get();
      filter.ensemble.restore(state);
    }
  }
}
