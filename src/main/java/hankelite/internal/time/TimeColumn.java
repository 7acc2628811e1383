package hankelite.internal.time;

import hankelite.internal.exec.Partitioned;
import java.util.function.Consumer;
import java.util.function.LongFunction;

/**
 * A table's times, once they have been read.
 *
 * @param step the usual step, or 0 if it is not known
 * @param stamps every row, which is read only if the range is odd
 * @param describe names a row's position
 */
public record TimeColumn(
    String name,
    Clock clock,
    TimeRange range,
    double step,
    Partitioned<Stamp> stamps,
    LongFunction<String> describe) {

  /** Refuses numbers that seem to be dates, and then returns the strays and warns of them. */
  public Strays check(TimeUse use, Consumer<String> warn) {
    NumberedDates.refuse(this, use);
    Strays strays = new StraySearch(this, use).run();
    if (!strays.equals(Strays.NONE)) {
      warn.accept(strays.warning(this));
    }
    return strays;
  }
}
