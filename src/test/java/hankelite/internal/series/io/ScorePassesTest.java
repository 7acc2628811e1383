package hankelite.internal.series.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import hankelite.internal.rows.Along;
import hankelite.internal.rows.Records;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.schema.Interval;
import hankelite.internal.series.model.FittedSeries;
import hankelite.internal.series.model.SeriesScores;
import hankelite.testing.FoldContract;
import hankelite.testing.Monitored;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ScorePassesTest {
  private static final double RATE = 0.2;

  private static List<SeriesScores.Scored> scored(
      FittedSeries model, int blockRows, int partitions) {
    double threshold = model.calibration().threshold(RATE).value();
    try (Records records = model.order(Monitored.split(Monitored.rows(), blockRows, partitions));
        Along<SeriesScores.Scored> scored = SeriesScores.of(model, records, threshold)) {
      return scored
          .join(
              result -> result,
              (rows, result) -> {
                assertArrayEquals(rows.positions(), result.rows().positions());
                return result;
              })
          .collect("testing");
    }
  }

  private static List<RowBlock> rows(List<SeriesScores.Scored> scored) {
    return scored.stream().map(SeriesScores.Scored::rows).toList();
  }

  @ParameterizedTest
  @EnumSource(Monitored.class)
  void anyPartitionsGiveTheBitsOfOneRunner(Monitored sample) {
    FittedSeries model = sample.model();
    RowBlock rows = Monitored.rows();
    var runner = Monitored.runner(model, RATE);
    var scores = new double[rows.size()];
    var causes = new double[rows.size()];
    for (int row = 0; row < rows.size(); row++) {
      Monitored.feed(runner, rows, row);
      scores[row] = runner.score();
      causes[row] = runner.cause();
    }

    assertThat(causes).contains(-1, 0, 1);
    // So many partitions share the targets of a shuffle.
    for (int[] split : new int[][] {{4500, 1}, {307, 15}, {768, 6}, {100, 4}, {3, 1500}}) {
      double[][] found = RowBlock.join(rows(scored(model, split[0], split[1]))).numbers();
      assertArrayEquals(scores, found[SeriesScores.SCORE]);
      assertArrayEquals(causes, found[SeriesScores.CAUSE]);
    }
  }

  @Test
  void thePassesOverScoresAreFolds() {
    List<SeriesScores.Scored> scored = scored(Monitored.LINEAR.model(), 211, 2);
    List<RowBlock> blocks = rows(scored);
    FoldContract.check(
        scored,
        new SeriesScores.NormalPass(),
        (split, whole) -> assertThat(split.scores()).isNotEmpty().isEqualTo(whole.scores()));
    FoldContract.check(
        scored,
        new SeriesScores.FindingsPass(),
        (split, whole) ->
            assertThat(split.rows.alarms()).isPositive().isEqualTo(whole.rows.alarms()));
    FoldContract.check(
        scored,
        new ScoreSurvey.Pass(Interval.ALL, 2, 9),
        (split, whole) -> {
          assertThat(split.serious).isNotEmpty();
          assertThat(split).usingRecursiveComparison().isEqualTo(whole);
        });
    FoldContract.check(
        blocks,
        new ScoreTraces(
            Interval.ALL,
            List.of(
                new ScoreTraces.Range("a", 0, 9_999, -1, 1500),
                new ScoreTraces.Range("a", 200, 219, -1, 20))),
        (split, whole) -> {
          assertThat(split.get(0).peaks()).hasSize(850).isEqualTo(whole.get(0).peaks());
          assertThat(split.get(1).peaks()).hasSize(20).isEqualTo(whole.get(1).peaks());
        });
  }
}
