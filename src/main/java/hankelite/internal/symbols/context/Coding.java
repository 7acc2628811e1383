package hankelite.internal.symbols.context;

import java.io.Serializable;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;

/**
 * How a prefix becomes features.
 *
 * @param common the numbers of the commonest symbols, rising. Only these are counted, have
 *     durations of their own, and come more or less often for a case's context
 * @param pauses knots of ln(1 + the time since the event before); empty if times are not read
 * @param ages the same for the time since the first event
 * @param zone the clock of hours and weekdays
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Coding(int[] common, List<Input> inputs, Knots pauses, Knots ages, ZoneId zone)
    implements Serializable {
  public boolean timed() {
    return !pauses.isEmpty();
  }

  /** Returns the number of classes of symbols: one for each common symbol, and one for the rest. */
  public int classes() {
    return common.length + 1;
  }

  public int classOf(int symbol) {
    int found = Arrays.binarySearch(common, symbol);
    return found < 0 ? common.length : found;
  }

  /** Returns the class of a next step among so many symbols. The end follows the other classes. */
  public int classOf(int outcome, int symbols) {
    return outcome == symbols ? classes() : classOf(outcome);
  }

  /** Adds up an automaton's distribution of the next step, shape [d + 2], by class. */
  public double[] byClass(double[] distribution) {
    var sums = new double[classes() + 1];
    for (int y = 0; y < distribution.length; y++) {
      sums[classOf(y, distribution.length - 2)] += distribution[y];
    }
    return sums;
  }
}
