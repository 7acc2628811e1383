package hankelite.internal.series.steps;

import hankelite.internal.exec.Hashing;
import hankelite.internal.exec.Iterators;
import hankelite.internal.rows.Records;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.schema.Interval;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;

/** A bounded share of a table's rows, in long runs, brought to the driver for iterating on. */
public final class RowSample {
  private static final int MAX_ROWS = 1 << 17;
  private static final int MAX_VALUES = 1 << 22;
  private static final int RUN_ROWS = 4000;

  private RowSample() {}

  /**
   * Returns all rows if they are few. Otherwise a hash picks runs, the same on any partitioning,
   * and more of them until they hold a window to score.
   */
  public static EncodedRows of(Records records, SeriesCode code, int window, Interval interval) {
    int runRows = Math.max(RUN_ROWS, 4 * code.context(window));
    double share =
        Math.min(MAX_ROWS, MAX_VALUES / code.inputSize()) / (double) records.count(interval);
    for (; ; share *= 2) {
      List<RowBlock> parts = pick(records, share, runRows, interval);
      if (parts.isEmpty() && share >= 1) {
        throw new IllegalArgumentException("No row lies in the interval");
      }
      if (!parts.isEmpty()) {
        var rows = new EncodedRows(RowBlock.join(parts), code);
        if (share >= 1 || rows.windowEnds(window).findAny().isPresent()) {
          return rows;
        }
      }
    }
  }

  private static List<RowBlock> pick(
      Records records, double share, int runRows, Interval interval) {
    return records
        .withContext()
        .transform(
            (partition, blocks) ->
                Iterators.flatMap(blocks, block -> keep(block, share, runRows, interval)))
        .collect("sampling");
  }

  private static Iterator<RowBlock> keep(
      RowBlock block, double share, int runRows, Interval interval) {
    int[] rows =
        IntStream.range(block.firstOwn(), block.size())
            .filter(
                row -> {
                  long hash =
                      Hashing.combine(Hashing.of(block.id(row)), block.ordinals()[row] / runRows);
                  return Hashing.fraction(hash) < share && interval.contains(block.time(row));
                })
            .toArray();
    return rows.length == 0 ? Collections.emptyIterator() : Iterators.of(block.select(rows));
  }
}
