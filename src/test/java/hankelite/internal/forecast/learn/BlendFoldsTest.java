package hankelite.internal.forecast.learn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.common.collect.Lists;
import hankelite.internal.forecast.history.Horizon;
import hankelite.internal.forecast.model.Blend;
import hankelite.internal.forecast.model.Ensemble;
import hankelite.internal.forecast.proposals.Inputs;
import hankelite.internal.linalg.Matrix;
import hankelite.testing.FoldContract;
import hankelite.testing.Histories;
import hankelite.testing.Numerics;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BlendFoldsTest {
  private static final Ensemble MODEL = Histories.model().ensemble();

  @Test
  void anySplitGivesTheSameOrigins() {
    FoldContract.check(
        Histories.seasonal(),
        new OriginSample(MODEL, 0.8, 5, 2),
        (split, whole) -> {
          assertThat(whole.size()).isBetween(50, 2 * 5 * 13);
          assertThat(split).usingRecursiveComparison().isEqualTo(whole);
        });
  }

  private static List<BlendRows> blocks() {
    List<OriginSample.Origin> origins =
        new OriginSample(MODEL, 1, 5, 2).over(Histories.seasonal().iterator());
    return Lists.partition(origins, 9).stream()
        .map(some -> BlendRows.of(some, Blend.prior(3, 60, 0), 3))
        .toList();
  }

  @Test
  void anySplitGivesTheSameSums() {
    Matrix weights = Blend.prior(3, 60, 0).weights();
    FoldContract.check(
        blocks(),
        new BlendRows.Sum(BlendRows::slope, weights.rows(), weights.columns()),
        (split, whole) -> Numerics.assertClose(split, whole, 1e-12));
  }

  @Test
  void theKroneckerSumsAreTheCurvatureInAnyDirection() {
    BlendRows rows = blocks().get(0);
    Matrix weights = Blend.prior(3, 60, 0).weights();
    Matrix direction = Matrix.gaussian(weights.rows(), weights.columns(), new Random(1));
    Matrix flat = Matrix.columnOf(direction.data());

    assertThat(flat.dot(rows.curvature(1).times(flat)))
        .isCloseTo(rows.curvatureAlong(rows.moves(direction)), withinPercentage(1e-7));
  }

  @Test
  void anySplitGivesTheSameEvidenceOfEffects() {
    var inputs = new Inputs(1, List.of(), null, List.of(), 0, true, false);
    FoldContract.check(
        Histories.seasonal(),
        new EffectSearch(inputs, new Horizon(3, 5, false), 1, true),
        (split, whole) -> {
          assertThat(whole.get(1)).hasSize(14);
          assertThat(split).usingRecursiveComparison().isEqualTo(whole);
        });
  }
}
