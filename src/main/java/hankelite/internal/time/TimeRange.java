package hankelite.internal.time;

import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.Mapper;
import hankelite.internal.exec.Partitioned;
import java.io.Serializable;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The earliest and the latest distinct times of some rows, which may be added in any order. */
public final class TimeRange implements Serializable {
  private static final long serialVersionUID = 1;

  /** How many times are kept at each end. */
  private static final int KEPT = 64;

  private final TreeSet<Double> earliest = new TreeSet<>();
  private final TreeSet<Double> latest = new TreeSet<>();

  /** Times strictly between these are at neither end. */
  private double innerLow = Double.POSITIVE_INFINITY;

  private double innerHigh = Double.NEGATIVE_INFINITY;

  /** Adds times from both ends inward, so that few of an ordered array have to be kept. */
  public TimeRange add(double... times) {
    for (int low = 0, high = times.length - 1; low <= high; low++, high--) {
      keep(times[low]);
      keep(times[high]);
    }
    return this;
  }

  private void keep(double time) {
    if (time < innerLow && earliest.add(time + 0.0) && earliest.size() > KEPT) {
      earliest.pollLast();
      innerLow = earliest.last();
    }
    if (time > innerHigh && latest.add(time + 0.0) && latest.size() > KEPT) {
      latest.pollFirst();
      innerHigh = latest.first();
    }
  }

  /** Adds the times of other rows, and returns this. */
  public TimeRange merge(TimeRange other) {
    return add(other.outermost());
  }

  /** Returns the range of blocks of rows. */
  public static <T> TimeRange of(Partitioned<T> blocks, Mapper<T, double[]> times) {
    var all = new TimeRange();
    blocks
        .<TimeRange>transform(
            (partition, items) -> {
              var range = new TimeRange();
              Iterators.map(items, times).forEachRemaining(range::add);
              return Iterators.of(range);
            })
        .gather("checking times", all::merge);
    return all;
  }

  /** Returns the times that are kept, in order. Any that are not lie in the middle. */
  double[] outermost() {
    return Stream.concat(earliest.stream(), latest.stream())
        .mapToDouble(time -> time)
        .distinct()
        .sorted()
        .toArray();
  }

  /** Returns the earliest time, or infinity if there is none. */
  public double low() {
    return earliest.isEmpty() ? Double.POSITIVE_INFINITY : earliest.first();
  }

  public double high() {
    return latest.isEmpty() ? Double.NEGATIVE_INFINITY : latest.last();
  }
}
