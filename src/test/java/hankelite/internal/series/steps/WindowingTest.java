package hankelite.internal.series.steps;

import static org.assertj.core.api.Assertions.assertThat;

import hankelite.internal.linalg.Vectors;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.schema.Interval;
import hankelite.testing.SeriesSamples;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

final class WindowingTest {
  private static final HoldOut BLOCKS = new HoldOut.Blocks(32);
  private static final Windowing WINDOWING = new Windowing(3, BLOCKS, Interval.ALL);

  /** Returns one record whose output is its time. */
  private static EncodedRows record(String id, double step, double[] times) {
    RowBlock rows =
        SeriesSamples.rows(
            Collections.nCopies(times.length, id).toArray(String[]::new), times, times.clone());
    return new EncodedRows(
        rows.numbered(0, 0), SeriesSamples.code(SeriesSamples.columns(List.of(), "id", "t"), step));
  }

  private static double[] times(int from, int to) {
    return IntStream.range(from, to).asDoubleStream().toArray();
  }

  private static int[] heldOutRows(EncodedRows stretch) {
    boolean[] heldOut = BLOCKS.rows(stretch);
    return IntStream.range(0, heldOut.length).filter(row -> heldOut[row]).toArray();
  }

  private static double[] ends(Windowing windowing, EncodedRows stretch) {
    var ends = DoubleStream.builder();
    windowing
        .batches(stretch, 3)
        .forEachRemaining(batch -> Arrays.stream(batch.outputsAfter(3)[0]).forEach(ends));
    return ends.build().sorted().toArray();
  }

  @Test
  void everyFifthBlockIsHeldOut() {
    for (EncodedRows stretch :
        List.of(record("a", 1, times(0, 480)), SeriesSamples.echo(0, 1, 480, new Random(0)))) {
      int[] rows = heldOutRows(stretch);

      assertThat(rows[0] % 32).isZero();
      assertThat(rows)
          .containsExactly(
              IntStream.range(0, 96).map(k -> rows[0] + 160 * (k / 32) + k % 32).toArray());
    }
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("hankelite.testing.Seeds#ten")
  void aLaterBatchWithASlightlyOtherStepHoldsOutTheSameTimes(long seed) {
    var random = new Random(seed);
    int from = random.nextInt(300);
    boolean[] whole = BLOCKS.rows(record("r" + seed, 1, times(0, 600)));

    boolean[] later =
        BLOCKS.rows(record("r" + seed, random.nextDouble(0.9, 1.1), times(from, 600)));

    assertThat(later).contains(true).containsExactly(Arrays.copyOfRange(whole, from, 600));
  }

  @Test
  void aFifthOfShortRecordsAreHeldOutWhole() {
    List<Integer> counts =
        IntStream.range(0, 500)
            .mapToObj(id -> heldOutRows(record("r" + id, 1, times(0, 10))).length)
            .toList();

    assertThat(counts).containsOnly(0, 10);
    assertThat(Collections.frequency(counts, 10)).isBetween(75, 125);
  }

  @Test
  void aWindowHoldsTheRowsBeforeItsEndAndIsOnThatRowsSide() {
    EncodedRows stretch = record("a", 1, times(0, 2000));
    boolean[] heldOut = BLOCKS.rows(stretch);

    assertThat(ends(WINDOWING, stretch)).containsExactly(times(3, 2000));
    WINDOWING
        .batches(stretch, 2)
        .forEachRemaining(
            batch -> {
              double[] ends = batch.outputsAfter(2)[0];
              assertThat(batch.inputs()[0][1]).isEqualTo(Vectors.map(ends, end -> end - 2));
              assertThat(batch.inputs()[1][1]).isEqualTo(Vectors.map(ends, end -> end - 1));
              assertThat(Arrays.stream(ends))
                  .allMatch(end -> heldOut[end.intValue()] == batch.heldOut());
            });
  }

  @Test
  void noWindowCrossesAGapOrAMissingValue() {
    EncodedRows gap = record("a", 1, new double[] {0, 1, 2, 3, 4, 10, 11, 12, 13});
    double[] y = times(0, 10);
    y[4] = Double.NaN;
    var missing =
        new EncodedRows(
            SeriesSamples.rows(new String[0], times(0, 10), y).numbered(0, 0), gap.code());

    assertThat(ends(WINDOWING, gap)).containsExactly(3, 4, 13);
    assertThat(ends(WINDOWING, missing)).containsExactly(3, 8, 9);
  }

  @Test
  void windowsEndInTheIntervalAndInASegmentsOwnRows() {
    EncodedRows all = record("a", 1, times(0, 20));
    var afterContext = new EncodedRows(all.block().numbered(0, 17), all.code());

    assertThat(ends(new Windowing(3, BLOCKS, new Interval(10, 13)), all))
        .containsExactly(10, 11, 12);
    assertThat(ends(WINDOWING, afterContext)).containsExactly(17, 18, 19);
  }
}
