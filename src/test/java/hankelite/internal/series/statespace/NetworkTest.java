package hankelite.internal.series.statespace;

import static hankelite.testing.Numerics.assertClose;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import hankelite.internal.linalg.Eigenvalues;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class NetworkTest {
  private static final int D = 3;
  private static final int P = 2;
  private static final int ROWS = 25;
  private static final double PROBE = 1e-6;

  private static Network network(int n, int m, Random random) {
    return Network.of(
        n,
        Matrix.gaussian(n + P, n + D + 1, random).scaled(0.5 / Math.sqrt(n)),
        Matrix.gaussian(n + P, m, random).scaled(0.2),
        Matrix.gaussian(m, n + D + 1, random).scaled(0.5),
        Network.FIRST_NOISE);
  }

  /**
   * Returns a run whose warm rows are measured as the network predicts them. A gain then multiplies
   * an error of 0, so holding the gains constant is exact. Some outputs are blank in either part.
   */
  private static PackedRun episode(Network network, int warm, Random random) {
    double[] inputs = Matrix.gaussian(ROWS, D, random).data();
    double[] outputs = Matrix.gaussian(ROWS, P, random).data();
    System.arraycopy(
        new PackedRun(inputs, outputs, 0, ROWS, 0).predictions(network), 0, outputs, 0, warm * P);
    IntStream.of(2, 5, 30, 31, 40).forEach(k -> outputs[k] = Double.NaN);
    return new PackedRun(inputs, outputs, warm, ROWS, 0);
  }

  /** Returns the entries of an array in the shape of the outputs that have a row in J. */
  private static double[] scored(PackedRun episode, double[] values) {
    return IntStream.range(episode.warm() * P, values.length)
        .filter(k -> !Double.isNaN(episode.outputs()[k]))
        .mapToDouble(k -> values[k])
        .toArray();
  }

  private static Matrix jacobianByDifferences(Network network, PackedRun episode) {
    Function<Network, double[]> run = moved -> scored(episode, episode.predictions(moved));
    return Matrix.of(
            Arrays.stream(Matrix.identity(network.weights().length).toRows())
                .map(
                    unit ->
                        Vectors.plus(
                            run.apply(network.moved(PROBE, unit)),
                            -1,
                            run.apply(network.moved(-PROBE, unit))))
                .toArray(double[][]::new))
        .transpose()
        .scaled(0.5 / PROBE);
  }

  @ParameterizedTest(name = "{0} states, {1} units, {2} warm rows")
  @CsvSource({"1, 0, 0", "1, 5, 6", "4, 5, 0", "4, 0, 6", "7, 1, 6", "9, 6, 6"})
  void bothRecursionsGiveTheDerivativesOfARun(int n, int m, int warm) {
    var random = new Random(n);
    Network network = network(n, m, random);
    PackedRun episode = episode(network, warm, random);
    Matrix jacobian = jacobianByDifferences(network, episode);
    double[] errors = Vectors.plus(episode.outputs(), -1, episode.predictions(network));
    Matrix gradient = jacobian.transposeTimes(Matrix.columnOf(scored(episode, errors)));
    int size = jacobian.columns();

    // The second run would show what the first has left behind.
    Matrix forward =
        new JacobianPass(network).over(List.of(episode, episode).iterator()).scaled(0.5);
    var backward = new double[size];
    new RecordedRun(network, episode).addTransposedJacobianTimes(errors, backward);

    assertClose(forward.block(0, size, 0, size), jacobian.transposeTimes(jacobian), 1e-6);
    assertClose(forward.block(0, size, size, size + 1), gradient, 1e-6);
    assertClose(backward, gradient.data(), 1e-6);
  }

  @Test
  void tanhIsThatOfTheLibrary() {
    double worst =
        DoubleStream.concat(
                new Random(0).doubles(100_000, -22, 22),
                DoubleStream.of(
                    0, 1e-300, 1.0 / 64, Math.nextDown(20.0), -20, 1e300, Double.NEGATIVE_INFINITY))
            .map(x -> Math.abs(Tanh.of(x) - Math.tanh(x)))
            .max()
            .orElseThrow();

    assertThat(worst).isLessThan(2e-14);
    assertThat(Tanh.of(Double.NaN)).isNaN();
  }

  @ParameterizedTest(name = "seed {0}")
  @ValueSource(longs = {0, 1, 2, 3, 4, 5, 6, 7})
  void aNetworkThatIsPulledInStaysBoundedOnHugeInputs(long seed) {
    var random = new Random(seed);
    Network small = network(4, 5, random);
    Network wild = small.moved(1.1 / Eigenvalues.radius(small.transition()) - 1, small.weights());
    int rows = 2000;
    double[] inputs = random.doubles(rows * D, -1e9, 1e9).toArray();
    var episode = new PackedRun(inputs, new double[rows * P], 10, rows, 0);

    Network pulled = Stability.pulledIn(wild);

    assertThat(Vectors.norm(episode.predictions(wild))).isGreaterThan(1e50);
    assertThat(pulled.isStable()).isTrue();
    assertThat(Vectors.norm(episode.predictions(pulled))).isLessThan(1e14);
  }

  @Test
  void aStepPastThePoleOfAnIntegratorStopsThereAndKeepsItsOtherMoves() {
    Network leaking =
        Network.linear(1, Matrix.of(new double[] {0.99, 1, 0}, new double[] {1, 0, 0}));
    double[] step = {0.05, 0.3, 0, -0.2, 0, 0.1};

    double[] bent = Stability.constrain(leaking, step, UnaryOperator.identity());

    assertThat(leaking.moved(1, bent).isStable()).isTrue();
    assertThat(bent).containsExactly(new double[] {0.01, 0.3, 0, -0.2, 0, 0.1}, within(1e-6));
  }
}
