package hankelite.internal.series.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import hankelite.internal.rows.Records;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.schema.Interval;
import hankelite.internal.series.model.FittedSeries;
import hankelite.internal.series.model.RowRunner;
import hankelite.internal.series.model.SeriesScores;
import hankelite.testing.FoldContract;
import hankelite.testing.Monitored;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ScorePassesTest {
  private static final double RATE = 0.2;

  private static List<RowBlock> scored(FittedSeries model, int blockRows, int partitions) {
    try (Records records =
        SeriesScores.order(model, Monitored.split(Monitored.rows(), blockRows, partitions))) {
      return SeriesScores.of(model, records, RATE).collect("testing");
    }
  }

  @ParameterizedTest
  @EnumSource(Monitored.class)
  void anyPartitionsGiveTheBitsOfOneRunner(Monitored sample) {
    FittedSeries model = sample.model();
    RowBlock rows = Monitored.rows();
    var runner = new RowRunner(model, RATE);
    var scores = new double[rows.size()];
    var causes = new double[rows.size()];
    for (int row = 0; row < rows.size(); row++) {
      Monitored.feed(runner, rows, row);
      scores[row] = runner.score();
      causes[row] = runner.cause();
    }

    assertThat(causes).contains(-1, 0, 1);
    // Blocks of 307 rows begin a partition on the last row of a period, which looks back furthest.
    for (int[] split : new int[][] {{4500, 1}, {307, 15}, {768, 6}, {100, 4}}) {
      double[][] found = RowBlock.join(scored(model, split[0], split[1])).numbers();
      assertArrayEquals(scores, found[SeriesScores.SCORE]);
      assertArrayEquals(causes, found[SeriesScores.CAUSE]);
    }
  }

  @Test
  void thePassesOverScoresAreFolds() {
    List<RowBlock> blocks = scored(Monitored.LINEAR.model(), 211, 2);

    FoldContract.check(
        blocks,
        new SeriesScores.NormalPass(),
        (split, whole) -> assertThat(split.scores()).isNotEmpty().isEqualTo(whole.scores()));
    FoldContract.check(
        blocks,
        new SeriesAlarms.TallyPass(-1),
        (split, whole) ->
            assertThat(split.tally().alarms()).isPositive().isEqualTo(whole.tally().alarms()));
    FoldContract.check(
        blocks,
        new ScoreSection.SurveyPass(Interval.ALL, 2),
        (split, whole) -> assertThat(split).usingRecursiveComparison().isEqualTo(whole));
    FoldContract.check(
        blocks,
        new ScoreSection.TracePass(Interval.ALL, "a"),
        (split, whole) -> assertThat(split.peaks).hasSize(850).isEqualTo(whole.peaks));
  }
}
