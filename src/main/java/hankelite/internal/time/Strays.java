package hankelite.internal.time;

import hankelite.internal.exec.Iterators;
import hankelite.internal.schema.Counted;
import hankelite.internal.schema.Interval;
import java.io.Serializable;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The rows whose times cannot be right.
 *
 * @param real the times from the first to the last that are no {@link Placeholders}
 * @param lone other wrong times, each with the ids in which it is wrong
 */
public record Strays(Interval real, Map<Double, Set<String>> lone) implements Serializable {
  public static final Strays NONE = new Strays(Interval.ALL, Map.of());

  private static final int NAMED = 3;

  public boolean holds(String id, double time) {
    return !real.contains(time)
        || (!lone.isEmpty() && lone.getOrDefault(time, Set.of()).contains(id));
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

  String warning(TimeColumn times) {
    Found found =
        times
            .stamps()
            .<Found>transform((partition, rows) -> Iterators.of(among(rows)))
            .collect("checking times")
            .stream()
            .reduce(Found.NOTHING, Found::plus);
    return "Left out %s with a stray time in '%s', far from all the others: %s%s. Correct such times.%s"
        .formatted(
            Counted.of(found.count, "row"),
            times.name(),
            found.first.stream()
                .map(
                    row ->
                        times.clock().show(row.time())
                            + " ("
                            + times.describe().apply(row.position())
                            + ")")
                .collect(Collectors.joining("; ")),
            found.count > NAMED ? "; and " + (found.count - NAMED) + " more" : "",
            lone.isEmpty() ? "" : " If the pause is real, allow it with --max-gap.");
  }
}
