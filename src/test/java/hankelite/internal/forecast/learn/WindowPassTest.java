package hankelite.internal.forecast.learn;

import static org.assertj.core.api.Assertions.assertThat;

import hankelite.internal.exec.Iterators;
import hankelite.internal.forecast.history.History;
import hankelite.internal.forecast.history.Horizon;
import hankelite.internal.forecast.proposals.Domain;
import hankelite.internal.forecast.proposals.EffectPrior;
import hankelite.internal.forecast.proposals.Inputs;
import hankelite.internal.forecast.proposals.WindowEquations;
import hankelite.internal.forecast.proposals.WindowSums;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Vectors;
import hankelite.testing.FoldContract;
import hankelite.testing.Histories;
import hankelite.testing.Meters;
import hankelite.testing.Numerics;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WindowPassTest {
  private static final Horizon HORIZON = new Horizon(3, 5, false);

  @ParameterizedTest
  @CsvSource({"2, 2", "7, 50", "31, 5003", "90, 40000"})
  void theSumsAreThoseOfExplicitWindows(int length, int rows) {
    double[] values = Meters.randomWalk(new Random(rows), rows + 3);
    var windows = new Matrix(rows - length + 1, length);
    var centered = new Matrix(windows.rows(), length);
    int context = length / 2;
    for (int row = 0; row < windows.rows(); row++) {
      double[] window =
          Vectors.map(Arrays.copyOfRange(values, 2 + row, 2 + row + length), v -> (v - 1) / 4);
      double mean = Vectors.sum(Arrays.copyOf(window, context)) / context;
      windows.set(row, 0, Matrix.rowOf(window));
      centered.set(row, 0, Matrix.rowOf(Vectors.map(window, v -> v - mean)));
    }
    var sums = new WindowSums(length, context);
    sums.add(values, 2, 2 + rows, 1, 4);
    sums.add(values, 0, length - 1, 1, 4);

    assertThat(sums.windows()).isEqualTo(windows.rows());
    Numerics.assertClose(sums.gram(), windows.gram().block(0, length, 0, context), 1e-12);
    Matrix gram = centered.gram();
    WindowEquations equations = sums.equations();
    Numerics.assertClose(equations.past(), gram.block(0, context, 0, context), 1e-9);
    Numerics.assertClose(equations.cross(), gram.block(0, context, context, length), 1e-9);
    Numerics.assertClose(
        equations.future(), Arrays.copyOfRange(gram.diagonal(), context, length), 1e-9);
  }

  private static List<History> histories() {
    var random = new Random(1);
    return IntStream.range(0, 9)
        .mapToObj(
            id -> {
              int rows = 10 + 15 * id;
              double[] holed = Meters.seasonal(random, rows, 5);
              Arrays.fill(holed, Math.min(rows, 40), Math.min(rows, 62), Double.NaN);
              return Histories.of(id, holed, Meters.randomWalk(random, rows));
            })
        .toList();
  }

  @Test
  void anySplitGivesTheSameSums() {
    FoldContract.check(
        histories(),
        new WindowPass(Domain.PLAIN, HORIZON, Inputs.NONE, EffectPrior.vague(0), List.of(2, 11), 1),
        (split, whole) -> {
          for (Function<WindowPass.Sums, WindowSums> part :
              List.<Function<WindowPass.Sums, WindowSums>>of(
                  WindowPass.Sums::early, WindowPass.Sums::late, WindowPass.Sums::all)) {
            assertThat(part.apply(split.get(1)).windows())
                .isEqualTo(part.apply(whole.get(1)).windows())
                .isPositive();
            Numerics.assertClose(
                part.apply(split.get(1)).gram(), part.apply(whole.get(1)).gram(), 1e-12);
          }
        });
  }

  @Test
  void anySplitGivesTheSameDips() {
    FoldContract.check(
        histories(),
        new SeasonSearch(0.8),
        (split, whole) -> Numerics.assertClose(split, whole, 1e-12));
  }

  @Test
  void wholeSeasonsAreCutFromALongHole() {
    // The positive output has 70 rows, of which 22 are a hole, and a window takes 14.
    assertThat(
            new WindowPass(
                    Domain.LOGARITHMS,
                    HORIZON,
                    Inputs.NONE,
                    EffectPrior.vague(0),
                    List.of(2, 11),
                    1)
                .over(Iterators.of(histories().get(4)))
                .get(1)
                .all()
                .windows())
        .isEqualTo(70 - 20 - 13);
  }
}
