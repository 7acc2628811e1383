package hankelite.internal.spark;

import static hankelite.testing.Numerics.assertClose;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import hankelite.FitOptions;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Svd;
import hankelite.internal.linalg.SvdMethod;
import hankelite.internal.linalg.Vectors;
import hankelite.testing.TestSpark;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RowMatrixSvdTest {
  private final SvdMethod distributed = TestSpark.engine().svd(FitOptions.Svd.DISTRIBUTED);

  @Test
  void threeValuesOfARankOneMatrixShowRankOne() {
    Matrix a =
        Matrix.columnOf(new double[] {1, 2, 3, 4})
            .times(Matrix.rowOf(new double[] {0.3, 0.5, 0.7}));

    assertThat(distributed.leading(a, 3).rank()).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(doubles = {1, 1e-12})
  void smallAndRepeatedValuesKeepTheirPrecision(double scale) {
    var random = new Random(1);
    double[] values = Vectors.scaled(new double[] {1, 1, 1e-4, 1e-8}, scale);
    Matrix a =
        Svd.of(Matrix.gaussian(40, 4, random))
            .left()
            .scaleColumns(values)
            .timesTranspose(Svd.of(Matrix.gaussian(9, 4, random)).left());

    Svd found = distributed.leading(a, 6);

    assertThat(found.rank()).isEqualTo(4);
    assertThat(found.values()[3]).isCloseTo(values[3], withinPercentage(1e-4));
    assertClose(found.product(), a, 1e-13);
  }
}
