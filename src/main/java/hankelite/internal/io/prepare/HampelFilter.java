package hankelite.internal.io.prepare;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * The rule of {@code prepare --drop-spikes}: a Hampel filter with a steadier scale. It also finds
 * brief values well inside a column's range, which a fit's rule for a spike does not.
 *
 * <p>A value is compared with the median of the seven around it, which follows a step that lasts
 * four values. Seven values give a poor deviation, and none at all where a sensor rounds, so the
 * deviation is at least the median change between the values farther around.
 */
final class HampelFilter {
  /** How many values on each side are looked at. */
  static final int REACH = 50;

  private static final int WINDOW = 7;
  private static final int FEWEST_VALUES = 5;
  private static final double DEVIATIONS = 6;

  /** Turn the median distance from the median, and between neighbors, into a normal's σ. */
  private static final double PER_DISTANCE = 1.4826;

  private static final double PER_CHANGE = PER_DISTANCE / Math.sqrt(2);

  /** A series that changes in under this share of its steps is flat, as a set point is. */
  private static final double FLAT = 0.2;

  /** The changes of a flat series may all be spikes, so this multiple of its level is one too. */
  private static final double LEVELS = 2;

  private HampelFilter() {}

  /** Judges {@code values[at]}, among the first {@code size} values. */
  static boolean isSpike(double[] values, int size, int at) {
    if (size < FEWEST_VALUES) {
      return false;
    }
    int from = Math.max(0, Math.min(at - WINDOW / 2, size - WINDOW));
    int to = Math.min(size, from + WINDOW);
    double[] near = Arrays.copyOfRange(values, from, to);
    double level = median(near);
    double distance = Math.abs(values[at] - level);
    Arrays.setAll(near, i -> Math.abs(near[i] - level));
    if (distance <= DEVIATIONS * PER_DISTANCE * median(near)) {
      return false;
    }
    int first = Math.max(0, at - REACH);
    int last = Math.min(size - 1, at + REACH);
    // The steps to and from a spike, or a burst of them, say nothing of what is usual.
    IntPredicate far = i -> i >= from && i < to && Math.abs(values[i] - level) > distance / 2;
    double[] changes =
        IntStream.range(first, last)
            .filter(i -> !far.test(i) && !far.test(i + 1))
            .mapToDouble(i -> Math.abs(values[i + 1] - values[i]))
            .filter(change -> change > 0)
            .toArray();
    boolean flat = changes.length < FLAT * (last - first);
    return (changes.length > 0 && distance > DEVIATIONS * PER_CHANGE * median(changes))
        || (flat && level != 0 && distance > LEVELS * Math.abs(level));
  }

  /** Sorts the values. */
  private static double median(double[] values) {
    Arrays.sort(values);
    return values[(values.length - 1) / 2] / 2 + values[values.length / 2] / 2;
  }
}
