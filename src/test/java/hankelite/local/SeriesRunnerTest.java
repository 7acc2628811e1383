package hankelite.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hankelite.HankeliteException;
import hankelite.internal.series.model.FittedSeries;
import hankelite.testing.Monitored;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;

final class SeriesRunnerTest {
  private static FittedSeries fixture(String file) throws IOException {
    return (FittedSeries) ModelFiles.load(Path.of("src/test/resources/promises", file));
  }

  private static void feed(SeriesRunner runner, int from, int to) {
    for (int row = from; row < to; row++) {
      double[] numbers = new Random(row).doubles(runner.numberColumns().size()).toArray();
      runner.read(row, numbers, new String[0]);
    }
  }

  @Test
  void aSavedRecordGoesOnUnderItsOwnModelAlone() throws IOException {
    FittedSeries model = fixture("v2/alarms/series.json");
    var first = SeriesRunner.of(model, 0.01);
    var second = SeriesRunner.of(fixture("v2/alarms/series.json"), 0.01);
    feed(first, 0, 50);
    byte[] saved = first.save();

    second.restore(saved);
    feed(first, 50, 52);
    feed(second, 50, 52);

    assertThat(second.score()).isFinite().isEqualTo(first.score());
    var sameShape = SeriesRunner.of(model.withReport(Monitored.WINDOW.model().report()), 0.01);
    feed(sameShape, 0, 50);
    assertThat(sameShape.save()).hasSameSizeAs(saved);
    assertThatThrownBy(() -> sameShape.restore(saved))
        .isInstanceOf(HankeliteException.class)
        .hasMessageContaining("another model");
  }

  @Test
  void aLateRowIsRefusedAndChangesNothing() throws IOException {
    var runner = SeriesRunner.of(fixture("v2/alarms/series.json"), 0.01);
    feed(runner, 0, 50);
    byte[] before = runner.save();

    assertThatThrownBy(() -> feed(runner, 48, 49))
        .isInstanceOf(HankeliteException.class)
        .hasMessageContaining("the row is late");

    assertThat(runner.save()).isEqualTo(before);
  }

  @Test
  void aRowIsLateByTheRecordThatWasRestored() throws IOException {
    var runner = SeriesRunner.of(fixture("v2/alarms/series.json"), 0.01);
    feed(runner, 0, 50);
    byte[] early = runner.save();
    feed(runner, 50, 52);
    double score = runner.score();
    feed(runner, 1_000, 1_001);

    runner.restore(early);

    assertThatThrownBy(() -> feed(runner, 48, 49)).hasMessageContaining("At 48, the row is late");
    feed(runner, 50, 52);
    assertThat(runner.score()).isFinite().isEqualTo(score);
  }

  @Test
  void aModelWithNoThresholdPredictsAndRefusesToSayThatAllIsWell() throws IOException {
    var runner = SeriesRunner.of(fixture("v2/alarms/series.json").withCalibration(null), 0.01);

    feed(runner, 0, 50);

    assertThat(runner.prediction(0)).isFinite();
    assertThatThrownBy(runner::alarm).hasMessageContaining("keeps no threshold");
  }
}
