package hankelite.internal.symbols.alarm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import hankelite.model.SymbolModel.Alarm;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class NormalCasesTest {
  private static final List<String> SYMBOLS = List.of("open", "close");
  private static final int[] BALANCED = {0, 0, 1, 1};
  private static final UsualCounts USUAL = usual(BALANCED, new int[] {0, 1});

  private static UsualCounts usual(int[]... strings) {
    var counts = new UsualCounts.Builder(SYMBOLS.size());
    List.of(strings).forEach(string -> counts.add(string, 1));
    return counts.build();
  }

  private static CaseSummary summary(int[] string, DoubleSupplier probabilities) {
    var summary = new CaseSummary(SYMBOLS);
    for (int symbol : string) {
      summary.add(SYMBOLS.get(symbol), symbol, probabilities.getAsDouble());
    }
    return summary;
  }

  private static NormalCases learn(int cases, DoubleSupplier probabilities) {
    var normal = new NormalCases.Builder();
    for (int i = 0; i < cases; i++) {
      normal.add(summary(new int[] {0}, probabilities).whileOpen(USUAL), 1);
      normal.add(summary(BALANCED, probabilities).atEnd(USUAL, 1), 1);
    }
    return normal.build(USUAL).orElseThrow();
  }

  private static Alarm alarm(NormalCases normal, int[] string, DoubleSupplier steps, double rate) {
    return normal.alarm(summary(string, steps).atEnd(USUAL, 1), normal.exceededBy(rate));
  }

  @Test
  void overManyFitsFreshCasesAlarmAtTheRateThatWasAskedFor() {
    var random = new Random(0);
    DoubleSupplier steps = () -> Math.pow(1 - random.nextDouble(), 3);
    List<NormalCases> fits = IntStream.range(0, 60).mapToObj(i -> learn(400, steps)).toList();
    for (double rate : new double[] {0.1, 0.01}) {
      double raised =
          IntStream.range(0, 60_000)
              .filter(i -> alarm(fits.get(i % fits.size()), BALANCED, steps, rate).raised())
              .count();
      assertThat(raised / 60_000).isCloseTo(rate, within(rate / 5));
    }
  }

  @Test
  void whereAllCasesAreAlikeOnlyARealDifferenceAlarms() {
    NormalCases normal = learn(400, () -> 0.999);
    assertThat(alarm(normal, BALANCED, () -> 0.998, 0.01).raised()).isFalse();
    assertThat(alarm(normal, BALANCED, () -> 0.1, 0.01).raised()).isTrue();
  }

  @Test
  void oneWildNormalCaseDoesNotHideMilderFaults() {
    var steps = IntStream.range(0, 2000).mapToDouble(i -> i == 2 ? 1e-30 : 0.5).iterator();
    NormalCases normal = learn(400, steps::nextDouble);
    assertThat(alarm(normal, BALANCED, () -> 0.05, 0.01).raised()).isTrue();
    assertThat(alarm(normal, BALANCED, () -> 0.48, 0.01).raised()).isFalse();
  }

  @Test
  void oneEventTooManyAlarmsAndIsBlamedThoughNoStepIsUnlikely() {
    Alarm alarm = alarm(learn(400, () -> 0.5), new int[] {0, 0, 0, 1, 1}, () -> 0.6, 0.01);
    assertThat(alarm.raised()).isTrue();
    assertThat(alarm.cause()).contains("open");
    assertThat(alarm.position()).isEqualTo(3);
  }

  @Test
  void anOpenCaseIsFarOnlyForWhatItHasTooMuchOf() {
    long[] counts = {2, 0, 0};
    assertThat(USUAL.nearest(counts, /* open= */ true).distance()).isZero();
    assertThat(USUAL.nearest(counts, /* open= */ false).distance()).isCloseTo(0.5, within(1e-12));
    assertThat(USUAL.nearest(new long[] {3, 0, 1}, /* open= */ true).distance())
        .isCloseTo((Math.sqrt(3) - Math.sqrt(2) + 1) / (Math.sqrt(3) + 1), within(1e-12));
  }

  @Test
  void theStoredCountsAreCappedAndTheCommonestStay() {
    var counts = new UsualCounts.Builder(200);
    for (int i = 0; i < 200 * 200; i++) {
      counts.add(new int[] {i / 200, i % 200}, i == 200 * 199 + 199 ? 5 : 1);
    }
    int[][] rows = counts.build().rows();
    assertThat(rows[0]).containsExactly(199, 2);
    assertThat(IntStream.range(0, rows.length).map(r -> rows[r].length).sum())
        .isBetween(UsualCounts.MAX_NUMBERS - 4, UsualCounts.MAX_NUMBERS);
  }
}
