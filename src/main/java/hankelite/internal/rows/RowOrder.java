package hankelite.internal.rows;

import hankelite.internal.exec.Hashing;
import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.exec.Routed;
import hankelite.internal.exec.Shuffles;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The orders that rows are put in, and a distributed sort into them. */
enum RowOrder {
  /** By id, then time, then input position. Shorter ids come first, so counted ids need no sort. */
  RECORDS,
  /** The same for an input whose newest rows come first, as they then do among equal times too. */
  RECORDS_FROM_NEWEST,
  /** As they stood in the input. */
  INPUT;

  /** Rows are dealt out in batches of this size, so that a piece is not a row or two. */
  private static final long BATCH_BYTES = Shuffles.TARGET_BYTES / 4;

  int compare(RowBlock a, int i, RowBlock b, int j) {
    int order = compareKeys(a, i, b, j);
    return order != 0
        ? order
        : Long.compare(a.positions()[i], b.positions()[j]) * (this == RECORDS_FROM_NEWEST ? -1 : 1);
  }

  /** Compares rows by all but their positions. */
  int compareKeys(RowBlock a, int i, RowBlock b, int j) {
    if (this == INPUT) {
      return 0;
    }
    int order = Integer.compare(a.id(i).length(), b.id(j).length());
    order = order != 0 ? order : a.id(i).compareTo(b.id(j));
    return order != 0 ? order : (int) Math.signum(a.since(i, b, j));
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
    RowBlock keys = sorted(RowBlock.join(samples));
    RowBlock bounds = keys.select(Shuffles.cuts(keys.size(), targets));
    return rows.<RowBlock>shuffle(
            targets,
            (partition, blocks) ->
                Iterators.flatMap(
                    Iterators.from(() -> nextBatch(blocks)), batch -> route(batch, bounds)))
        .transform((partition, blocks) -> sortPartition(blocks));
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

  private static @Nullable RowBlock nextBatch(Iterator<RowBlock> blocks) {
    var batch = new ArrayList<RowBlock>();
    for (long bytes = 0; bytes < BATCH_BYTES && blocks.hasNext(); ) {
      RowBlock block = blocks.next();
      batch.add(block);
      bytes += block.heapBytes();
    }
    return batch.isEmpty() ? null : RowBlock.join(batch);
  }

  private Iterator<Routed<RowBlock>> route(RowBlock block, RowBlock bounds) {
    var rowsByTarget = new TreeMap<Integer, IntStream.Builder>();
    for (int row = 0; row < block.size(); row++) {
      int low = 0;
      for (int high = bounds.size(); low < high; ) {
        int middle = (low + high) >>> 1;
        if (compare(block, row, bounds, middle) < 0) {
          high = middle;
        } else {
          low = middle + 1;
        }
      }
      rowsByTarget.computeIfAbsent(low, target -> IntStream.builder()).add(row);
    }
    return Iterators.map(
        rowsByTarget.entrySet().iterator(),
        entry -> new Routed<>(entry.getKey(), block.select(entry.getValue().build().toArray())));
  }

  private Iterator<RowBlock> sortPartition(Iterator<RowBlock> blocks) {
    var all = new ArrayList<RowBlock>();
    blocks.forEachRemaining(all::add);
    if (all.isEmpty()) {
      return all.iterator();
    }
    return sorted(RowBlock.join(all)).blocks().iterator();
  }

  private RowBlock sorted(RowBlock block) {
    Stream<Integer> rows = IntStream.range(0, block.size()).boxed();
    return block.select(
        rows.sorted((i, j) -> compare(block, i, block, j)).mapToInt(i -> i).toArray());
  }
}
