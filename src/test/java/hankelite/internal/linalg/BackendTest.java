package hankelite.internal.linalg;

import static hankelite.testing.Numerics.assertClose;
import static hankelite.testing.Numerics.kronecker;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfEnvironmentVariable;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BackendTest {
  static Stream<Backend> backends() {
    return Stream.concat(Stream.of(Backend.java()), Backend.openBlas(warning -> {}).stream());
  }

  /** Without this, the tests below would pass on the Java kernels alone. */
  @Test
  @EnabledIf("isOpenBlasPackaged")
  @DisabledIfEnvironmentVariable(named = "HANKELITE_BLAS", matches = "java")
  void openBlasLoadsAndIsChosen() {
    assertThat(Backend.openBlas(warning -> {}))
        .as("OpenBLAS; on a machine that cannot load it, set HANKELITE_BLAS=java")
        .isPresent();
    assertThat(Backend.best()).isInstanceOf(OpenBlasBackend.class);
  }

  static boolean isOpenBlasPackaged() {
    String processor = System.getProperty("os.arch");
    return processor.equals("aarch64")
        ? OS.LINUX.isCurrentOs() || OS.MAC.isCurrentOs()
        : processor.equals("amd64") && OS.LINUX.isCurrentOs();
  }

  @ParameterizedTest
  @MethodSource("backends")
  void productsMatchTheObviousLoop(Backend backend) {
    var random = new Random(1);
    for (int trial = 0; trial < 40; trial++) {
      Matrix a =
          Matrix.gaussian(
              1 + random.nextInt(trial % 4 == 1 ? 400 : 40), 1 + random.nextInt(150), random);
      Matrix b =
          Matrix.gaussian(a.columns(), 1 + random.nextInt(trial % 2 == 0 ? 20 : 1200), random);
      Matrix sum = Matrix.gaussian(a.rows(), b.columns(), random);
      Matrix expected = sum.copy();
      for (int i = 0; i < a.rows(); i++) {
        for (int j = 0; j < b.columns(); j++) {
          for (int k = 0; k < a.columns(); k++) {
            expected.add(i, j, a.get(i, k) * b.get(k, j));
          }
        }
      }
      boolean flipA = random.nextBoolean();
      boolean flipB = random.nextBoolean();

      backend.addProduct(flipA ? a.transpose() : a, flipA, flipB ? b.transpose() : b, flipB, sum);

      assertClose(sum, expected, 1e-13);
    }
  }

  @ParameterizedTest
  @MethodSource("backends")
  void kroneckerSumsMatchExplicitRows(Backend backend) {
    assertSumsMatchExplicitRows(backend, 3, 7, 2, 5, 3);
    assertSumsMatchExplicitRows(backend, 3, 5, 2, 7, 3);
  }

  private static void assertSumsMatchExplicitRows(Backend backend, int... sizes) {
    var random = new Random(2);

    var expected = new double[630];
    try (var sum = new KroneckerSum(backend, sizes)) {
      for (int count : List.of(KroneckerSum.BLOCK, 1, 77)) {
        double[][][] factors =
            Arrays.stream(sizes)
                .mapToObj(size -> Matrix.gaussian(size, count, random).toRows())
                .toArray(double[][][]::new);
        sum.add(factors, count);
        IntStream.range(0, count)
            .forEach(
                k ->
                    Vectors.addTo(
                        expected,
                        1,
                        kronecker(
                            Arrays.stream(factors)
                                .map(factor -> Matrix.of(factor).column(k))
                                .toArray(double[][]::new))));
      }
      assertClose(sum.sum(), expected, 1e-13);
    }
  }

  @ParameterizedTest
  @MethodSource("backends")
  void choleskyFindsTheRankAndTheShortestSolution(Backend backend) {
    var random = new Random(3);
    Matrix x = Matrix.gaussian(17, 45, random);
    Matrix shortest = x.transposeTimes(Matrix.gaussian(17, 2, random));

    Cholesky factor = new Cholesky(backend, x.gram(), new double[45]);

    assertThat(factor.rank()).isEqualTo(17);
    assertClose(factor.root().gram(), x.gram(), 1e-12);
    assertClose(factor.solveMinimumNorm(x.gram().times(shortest)), shortest, 1e-9);
  }

  @ParameterizedTest
  @MethodSource("backends")
  void theSvdRebuildsItsMatrixAndInventsNoRank(Backend backend) {
    var random = new Random(4);
    Matrix tall = Matrix.gaussian(31, 4, random).times(Matrix.gaussian(4, 12, random));
    for (Matrix a : List.of(tall, tall.transpose())) {
      Svd svd = backend.svd(a);
      assertClose(svd.product(), a, 1e-13);
      assertThat(svd.rank()).isEqualTo(4);
    }
  }
}
