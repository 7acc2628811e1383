package hankelite.model;

import static hankelite.testing.Automata.ABC;
import static hankelite.testing.Automata.assertSameWeights;
import static hankelite.testing.Automata.words;
import static hankelite.testing.Refusals.assertBadData;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import hankelite.testing.Automata;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class WeightedAutomatonTest {
  private static final List<List<String>> SHORT = Automata.upTo(4, ABC);

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("hankelite.testing.Seeds#fifty")
  void sumAndProductActStringByString(long seed) {
    var random = new Random(seed);
    WeightedAutomaton f = Automata.signed(random, 2, List.of("b", "a"));
    WeightedAutomaton g = Automata.signed(random, 4, ABC);
    WeightedAutomaton sum = f.plus(g);
    WeightedAutomaton product = f.times(g);
    for (List<String> x : SHORT) {
      assertThat(sum.weight(x)).isCloseTo(f.weight(x) + g.weight(x), within(1e-12));
      assertThat(product.weight(x)).isCloseTo(f.weight(x) * g.weight(x), within(1e-12));
    }
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("hankelite.testing.Seeds#fifty")
  void automataFormACommutativeRing(long seed) {
    var random = new Random(seed);
    WeightedAutomaton f = Automata.signed(random, 2, ABC);
    WeightedAutomaton g = Automata.signed(random, 3, ABC);
    WeightedAutomaton h = Automata.signed(random, 2, ABC);
    assertThat(f.plus(g).distinguishingString(g.plus(f))).isEmpty();
    assertThat(f.times(g).distinguishingString(g.times(f))).isEmpty();
    assertThat(f.plus(g).plus(h).distinguishingString(f.plus(g.plus(h)))).isEmpty();
    assertThat(f.times(g).times(h).distinguishingString(f.times(g.times(h)))).isEmpty();
    assertThat(f.times(g.plus(h)).distinguishingString(f.times(g).plus(f.times(h)))).isEmpty();
    assertThat(f.plus(g).plus(g.scaled(-1)).distinguishingString(f)).isEmpty();
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("hankelite.testing.Seeds#fifty")
  void minimizingKeepsTheFunctionAndDropsEveryRedundantState(long seed) {
    var random = new Random(seed);
    WeightedAutomaton f = Automata.signed(random, 4, ABC);
    WeightedAutomaton g = Automata.signed(random, 2, ABC);
    WeightedAutomaton minimal = f.plus(g).plus(f).plus(g.scaled(-1)).minimize();
    assertThat(minimal.states()).isEqualTo(4);
    assertThat(minimal.minimize().states()).isEqualTo(4);
    assertSameWeights(minimal, f.scaled(2), 1e-10);
    assertSameWeights(f.plus(f.scaled(-1)).minimize(), f.scaled(0), 1e-12);
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("hankelite.testing.Seeds#ten")
  void theDistinguishingStringIsAShortestOne(long seed) {
    WeightedAutomaton f = Automata.signed(new Random(seed), 3, ABC);
    var moves = new double[3][4][4];
    moves[2][0][1] = 1;
    moves[0][1][2] = 1;
    moves[1][2][3] = 1;
    var onlyCab =
        WeightedAutomaton.of(ABC, new double[] {1e-4, 0, 0, 0}, moves, new double[] {0, 0, 0, 1});
    assertThat(f.distinguishingString(f.plus(onlyCab))).contains(words("c a b"));
    assertThat(f.scaled(1e-30).distinguishingString(f.scaled(2e-30))).contains(List.of());
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("hankelite.testing.Seeds#ten")
  void distanceAndMassMatchTheirSeries(long seed) {
    var random = new Random(seed);
    List<String> symbols = List.of("a", "b");
    WeightedAutomaton f = Automata.signed(random, 3, symbols);
    WeightedAutomaton g = Automata.signed(random, 4, symbols);
    List<List<String>> strings = Automata.upTo(12, symbols);
    double squares =
        strings.stream().mapToDouble(x -> Math.pow(f.weight(x) - g.weight(x), 2)).sum();
    assertThat(f.distance(g)).isCloseTo(Math.sqrt(squares), within(1e-6));
    assertThat(g.distance(f)).isCloseTo(f.distance(g), within(1e-10));
    assertThat(f.distance(f)).isCloseTo(0, within(1e-12));
    assertThat(f.totalMass())
        .isCloseTo(strings.stream().mapToDouble(f::weight).sum(), within(1e-3));
    assertThat(f.plus(g).totalMass()).isCloseTo(f.totalMass() + g.totalMass(), within(1e-10));
  }

  @Test
  void oneStateCanBeWorkedByHand() {
    WeightedAutomaton f = Automata.oneState(0.5, 0.25, 2);
    assertThat(f.weight(words("a b a"))).isEqualTo(0.125);
    assertThat(f.weight(words("a z"))).isZero();
    assertThat(f.totalMass()).isCloseTo(8, within(1e-12));
    assertThat(f.distance(f.scaled(0))).isCloseTo(2 / Math.sqrt(1 - 0.25 - 0.0625), within(1e-12));
  }

  @Test
  void divergentSumsAreRefusedUnlessTheyCancel() {
    WeightedAutomaton counting = Automata.oneState(1, 0, 1);
    WeightedAutomaton tame = Automata.oneState(0.2, 0.3, 0.5);
    assertBadData(() -> counting.distance(tame), "diverges");
    assertBadData(counting::totalMass, "diverges");
    assertBadData(() -> counting.sample(0), "diverges");
    assertBadData(() -> tame.scaled(-1).sample(0), "positive");
    assertThat(counting.plus(tame).distance(counting))
        .isCloseTo(0.5 / Math.sqrt(0.87), within(1e-9));
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("hankelite.testing.Seeds#three")
  void samplesFollowTheNormalizedWeights(long seed) {
    WeightedAutomaton f = Automata.probabilistic(new Random(seed), 4, ABC, 0.3);
    int count = 50_000;
    Map<List<String>, Long> seen =
        Automata.sample(f.scaled(7), count, seed).stream()
            .collect(Collectors.groupingBy(x -> x, Collectors.counting()));
    for (List<String> x : Automata.upTo(2, ABC)) {
      double expected = count * f.weight(x);
      assertThat((double) seen.getOrDefault(x, 0L))
          .isCloseTo(expected, within(5 * Math.sqrt(expected) + 1));
    }
  }

  @Test
  void aProductPastTheLimitIsRefusedBeforeItIsBuilt() {
    WeightedAutomaton f = Automata.signed(new Random(0), 100, ABC);
    assertBadData(() -> f.times(f), "10000 states", "limit");
  }
}
