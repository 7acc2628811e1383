package hankelite.internal.report;

import static org.assertj.core.api.Assertions.assertThat;

import hankelite.internal.exec.Fold;
import hankelite.internal.schema.Interval;
import hankelite.internal.series.model.SeriesErrors;
import hankelite.internal.symbols.model.FittedAutomaton;
import hankelite.internal.symbols.model.Sequences;
import hankelite.internal.symbols.model.SymbolColumns;
import hankelite.internal.symbols.report.RankingPass;
import hankelite.model.WeightedAutomaton;
import hankelite.testing.FoldContract;
import hankelite.testing.SeriesSamples;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** What a report shows does not depend on how its data is split. */
final class SamplingTest {
  private record Watch() implements Fold<Points.Place, Points> {
    @Override
    public Points over(Iterator<Points.Place> places) {
      var points = new Points();
      places.forEachRemaining(place -> points.see(place, new double[1], new double[1]));
      return points;
    }

    @Override
    public Points merge(Points earlier, Points later) {
      return earlier.merge(later);
    }
  }

  @Test
  void pointsAreAnEvenSampleAndTheStartOfOneRecord() {
    List<Points.Place> places =
        LongStream.range(0, 9_000)
            .mapToObj(row -> new Points.Place(row, row % 3 == 1 ? "a" : "b", row / 3, Double.NaN))
            .toList();

    FoldContract.check(
        places,
        new Watch(),
        (split, whole) -> {
          assertThat(split.count()).isEqualTo(9_000);
          assertThat(places(split.sample()))
              .hasSize(Points.SAMPLE_SIZE)
              .isEqualTo(places(whole.sample()));
          assertThat(places(split.sample()).stream().filter(place -> place.position() < 4_500))
              .hasSizeBetween(680, 820);
          assertThat(places(split.trace()))
              .isEqualTo(
                  places.stream()
                      .filter(p -> p.record().equals("a"))
                      .limit(Points.TRACE_SIZE)
                      .toList());
        });
  }

  private static List<Points.Place> places(List<Points.Point> points) {
    return points.stream().map(Points.Point::place).toList();
  }

  @Test
  void theLeastLikelySequencesAreCountedOnceAndCutToTheirWorstStep() {
    var automaton =
        WeightedAutomaton.of(
            List.of("a", "b"),
            new double[] {1},
            new double[][][] {{{0.8}}, {{0.01}}},
            new double[] {0.19});
    var model = FittedAutomaton.of(automaton, SymbolColumns.NONE, "a test");
    var blocks = new ArrayList<Sequences>();
    for (int i = 0; i < 200; i++) {
      var sequence = new ArrayList<>(Collections.nCopies(i % 100, "a"));
      sequence.add(i % 100 == 50 ? "new" : "b");
      var block = new Sequences.Builder();
      block.add(sequence);
      blocks.add(block.build().withIds(List.of("s" + i)));
    }

    FoldContract.check(
        blocks,
        new RankingPass(model),
        (split, whole) -> {
          assertThat(split).isEqualTo(whole);
          assertThat(split.strangest()).hasSize(RankingPass.SHOWN).allMatch(e -> e.copies() == 2);
          assertThat(split.strangest().get(0).excerpt().id()).isEqualTo("s50");
          assertThat(split.strangest().get(0).excerpt().symbols()).hasSize(16).endsWith("a", "new");
        });
  }

  @Test
  void samplingASeriesKeepsTheFoldContract() {
    FoldContract.check(
        SeriesSamples.flawedSegments(),
        new SeriesErrors(SeriesSamples.model(), false, Interval.ALL, true),
        (split, whole) -> {
          Points points = split.points();
          assertThat(points.count()).isEqualTo(SeriesSamples.WINDOWS);
          assertThat(points.sample()).usingRecursiveComparison().isEqualTo(whole.points().sample());
          assertThat(points.trace())
              .hasSize(144)
              .usingRecursiveComparison()
              .isEqualTo(whole.points().trace());
        });
  }
}
