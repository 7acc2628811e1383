package hankelite.internal.io.prepare;

import static org.assertj.core.api.Assertions.assertThat;

import hankelite.internal.rows.Cells;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.schema.Interval;
import hankelite.internal.time.Clock;
import hankelite.internal.time.Grid;
import hankelite.internal.time.Width;
import hankelite.testing.FoldContract;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class ChannelFoldsTest {
  private static final List<String> VALUES = List.of("y");

  @Test
  void anySplitOfTheRowsGivesTheSameSurvey() {
    var random = new Random(1);
    List<RowBlock> rows = IntStream.range(0, 2_500).mapToObj(row -> row(row, random)).toList();
    Width width = Width.parse("1");
    var recipe =
        new PrepareOptions(
            "t",
            null,
            null,
            null,
            List.of(),
            width,
            Aggregate.Choice.parse(List.of()),
            0,
            false,
            Interval.ALL);
    var input = new ReadingInput(recipe, VALUES, Grid.of(width, Clock.PLAIN, null));

    FoldContract.check(
        rows,
        new CellCounts(input),
        (split, whole) -> assertThat(split).isEqualTo(whole).containsKey("y"));
    FoldContract.check(
        rows,
        new DistinctValues(input, Set.copyOf(VALUES)),
        (split, whole) -> assertThat(split).isEqualTo(whole).containsKey("y"));
  }

  private static RowBlock row(int row, Random random) {
    double number = random.nextBoolean() ? random.nextInt() : Double.NaN;
    return new RowBlock(
        new long[] {random.nextLong()},
        new String[0],
        new double[] {row},
        new double[][] {{number}},
        new String[0][],
        Cells.of(1, 1, (first, only) -> "cell" + row));
  }
}
