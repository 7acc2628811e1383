package hankelite.internal.series.export;

import hankelite.HankeliteException;
import hankelite.internal.linalg.LinearSystems;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.quality.Ranges;
import hankelite.internal.series.model.FittedSeries;
import hankelite.internal.series.steps.Run;
import hankelite.internal.series.steps.StateMap;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the state that a model keeps at constant inputs. */
final class SteadyState {

  static final double STEADY = 1e-9;
  static final double PROBE = 1e-5;

  private static final int SETTLING_ROWS = 3000;
  private static final int NEWTON_STEPS = 30;

  /** Slopes and states that differ by less than this share of their size are the same. */
  private static final double SAME = 1e-3;

  /** An output is outside its range once it has passed it by this share. */
  private static final double MARGIN = 0.1;

  private SteadyState() {}

  /**
   * Prefers a steady state among the outputs of training. A nonlinear model has others far from its
   * data, where its slopes mean nothing, and those count only if its run settles there.
   */
  static double[] of(FittedSeries model, StateMap map, double[] driving) {
    int n = map.states();
    double[] settled = settle(map, driving);
    // An unstable steady state is not settled in, but may be found from the mean.
    List<double[]> found =
        Stream.of(settled, new double[n])
            .flatMap(start -> newton(map, start, driving).stream())
            .toList();

    Matrix atTheMean = slopes(map, new double[n], driving);
    return Stream.concat(
            found.stream()
                .filter(
                    state ->
                        outside(model.outputRanges(), outputs(model, map, state, driving)).count()
                            == 0),
            found.stream()
                .filter(
                    state ->
                        isSame(Matrix.rowOf(state), Matrix.rowOf(settled))
                            || isSame(slopes(map, state, driving), atTheMean)))
        .findFirst()
        .orElseThrow(
            () ->
                HankeliteException.quality(
                    "The model has no steady state at these inputs%s, so it cannot be linearized"
                        + " there. Choose others with --at, or fit with --family linear.",
                    found.isEmpty() ? "" : " that its run reaches or that lies among its data"));
  }

  /** Returns the outputs at a state, in their own units. */
  static double[] outputs(FittedSeries model, StateMap map, double[] state, double[] driving) {
    double[] results = map.apply(state, driving);
    return IntStream.range(state.length, results.length)
        .mapToDouble(k -> model.code().decode(k - state.length, results[k]))
        .toArray();
  }

  /** Returns the outputs whose values lie outside their ranges in training. */
  static IntStream outside(Ranges seen, double[] outputs) {
    Ranges allowed = seen.widened(MARGIN);
    return IntStream.range(0, seen.columns())
        .filter(o -> outputs[o] < allowed.low()[o] || outputs[o] > allowed.high()[o]);
  }

  private static boolean isSame(Matrix a, Matrix b) {
    return a.plus(-1, b).norm() <= SAME * a.norm();
  }

  private static double[] settle(StateMap map, double[] driving) {
    var state = new double[map.states()];
    double motion = Double.POSITIVE_INFINITY;
    for (int row = 0; row < SETTLING_ROWS && motion > STEADY; row++) {
      double[] next = Arrays.copyOf(map.apply(state, driving), state.length);
      motion = Vectors.norm(Vectors.plus(next, -1, state));
      state = next;
    }
    return state;
  }

  private static Optional<double[]> newton(StateMap map, double[] start, double[] driving) {
    int n = map.states();
    double[] state = start;
    for (int step = 0; step < NEWTON_STEPS && Vectors.norm(state) < Run.DIVERGED * 1e4; step++) {
      double[] motion = Vectors.plus(Arrays.copyOf(map.apply(state, driving), n), -1, state);
      if (step > 0 && Vectors.norm(motion) <= STEADY * (1 + 1e-4 * Vectors.norm(state))) {
        return Optional.of(state);
      }
      Matrix restoring = Matrix.identity(n).plus(-1, slopes(map, state, driving).block(0, n, 0, n));
      state =
          Vectors.plus(
              state,
              1,
              LinearSystems.solve(restoring, Matrix.columnOf(motion))
                  .map(Matrix::data)
                  .orElse(motion));
    }
    return Optional.empty();
  }

  /** Returns the derivatives of the next state and the outputs by the state. */
  static Matrix slopes(StateMap map, double[] state, double[] driving) {
    var columns = new double[state.length][];
    for (int j = 0; j < state.length; j++) {
      double[] up = state.clone();
      double[] down = state.clone();
      double probe = PROBE * Math.max(1, Math.abs(state[j]));
      up[j] += probe;
      down[j] -= probe;
      columns[j] =
          Vectors.scaled(
              Vectors.plus(map.apply(up, driving), -1, map.apply(down, driving)),
              1 / (up[j] - down[j]));
    }
    return Matrix.of(columns).transpose();
  }
}
