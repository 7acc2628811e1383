package hankelite.internal.forecast.history;

import static org.assertj.core.api.Assertions.assertThat;

import hankelite.Series;
import hankelite.internal.exec.LocalEngine;
import hankelite.internal.forecast.model.FittedForecast;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.rows.SeriesRows;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.time.Cadence;
import hankelite.internal.time.Clock;
import hankelite.testing.FoldContract;
import hankelite.testing.Meters;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PanelFoldsTest {
  private static final Placement PLACEMENT =
      new Placement(Cadence.ROWS, Clock.PLAIN, null, Double.POSITIVE_INFINITY, 0);

  /**
   * Ids of several lengths and time steps, out of order, some with a hole, a repeat or no values.
   */
  private static List<RowBlock> ids() {
    var random = new Random(3);
    return IntStream.range(0, 24)
        .mapToObj(
            id -> {
              int rows = 20 + 3 * id;
              double[] times =
                  IntStream.range(0, rows)
                      .mapToDouble(row -> id % 5 == 0 ? 3 * row : row)
                      .toArray();
              times[1] = id % 4 == 0 ? times[0] : times[1];
              double[] values =
                  id == 7 ? Vectors.filled(rows, Double.NaN) : Meters.randomWalk(random, rows);
              values[9] = id % 3 == 0 ? Double.NaN : values[9];
              var series =
                  Series.builder()
                      .ids(Collections.nCopies(rows, "m" + id).toArray(String[]::new))
                      .times(times)
                      .output("y", values)
                      .build();
              return RowBlock.join(
                  SeriesRows.of(
                          series,
                          SeriesRows.columnsOf(series, 1),
                          ReadOptions.Rules.CURRENT,
                          new LocalEngine())
                      .collect("testing"));
            })
        .toList();
  }

  private static List<History> histories() {
    return ids().stream().map(rows -> PLACEMENT.of(rows, 1)).toList();
  }

  @Test
  void anySplitGivesTheSameVotes() {
    FoldContract.check(
        ids(),
        new CadenceVote(PLACEMENT, 1),
        (split, whole) -> {
          assertThat(split.counts()).hasSize(2).containsExactlyInAnyOrderEntriesOf(whole.counts());
          assertThat(split.latest()).isEqualTo(whole.latest()).isEqualTo(237);
        });
  }

  @Test
  void anySplitGivesTheSameSurvey() {
    FoldContract.check(
        histories(),
        new PanelSurvey.Pass(FittedForecast.roles(List.of("y"), List.of(), List.of(), "id", "t")),
        (split, whole) -> {
          assertThat(whole.warnings(Cadence.ROWS)).hasSize(4);
          assertThat(split).usingRecursiveComparison().isEqualTo(whole);
        });
  }
}
