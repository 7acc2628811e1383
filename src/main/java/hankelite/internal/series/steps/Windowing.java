package hankelite.internal.series.steps;

import hankelite.internal.exec.Iterators;
import hankelite.internal.hankel.sums.Batch;
import hankelite.internal.linalg.KroneckerSum;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.schema.Interval;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Which windows a fit uses, and which of them it holds out.
 *
 * @param interval the times in which a window must end
 */
public record Windowing(int window, HoldOut holdOut, Interval interval) implements Serializable {

  /** Cuts the last {@code steps} steps of every whole window that ends in a block's own rows. */
  public Iterator<Batch> batches(EncodedRows encoded, int steps) {
    RowBlock block = encoded.block();
    int[] all =
        encoded
            .windowEnds(window)
            .filter(row -> row >= block.firstOwn() && interval.contains(block.time(row)))
            .toArray();
    boolean[] heldOut = holdOut.rows(encoded);
    return Iterators.flatMap(
        List.of(false, true).iterator(),
        side -> {
          int[] ends = Arrays.stream(all).filter(row -> heldOut[row] == side).toArray();
          return Iterators.map(chunks(ends), chunk -> encoded.windows(chunk, steps, side));
        });
  }

  /** Splits rows into runs that each fill one batch. */
  public static Iterator<int[]> chunks(int[] rows) {
    return IntStream.iterate(0, from -> from < rows.length, from -> from + KroneckerSum.BLOCK)
        .mapToObj(
            from ->
                Arrays.copyOfRange(rows, from, Math.min(rows.length, from + KroneckerSum.BLOCK)))
        .iterator();
  }
}
