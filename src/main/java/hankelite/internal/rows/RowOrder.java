package hankelite.internal.rows;

import hankelite.internal.exec.Hashing;
import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.exec.Routed;
import hankelite.internal.exec.Shuffles;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An order of rows, by id, time and position in the input, and a distributed sort into it.
 *
 * @param ids null for the order of the positions alone
 * @param tiesFromLast whether rows with equal times count from the last
 */
record RowOrder(@Nullable IdOrder ids, boolean tiesFromLast) implements Serializable {
  static final RowOrder INPUT = new RowOrder(null, false);

  /** Rows are dealt out in batches of this size, so that a piece is not a row or two. */
  private static final long BATCH_BYTES = Shuffles.TARGET_BYTES / 4;

  private int compare(RowBlock a, int i, RowBlock b, int j) {
    int order = ids == null ? 0 : ids.compare(a.id(i), b.id(j));
    return order != 0 ? order : compareWithinId(a, i, b, j);
  }

  private int compareWithinId(RowBlock a, int i, RowBlock b, int j) {
    int order = ids == null ? 0 : (int) Math.signum(a.since(i, b, j));
    return order != 0
        ? order
        : Long.compare(a.positions()[i], b.positions()[j]) * (tiesFromLast ? -1 : 1);
  }

  /**
   * Sorts about so many rows of about so many bytes, into partitions that each fit in a task. They
   * are cut at sampled keys, so that one long record is shared too.
   */
  Partitioned<RowBlock> sort(Partitioned<RowBlock> rows, long count, long bytes) {
    int targets = Shuffles.targets(rows.partitions(), (double) bytes);
    double share = (double) Shuffles.SAMPLES_PER_TARGET * targets / count;
    List<RowBlock> samples =
        rows.transform((partition, blocks) -> sample(blocks, share)).collect("sorting");
    if (samples.isEmpty()) {
      return rows;
    }
    RowBlock bounds = bounds(sorted(samples), targets);
    return rows.<RowBlock>shuffle(
            targets,
            (partition, blocks) ->
                Iterators.flatMap(
                    Iterators.from(() -> nextBatch(blocks, BATCH_BYTES)),
                    batch -> route(batch, bounds)))
        .transform(
            (partition, blocks) ->
                Iterators.flatMap(
                    Iterators.from(() -> nextBatch(blocks, Long.MAX_VALUE)),
                    all -> all.blocks().iterator()));
  }

  /** Returns one block with a share of the keys, even if that is none, unless there are no rows. */
  private static Iterator<RowBlock> sample(Iterator<RowBlock> blocks, double share) {
    var kept = new ArrayList<RowBlock>();
    blocks.forEachRemaining(
        block -> {
          // The rows of a record may share one position.
          int[] picked =
              IntStream.range(0, block.size())
                  .filter(
                      row ->
                          Hashing.fraction(
                                  Hashing.combine(Hashing.combine(0, row), block.positions()[row]))
                              < share)
                  .toArray();
          if (picked.length > 0 || kept.isEmpty()) {
            kept.add(block.keys().select(picked));
          }
        });
    return kept.isEmpty() ? kept.iterator() : Iterators.of(RowBlock.join(kept));
  }

  /** Returns where the targets after the first begin. A short record is not cut in two. */
  private static RowBlock bounds(RowBlock keys, int targets) {
    int[] cuts = Shuffles.cuts(keys.size(), targets);
    RowBlock bounds = keys.select(cuts);
    for (int k = 0; k < cuts.length && keys.timed(); k++) {
      if (cuts[k] > 0 && !keys.id(cuts[k]).equals(keys.id(cuts[k] - 1))) {
        bounds.times()[k] = Double.NEGATIVE_INFINITY;
      }
    }
    return bounds;
  }

  /** Returns the next blocks up to about so many bytes, sorted, or null at the end. */
  private @Nullable RowBlock nextBatch(Iterator<RowBlock> blocks, long mostBytes) {
    var batch = new ArrayList<RowBlock>();
    for (long bytes = 0; bytes < mostBytes && blocks.hasNext(); ) {
      RowBlock block = blocks.next();
      batch.add(block);
      bytes += block.heapBytes();
    }
    return batch.isEmpty() ? null : sorted(batch);
  }

  private Iterator<Routed<RowBlock>> route(RowBlock sorted, RowBlock bounds) {
    var pieces = new ArrayList<Routed<RowBlock>>();
    for (int target = 0, from = 0; from < sorted.size(); target++) {
      int to = target == bounds.size() ? sorted.size() : from;
      for (int high = sorted.size(); to < high; ) {
        int middle = (to + high) >>> 1;
        if (compare(sorted, middle, bounds, target) < 0) {
          to = middle + 1;
        } else {
          high = middle;
        }
      }
      if (to > from) {
        pieces.add(new Routed<>(target, sorted.slice(from, to)));
      }
      from = to;
    }
    return pieces.iterator();
  }

  /** Sorts each id's rows apart, so that ids are compared and not the ids of all rows. */
  private RowBlock sorted(List<RowBlock> blocks) {
    RowBlock all = RowBlock.join(blocks);
    var rowsOfId = new HashMap<String, List<Integer>>();
    for (int row = 0; row < all.size(); row++) {
      rowsOfId.computeIfAbsent(ids == null ? "" : all.id(row), id -> new ArrayList<>()).add(row);
    }
    var groups = new ArrayList<>(rowsOfId.values());
    groups.sort((a, b) -> compare(all, a.get(0), all, b.get(0)));
    groups.forEach(rows -> rows.sort((i, j) -> compareWithinId(all, i, all, j)));
    return all.select(groups.stream().flatMap(List::stream).mapToInt(row -> row).toArray());
  }
}
