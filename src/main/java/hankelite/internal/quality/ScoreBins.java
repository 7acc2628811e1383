package hankelite.internal.quality;

import java.io.Serializable;
import java.util.Collection;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * A histogram of scores. It is exact until it has too many bins, and then drops as few of the
 * scores' last bits as it must. So it depends on the scores alone, and not on their order.
 */
final class ScoreBins implements Serializable {
  static final int MAX_BINS = 8192;
  static final long BYTES = 64L * MAX_BINS;

  private static final long serialVersionUID = 1;

  record Bin(long count, double largest) implements Serializable {
    Bin plus(Bin other) {
      return new Bin(count + other.count, Math.max(largest, other.largest));
    }
  }

  private TreeMap<Long, Bin> bins = new TreeMap<>();
  private int droppedBits;
  private long count;

  void add(double score, long times) {
    if (Double.isNaN(score) || times <= 0) {
      return;
    }
    count += times;
    bins.merge(key(score, droppedBits), new Bin(times, score + 0.0), Bin::plus);
    while (bins.size() > MAX_BINS) {
      coarsen(droppedBits + 1);
    }
  }

  void addAll(ScoreBins other) {
    if (other.droppedBits > droppedBits) {
      coarsen(other.droppedBits);
    }
    other.bins.values().forEach(bin -> add(bin.largest, bin.count));
  }

  private void coarsen(int bits) {
    bins = new TreeMap<>(without(bits));
    droppedBits = bits;
  }

  private NavigableMap<Long, Bin> without(int bits) {
    var coarse = new TreeMap<Long, Bin>();
    bins.values().forEach(bin -> coarse.merge(key(bin.largest, bits), bin, Bin::plus));
    return coarse;
  }

  /** Returns a whole number that is ordered as the scores are. */
  private static long key(double score, int droppedBits) {
    long bits = Double.doubleToLongBits(score + 0.0);
    return (bits ^ ((bits >> 63) >>> 1)) >> droppedBits;
  }

  long count() {
    return count;
  }

  Collection<Bin> descending() {
    return bins.descendingMap().values();
  }

  /** Returns the chance that one of these scores is above one of the others, with ties as half. */
  double chanceOfExceeding(ScoreBins others) {
    int bits = Math.max(droppedBits, others.droppedBits);
    NavigableMap<Long, Bin> theirs = others.without(bits);
    double below = 0;
    double pairs = 0;
    for (var own : without(bits).entrySet()) {
      while (!theirs.isEmpty() && theirs.firstKey() < own.getKey()) {
        below += theirs.pollFirstEntry().getValue().count;
      }
      Bin tied = theirs.get(own.getKey());
      pairs += own.getValue().count * (below + (tied == null ? 0 : tied.count / 2.0));
    }
    return pairs / count / others.count;
  }
}
