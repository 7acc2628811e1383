package hankelite.internal.quality;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AlarmSummariesTest {
  @Test
  void theThresholdIsTheScoreAtTheRatesRank() {
    var normal = new NormalScores();
    IntStream.rangeClosed(1, 199).forEach(score -> normal.add(score - 100, 1));

    assertEquals(98, normal.exceededBy(0.01));
    assertEquals(-50, normal.exceededBy(0.75));
    assertEquals(Optional.empty(), Threshold.of(normal, 0.005, 0, "row", "").warning());
    assertEquals(99, normal.exceededBy(0.001));
    assertTrue(
        Threshold.of(normal, 0.001, 0, "row", "")
            .warning()
            .orElseThrow()
            .contains("support is 0.005."));
  }

  @Test
  void manyScoresAreBoundedAndMergeToTheSameBits() {
    var random = new Random(1);
    double[] scores = random.doubles(60_000).map(u -> -Math.log(u) - 1).toArray();
    var whole = new NormalScores();
    NormalScores[] parts = {new NormalScores(), new NormalScores(), new NormalScores()};
    for (int i = 0; i < scores.length; i++) {
      whole.add(scores[i], 1);
      parts[i < 100 ? 0 : i < 20_000 ? 1 : 2].add(scores[i], 1);
    }
    NormalScores merged = parts[0].merge(parts[2]).merge(parts[1]);

    assertArrayEquals(whole.scores(), merged.scores());
    assertArrayEquals(whole.counts(), merged.counts());
    assertTrue(whole.scores().length <= ScoreBins.MAX_BINS);
    NormalScores thin = whole.thinned();
    assertTrue(thin.scores().length < 400);
    assertEquals(scores.length, thin.count());
    for (double rate : new double[] {0.001, 0.01, 0.2}) {
      double threshold = NormalScores.of(thin.scores(), thin.counts()).exceededBy(rate);
      double share = Arrays.stream(scores).filter(score -> score > threshold).count() / 60_000.0;
      assertTrue(share <= rate && share > 0.93 * rate, rate + " gave " + share);
    }
  }

  @Test
  void figuresAgreeWithACountByHand() {
    var first = new AlarmTally();
    first.add(1, false, Truth.NORMAL);
    first.add(2, false, Truth.NORMAL);
    first.add(2, false, Truth.FAULTY);
    first.add(Double.NaN, false, Truth.FAULTY);
    var second = new AlarmTally();
    second.add(4, true, Truth.NORMAL);
    second.add(5, true, Truth.FAULTY);
    second.add(3, true, Truth.FAULTY);
    second.add(Double.POSITIVE_INFINITY, true, Truth.FAULTY);
    second.add(9, true, Truth.UNKNOWN);

    Map<String, Object> figures = first.merge(second).figures();

    assertEquals(0.75, figures.get("precision"));
    assertEquals(0.6, figures.get("recall"));
    assertEquals(6.0 / 9, figures.get("f1"));
    assertEquals((1.5 + 3 + 2 + 3) / 15, (Double) figures.get("auc"), 1e-15);
    assertEquals(5, first.alarms());
    assertEquals(1, first.unscored());
    assertFalse(new AlarmTally().figures().containsKey("auc"));
  }

  @Test
  void labelsAreReadAsPeopleWriteThem() {
    assertEquals(Optional.of(Truth.NORMAL), Truth.of("0.0"));
    assertEquals(Optional.of(Truth.NORMAL), Truth.of(" Normal"));
    assertEquals(Optional.of(Truth.FAULTY), Truth.of("14"));
    assertEquals(Optional.of(Truth.FAULTY), Truth.of("TRUE"));
    assertEquals(Optional.of(Truth.UNKNOWN), Truth.of(""));
    assertEquals(Optional.empty(), Truth.of("maybe"));
  }
}
