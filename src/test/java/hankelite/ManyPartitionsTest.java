package hankelite;

import static org.assertj.core.api.Assertions.assertThat;

import hankelite.internal.exec.Engine;
import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.LocalEngine;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.exec.Shuffles;
import hankelite.internal.forecast.history.History;
import hankelite.internal.forecast.history.Panel;
import hankelite.internal.hankel.search.Fit;
import hankelite.internal.rows.Records;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.rows.SeriesColumns;
import hankelite.internal.schema.Interval;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.series.learn.SeriesLearner;
import hankelite.internal.symbols.model.Corpus;
import hankelite.internal.symbols.spectral.HankelBasis;
import hankelite.testing.MeteredEngine;
import hankelite.testing.SeriesSamples;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What is sent grows no faster than the partitions, and what one task sorts does not grow. */
class ManyPartitionsTest {
  private static final int FEW = Shuffles.MOST_SMALL_TARGETS;
  private static final int FACTOR = 4;
  private static final SeriesColumns COLUMNS = SeriesSamples.columns(List.of("u"), "id", "t");

  /** Growth with the square would make a count up to 16 times as large. */
  private static void assertLinear(BiConsumer<Engine, Integer> work) {
    var few = new MeteredEngine();
    var many = new MeteredEngine();
    work.accept(few, FEW);
    work.accept(many, FACTOR * FEW);

    long most = (long) FACTOR * 110;
    assertThat(100 * many.sentBytes.get()).isPositive().isLessThan(most * few.sentBytes.get());
    assertThat(100 * many.pieces.get()).isLessThanOrEqualTo(most * few.pieces.get());
    assertThat(100 * many.gatheredBytes.get()).isLessThan(most * few.gatheredBytes.get());
  }

  private static RowBlock rows(int count, IntFunction<String> id, int columns) {
    var random = new Random(count);
    var numbers = new double[columns][];
    Arrays.setAll(numbers, c -> c < 2 ? random.doubles(count).toArray() : numbers[0]);
    return SeriesSamples.rows(
        IntStream.range(0, count).mapToObj(id).toArray(String[]::new),
        IntStream.range(0, count).asDoubleStream().toArray(),
        numbers);
  }

  /** Returns the rows in a random order, with their new positions. */
  private static RowBlock mixed(RowBlock rows) {
    var order = new ArrayList<>(IntStream.range(0, rows.size()).boxed().toList());
    Collections.shuffle(order, new Random(1));
    RowBlock moved = rows.select(order.stream().mapToInt(row -> row).toArray());
    return SeriesSamples.rows(moved.ids(), moved.times(), moved.numbers());
  }

  private static Partitioned<RowBlock> split(Engine engine, RowBlock rows, int partitions) {
    int size = rows.size();
    return engine
        .distribute(
            IntStream.range(0, partitions)
                .mapToObj(k -> rows.slice(k * size / partitions, (k + 1) * size / partitions))
                .toList())
        .transform((partition, one) -> one.next().blocks().iterator());
  }

  @Test
  void aFitOfOneLongRecordHandsEachTaskItsOwnEarlierRows() {
    RowBlock rows = rows(4096, row -> "a", 2);
    FitOptions options = FitOptions.builder().window(2).refine(false).build();

    assertLinear(
        (engine, partitions) -> {
          try (var learner =
              SeriesLearner.open(
                  new Fit(options, engine, null),
                  split(engine, rows, partitions),
                  COLUMNS,
                  Interval.ALL,
                  Long::toString)) {
            learner.learn(ReadOptions.DEFAULT);
          }
        });
  }

  @Test
  void sortingMixedRowsAndPuttingThemBackIsLinear() {
    RowBlock rows = mixed(rows(1 << 16, row -> "id" + row / 700, 2));

    assertLinear(
        (engine, partitions) -> {
          try (Records records = Records.of(split(engine, rows, partitions), COLUMNS, 3)) {
            assertThat(records.recordCount()).isEqualTo(94);
            RowBlock back =
                RowBlock.join(records.inInputOrder(records.wholeRecords()).collect("testing"));
            assertThat(back.times()).isEqualTo(rows.times());
          }
        });
  }

  @Test
  void recordsOfVeryManyPartitionsComeWholeAndInOrderInFewer() {
    RowBlock rows = rows(1 << 14, row -> "id" + row / 70, 2);

    try (Records records = Records.of(split(new LocalEngine(), rows, 4096), COLUMNS, 3)) {
      Partitioned<RowBlock> whole = records.wholeRecords();

      assertThat(whole.partitions()).isEqualTo(1024);
      assertThat(RowBlock.join(whole.collect("testing")).positions()).isEqualTo(rows.positions());
      assertThat(
              whole
                  .<String>transform(
                      (partition, blocks) -> {
                        var ids = new HashSet<String>();
                        blocks.forEachRemaining(block -> ids.addAll(List.of(block.ids())));
                        return ids.iterator();
                      })
                  .collect("testing"))
          .doesNotHaveDuplicates();
    }
  }

  @Test
  void sortingIdsIsLinear() {
    // Outputs list id10 before id9, so these rows are out of order.
    RowBlock rows = rows(1 << 14, row -> "id" + row / 8, 1);
    SeriesColumns columns = SeriesSamples.columns(List.of(), "id", "t");

    assertLinear(
        (engine, partitions) -> {
          try (Records records =
              Records.inOrderOfOutput(split(engine, rows, partitions), columns)) {
            Partitioned<History> sorted =
                Panel.of(records, Interval.ALL, Double.POSITIVE_INFINITY, null, null).histories();
            assertThat(sorted.map(History::id).collect("testing")).hasSize(1 << 11).isSorted();
          }
        });
  }

  @Test
  void choosingABasisIsLinear() {
    var random = new Random(2);
    List<int[]> strings =
        Stream.generate(() -> random.ints(12, 0, 300).toArray()).limit(8192).toList();
    var weights = new double[strings.size()];
    Arrays.fill(weights, 1);
    var corpus = new Corpus(strings, weights);

    assertLinear(
        (engine, partitions) ->
            assertThat(
                    HankelBasis.select(
                            engine.distribute(corpus.split(partitions)),
                            300,
                            FitOptions.Statistic.SUBSTRING,
                            20)
                        .size())
                .isEqualTo(20));
  }

  @Test
  void oneLargePartitionIsSortedInSeveralTasks() {
    int width = 200;
    RowBlock rows = mixed(rows(1 << 16, row -> "a", width));
    SeriesColumns columns =
        SeriesSamples.columns(IntStream.range(1, width).mapToObj(c -> "u" + c).toList(), "id", "t");

    try (Records records = Records.of(split(new LocalEngine(), rows, 1), columns, 1)) {
      Partitioned<RowBlock> back = records.inInputOrder(records.rows());
      for (Partitioned<RowBlock> sorted : List.of(records.rows(), back)) {
        assertThat(counts(sorted))
            .hasSizeGreaterThan(3)
            .allMatch(count -> 8.0 * width * count < 1.5 * Shuffles.TARGET_BYTES);
      }
      assertThat(joined(records.rows().map(RowBlock::times)))
          .isEqualTo(LongStream.range(0, rows.size()).asDoubleStream().toArray());
      assertThat(joined(back.map(RowBlock::times))).isEqualTo(rows.times());
    }
  }

  private static List<Integer> counts(Partitioned<RowBlock> rows) {
    return rows.map(RowBlock::size)
        .transform((partition, sizes) -> Iterators.of(Iterators.reduce(sizes, Integer::sum)))
        .collect("testing");
  }

  private static double[] joined(Partitioned<double[]> values) {
    return values.collect("testing").stream().flatMapToDouble(Arrays::stream).toArray();
  }
}
