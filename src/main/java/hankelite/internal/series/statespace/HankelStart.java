package hankelite.internal.series.statespace;

import hankelite.internal.hankel.sums.Scatter;
import hankelite.internal.linalg.Cholesky;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Svd;
import hankelite.internal.linalg.Vectors;
import java.util.List;

/**
 * Linear networks of every size, from lag sums alone. Linear ARX is rolled out into the Hankel
 * matrix that takes the past to the coming outputs. Its SVD gives the state as a function of the
 * past, and two regressions on that state give M.
 */
record HankelStart(Scatter lagged, int d, int p, Matrix hankel, Svd svd) {
  private static final double RIDGE = 1e-9;

  /** Takes what {@link LaggedValues} summed, of d inputs and p outputs. */
  static HankelStart of(Scatter lagged, int d, int p) {
    int size = lagged.mean().length;
    Matrix identity = Matrix.identity(size);
    Matrix past = identity.block(d + p, size, 0, size);
    Matrix arx =
        regress(
            lagged, above(past, identity.block(0, d, 0, size)), identity.block(d, d + p, 0, size));
    Matrix hankel = rolledOut(arx.block(0, p, 0, past.rows()), d, p);
    Matrix coming = hankel.times(past);
    return new HankelStart(
        lagged, d, p, hankel, Svd.of(coming.times(lagged.covariance()).timesTranspose(coming)));
  }

  /** Returns the map from the past to as many coming outputs, under inputs at their means. */
  private static Matrix rolledOut(Matrix arx, int d, int p) {
    int width = d + p;
    int lags = arx.columns() / width;
    var hankel = new Matrix(lags * p, arx.columns());
    for (int lead = 0; lead < lags; lead++) {
      var map = new Matrix(p, arx.columns());
      map.set(0, 0, arx.block(0, p, lead * width, arx.columns()));
      for (int back = 1; back <= lead; back++) {
        Matrix fedBack = hankel.block((lead - back) * p, (lead - back + 1) * p, 0, arx.columns());
        map = map.plus(1, arx.block(0, p, back * width - p, back * width).times(fedBack));
      }
      hankel.set(lead * p, 0, map);
    }
    return hankel;
  }

  double[] singularValues() {
    return Vectors.map(svd.values(), Math::sqrt);
  }

  int mostStates() {
    return hankel.rows();
  }

  /** Returns the stable linear network with n states, which have about unit variance. */
  Network network(int n) {
    int size = lagged.mean().length;
    Matrix identity = Matrix.identity(size);
    Matrix toState = Network.whitening(svd.leading(n), 1e-24).transposeTimes(hankel);
    Matrix inputs = identity.block(0, d, 0, size);
    Matrix outputs = identity.block(d, d + p, 0, size);
    Matrix read = above(toState.times(identity.block(d + p, size, 0, size)), inputs);
    Matrix toOutputs = regress(lagged, read, outputs);
    // The innovation explains a part of the next state that a free run will not have.
    Matrix innovation = outputs.plus(-1, toOutputs.times(read));
    Matrix next = toState.times(identity.block(0, size - d - p, 0, size));
    Matrix slopes =
        above(regress(lagged, above(read, innovation), next).block(0, n, 0, n + d), toOutputs);

    var linear = new Matrix(n + p, n + d + 1);
    linear.set(0, 0, slopes);
    Matrix mean = Matrix.columnOf(lagged.mean());
    Matrix constants = above(new Matrix(n, 1), outputs.times(mean));
    linear.set(
        0, n + d, constants.plus(-1, slopes.block(0, n + p, n, n + d).times(inputs.times(mean))));
    return Stability.pulledIn(Network.linear(n, linear));
  }

  /** Regresses some linear functions of the lagged values on others; each is a row of weights. */
  private static Matrix regress(Scatter lagged, Matrix causes, Matrix effects) {
    Matrix spread = causes.times(lagged.covariance());
    return Cholesky.of(spread.timesTranspose(causes), Vectors.filled(causes.rows(), RIDGE))
        .solve(spread.timesTranspose(effects))
        .transpose();
  }

  private static Matrix above(Matrix upper, Matrix lower) {
    return Matrix.above(List.of(upper, lower));
  }
}
