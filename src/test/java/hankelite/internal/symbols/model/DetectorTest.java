package hankelite.internal.symbols.model;

import static org.assertj.core.api.Assertions.assertThat;

import hankelite.FitOptions;
import hankelite.internal.quality.Truth;
import hankelite.internal.symbols.report.RankingPass;
import hankelite.local.LocalAutomata;
import hankelite.testing.FoldContract;
import hankelite.testing.Logs;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The passes of alarms keep the contract of folds. */
class DetectorTest {
  private static final Random RANDOM = new Random(0);
  private static final FittedAutomaton MODEL =
      (FittedAutomaton)
          LocalAutomata.fit(
              Logs.of(200, () -> Logs.order(RANDOM)), FitOptions.builder().refine(false).build());
  private static final List<Sequences> BLOCKS =
      IntStream.range(0, 9).mapToObj(DetectorTest::block).toList();

  /** Returns a normal case, and two that are cut short. */
  private static Sequences block(int number) {
    var block = new Sequences.Builder();
    block.add(Logs.order(RANDOM));
    block.add(Logs.order(RANDOM).subList(0, 3));
    block.add(List.of("create"));
    return block
        .build()
        .withIds(List.of("a" + number, "b" + number, "c" + number))
        .withTruths(List.of(Truth.NORMAL, Truth.FAULTY, Truth.UNKNOWN));
  }

  @Test
  void counting() {
    FoldContract.check(
        BLOCKS.stream().map(new Detector(MODEL, new Judge(2, 2, null), false)::verdicts).toList(),
        new Detector.Counting(),
        (split, whole) ->
            assertThat(split.figures()).isEqualTo(whole.figures()).containsEntry("faulty", 9L));
  }

  @Test
  void calibrating() {
    FoldContract.check(
        BLOCKS,
        new Detector.Calibrating(MODEL, true),
        (split, whole) -> {
          assertThat(split.scores()).isEqualTo(whole.scores());
          assertThat(split.counts()).isEqualTo(whole.counts());
          assertThat(split.count()).isEqualTo(27);
        });
  }

  @Test
  void gatheringForTheReport() {
    FoldContract.check(
        BLOCKS,
        new RankingPass(MODEL),
        (split, whole) -> {
          assertThat(split).isEqualTo(whole);
          assertThat(split.strangest())
              .anyMatch(e -> e.copies() == 9 && e.excerpt().id().equals("c0"));
        });
  }
}
