package hankelite.internal.symbols.regression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.primitives.Doubles;
import hankelite.CaseOptions;
import hankelite.FitOptions;
import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.LocalEngine;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.symbols.context.ContextModel;
import hankelite.internal.symbols.model.DurationErrors;
import hankelite.internal.symbols.model.FittedAutomaton;
import hankelite.internal.symbols.model.Sequences;
import hankelite.internal.symbols.report.RiskPass;
import hankelite.internal.symbols.report.WaitPass;
import hankelite.local.LocalAutomata;
import hankelite.model.CaseEvent;
import hankelite.testing.FoldContract;
import hankelite.testing.Tickets;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import org.assertj.core.data.Percentage;
import org.junit.jupiter.api.Test;

/** The passes over cases obey the law of folds, and the gradient is that of the loss. */
final class PassesTest {
  private static final double NOW = Tickets.START + 100 * Tickets.HOUR;
  private static final CaseOptions ASKED = new CaseOptions(true, List.of("team"), List.of("close"));
  private static final List<List<CaseEvent>> CASES =
      Tickets.until(Tickets.of(120, 100, new Random(0)), NOW);
  private static final FittedAutomaton MODEL =
      (FittedAutomaton) LocalAutomata.fit(CASES, ASKED, FitOptions.builder().build());
  private static final ContextModel CONTEXT = MODEL.context().orElseThrow();
  private static final List<Sequences> BLOCKS =
      IntStream.range(0, CASES.size())
          .mapToObj(i -> Sequences.of(CASES.subList(i, i + 1)).get(0).withIds(List.of("c" + i)))
          .toList();

  private static List<Prefixes> prefixes() {
    var maker = new Prefixes.Maker(MODEL, CONTEXT.keys(), new Cutoff(MODEL.endings(), NOW));
    return CASES.stream().map(events -> maker.of(Iterators.of(events)).next()).toList();
  }

  private static <R> void assertClose(R split, R whole) {
    assertThat(split)
        .usingRecursiveComparison()
        .withEqualsForType((a, b) -> Math.abs(a - b) <= 1e-9 * (1 + Math.abs(b)), Double.class)
        .isEqualTo(whole);
  }

  @Test
  void everyPassGivesOneResultHoweverTheCasesAreSplit() {
    FoldContract.check(
        BLOCKS,
        new CaseSurvey.Pass("", ASKED, 100),
        (split, whole) -> assertThat(split).isEqualTo(whole).matches(survey -> !survey.isWhole()));
    FoldContract.check(BLOCKS, new DurationErrors.Pass(MODEL, 0.9), PassesTest::assertClose);
    FoldContract.check(BLOCKS, new WaitPass(MODEL), PassesTest::assertClose);
    FoldContract.check(
        BLOCKS, new RiskPass(MODEL, NOW, 30 * Tickets.HOUR), PassesTest::assertClose);
    FoldContract.check(
        prefixes(),
        new Gradient(CONTEXT, false),
        (split, whole) -> {
          assertThat(split.losses()).containsExactly(whole.losses(), within(1e-9));
          assertThat(Doubles.concat(split.slopes()))
              .containsExactly(Doubles.concat(whole.slopes()), within(1e-9));
        });
  }

  @Test
  void theGradientIsTheSlopeOfEachLossWithOpenCasesToo() {
    var random = new Random(1);
    var regression = new Regression(CONTEXT, new LocalEngine().split(prefixes(), 2));
    double[][] here = CONTEXT.byTarget(CONTEXT.weights());
    double[][] direction =
        Arrays.stream(here)
            .map(weights -> Vectors.map(weights, any -> 1e-6 * random.nextGaussian()))
            .toArray(double[][]::new);
    DoubleFunction<double[]> losses =
        sign ->
            regression
                .at(
                    IntStream.range(0, 3)
                        .mapToObj(t -> Vectors.plus(here[t], sign, direction[t]))
                        .toArray(double[][]::new))
                .losses();
    for (int target = 0; target < 3; target++) {
      assertThat((losses.apply(1)[target] - losses.apply(-1)[target]) / 2)
          .isCloseTo(
              Vectors.dot(regression.at(here).slopes()[target], direction[target]),
              Percentage.withPercentage(0.01));
    }
  }
}
