package hankelite.internal.time;

import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.schema.Counted;
import hankelite.internal.schema.Interval;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The rows whose times cannot be right, because they lie far outside those of all other rows.
 *
 * @param real the times from the first to the last that are no {@link Placeholders}
 * @param usual those of them that are not cut off by a vast gap
 * @param ids those that have rows on both sides of that gap. Any other id is merely old or new
 */
public record Strays(Interval real, Interval usual, Set<String> ids) implements Serializable {
  public static final Strays NONE = new Strays(Interval.ALL, Interval.ALL, Set.of());

  /** More distinct times than this beyond a gap are a record that went on after a pause. */
  private static final int MOST = 5;

  /** Each stray time needs so many others to show what is usual. */
  private static final int WITNESSES = 8;

  /** A gap of fewer steps is never vast. */
  private static final int LONG_GAP = 30;

  /** So many steps are too many to make rows for, unless the table is far longer still. */
  private static final int UNBRIDGED = 1_000;

  private static final int NAMED = 3;

  /**
   * The times of a table.
   *
   * @param step the usual step, or 0 if it is not known
   * @param stamps every row, which is read only if the range is odd
   * @param describe names a row's position
   */
  public record Times(
      String column,
      Clock clock,
      TimeRange range,
      double step,
      Supplier<Partitioned<Stamp>> stamps,
      LongFunction<String> describe) {}

  /** Finds the strays and warns of them. It refuses numbers that seem to be dates. */
  public static Strays find(Times times, TimeUse use, Consumer<String> warn) {
    NumberedDates.refuse(times, use);

    double[] all = times.range.outermost();
    double[] real = times.clock.dated() ? withoutPlaceholders(all, times.step) : all;
    double[] usual = withoutLone(real, times, use);
    if (usual.length == all.length) {
      return NONE;
    }
    Partitioned<Stamp> stamps = times.stamps.get();
    Interval outer = spanOf(real);
    Interval inner = spanOf(usual);
    Set<String> beyond =
        ids(stamps, row -> outer.contains(row.time()) && !inner.contains(row.time()));
    var strays =
        new Strays(
            outer,
            inner,
            beyond.isEmpty()
                ? beyond
                : ids(stamps, row -> inner.contains(row.time()) && beyond.contains(row.id())));
    if (real.length == all.length && strays.ids.isEmpty()) {
      return NONE;
    }
    warn.accept(strays.warning(times, stamps, use));
    return strays;
  }

  public boolean holds(String id, double time) {
    return !usual.contains(time) && (!real.contains(time) || ids.contains(id));
  }

  private static Interval spanOf(double[] times) {
    return new Interval(times[0], Math.nextUp(times[times.length - 1]));
  }

  private static double[] withoutPlaceholders(double[] times, double step) {
    double[] others = Arrays.stream(times).filter(time -> !Placeholders.holds(time)).toArray();
    if (others.length == 0) {
      return times;
    }
    double usual = Math.max(step, medianGap(others));
    return Arrays.stream(times)
        .filter(
            time -> {
              double nearest = Math.max(others[0], Math.min(others[others.length - 1], time));
              return !Placeholders.standsApart(time, nearest, usual);
            })
        .toArray();
  }

  /** Cuts off as many of the outermost times as a vast gap sets apart. */
  private static double[] withoutLone(double[] times, Times table, TimeUse use) {
    double step = Math.max(table.step, medianGap(times));
    double least = Math.max(LONG_GAP * step, Objects.requireNonNullElse(table.clock.maxGap(), 0.0));
    if (use == TimeUse.ORDER) {
      least = table.clock.dated() ? Math.max(least, Placeholders.YEAR) : Double.POSITIVE_INFINITY;
    }
    for (int cut = Math.min(MOST, times.length / (WITNESSES + 1)); cut > 0; cut--) {
      for (int from = 0; from <= cut; from++) {
        int to = times.length - (cut - from);
        double span = times[to - 1] - times[from];
        double vast =
            Math.max(
                least,
                use == TimeUse.GRID ? Math.min(span, Math.max(UNBRIDGED * step, span / 20)) : span);
        if ((from == 0 || times[from] - times[from - 1] > vast)
            && (to == times.length || times[to] - times[to - 1] > vast)) {
          return Arrays.copyOfRange(times, from, to);
        }
      }
    }
    return times;
  }

  private static double medianGap(double[] times) {
    double[] gaps =
        IntStream.range(1, times.length)
            .mapToDouble(i -> times[i] - times[i - 1])
            .sorted()
            .toArray();
    return gaps.length == 0 ? 0 : gaps[(gaps.length - 1) / 2];
  }

  private interface Test extends Predicate<Stamp>, Serializable {}

  private static Set<String> ids(Partitioned<Stamp> stamps, Test test) {
    var all = new HashSet<String>();
    stamps
        .<Set<String>>transform(
            (partition, rows) -> {
              var ids = new HashSet<String>();
              rows.forEachRemaining(
                  row -> {
                    if (test.test(row)) {
                      ids.add(row.id());
                    }
                  });
              return Iterators.of(ids);
            })
        .gather("checking times", all::addAll);
    return all;
  }

  /** A count of rows, and the first few. */
  private record Found(long count, List<Stamp> first) implements Serializable {
    static final Found NOTHING = new Found(0, List.of());

    Found plus(Found other) {
      return new Found(
          count + other.count,
          Stream.concat(first.stream(), other.first.stream())
              .sorted(Comparator.comparingLong(Stamp::position))
              .limit(NAMED)
              .toList());
    }
  }

  private Found among(Iterator<Stamp> rows) {
    Found found = Found.NOTHING;
    while (rows.hasNext()) {
      Stamp row = rows.next();
      found = holds(row.id(), row.time()) ? found.plus(new Found(1, List.of(row))) : found;
    }
    return found;
  }

  private String warning(Times times, Partitioned<Stamp> stamps, TimeUse use) {
    Found found =
        stamps
            .<Found>transform((partition, rows) -> Iterators.of(among(rows)))
            .collect("checking times")
            .stream()
            .reduce(Found.NOTHING, Found::plus);
    Clock clock = times.clock;
    return "Left out %s with a stray time in '%s', far from the others, which run from %s to %s: %s%s. Correct such times.%s"
        .formatted(
            Counted.of(found.count, "row"),
            times.column,
            clock.show(usual.from()),
            clock.show(Math.nextDown(usual.until())),
            found.first.stream()
                .map(
                    row ->
                        clock.show(row.time()) + " (" + times.describe.apply(row.position()) + ")")
                .collect(Collectors.joining("; ")),
            found.count > NAMED ? "; and " + (found.count - NAMED) + " more" : "",
            ids.isEmpty() || use == TimeUse.ORDER
                ? ""
                : " If the pause is real, allow it with --max-gap.");
  }
}
