package hankelite.internal.series.statespace;

import hankelite.internal.series.steps.EncodedRows;
import hankelite.internal.series.steps.Run;
import java.nio.DoubleBuffer;
import java.util.Arrays;

/** The states of a model's networks along one run. Not thread-safe. */
final class Ensemble {
  private final NetworkState[] states;
  private final double[] inputs;
  private final double[] outputs;

  /** How many rows in a row have had no measured output. */
  private int unmeasured;

  Ensemble(StateSpaceModel model, double drift) {
    states =
        model.members().stream()
            .map(member -> new NetworkState(member, drift))
            .toArray(NetworkState[]::new);
    inputs = new double[model.members().get(0).inputs()];
    outputs = new double[model.members().get(0).outputs()];
  }

  void restart() {
    Arrays.stream(states).forEach(NetworkState::restart);
    unmeasured = 0;
  }

  /** Reads a row's inputs. */
  void read(EncodedRows rows, int row) {
    Arrays.setAll(inputs, i -> rows.input(i, row));
    read(inputs);
  }

  void read(double[] rowInputs) {
    for (NetworkState state : states) {
      state.read(rowInputs, 0);
    }
  }

  /**
   * Writes the prediction of the row that was read, with its lead, and says whether it is finite.
   */
  boolean predict(int row, Run run) {
    run.leads()[row] = predict(outputs);
    for (int o = 0; o < outputs.length; o++) {
      run.values()[o][row] = outputs[o];
      run.spreads()[o][row] = spread(o);
      if (!Double.isFinite(outputs[o])) {
        run.leads()[row] = 1;
        return false;
      }
    }
    return true;
  }

  private double spread(int output) {
    double squares = 0;
    for (NetworkState state : states) {
      double own = state.results[state.results.length - outputs.length + output];
      squares += (own - outputs[output]) * (own - outputs[output]);
    }
    return Math.sqrt(squares / Math.max(1, states.length - 1));
  }

  /** Writes the prediction of the row that was read, and returns its lead. */
  int predict(double[] predicted) {
    for (int o = 0; o < predicted.length; o++) {
      predicted[o] = 0;
      for (NetworkState state : states) {
        predicted[o] += state.results[state.results.length - predicted.length + o] / states.length;
      }
    }
    return unmeasured + 1;
  }

  /** Leaves the row that was read, corrected by its measured outputs if it is {@code filtered}. */
  void advance(EncodedRows rows, int row, boolean filtered) {
    if (filtered) {
      Arrays.setAll(outputs, o -> rows.output(o, row));
      correct(outputs);
    }
    advance(filtered && rows.hasAnyOutput(row));
  }

  void correct(double[] rowOutputs) {
    for (NetworkState state : states) {
      state.correct(rowOutputs, 0);
    }
  }

  void advance(boolean measured) {
    unmeasured = measured ? 0 : Math.min(Integer.MAX_VALUE - 2, unmeasured) + 1;
    for (NetworkState state : states) {
      state.advance();
    }
  }

  int stateSize() {
    return 1 + Arrays.stream(states).mapToInt(NetworkState::stateSize).sum();
  }

  void save(DoubleBuffer saved) {
    saved.put(unmeasured);
    Arrays.stream(states).forEach(state -> state.save(saved));
  }

  void restore(DoubleBuffer saved) {
    unmeasured = (int) saved.get();
    Arrays.stream(states).forEach(state -> state.restore(saved));
  }
}
