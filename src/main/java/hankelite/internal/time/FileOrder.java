package hankelite.internal.time;

import java.io.Serializable;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * How each id's times step from row to row, as they stand in the input. Only that shows what a
 * clock means that shows the same time twice.
 */
public final class FileOrder implements Serializable {
  private static final long serialVersionUID = 1;

  /** A partition with more ids than this has steps enough of its own to show the order. */
  private static final int LINKED_IDS = 1_000;

  private record Row(Moment time, long position) implements Serializable {}

  private final RepeatedHours hours;

  /** Null unless the times are clocks with no date. */
  private final @Nullable DayRollovers midnights;

  /** The first and last rows of some ids, so that steps between partitions count too. */
  private final Map<String, Row> first = new HashMap<>();

  private final Map<String, Row> last = new HashMap<>();
  private long forward;
  private long back;

  public FileOrder(ZoneId zone, Scale scale) {
    hours = new RepeatedHours(zone);
    midnights = scale == Scale.CLOCK ? new DayRollovers() : null;
  }

  public void add(String id, Moment time, long position) {
    var row = new Row(time, position);
    step(id, last.put(id, row), row);
    if (midnights != null || first.size() < LINKED_IDS) {
      first.putIfAbsent(id, row);
    }
    hours.add(id, time, position);
  }

  /** Counts a step, unless it lies within a repeated hour. */
  private void step(String id, @Nullable Row from, Row to) {
    if (from != null && (from.time.repeatsAfter() == 0 || to.time.repeatsAfter() == 0)) {
      hours.border(id, from.time, to.time);
      double step =
          midnights == null
              ? to.time.value() - from.time.value()
              : midnights.step(id, from.time.value(), to.time.value(), to.position);
      forward += step > 0 ? 1 : 0;
      back += step < 0 ? 1 : 0;
    }
  }

  /** Ends a partition. */
  public FileOrder end() {
    last.keySet().retainAll(first.keySet());
    return this;
  }

  /** Adds the following partition. */
  public void merge(FileOrder later) {
    later.first.forEach((id, row) -> step(id, last.remove(id), row));
    last.putAll(later.last);
    hours.merge(later.hours);
    if (midnights != null && later.midnights != null) {
      midnights.merge(later.midnights);
    }
    forward += later.forward;
    back += later.back;
  }

  /** Returns what each row's time means, and refuses a row whose time could mean two things. */
  public ClockResolver resolver(LongFunction<String> describe) {
    boolean orderly = Direction.ORDERLY * Math.min(back, forward) <= Math.max(back, forward);
    return midnights == null
        ? hours.resolver(back > forward, orderly, describe)
        : midnights.resolver(back > forward, describe);
  }
}
