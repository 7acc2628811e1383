package hankelite.internal.hankel.sums;

import static org.assertj.core.api.Assertions.assertThat;

import hankelite.internal.exec.Engine;
import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.LocalEngine;
import hankelite.internal.exec.Partitioned;
import hankelite.testing.FoldContract;
import hankelite.testing.TestSpark;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ExampleSampleTest {
  private static final int COUNT = 6000;
  private static final List<Integer> PLACES = IntStream.range(0, COUNT).boxed().toList();

  /** Returns a sequence of one to three steps, whose earlier steps seldom have outputs. */
  private static Sequence sequence(int place) {
    var random = new Random(31L * place * place);
    var sequence = new Sequence();
    sequence.position = place;
    sequence.length = 1 + random.nextInt(3);
    sequence.inputSize = 2;
    sequence.inputs = random.doubles(2L * sequence.length).toArray();
    sequence.outputSize = 1;
    sequence.outputSteps = sequence.length;
    sequence.outputs = new double[sequence.length];
    Arrays.setAll(
        sequence.outputs,
        t -> t == sequence.length - 1 || random.nextInt(100) == 0 ? place : Double.NaN);
    return sequence;
  }

  private static Partitioned<Batch> batches(Partitioned<Integer> places) {
    return places.transform(
        (partition, all) -> Batcher.batches(Iterators.map(all, ExampleSampleTest::sequence)));
  }

  private static List<Batch> sample(Partitioned<Integer> places, double share) {
    return Examples.collected(ExampleSample.of(batches(places), share)).collect("testing");
  }

  @Test
  void noPartitioningChangesTheSampleOrItsBatches() {
    List<Batch> whole = sample(new LocalEngine().split(PLACES, 1), 0.3);

    assertThat(whole.stream().mapToInt(Batch::count).sum()).isBetween(1700, 1900);
    assertThat(contents(sample(new LocalEngine().split(PLACES, 500), 0.3)))
        .isEqualTo(contents(whole));
    for (Engine engine : List.of(new LocalEngine(), TestSpark.engine())) {
      assertThat(contents(sample(FoldContract.split(engine, PLACES, new Random(1)), 0.3)))
          .isEqualTo(contents(whole));
    }
  }

  private static List<String> contents(List<Batch> batches) {
    return batches.stream()
        .map(
            batch ->
                Arrays.deepToString(
                    new Object[] {
                      batch.heldOut(),
                      batch.positions(),
                      batch.inputs(),
                      IntStream.rangeClosed(0, batch.length())
                          .mapToObj(batch::outputsAfter)
                          .toArray()
                    }))
        .toList();
  }

  @Test
  void refilledBatchesAreThoseOfOnePartition() {
    List<Batch> refilled =
        Examples.collected(batches(new LocalEngine().split(PLACES, 77))).collect("testing");

    assertThat(contents(refilled))
        .containsExactlyInAnyOrderElementsOf(
            contents(batches(new LocalEngine().split(PLACES, 1)).collect("testing")));
  }

  @Test
  void copiesOfOneExampleAreThinnedToo() {
    List<Batch> sample = sample(new LocalEngine().split(PLACES, 3).map(place -> 7), 0.3);

    assertThat(sample.stream().mapToInt(Batch::count).sum()).isBetween(1700, 1900);
  }
}
