package hankelite.internal.series.statespace;

import hankelite.internal.rows.RowBlock;
import hankelite.internal.schema.Interval;
import hankelite.internal.series.steps.EncodedRows;
import hankelite.internal.series.steps.RunPlan;
import hankelite.internal.series.steps.RunRange;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * One run's values, row after row. Its first {@code warm} rows are filtered, and the errors of the
 * others count. A blank output is NaN.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record PackedRun(double[] inputs, double[] outputs, int warm, int rows, int fold)
    implements Serializable {
  static List<PackedRun> cut(EncodedRows rows, RunPlan plan) {
    return cut(rows, plan, true, Interval.ALL);
  }

  /**
   * Returns the runs of {@link RunPlan#spans} that lie in an interval and have outputs to score.
   */
  static List<PackedRun> cut(EncodedRows rows, RunPlan plan, boolean last, Interval interval) {
    RowBlock block = rows.block();
    return plan.spans(rows, last).stream()
        .filter(
            span ->
                interval.contains(block.time(span.first()))
                    && interval.contains(block.time(span.end() - 1)))
        .map(span -> of(rows, span))
        .filter(run -> run.values() > 0)
        .toList();
  }

  /**
   * Rounds to single precision, which wipes out the last bits that partitions leave in the scales.
   * A descent would blow those up into another model.
   */
  private static PackedRun of(EncodedRows rows, RunRange span) {
    int count = span.end() - span.first();
    int d = rows.inputs();
    int p = rows.code().outputSize();
    var inputs = new double[count * d];
    var outputs = new double[count * p];
    Arrays.setAll(inputs, k -> (float) rows.input(k % d, span.first() + k / d));
    Arrays.setAll(outputs, k -> (float) rows.output(k % p, span.first() + k / p));
    return new PackedRun(inputs, outputs, span.free() - span.first(), count, span.fold());
  }

  /** Returns how many outputs count. */
  long values() {
    return Arrays.stream(outputs, warm * (outputs.length / rows), outputs.length)
        .filter(value -> !Double.isNaN(value))
        .count();
  }

  /** Runs a network along the rows, visiting each after any correction and before it advances. */
  void run(NetworkState state, IntConsumer visitor) {
    int d = inputs.length / rows;
    int p = outputs.length / rows;
    state.restart();
    for (int row = 0; row < rows; row++) {
      state.read(inputs, row * d);
      if (row < warm) {
        state.correct(outputs, row * p);
      }
      visitor.accept(row);
      state.advance();
    }
  }

  /** Returns the predictions, in the shape of the outputs. Those of the warm rows are 0. */
  double[] predictions(Network network) {
    var state = new NetworkState(network, NetworkState.STARTING_DRIFT);
    var predicted = new double[outputs.length];
    int p = network.outputs();
    int n = network.states();
    run(
        state,
        row -> {
          for (int o = 0; row >= warm && o < p; o++) {
            predicted[row * p + o] = state.results[n + o];
          }
        });
    return predicted;
  }
}
