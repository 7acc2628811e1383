package hankelite.internal.series.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import hankelite.internal.hankel.refine.Loss;
import hankelite.internal.hankel.search.Candidate;
import hankelite.internal.hankel.search.Candidate.Method;
import hankelite.internal.hankel.search.SelectionRule;
import hankelite.internal.hankel.spectral.LinearModel;
import hankelite.internal.hankel.spectral.Rnn;
import hankelite.internal.linalg.Matrix;
import hankelite.testing.Candidates;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** On white inputs, a model's squared error is its Hankel tensor's distance from the truth's. */
final class LinearBlendingTest {
  private static final int WINDOW = 3;
  private static final LinearModel LINEAR =
      new LinearModel(WINDOW, Matrix.columnOf(new double[] {0.1, 0.5, -0.3, 0.2}));

  /** Returns the linear model plus a multiple of the product of the last few inputs. */
  private static Rnn withProduct(int inputs, double factor) {
    int n = inputs + 1;
    var product = new Rnn(n, 2, 1, new double[n + 2 * n * n + n]);
    product.weights()[0] = 1;
    product.weights()[product.transitionIndex(0, 0, 0)] = 1;
    for (int state = 0; state < inputs; state++) {
      product.weights()[product.transitionIndex(state, 1, state + 1)] = 1;
    }
    product.weights()[product.outputIndex(inputs, 0)] = factor;
    return LINEAR.toRnn().plus(product);
  }

  /** Returns the loss under unit noise, where each side has a truth of its own. */
  private static Function<Rnn, Loss> loss(Rnn training, Rnn heldOut) {
    return model -> new Loss(1 + distance(model, training), 1 + distance(model, heldOut));
  }

  private static double distance(Rnn a, Rnn b) {
    return Math.pow(a.hankel(WINDOW).plus(-1, b.hankel(WINDOW)).norm(), 2);
  }

  private static List<Candidate> judge(
      Method method, Rnn model, Rnn finished, Function<Rnn, Loss> loss) {
    return new LinearBlending(
            Candidates.linear(LINEAR, loss.apply(LINEAR.toRnn())),
            loss,
            SelectionRule.forSeries(1e6))
        .judge(List.of(Candidates.of(method, model, loss.apply(model), finished)));
  }

  private static double riskOfTheTruth(int degree) {
    Rnn truth = withProduct(degree, 1);
    Candidate judged = judge(Method.REFINED, truth, truth, loss(truth, truth)).get(0);
    assertThat(judged.model()).isSameAs(truth);
    return judged.complexity().risk();
  }

  @Test
  void aTrueModelIsKeptWholeAndIsRiskierFromThreeFactorsOn() {
    assertThat(riskOfTheTruth(1)).isCloseTo(1, within(1e-9));
    assertThat(riskOfTheTruth(2)).isCloseTo(1, within(1e-9));
    assertThat(riskOfTheTruth(3)).isGreaterThan(1.1);
  }

  /** The product is twice the true one, so the share with the least error is ½. */
  @Test
  void aModelThatOvershootsIsBlendedWithTheLinearOneAndLeansToIt() {
    Function<Rnn, Loss> loss = loss(withProduct(2, 0.5), withProduct(2, 0.5));

    Candidate judged = judge(Method.REFINED, withProduct(2, 1), withProduct(2, 2), loss).get(0);

    double share = Double.parseDouble(judged.settings().get("nonlinear share"));
    assertThat(share).isStrictlyBetween(0.4, 0.5);
    assertThat(distance(judged.model(), withProduct(2, share))).isLessThan(1e-20);
    assertThat(distance(judged.finish().model(), withProduct(2, 2 * share))).isLessThan(1e-20);
    assertThat(judged.loss()).isEqualTo(loss.apply(judged.model()));
    assertThat(judged.complexity().risk()).isCloseTo(share * share, within(1e-9));
  }

  @ParameterizedTest
  @CsvSource({"0, 1", "1, 0", "0.05, 0.05"})
  void aGainThatEitherSideLacksCarriesTheLargestRisk(double training, double heldOut) {
    Rnn model = withProduct(2, 1);

    Candidate judged =
        judge(Method.REFINED, model, model, loss(withProduct(2, training), withProduct(2, heldOut)))
            .get(0);

    assertThat(judged.complexity().risk()).isInfinite();
  }

  @Test
  void aSpectralModelThatTrainsWorseThanTheLinearOneIsLeftOut() {
    Rnn model = withProduct(2, 1);

    assertThat(judge(Method.SPECTRAL, model, model, loss(withProduct(2, 0.4), model))).isEmpty();
    assertThat(judge(Method.SPECTRAL, model, model, loss(withProduct(2, 0.6), model))).hasSize(1);
  }
}
