package hankelite.internal.forecast.model;

import static org.assertj.core.api.Assertions.assertThat;

import hankelite.testing.FoldContract;
import hankelite.testing.Histories;
import org.junit.jupiter.api.Test;

class BacktestTest {
  @Test
  void anySplitGivesTheSameTotals() {
    ForecastRun run = Histories.model().run(new Origins(2, 50), 0.95);
    FoldContract.check(
        Histories.seasonal(),
        new Backtest(run, /* drawn= */ true),
        (split, whole) -> {
          assertThat(whole.ids()).isEqualTo(14);

          Histories.assertSame(split, whole);
        });
  }

  @Test
  void anySplitNamesTheSameIds() {
    FoldContract.check(
        Histories.seasonal(),
        new Outlook(Histories.model(), new Origins(2, 69), 0),
        (split, whole) -> {
          assertThat(whole.withoutOrigin().count()).isEqualTo(12);
          assertThat(split).usingRecursiveComparison().isEqualTo(whole);
        });
  }
}
