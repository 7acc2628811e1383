package hankelite.internal.time;

import hankelite.internal.quality.Extremes;
import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.Stream;

/** The earliest and the latest distinct times of some rows, which may be added in any order. */
public final class TimeRange implements Serializable {
  private static final long serialVersionUID = 1;

  /** How many times are looked at, at each end. */
  private static final int KEPT = 64;

  private final Extremes extremes = new Extremes(1);

  /** Adds times, and returns this. */
  public TimeRange add(double... times) {
    extremes.add(new double[][] {times});
    return this;
  }

  /** Adds the times of other rows, and returns this. */
  public TimeRange merge(TimeRange other) {
    extremes.addAll(other.extremes);
    return this;
  }

  /** Returns the times at both ends, in order. Any others lie in the middle. */
  double[] outermost() {
    return Stream.of(extremes.lowest(0), extremes.highest(0))
        .flatMapToDouble(end -> Arrays.stream(end).limit(KEPT))
        .map(time -> time + 0.0) // Makes −0 and 0 one time.
        .distinct()
        .sorted()
        .toArray();
  }

  /** Returns the earliest time, or infinity if there is none. */
  public double low() {
    return Arrays.stream(extremes.lowest(0)).findFirst().orElse(Double.POSITIVE_INFINITY);
  }

  public double high() {
    return Arrays.stream(extremes.highest(0)).findFirst().orElse(Double.NEGATIVE_INFINITY);
  }
}
