package hankelite.internal.hankel.search;

import static org.assertj.core.api.Assertions.assertThat;

import hankelite.FitOptions;
import hankelite.internal.exec.LocalEngine;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.hankel.refine.DataObjective;
import hankelite.internal.hankel.refine.Objective;
import hankelite.internal.hankel.search.Candidate.Method;
import hankelite.internal.hankel.spectral.Balancing;
import hankelite.internal.hankel.spectral.Rnn;
import hankelite.internal.hankel.sums.Batch;
import hankelite.internal.synth.Planted;
import hankelite.testing.Candidates;
import hankelite.testing.Numerics;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

final class StateSearchTest {
  private static final List<Integer> SIZES = IntStream.rangeClosed(1, 12).boxed().toList();
  private static final SelectionRule RULE = SelectionRule.forExamples(1800);

  private static StateSearch search(int surveyed, Starts starts) {
    return new StateSearch(
        new Fit(FitOptions.defaults(), new LocalEngine(), null),
        starts,
        RULE,
        new SearchSpace.Effort(SIZES, surveyed, 1e7, 5, 0));
  }

  private static List<Candidate> spectral(int surveyed, IntToDoubleFunction error) {
    return search(
            surveyed, n -> List.of(Candidates.sized(Method.SPECTRAL, n, 1, error.applyAsDouble(n))))
        .spectral();
  }

  @ParameterizedTest
  @CsvSource({"1, 7", "9, 10"})
  void spectralModelsAreTriedThreeSizesPastTheBestAndPastTheSurvey(int surveyed, int largest) {
    assertThat(spectral(surveyed, n -> 1 + Math.abs(n - 4)))
        .extracting(Candidate::states)
        .isEqualTo(SIZES.subList(0, largest));
  }

  @Test
  void anExactModelEndsTheSearch() {
    assertThat(spectral(9, n -> n < 3 ? 1 : 0))
        .extracting(Candidate::states)
        .containsExactly(1, 2, 3);
  }

  @Test
  void aGivenSizeIsTheOnlyOneTried() {
    var fit = new Fit(FitOptions.builder().states(20).build(), new LocalEngine(), null);
    Starts starts = n -> List.of(Candidates.sized(Method.SPECTRAL, n, 1, n));

    assertThat(new StateSearch(fit, starts, RULE, fit.space.ofExamples(9)).spectral())
        .extracting(Candidate::states)
        .containsExactly(20);
  }

  @Test
  void withoutAStartThereIsNoCandidate() {
    StateSearch search = search(3, n -> List.of());

    assertThat(search.spectral()).isEmpty();
    assertThat(search.refined(objective(Planted.random(3, 2, 4, 0), 0))).isEmpty();
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("hankelite.testing.Seeds#three")
  void theWalkGrowsTooSmallAStartAndLooksTwoSizesFurther(long seed) {
    Planted planted = Planted.random(3, 2, 4, seed);

    List<Candidate> found =
        walk(Balancing.of(Rnn.of(planted.target()), 4).model(2), objective(planted, seed));

    assertThat(found).extracting(Candidate::states).containsExactly(2, 3, 4, 5);
    assertFindsThreeStatesAtTheNoise(found);
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("hankelite.testing.Seeds#three")
  void theWalkPrunesTooLargeAStartAndLooksOneSizeFurther(long seed) {
    Planted planted = Planted.random(3, 2, 4, seed);

    List<Candidate> found =
        walk(Rnn.of(planted.target()).grownTo(5, 0.03, new Random(seed)), objective(planted, seed));

    assertThat(found).extracting(Candidate::states).startsWith(2, 3, 4, 5);
    assertFindsThreeStatesAtTheNoise(found);
  }

  @ParameterizedTest(name = "{0} observations for each weight")
  @CsvSource({"1, 5", "1000, 4"})
  void onlyPlentyOfDataTakesTheWalkPastASizeThatGainsNothing(int plenty, int largest) {
    Planted planted = Planted.random(3, 2, 4, 0);
    Objective objective = objective(planted, 0);
    Rnn start = Balancing.of(Rnn.of(planted.target()), 4).model(2);
    Candidate only = Candidates.of(Method.SPECTRAL, start, objective.loss(start), start);
    var search =
        new StateSearch(
            new Fit(FitOptions.defaults(), new LocalEngine(), null),
            n -> n == 2 ? List.of(only) : List.of(),
            RULE,
            new SearchSpace.Effort(SIZES, SIZES.size(), 1e7, 5, plenty));

    assertThat(search.refined(objective))
        .extracting(Candidate::states)
        .isEqualTo(SIZES.subList(1, largest));
  }

  private static Objective objective(Planted planted, long seed) {
    Partitioned<Batch> data =
        Numerics.batches(planted.examples(150, List.of(2, 3, 4), 0.01, new Random(seed))).cached();
    return DataObjective.of(data, data);
  }

  /** Walks from the only spectral model that there is. */
  private static List<Candidate> walk(Rnn start, Objective objective) {
    Candidate only = Candidates.of(Method.SPECTRAL, start, objective.loss(start), start);
    return search(SIZES.size(), n -> n == start.states() ? List.of(only) : List.of())
        .refined(objective);
  }

  private static void assertFindsThreeStatesAtTheNoise(List<Candidate> found) {
    assertThat(RULE.best(found).states()).isEqualTo(3);
    assertThat(Math.sqrt(RULE.best(found).error())).isBetween(0.008, 0.012);
  }
}
