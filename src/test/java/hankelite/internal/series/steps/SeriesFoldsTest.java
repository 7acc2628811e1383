package hankelite.internal.series.steps;

import static org.assertj.core.api.Assertions.assertThat;

import hankelite.internal.quality.Spike;
import hankelite.internal.rows.ByRecord;
import hankelite.internal.schema.Interval;
import hankelite.testing.FoldContract;
import hankelite.testing.Numerics;
import hankelite.testing.SeriesSamples;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

final class SeriesFoldsTest {
  private static final SeriesCode CODE = SeriesSamples.model().code();

  @Test
  void measuringKeepsTheFoldContract() {
    FoldContract.check(
        SeriesSamples.flawedSegments(),
        new Coverage.Pass(CODE.layout(), 1, SeriesSamples.WINDOW, Interval.ALL),
        (split, whole) -> {
          assertThat(split.counts())
              .isEqualTo(whole.counts())
              .containsEntry(Coverage.ROWS, 600L)
              .containsEntry(Coverage.GAPS, 1L)
              .containsEntry(Coverage.MISSING, 3L);
          assertThat(split.byReach()).containsExactly(whole.byReach());
          assertThat(split.windows(SeriesSamples.WINDOW)).isEqualTo(SeriesSamples.WINDOWS);
          Numerics.assertClose(split.features().squares(), whole.features().squares(), 1e-12);
        });
  }

  @Test
  void summingTheResponsesToPulsesKeepsTheFoldContract() {
    FoldContract.check(
        SeriesSamples.flawedSegments(),
        new PulseResponses(
            new Spike(0, 1, 0, 3, -2, 2),
            List.of(),
            CODE.layout().columns(),
            CODE.layout().levels(),
            Interval.ALL),
        (split, whole) -> {
          assertThat(Arrays.copyOf(whole.data(), 4)).doesNotContain(0);
          Numerics.assertClose(split.data(), whole.data(), 1e-12);
        });
  }

  @Test
  void comparingRecordsKeepsTheFoldContract() {
    FoldContract.check(
        SeriesSamples.flawedSegments(),
        new Coverage.Pass(CODE.layout(), 1, SeriesSamples.WINDOW, Interval.ALL),
        (split, whole) -> {
          List<ByRecord.Entry> found = split.scales().notable();
          assertThat(found).extracting(ByRecord.Entry::id).containsExactly("a", "d");
          for (int k = 0; k < 2; k++) {
            Numerics.assertClose(
                found.get(k).sums(), whole.scales().notable().get(k).sums(), 1e-12);
          }
        });
  }
}
