package hankelite.internal.series.statespace;

import hankelite.internal.linalg.Vectors;
import java.util.Arrays;

/** A run of a network with every row's features kept, to be differentiated backward. */
final class RecordedRun {
  /** In the shape of the outputs, with 0 in the warm rows. */
  final double[] predictions;

  private final Network network;
  private final PackedRun run;
  private final double[] features;
  private final double[][] gains;

  RecordedRun(Network network, PackedRun run) {
    this.network = network;
    this.run = run;
    int p = network.outputs();
    int width = network.features();
    predictions = new double[run.outputs().length];
    features = new double[run.rows() * width];
    gains = new double[run.warm() * p][];
    var state = new NetworkState(network, NetworkState.STARTING_DRIFT);
    run.run(
        state,
        row -> {
          System.arraycopy(state.features, 0, features, row * width, width);
          for (int o = 0; o < p; o++) {
            if (row < run.warm()) {
              gains[row * p + o] = state.gains[o].clone();
            } else {
              predictions[row * p + o] = state.results[network.states() + o];
            }
          }
        });
  }

  /** Returns the states and then the inputs of the free rows, {@code [component][row]}. */
  double[][] statesAndInputs() {
    var states = new double[network.reads() - 1][run.rows() - run.warm()];
    for (int i = 0; i < states.length; i++) {
      int state = i;
      Arrays.setAll(states[i], row -> features[(run.warm() + row) * network.features() + state]);
    }
    return states;
  }

  /** Adds Jᵀb to {@code sum}, for b in the shape of the outputs. Blank outputs have no row in J. */
  void addTransposedJacobianTimes(double[] b, double[] sum) {
    int n = network.states();
    int p = network.outputs();
    var byResult = new double[n + p];
    var byFeature = new double[network.features()];
    for (int row = run.rows() - 1; row >= 0; row--) {
      System.arraycopy(byFeature, 0, byResult, 0, n);
      for (int o = 0; o < p; o++) {
        if (row < run.warm()) {
          byResult[n + o] = -Vectors.dot(gains[row * p + o], 0, byResult, 0, n + o);
        } else {
          byResult[n + o] = Double.isNaN(run.outputs()[row * p + o]) ? 0 : b[row * p + o];
        }
      }
      stepBack(row * byFeature.length, byResult, byFeature, sum);
    }
  }

  private void stepBack(int from, double[] byResult, double[] byFeature, double[] sum) {
    double[] weights = network.weights();
    int width = byFeature.length;
    int reads = network.reads();
    Arrays.fill(byFeature, 0);
    for (int i = 0, at = 0; i < byResult.length; i++, at += width) {
      double share = byResult[i];
      for (int j = 0; j < width; j++) {
        sum[at + j] += share * features[from + j];
        byFeature[j] += share * weights[at + j];
      }
    }
    for (int k = reads, at = network.firstOfV(); k < width; k++, at += reads) {
      double share = byFeature[k] * (1 - features[from + k] * features[from + k]);
      for (int j = 0; j < reads; j++) {
        sum[at + j] += share * features[from + j];
        byFeature[j] += share * weights[at + j];
      }
    }
  }
}
