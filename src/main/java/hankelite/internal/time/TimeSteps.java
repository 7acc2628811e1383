package hankelite.internal.time;

import java.io.Serializable;
import java.util.List;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** A mergeable histogram of the steps in time between rows, whose bins are 0.1% wide. */
public final class TimeSteps implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int DROPPED_BITS = 42;

  private record Bin(long count, double largest) implements Serializable {
    Bin plus(Bin other) {
      return new Bin(count + other.count, Math.max(largest, other.largest));
    }
  }

  private final TreeMap<Long, Bin> bins = new TreeMap<>();
  private double repeated;
  private long repeats;

  /** Returns the exact steps between consecutive times, shortest first. */
  static DoubleStream between(double[] times) {
    return IntStream.range(1, times.length).mapToDouble(i -> times[i] - times[i - 1]).sorted();
  }

  /** Adds a step. Regular data repeats one value, which is only counted. */
  public void add(double step) {
    if (step != repeated) {
      settle();
      repeated = step;
    }
    repeats++;
  }

  public void addAll(TimeSteps other) {
    other.settle();
    other.bins.forEach((key, bin) -> bins.merge(key, bin, Bin::plus));
  }

  private void settle() {
    if (repeats > 0 && repeated > 0) {
      bins.merge(
          Double.doubleToLongBits(repeated) >> DROPPED_BITS, new Bin(repeats, repeated), Bin::plus);
    }
    repeats = 0;
  }

  /** Returns the median of the positive steps, or 0 if there are none. */
  public double median() {
    settle();
    long remaining = (bins.values().stream().mapToLong(Bin::count).sum() + 1) / 2;
    for (Bin bin : bins.values()) {
      remaining -= bin.count;
      if (remaining <= 0) {
        return bin.largest;
      }
    }
    return 0;
  }

  /** Returns the largest step, or 0 if there is none. */
  public double largest() {
    settle();
    return bins.isEmpty() ? 0 : bins.lastEntry().getValue().largest;
  }

  /**
   * Returns a step that would bridge the gaps above {@code longest}, if there are several and most
   * have one length. It reaches those up to twice as long, such as a weekend with a holiday.
   */
  public OptionalDouble regularGap(double longest) {
    settle();
    List<Bin> gaps = bins.values().stream().filter(bin -> bin.largest > longest).toList();
    long count = gaps.stream().mapToLong(Bin::count).sum();
    // The gaps that a few lost rows leave are alike too, but rare and one row long.
    long steps = bins.values().stream().mapToLong(Bin::count).sum();
    return gaps.stream()
        .filter(usual -> usual.count >= 3 && 2 * usual.count >= count)
        .filter(usual -> usual.largest > 2.5 * median() || 10 * usual.count > steps)
        .flatMap(usual -> gaps.stream().filter(gap -> gap.largest <= 2 * usual.largest))
        .mapToDouble(Bin::largest)
        .max();
  }
}
