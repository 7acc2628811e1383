package hankelite.internal.symbols.model;

import static hankelite.testing.Automata.ABC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import hankelite.FitReport;
import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.LocalEngine;
import hankelite.internal.linalg.Vectors;
import hankelite.model.SymbolModel;
import hankelite.model.WeightedAutomaton;
import hankelite.testing.Automata;
import hankelite.testing.FoldContract;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FittedAutomatonTest {
  private static FittedAutomaton bare(WeightedAutomaton automaton) {
    return FittedAutomaton.of(automaton, SymbolColumns.NONE, "a test");
  }

  @Test
  void aLongStringDoesNotUnderflow() {
    var score = bare(Automata.oneState(0.45, 0.45, 0.1)).score(Collections.nCopies(2000, "a"));
    assertThat(score.logAbsWeight()).isCloseTo(-1599.3179775, within(1e-6));
    assertThat(score.logProbability()).isCloseTo(-1599.3179775, within(1e-6));
    assertThat(score.worstPosition()).isEqualTo(2001);
  }

  @Test
  void aNegativeWeightIsNotShownAsAProbability() {
    var score = bare(Automata.oneState(0.5, -0.1, 0.6)).score(List.of("b"));
    assertThat(score.weight()).isCloseTo(-0.06, within(1e-15));
    assertThat(score.logAbsWeight()).isCloseTo(Math.log(0.06), within(1e-14));
    assertThat(Math.exp(score.logProbability())).isStrictlyBetween(0.0, 1.0);
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("hankelite.testing.Seeds#fifty")
  void everyStepOfAnyAutomatonIsADistribution(long seed) {
    var random = new Random(seed);
    WeightedAutomaton signed = Automata.signed(random, 4, ABC);
    WeightedAutomaton divergent = signed.times(Automata.oneState(50, -30, 1));
    int[] string = random.ints(300, 0, 4).map(symbol -> symbol == 3 ? 4 : symbol).toArray();
    for (WeightedAutomaton automaton : List.of(signed, divergent, signed.scaled(0))) {
      bare(automaton)
          .nextSymbols()
          .run(
              string,
              (t, outcome, model, trigram) -> {
                assertThat(Vectors.sum(model)).isCloseTo(1, within(1e-9));
                assertThat(Arrays.stream(model).min().orElseThrow()).isPositive();
              });
    }
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("hankelite.testing.Seeds#ten")
  void aMixtureGivesEachStringTheWeightedSumOfItsProbabilities(long seed) {
    var random = new Random(seed);
    WeightedAutomaton f = Automata.probabilistic(random, 2, ABC, 0.2);
    WeightedAutomaton g = Automata.probabilistic(random, 4, ABC, 0.4);
    var mixture =
        new FittedAutomaton(
            new Alphabet(ABC),
            List.of(
                new Component(Predictor.of(f), 0.3, 1e-12),
                new Component(Predictor.of(g), 0.7, 1e-12)),
            new Trigram(3, new Tally()),
            SymbolColumns.NONE,
            FitReport.builder().build());
    for (List<String> x : Automata.upTo(3, ABC)) {
      double expected = 0.3 * f.weight(x) + 0.7 * g.weight(x);
      assertThat(Math.exp(mixture.score(x).logProbability())).isCloseTo(expected, within(1e-10));
      assertThat(mixture.score(x).weight()).isCloseTo(expected, within(1e-14));
      assertThat(mixture.automaton().weight(x)).isCloseTo(expected, within(1e-14));
      assertThat(mixture.steps(x).stream().mapToDouble(SymbolModel.Step::logProbability).sum())
          .isCloseTo(Math.log(expected), within(1e-8));
    }
  }

  @Test
  void theTrigramInterpolatesAsWittenAndBellDo() {
    var corpus = new Corpus(List.of(new int[] {0, 1}), new double[] {3});
    var next = new double[4];
    Trigram.fit(new LocalEngine().distribute(List.of(corpus)), 2).predict(new int[] {0}, 1, next);
    double unigram = (3 + 3 * 0.25) / (9 + 3);
    assertThat(next[1]).isCloseTo((3 + (3 + unigram) / 4) / 4, within(1e-15));
    assertThat(Vectors.sum(next)).isCloseTo(1, within(1e-15));
  }

  @Test
  void accuracyCountsEveryNonEmptyPrefixWithTheEndAsATarget() {
    var block = new Sequences.Builder();
    Stream.of("b a a", "", "z").map(Automata::words).forEach(block::add);
    Performance found =
        new Performance.Pass(bare(Automata.oneState(0.5, 0.25, 0.25)))
            .over(Iterators.of(block.build()));
    assertThat(found.accuracy(found.model())).isEqualTo(2.0 / 4);
    assertThat(found.unknownSymbols()).isEqualTo(1);
    assertThat(found.perplexity(found.trigram())).isCloseTo(4, within(1e-12));
  }

  @Test
  void measuringKeepsTheFoldContract() {
    WeightedAutomaton target = Automata.probabilistic(new Random(0), 4, ABC, 0.2);
    List<Sequences> blocks =
        LongStream.range(0, 9)
            .mapToObj(
                seed -> {
                  var block = new Sequences.Builder();
                  Automata.sample(target, 20, seed).forEach(block::add);
                  return block.build();
                })
            .toList();
    FoldContract.check(
        blocks,
        new Performance.Pass(bare(target)),
        (split, whole) ->
            assertThat(split)
                .usingRecursiveComparison()
                .withEqualsForType((a, b) -> Math.abs(a - b) < 1e-9, Double.class)
                .isEqualTo(whole));
  }

  @Test
  void aSmallAutomatonIsDrawnWholeWithItsSymbolsAsText() {
    var automaton =
        WeightedAutomaton.of(
            List.of("\"a\" -> b", "C:\\N &lt;\n"),
            new double[] {1},
            new double[][][] {{{0.5}}, {{0.25}}},
            new double[] {0.25});
    assertThat(Drawing.of(bare(automaton)).dot())
        .contains("The whole automaton.", "start 1.00\\nstop 0.250")
        .contains("q0 -> q0 [label=\"\\\"a\\\" -> b : 0.500\\nC:\\\\N &amp;lt;  : 0.250\"];");
  }

  @Test
  void aLargeAutomatonIsCutToItsBusiestPartAndSaysSo() {
    Drawing drawing = Drawing.of(bare(Automata.probabilistic(new Random(0), 90, ABC, 0.2)));
    assertThat(drawing.states()).hasSize(16).first().extracting(Drawing.State::number).isEqualTo(0);
    assertThat(drawing.edges()).hasSizeBetween(15, 48);
    assertThat(drawing.caption()).contains("16 of 90 states");
  }

  @Test
  void anAutomatonWhoseWeightsCancelIsDrawnWholeOrNotAtAll() {
    assertThat(Drawing.of(bare(Automata.signed(new Random(0), 3, ABC))).states()).hasSize(3);

    Drawing large = Drawing.of(bare(Automata.signed(new Random(0), 13, ABC)));

    assertThat(large.states()).isEmpty();
    assertThat(large.dot()).contains("Not drawn", "negative", "13 states").doesNotContain("->");
  }
}
