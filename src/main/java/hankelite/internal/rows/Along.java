package hankelite.internal.rows;

import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.Mapper;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.exec.Routed;
import hankelite.internal.exec.Shuffles;
import hankelite.internal.exec.Transform;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Iterator;
import java.util.Map;

/**
 * The results of work that must run along each record in order, one for each block of rows. One
 * task goes through the kept blocks of a long record, and the results then go back to the rows, so
 * reading and writing stay parallel.
 *
 * @param <R> a result
 */
public final class Along<R> implements AutoCloseable {

  /** Puts a result together with its rows. */
  @FunctionalInterface
  public interface Joiner<R, T> extends Serializable {
    T apply(RowBlock rows, R result);
  }

  private final Partitioned<RowBlock> pieces;

  /** Each is addressed to the partition of its rows. */
  private final Partitioned<Routed<R>> results;

  private final boolean moved;

  /**
   * Runs the work, and keeps its results.
   *
   * @param pieces the blocks, each addressed to the partition where its record began
   * @param lasts for each partition whose last record goes on, the one in which it ends
   */
  Along(
      Partitioned<Routed<RowBlock>> pieces,
      Map<Integer, Integer> lasts,
      Transform<RowBlock, R> work) {
    this.pieces = pieces.map(Routed::item);
    moved = !lasts.isEmpty();
    results =
        pieces
            .<Routed<Routed<RowBlock>>>transform(
                (home, blocks) -> Iterators.map(blocks, piece -> new Routed<>(home, piece)))
            .followedUpTo(lasts)
            .<Routed<R>>transform((partition, blocks) -> run(partition, blocks, work))
            .cached();
  }

  private static <R> Iterator<Routed<R>> run(
      int partition, Iterator<Routed<Routed<RowBlock>>> blocks, Transform<RowBlock, R> work) {
    var homes = new ArrayDeque<Integer>();
    Iterator<RowBlock> rows =
        Iterators.flatMap(
            blocks,
            block -> {
              if (block.item().partition() != partition) {
                return Collections.emptyIterator();
              }
              homes.add(block.partition());
              return Iterators.of(block.item().item());
            });
    return Iterators.map(
        work.apply(partition, rows), result -> new Routed<>(homes.remove(), result));
  }

  /** Returns the results in the order of the rows. */
  public Partitioned<R> results() {
    return results.map(Routed::item);
  }

  /**
   * Returns what a function makes of each block and of the part of its result that it needs, in
   * that order.
   */
  public <S, T> Partitioned<T> join(Mapper<R, S> needed, Joiner<S, T> joiner) {
    Partitioned<Routed<S>> parts =
        results.map(one -> new Routed<>(one.partition(), needed.apply(one.item())));
    Partitioned<S> returned = moved ? Shuffles.nearby(parts) : parts.map(Routed::item);
    Partitioned<RowBlock> rows =
        returned.partitions() == pieces.partitions() ? pieces : Records.shuffledInPlace(pieces);
    return rows.zip(
        returned,
        (blocks, found) -> Iterators.map(blocks, block -> joiner.apply(block, found.next())));
  }

  @Override
  public void close() {
    results.release();
  }
}
