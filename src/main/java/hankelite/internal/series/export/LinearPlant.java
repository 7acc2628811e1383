package hankelite.internal.series.export;

import hankelite.HankeliteException;
import hankelite.internal.linalg.Cholesky;
import hankelite.internal.linalg.Eigenvalues;
import hankelite.internal.linalg.LinearSystems;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Svd;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.quality.Ranges;
import hankelite.internal.schema.Counted;
import hankelite.internal.series.model.FittedSeries;
import hankelite.internal.series.steps.SeriesCode;
import hankelite.internal.series.steps.StateMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A model linearized at a steady state, in the columns' own units: {@code x' = A x + B (u − u₀)}
 * and {@code y = C x + D (u − u₀) + y₀}.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record LinearPlant(
    Matrix a, Matrix b, Matrix c, Matrix d, OperatingPoint at, double[] steadyOutputs) {
  private static final int MAX_STATES = 1500;

  /** An unstable plant is balanced as if it were damped until its slowest pole lay here. */
  private static final double DAMPED_RADIUS = 0.99;

  /** Finds the steady state that a free run settles in or circles, and differentiates there. */
  static LinearPlant of(FittedSeries model, OperatingPoint at) {
    SeriesCode code = model.code();
    StateMap map = model.dynamics().stateMap(code);
    int n = map.states();
    int p = code.outputSize();
    if (n > MAX_STATES) {
      throw HankeliteException.badData(
          "As matrices, the model has %d states, past the limit of %d. Fit it with a shorter window"
              + " or fewer columns.",
          n, MAX_STATES);
    }
    double[] driving = at.driving(-1, 0);
    double[] state = SteadyState.of(model, map, driving);
    Matrix byState = SteadyState.slopes(map, state, driving);
    var byInput = new Matrix(n + p, at.names().size());
    for (int input = 0; input < byInput.columns(); input++) {
      double probe = SteadyState.PROBE * at.scale(input);
      double[] change =
          Vectors.plus(
              map.apply(state, at.driving(input, probe)),
              -1,
              map.apply(state, at.driving(input, -probe)));
      byInput.set(0, input, Matrix.columnOf(change).scaled(0.5 / probe));
    }

    double[] scales = IntStream.range(0, p).mapToDouble(code::outputScale).toArray();
    return new LinearPlant(
        byState.block(0, n, 0, n),
        byInput.block(0, n, 0, byInput.columns()),
        byState.block(n, n + p, 0, n).scaleRows(scales),
        byInput.block(n, n + p, 0, byInput.columns()).scaleRows(scales),
        at,
        SteadyState.outputs(model, map, state, driving));
  }

  /** Returns a warning for each steady output that lies outside its range in training. */
  List<String> warnings(FittedSeries model) {
    Ranges seen = model.outputRanges();
    return SteadyState.outside(seen, steadyOutputs)
        .mapToObj(
            o ->
                "The steady value of '%s', %s, lies outside the range that the model was fitted in, %s, so the plant may never reach it."
                    .formatted(
                        model.outputs().get(o), Counted.value(steadyOutputs[o]), seen.describe(o)))
        .toList();
  }

  /**
   * Returns the size of the response of each output (a row) to a sine of so many radians a step.
   */
  Optional<Matrix> gainsAt(double angle) {
    int n = a.rows();
    Matrix real = Matrix.identity(n).scaled(Math.cos(angle)).plus(-1, a);
    var system = new Matrix(2 * n, 2 * n);
    system.set(0, 0, real);
    system.set(n, n, real);
    system.set(0, n, Matrix.identity(n).scaled(-Math.sin(angle)));
    system.set(n, 0, Matrix.identity(n).scaled(Math.sin(angle)));
    return LinearSystems.solve(system, Matrix.above(List.of(b, b.scaled(0))))
        .map(
            states -> {
              Matrix size = d.plus(1, c.times(states.block(0, n, 0, b.columns())));
              double[] imaginary = c.times(states.block(n, 2 * n, 0, b.columns())).data();
              Arrays.setAll(size.data(), k -> Math.hypot(size.data()[k], imaginary[k]));
              return size;
            });
  }

  /** Returns the change of each output (a row) at every {@code stride}-th row after a step of 1. */
  List<Matrix> stepResponses(int stride, int count) {
    Matrix leap = Matrix.identity(a.rows());
    Matrix gained = b.scaled(0);
    for (int row = 0; row < stride; row++) {
      leap = a.times(leap);
      gained = b.plus(1, a.times(gained));
    }
    var responses = new ArrayList<Matrix>();
    for (Matrix states = b.scaled(0);
        responses.size() < count;
        states = gained.plus(1, leap.times(states))) {
      responses.add(d.plus(1, c.times(states)));
    }
    return responses;
  }

  /** Returns the lasting change of each output (a row) for a step of 1 in each input. */
  Optional<Matrix> steadyGains() {
    return LinearSystems.solve(Matrix.identity(a.rows()).plus(-1, a), b)
        .map(states -> d.plus(1, c.times(states)));
  }

  /** Returns the plant whose inputs and outputs are measured by their spreads in training. */
  LinearPlant standardized() {
    double[] inputScales = IntStream.range(0, b.columns()).mapToDouble(at::scale).toArray();
    double[] outputWeights =
        IntStream.range(0, c.rows()).mapToDouble(o -> 1 / at.code().outputScale(o)).toArray();
    return new LinearPlant(
        a,
        b.scaleColumns(inputScales),
        c.scaleRows(outputWeights),
        d.scaleColumns(inputScales).scaleRows(outputWeights),
        at,
        steadyOutputs);
  }

  /** Returns the plant of the first states, which after {@link #reduced} are the strongest. */
  LinearPlant leading(int states) {
    return new LinearPlant(
        a.block(0, states, 0, states),
        b.block(0, states, 0, b.columns()),
        c.block(0, c.rows(), 0, states),
        d,
        at,
        steadyOutputs);
  }

  /** Returns the same plant without the modes whose Hankel singular values are below a share. */
  LinearPlant reduced(double share) {
    double radius = Eigenvalues.radius(a);
    if (!Double.isFinite(radius)) {
      return this;
    }
    Matrix damped = radius < 1 - SteadyState.STEADY ? a : a.scaled(DAMPED_RADIUS / radius);
    LinearPlant standard = standardized();
    Matrix reached = Cholesky.of(gramian(damped, standard.b)).root();
    Matrix observed = Cholesky.of(gramian(damped.transpose(), standard.c.transpose())).root();
    if (reached.rows() == 0 || observed.rows() == 0) {
      return this;
    }
    Svd all = Svd.of(observed.timesTranspose(reached));
    Svd kept = all.leading(Math.max(1, all.rank(share)));
    double[] roots = Vectors.map(kept.values(), value -> value > 0 ? 1 / Math.sqrt(value) : 0);
    Matrix into = kept.left().scaleColumns(roots).transposeTimes(observed);
    Matrix from = reached.transposeTimes(kept.right().scaleColumns(roots));
    return new LinearPlant(
        into.times(a).times(from), into.times(b), c.times(from), d, at, steadyOutputs);
  }

  /** Returns {@code Σ Aᵏ B Bᵀ Aᵏᵀ} for a stable A. Each squaring doubles the terms. */
  private static Matrix gramian(Matrix a, Matrix b) {
    Matrix sum = b.timesTranspose(b);
    for (Matrix power = a;
        power.norm() > 1e-9 && power.norm() < 1e100;
        power = power.times(power)) {
      sum = sum.plus(1, power.times(sum).timesTranspose(power));
    }
    return sum;
  }
}
