package hankelite.internal.series.statespace;

import static hankelite.testing.Numerics.assertClose;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import hankelite.internal.hankel.sums.Scatter;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Vectors;
import hankelite.testing.FoldContract;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class StateSpaceFoldsTest {
  private static final int RUNS = 12;
  private static final int ROWS = 30;
  private static final int WARM = 5;

  /** Each run has two outputs, and one blank among those that count. */
  private static final int VALUES = RUNS * (2 * (ROWS - WARM) - 1);

  private final Random random = new Random(0);
  private final List<PackedRun> episodes = Stream.generate(this::episode).limit(RUNS).toList();
  private final Network network = network();

  private PackedRun episode() {
    double[] outputs = Matrix.gaussian(ROWS, 2, random).data();
    outputs[random.nextInt(2 * WARM)] = Double.NaN;
    outputs[random.nextInt(2 * WARM, 2 * ROWS)] = Double.NaN;
    return new PackedRun(Matrix.gaussian(ROWS, 1, random).data(), outputs, WARM, ROWS, 0);
  }

  /** Returns a network of three states, one input, two outputs and four units. */
  private Network network() {
    return Network.of(
        3,
        Matrix.gaussian(5, 5, random).scaled(0.2),
        Matrix.gaussian(5, 4, random).scaled(0.2),
        Matrix.gaussian(4, 5, random),
        Network.FIRST_NOISE);
  }

  private static void assertSame(Scatter split, Scatter whole, int count) {
    assertThat(split.count()).isEqualTo(whole.count()).isEqualTo(count);
    assertClose(split.mean(), whole.mean(), 1e-12);
    assertClose(split.squares(), whole.squares(), 1e-12);
  }

  @Test
  void summingErrorsKeepsTheFoldContract() {
    FoldContract.check(
        episodes,
        new SquaredErrors(List.of(network, network())),
        (split, whole) -> {
          assertThat(split[0]).isPositive();
          assertThat(split[1]).isEqualTo(VALUES);
          assertClose(split, whole, 1e-12);
        });
  }

  @Test
  void summingTheJacobianKeepsTheFoldContract() {
    int last = network.weights().length;
    double errors = VALUES * PackedRuns.of(episodes).error(network);

    FoldContract.check(
        episodes,
        new JacobianPass(network),
        (split, whole) -> {
          assertThat(split.get(last, last)).isCloseTo(errors, within(1e-9));
          assertClose(split, whole, 1e-12);
        });
  }

  @Test
  void bendingAStepKeepsTheFoldContract() {
    Matrix step = Matrix.gaussian(network.weights().length, 1, random).scaled(0.1);

    FoldContract.check(
        episodes,
        new AccelerationPass(network, step),
        (split, whole) -> {
          assertThat(Vectors.norm(split)).isPositive();
          assertClose(split, whole, 1e-12);
        });
  }

  @Test
  void summingLagsKeepsTheFoldContract() {
    FoldContract.check(
        episodes,
        new LaggedValues(4),
        (split, whole) -> assertSame(split, whole, RUNS * (ROWS - 4)));
  }

  @Test
  void summingStatesKeepsTheFoldContract() {
    FoldContract.check(
        episodes,
        new VisitedStates(network),
        (split, whole) -> assertSame(split, whole, RUNS * (ROWS - WARM)));
  }
}
