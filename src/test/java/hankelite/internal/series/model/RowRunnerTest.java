package hankelite.internal.series.model;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import hankelite.internal.rows.Records;
import hankelite.internal.rows.RowBlock;
import hankelite.testing.Monitored;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RowRunnerTest {
  @ParameterizedTest
  @EnumSource(Monitored.class)
  void itPredictsWhatABatchDoes(Monitored sample) {
    FittedSeries model = sample.model();
    RowBlock rows = Monitored.rows();
    double[][] expected;
    try (Records records = model.order(Monitored.split(rows, 1000, 3))) {
      expected =
          RowBlock.join(SeriesRuns.predict(model, records, false).collect("testing")).numbers();
    }

    var runner = Monitored.runner(model, 0.01);
    var found = new double[6][rows.size()];
    for (int row = 0; row < rows.size(); row++) {
      Monitored.feed(runner, rows, row);
      for (int o = 0; o < 2; o++) {
        found[o][row] = runner.prediction(o);
        found[2 + o][row] = runner.lower(o);
        found[4 + o][row] = runner.upper(o);
      }
    }

    assertArrayEquals(expected, found);
    assertTrue(Arrays.stream(found[0]).filter(Double::isFinite).count() > 0.8 * rows.size());
  }

  @ParameterizedTest
  @EnumSource(Monitored.class)
  void aRestoredRunnerGoesOnAsTheSavedOneDoes(Monitored sample) {
    FittedSeries model = sample.model();
    RowBlock rows = Monitored.rows();
    var steady = Monitored.runner(model, 0.01);
    byte[] state = steady.save(7);
    int scored = 0;
    for (int row = 0; row < rows.size(); row++) {
      var restored = Monitored.runner(model, 0.01);
      assertTrue(restored.restore(state, 7));
      Monitored.feed(restored, rows, row);
      Monitored.feed(steady, rows, row);
      state = restored.save(7);

      assertEquals(steady.score(), restored.score());
      assertEquals(steady.upper(1), restored.upper(1));
      assertEquals(steady.cause(), restored.cause());
      assertEquals(steady.open(null).toString(), restored.open(null).toString());
      scored += Double.isNaN(steady.score()) ? 0 : 1;
    }
    assertTrue(scored > 0.8 * rows.size());
  }

  @Test
  void aStateThatIsCutShortOrOfAnotherModelIsNotRestored() {
    var runner = Monitored.runner(Monitored.WINDOW.model(), 0.01);
    RowBlock rows = Monitored.rows();
    Monitored.feed(runner, rows, 5);
    byte[] before = runner.save(7);

    assertFalse(runner.restore(new byte[3], 7));
    assertFalse(runner.restore(Arrays.copyOf(before, before.length - 8), 7));
    assertFalse(runner.restore(before, 8));
  }
}
