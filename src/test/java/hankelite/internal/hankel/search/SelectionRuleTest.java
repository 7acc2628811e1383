package hankelite.internal.hankel.search;

import static org.assertj.core.api.Assertions.assertThat;

import hankelite.internal.hankel.refine.Loss;
import hankelite.internal.hankel.search.Candidate.Method;
import hankelite.internal.hankel.spectral.LinearModel;
import hankelite.internal.linalg.Matrix;
import hankelite.testing.Candidates;
import java.util.List;
import java.util.function.DoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class SelectionRuleTest {
  private static void assertChoice(
      SelectionRule rule, Candidate simple, Candidate complex, boolean complexWins) {
    assertThat(rule.best(List.of(simple, complex))).isSameAs(complexWins ? complex : simple);
    assertThat(rule.best(List.of(complex, simple))).isSameAs(complexWins ? complex : simple);
  }

  /** Returns the least share of the error, in steps of 0.1%, that a rival must save to win. */
  private static double leadNeeded(
      SelectionRule rule, Candidate simple, DoubleFunction<Candidate> rivalOfError) {
    for (double lead = 0; lead < 1; lead += 0.001) {
      Candidate rival = rivalOfError.apply(1 - lead);
      if (rule.best(List.of(simple, rival)).equals(rival)) {
        assertChoice(rule, simple, rival, true);
        return lead;
      }
      assertChoice(rule, simple, rival, false);
    }
    throw new AssertionError("The rival never wins.");
  }

  private static double leadOverTwoStates(SelectionRule rule, int states) {
    return leadNeeded(
        rule,
        Candidates.sized(Method.SPECTRAL, 2, 1, 1),
        error -> Candidates.sized(Method.SPECTRAL, states, 1, error));
  }

  private static double leadOverLinear(double risk) {
    return leadNeeded(
        SelectionRule.forSeries(1e9),
        Candidates.linear(new LinearModel(1, new Matrix(2, 1)), new Loss(1, 1)),
        error -> Candidates.atRisk(risk, error));
  }

  /** Least squares gains about k / N from k needless weights on N values: here 16 on 1,000. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void moreStatesMustGainAboutWhatFittingNoiseWould(boolean series) {
    DoubleFunction<SelectionRule> rule =
        series ? SelectionRule::forSeries : SelectionRule::forExamples;
    double lead = leadOverTwoStates(rule.apply(1000), 4);

    assertThat(lead).isBetween(0.9 * 0.016, 2 * 0.016);
    assertThat(leadOverTwoStates(rule.apply(1000), 6)).isGreaterThan(lead);
    assertThat(leadOverTwoStates(rule.apply(100), 4)).isGreaterThan(5 * lead);
    assertThat(leadOverTwoStates(rule.apply(1e5), 4)).isLessThan(0.1 * lead);
  }

  @Test
  void inASeriesARiskierModelMustBeatTheLinearOneByMore() {
    assertThat(leadOverLinear(1)).as("however many values there are").isBetween(0.02, 0.1);
    assertThat(leadOverLinear(5)).isGreaterThan(3 * leadOverLinear(1));
    assertThat(leadOverLinear(Double.POSITIVE_INFINITY)).isGreaterThan(leadOverLinear(5));
  }

  @Test
  void aModelThatMoreThanHalvesTheErrorWinsAtAnyRisk() {
    assertThat(leadOverLinear(Double.POSITIVE_INFINITY)).isLessThan(0.51);
  }

  @ParameterizedTest
  @CsvSource({"0.99, 0.9, false", "0.9, 0.9, true", "0.99, 0.75, true"})
  void aSmallLeadOnHeldOutExamplesMustShowInTraining(double training, double error, boolean wins) {
    Candidate small = Candidates.sized(Method.REFINED, 2, 1, 1);
    Candidate large = Candidates.sized(Method.REFINED, 4, training, error);

    assertChoice(SelectionRule.forExamples(1000), small, large, wins);
    assertChoice(SelectionRule.forSeries(1000), small, large, true);
  }

  @Test
  void ofExactModelsTheSmallestWins() {
    assertChoice(
        SelectionRule.forExamples(1000),
        Candidates.sized(Method.REFINED, 2, 1e-14, 1e-14),
        Candidates.sized(Method.REFINED, 4, 1e-30, 1e-30),
        false);
  }

  @Test
  void aModelThatOverflowedLoses() {
    assertChoice(
        SelectionRule.forExamples(1000),
        Candidates.sized(Method.REFINED, 2, 0.1, Double.NaN),
        Candidates.sized(Method.REFINED, 4, 9, 9),
        true);
  }

  @Test
  void ofEqualsTheFirstWins() {
    Candidate first = Candidates.sized(Method.REFINED, 2, 1, 1);

    assertThat(
            SelectionRule.forExamples(1000)
                .best(List.of(first, Candidates.sized(Method.REFINED, 2, 1, 1))))
        .isSameAs(first);
  }
}
