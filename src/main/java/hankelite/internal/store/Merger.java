package hankelite.internal.store;

import hankelite.HankeliteException;
import hankelite.internal.learn.Statistics;
import java.util.List;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.function.Function;

/** Adds statistics files up. They are taken in the order of their batch names, one at a time. */
public final class Merger {
  private Merger() {}

  /**
   * Merges the named files, which {@code open} reads.
   *
   * @param halfLife if present, a batch counts half as much as the one this many names later
   */
  public static StatisticsFile merge(
      List<String> files, Function<String, StatisticsFile> open, OptionalDouble halfLife) {
    var fileOfBatch = new TreeMap<String, String>();
    for (String file : files) {
      List<String> batches = open.apply(file).batches();
      if (halfLife.isPresent() && batches.size() > 1) {
        throw HankeliteException.usage(
            "%s holds %d batches that are already added up, so --half-life cannot weigh them. Pass"
                + " each batch's own file.",
            file, batches.size());
      }
      for (String batch : batches) {
        String earlier = fileOfBatch.put(batch, file);
        if (earlier != null) {
          throw HankeliteException.badData(
              "The batch '%s' is in both %s and %s, and would count twice. Leave one out.",
              batch, earlier, file);
        }
      }
    }
    List<String> ordered = fileOfBatch.values().stream().distinct().toList();
    StatisticsFile first = open.apply(ordered.get(0));
    Statistics total = first.sums();
    for (String file : ordered.subList(1, ordered.size())) {
      if (halfLife.isPresent()) {
        total = total.weighted(Math.pow(0.5, 1 / halfLife.getAsDouble()));
      }
      total = add(total, ordered.get(0), open.apply(file), file);
    }
    return new StatisticsFile(List.copyOf(fileOfBatch.keySet()), total, first.reading());
  }

  private static Statistics add(
      Statistics total, String firstFile, StatisticsFile next, String file) {
    try {
      requireSame("kind of data", next.sums().kind(), total.kind());
      next.sums()
          .settings()
          .forEach(
              (name, value) ->
                  requireSame(name, value, total.settings().getOrDefault(name, "none")));
      return total.merge(next.sums());
    } catch (HankeliteException e) {
      throw HankeliteException.badData(
          "Cannot merge %s (batch '%s') with %s: %s",
          file, next.batches().get(0), firstFile, String.valueOf(e.getMessage()));
    }
  }

  private static void requireSame(String name, String value, String expected) {
    // Columns bind in any letter case, so files may spell them differently.
    if (!value.equalsIgnoreCase(expected)) {
      throw HankeliteException.badData(
          "it has %s %s, and not %s. Run stats with the same flags for every batch.",
          name, value, expected);
    }
  }
}
