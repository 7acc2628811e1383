package hankelite.internal.forecast.model;

import static org.assertj.core.api.Assertions.assertThat;

import hankelite.internal.time.Cadence;
import hankelite.internal.time.Clock;
import hankelite.testing.FoldContract;
import hankelite.testing.Histories;
import org.junit.jupiter.api.Test;

class BacktestTest {
  @Test
  void anySplitGivesTheSameTotals() {
    var run =
        new ForecastRun(Histories.model(), Cadence.ROWS, Clock.PLAIN, new Origins(2, 50), 0.95);
    FoldContract.check(
        Histories.seasonal(),
        new Backtest(run),
        (split, whole) -> {
          assertThat(whole.ids()).isEqualTo(14);
          Histories.assertSame(split, whole);
        });
  }
}
