package hankelite.internal.series.statespace;

import hankelite.internal.hankel.sums.Scatter;
import hankelite.internal.linalg.Eigenvalues;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Svd;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.schema.Counted;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Random;

/**
 * A recurrent network with n states, d inputs, p outputs and m units, on standardized values:
 *
 * <pre>z = [x, u, 1]      [x', y] = M z + W tanh(V z)</pre>
 *
 * <p>Since tanh is bounded, no bounded input can make a run diverge while the n × n block of M has
 * its poles inside the unit circle.
 *
 * @param weights the rows of [M W], shape [n + p, n + d + 1 + m], and then those of V
 * @param noise the variance of a measurement, as the filter that starts a run takes it
 */
@SuppressWarnings("ArrayRecordComponent") // Networks are compared by what they compute.
public record Network(
    int states, int inputs, int outputs, int units, double[] weights, double noise)
    implements Serializable {
  static final double FIRST_NOISE = 1e-2;

  /** The spread of what a new unit reads. Where tanh is nearly a cubic, a network extrapolates. */
  private static final double GENTLE = 0.3;

  private static final double STEEP = 2;

  /** A mixture with less than this share of the largest variance is magnified no further. */
  private static final double FAINTEST = 1e-4;

  /**
   * Returns the network of M, shape [n + p, n + d + 1], and of W and V, which may have no units.
   */
  public static Network of(
      int states, Matrix linear, Matrix fromUnits, Matrix toUnits, double noise) {
    var readout = new Matrix(linear.rows(), linear.columns() + toUnits.rows());
    readout.set(0, 0, linear);
    readout.set(0, linear.columns(), fromUnits);
    double[] weights = Arrays.copyOf(readout.data(), readout.data().length + toUnits.data().length);
    System.arraycopy(toUnits.data(), 0, weights, readout.data().length, toUnits.data().length);
    return new Network(
        states,
        linear.columns() - states - 1,
        linear.rows() - states,
        toUnits.rows(),
        weights,
        noise);
  }

  static Network linear(int states, Matrix linear) {
    return of(
        states, linear, new Matrix(linear.rows(), 0), new Matrix(0, linear.columns()), FIRST_NOISE);
  }

  /** Returns how many weights a network of these sizes has. */
  static long size(int n, int d, int p, int m) {
    return ((long) n + p) * (n + d + 1 + m) + m * (n + d + 1L);
  }

  /** Returns its sizes, as a report gives them. */
  public String shape() {
    return Counted.of(states, "state") + " with " + Counted.of(units, "unit");
  }

  /** Returns the size of z. */
  int reads() {
    return states + inputs + 1;
  }

  /** Returns the size of [x', y]. */
  int results() {
    return states + outputs;
  }

  /** Returns the size of [z, tanh(V z)], which is the length of a row of [M W]. */
  int features() {
    return reads() + units;
  }

  /** Returns where V begins among the weights. */
  int firstOfV() {
    return results() * features();
  }

  /** Says whether a weight belongs to W or V. */
  boolean isOfUnits(int weight) {
    return weight >= firstOfV() || weight % features() >= reads();
  }

  private Matrix readout() {
    return new Matrix(results(), features(), Arrays.copyOf(weights, firstOfV()));
  }

  /** Returns M. */
  public Matrix linearPart() {
    return readout().block(0, results(), 0, reads());
  }

  /** Returns W. */
  public Matrix fromUnits() {
    return readout().block(0, results(), reads(), features());
  }

  /** Returns V. */
  public Matrix toUnits() {
    return new Matrix(units, reads(), Arrays.copyOfRange(weights, firstOfV(), weights.length));
  }

  /** Returns the n × n block of M. */
  Matrix transition() {
    return readout().block(0, states, 0, states);
  }

  public boolean isStable() {
    return Eigenvalues.radius(transition()) < 1;
  }

  Network moved(double factor, double[] step) {
    return new Network(states, inputs, outputs, units, Vectors.plus(weights, factor, step), noise);
  }

  Network withNoise(double variance) {
    return new Network(states, inputs, outputs, units, weights, variance);
  }

  /** Returns the map to white mixtures, with no variance taken below a share of the largest. */
  static Matrix whitening(Svd covariance, double faintest) {
    double least = Math.max(faintest * covariance.values()[0], Double.MIN_NORMAL);
    return covariance
        .left()
        .scaleColumns(Vectors.map(covariance.values(), v -> 1 / Math.sqrt(Math.max(v, least))));
  }

  /** Returns the same function of the inputs, on states of unit covariance. */
  Network whitened(Scatter visited) {
    Svd spread = Svd.of(visited.covariance().block(0, states, 0, states));
    double least = Math.max(1e-12 * spread.values()[0], Double.MIN_NORMAL);
    double[] deviations =
        Vectors.map(spread.values(), variance -> Math.sqrt(Math.max(variance, least)));
    Matrix intoWhite = Matrix.identity(results());
    intoWhite.set(
        0, 0, spread.left().scaleColumns(Vectors.map(deviations, s -> 1 / s)).transpose());
    Matrix fromWhite = Matrix.identity(reads());
    fromWhite.set(0, 0, spread.left().scaleColumns(deviations));
    return of(
        states,
        intoWhite.times(linearPart()).times(fromWhite),
        intoWhite.times(fromUnits()),
        toUnits().times(fromWhite),
        noise);
  }

  /**
   * Adds steep random units to a linear network, which read white mixtures of states and inputs.
   * Friction turns on a small difference of those, such as a speed, which gentle units cannot see.
   */
  Network withSteepUnits(int count, Scatter visited, Random random) {
    Matrix whitening = whitening(Svd.of(visited.covariance()), FAINTEST);
    Matrix slopes =
        Matrix.gaussian(count, reads() - 1, random)
            .scaled(STEEP / Math.sqrt(reads() - 1.0))
            .timesTranspose(whitening);
    var toUnits = new Matrix(count, reads());
    toUnits.set(0, 0, slopes);
    for (int unit = 0; unit < count; unit++) {
      double centered = -Vectors.dot(slopes.row(unit), visited.mean());
      toUnits.set(unit, reads() - 1, centered + random.nextDouble(-1, 1));
    }
    return of(states, linearPart(), new Matrix(results(), count), toUnits, noise);
  }

  /** Adds random units to a linear network. They change nothing until W is learned. */
  Network withGentleUnits(int count, Random random) {
    Matrix toUnits = Matrix.gaussian(count, reads(), random).scaled(1 / Math.sqrt(reads() - 1.0));
    for (int unit = 0; unit < count; unit++) {
      toUnits.set(unit, reads() - 1, random.nextDouble(-1, 1));
    }
    return of(states, linearPart(), new Matrix(results(), count), toUnits.scaled(GENTLE), noise);
  }
}
