package hankelite.internal.symbols.learn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import hankelite.internal.symbols.model.Corpus;
import hankelite.internal.symbols.model.Predictor;
import hankelite.internal.symbols.model.Tally;
import hankelite.internal.symbols.model.Trigram;
import hankelite.testing.Automata;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

final class HeldOutScoringTest {
  /** With no counts, it gives ¼ to each of a, b, the end and an unknown symbol. */
  private static final Trigram UNIFORM = new Trigram(2, new Tally());

  /** Twice "ab" and once the empty string: seven steps. */
  private static final HeldOutScoring SCORING =
      new HeldOutScoring(
          new Corpus(List.of(new int[] {0, 1}, new int[0]), new double[] {2, 1}), UNIFORM, 2);

  private static HeldOutScoring.Verdict verdict(double a, double b, double stop) {
    return SCORING.judge(Predictor.of(Automata.oneState(a, b, stop)));
  }

  @Test
  void theLossIsTheWeightedNatsOfAStep() {
    HeldOutScoring.Verdict verdict = verdict(0.3, 0.3, 0.4);

    assertThat(verdict.logs())
        .containsExactly(new double[] {Math.log(0.036), Math.log(0.4)}, within(1e-3));
    assertThat(verdict.loss()).isCloseTo(-(2 * Math.log(0.036) + Math.log(0.4)) / 7, within(1e-4));
    assertThat(SCORING.trigramLoss()).isCloseTo(Math.log(4), within(1e-12));
  }

  @Test
  void theWorseAPredictorTheMoreItLeavesToTheTrigram() {
    assertThat(verdict(0.3, 0.3, 0.4).floor()).isStrictlyBetween(0.0, 1e-3);
    assertThat(verdict(0.5, 0, 0.5).floor()).isBetween(0.35, 0.7);
    assertThat(verdict(0.98, 0.01, 0.01).floor()).isStrictlyBetween(0.7, 1.0);
  }

  /** Returns what an automaton of this size is charged beyond its loss, in nats of all strings. */
  private static double charge(int states, double copies) {
    var strings = new Corpus(List.of(new int[] {0, 1}), new double[] {copies});
    var automaton = Automata.probabilistic(new Random(0), states, List.of("a", "b"), 0.2);
    var verdict = new HeldOutScoring(strings, UNIFORM, 2).judge(Predictor.of(automaton));
    return 3 * copies * (verdict.cost() - verdict.loss());
  }

  @Test
  void eachStateMustSaveAPartOfANatHoweverManyStringsThereAre() {
    assertThat(charge(1, 2)).isStrictlyBetween(0.1, 1.0);
    assertThat(charge(3, 2)).isCloseTo(3 * charge(1, 2), within(1e-9));
    assertThat(charge(3, 500)).isCloseTo(charge(3, 2), within(1e-9));
  }
}
