package hankelite.internal.hankel.sums;

import hankelite.internal.exec.Hashing;
import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.Partitioned;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Picks sequences by a hash of their number within their {@link Batch#group}, which no partitioning
 * changes. A hash of the content would pick all copies of a frequent example, or none.
 */
public final class ExampleSample {
  private ExampleSample() {}

  /** Keeps about a share of the sequences. It takes one pass to number them. */
  public static Partitioned<Batch> of(Partitioned<Batch> batches, double share) {
    return batches.transformWith(
        firstNumbers(batches),
        (partition, items, first) -> {
          Map<Integer, Long> next = first == null ? new HashMap<>() : new HashMap<>(first);
          return Iterators.flatMap(items, batch -> pick(batch, advance(next, batch), share));
        });
  }

  /** Returns, for each partition and each group that it holds, how many sequences come before. */
  private static Map<Integer, Map<Integer, Long>> firstNumbers(Partitioned<Batch> batches) {
    List<Map<Integer, Long>> counts =
        batches
            .<Map<Integer, Long>>transform(
                (partition, items) -> {
                  var own = new HashMap<Integer, Long>();
                  items.forEachRemaining(batch -> advance(own, batch));
                  return Iterators.of(own);
                })
            .collect("sampling");
    var totals = new HashMap<Integer, Long>();
    var firsts = new HashMap<Integer, Map<Integer, Long>>();
    for (Map<Integer, Long> own : counts) {
      var first = new HashMap<Integer, Long>();
      own.forEach((group, n) -> first.put(group, totals.merge(group, n, Long::sum) - n));
      firsts.put(firsts.size(), first);
    }
    return firsts;
  }

  /** Counts a batch, and returns the number of its first sequence. */
  private static long advance(Map<Integer, Long> counts, Batch batch) {
    return counts.merge(batch.group(), (long) batch.count(), Long::sum) - batch.count();
  }

  private static Iterator<Batch> pick(Batch batch, long first, double share) {
    long salt = Hashing.combine(0, batch.group());
    int[] picked =
        IntStream.range(0, batch.count())
            .filter(k -> Hashing.fraction(Hashing.combine(salt, first + k)) < share)
            .toArray();
    return picked.length == 0 ? Collections.emptyIterator() : Iterators.of(batch.sequences(picked));
  }
}
