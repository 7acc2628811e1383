package hankelite.internal.exec;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Ordered items in ordered partitions, computed lazily, on threads or on Spark. Both give the same
 * bits. An item is serialized whenever it is cached, shuffled or collected, so those steps should
 * see blocks of rows and not single rows.
 */
public interface Partitioned<T> {
  /** The most bytes of partial results that one place merges. */
  long MERGE_BYTES = 128L << 20;

  Engine engine();

  int partitions();

  <R> Partitioned<R> transform(Transform<T, R> transform);

  /**
   * Transforms each partition with its own serializable value. A transform that held all the values
   * would send them to every task, which grows with the square of the partitions.
   */
  <V, R> Partitioned<R> transformWith(Map<Integer, V> values, TransformWith<T, V, R> transform);

  /** Transforms each partition together with that of others, which are in as many partitions. */
  <U, R> Partitioned<R> zip(Partitioned<U> others, Zip<T, U, R> transform);

  /**
   * Follows some partitions with the next ones, up to a last one each. Unlike a shuffle, it holds
   * nothing.
   */
  Partitioned<T> followedUpTo(Map<Integer, Integer> lasts);

  /** Returns the same items, computed once and then kept: on Spark, on the executors' disks. */
  Partitioned<T> cached();

  /** Frees what {@link #cached} kept. */
  void release();

  /**
   * Moves items to the partitions that they are addressed to, where they keep their order. If each
   * may send to all, {@link Shuffles#targets} says how many to make.
   */
  <R> Partitioned<R> shuffle(int partitions, Transform<T, Routed<R>> route);

  /** Runs all partitions side by side and hands their items over in order. For small results. */
  void gather(String activity, Consumer<T> consumer);

  /** Hands the items over in order, holding few at a time. For results of any size. */
  void stream(String activity, Consumer<T> consumer);

  /** Streams what a costly function makes of each item, which may run on several at once. */
  default <R> void stream(String activity, Mapper<T, R> mapper, Consumer<R> consumer) {
    map(mapper).stream(activity, consumer);
  }

  /** Hands cached items to work that takes them over, and frees them if it fails first. */
  default <R> R releasedIfFailing(Function<Partitioned<T>, R> work) {
    try {
      return work.apply(this);
    } catch (RuntimeException | Error e) {
      release();
      throw e;
    }
  }

  default <R> Partitioned<R> map(Mapper<T, R> mapper) {
    return transform((partition, items) -> Iterators.map(items, mapper));
  }

  default Partitioned<T> filter(Mapper<T, Boolean> keep) {
    return transform(
        (partition, items) ->
            Iterators.flatMap(
                items,
                item -> keep.apply(item) ? Iterators.of(item) : Collections.emptyIterator()));
  }

  /** Returns every item, in order. {@code activity} names the pass in progress messages. */
  default List<T> collect(String activity) {
    var items = new ArrayList<T>();
    gather(activity, items::add);
    return items;
  }

  /** Runs a pass. Results merge in a tree whose shape does not depend on the machine. */
  default <R> R fold(String activity, Fold<T, R> fold) {
    Partitioned<R> parts = transform((partition, items) -> Iterators.of(fold.over(items)));
    int fanIn = (int) Math.max(4, Math.min(1024, MERGE_BYTES / Math.max(1, fold.resultBytes())));
    while (parts.partitions() > fanIn) {
      parts =
          parts
              .<R>shuffle(
                  (parts.partitions() + fanIn - 1) / fanIn,
                  (partition, items) -> Iterators.of(new Routed<>(partition / fanIn, items.next())))
              .transform((partition, items) -> Iterators.of(Iterators.reduce(items, fold::merge)));
    }
    var total = new AtomicReference<R>();
    Consumer<R> add = part -> total.set(total.get() == null ? part : fold.merge(total.get(), part));
    if ((double) fold.resultBytes() * parts.partitions() > engine().resultLimit()) {
      parts.stream(activity, add);
    } else {
      parts.gather(activity, add);
    }
    R result = total.get();
    return result == null ? fold.over(List.<T>of().iterator()) : result;
  }
}
