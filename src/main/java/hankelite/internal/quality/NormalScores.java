package hankelite.internal.quality;

import java.io.Serializable;

/**
 * The scores of normal data, from which a threshold follows for any rate of false alarms. Its size
 * is bounded, and merging in any order gives the same bits. Higher scores are stranger.
 */
public final class NormalScores implements Threshold.Normal, Serializable {
  /** About the most that one takes, for {@code Fold.resultBytes}. */
  public static final long BYTES = ScoreBins.BYTES;

  private static final long serialVersionUID = 1;

  /** A thinned summary's rates are right to this share of themselves. */
  private static final double THINNING = 0.03;

  private final ScoreBins bins = new ScoreBins();

  /** Returns the summary that gave these {@link #scores} and {@link #counts}. */
  public static NormalScores of(double[] scores, long[] counts) {
    var normal = new NormalScores();
    for (int i = 0; i < scores.length; i++) {
      normal.add(scores[i], counts[i]);
    }
    return normal;
  }

  /** Adds a score that occurred so many times. NaN, which is no score, is left out. */
  public void add(double score, long times) {
    bins.add(score, times);
  }

  /** Adds another's scores to these, and returns this. */
  public NormalScores merge(NormalScores other) {
    bins.addAll(other.bins);
    return this;
  }

  @Override
  public long count() {
    return bins.count();
  }

  /**
   * Returns the score that a fresh normal one exceeds with a chance of at most {@code rate}: of n
   * scores, the one at rank ⌊rate (n + 1)⌋ from the top. It is the highest if they are too few, and
   * infinite if there are none. An alarm is a score strictly above it.
   */
  @Override
  public double exceededBy(double rate) {
    long rank = rank(count(), rate);
    double threshold = Double.POSITIVE_INFINITY;
    for (ScoreBins.Bin bin : bins.descending()) {
      threshold = bin.largest();
      rank -= bin.count();
      if (rank <= 0) {
        break;
      }
    }
    return threshold;
  }

  static long rank(long count, double rate) {
    return (long) (rate * (count + 1.0) * (1 + 1e-12));
  }

  /** Returns a summary of a few hundred scores for a file. Its thresholds are never lower. */
  public NormalScores thinned() {
    var thin = new NormalScores();
    long above = 0;
    long gathered = 0;
    double largest = 0;
    for (ScoreBins.Bin bin : bins.descending()) {
      if (gathered > 0 && gathered + bin.count() > THINNING * above) {
        thin.add(largest, gathered);
        above += gathered;
        gathered = 0;
      }
      largest = gathered == 0 ? bin.largest() : largest;
      gathered += bin.count();
    }
    thin.add(largest, gathered);
    return thin;
  }

  /** Returns the scores that stand for all, from the highest down. */
  public double[] scores() {
    return bins.descending().stream().mapToDouble(ScoreBins.Bin::largest).toArray();
  }

  /** Returns how many each of {@link #scores} stands for. */
  public long[] counts() {
    return bins.descending().stream().mapToLong(ScoreBins.Bin::count).toArray();
  }
}
