package hankelite.internal.spark;

import hankelite.internal.exec.Engine;
import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.exec.Routed;
import hankelite.internal.exec.Transform;
import java.io.Serializable;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Partitioned items as an RDD. Whatever leaves a task travels as {@link Wire} bytes. */
final class SparkPartitioned<T> implements Partitioned<T> {
  /** The size of the pieces in which {@link #stream} fetches results. */
  private static final long PIECE_BYTES = 32L << 20;

  private final SparkEngine engine;
  private final JavaRDD<T> rdd;
  private final @Nullable JavaRDD<byte[]> kept;

  SparkPartitioned(SparkEngine engine, JavaRDD<T> rdd, @Nullable JavaRDD<byte[]> kept) {
    this.engine = engine;
    this.rdd = rdd;
    this.kept = kept;
  }

  JavaRDD<T> rdd() {
    return rdd;
  }

  @Override
  public Engine engine() {
    return engine;
  }

  @Override
  public int partitions() {
    return rdd.getNumPartitions();
  }

  @Override
  public <R> SparkPartitioned<R> transform(Transform<T, R> transform) {
    return new SparkPartitioned<>(
        engine, rdd.mapPartitionsWithIndex(transform::apply, false), kept);
  }

  @Override
  public Partitioned<T> cached() {
    JavaRDD<byte[]> bytes = rdd.map(Wire::encode).persist(StorageLevel.DISK_ONLY());
    return new SparkPartitioned<>(engine, bytes.map(Wire::<T>decode), bytes);
  }

  @Override
  public void release() {
    if (kept != null) {
      free(kept);
    }
  }

  @Override
  public <R> Partitioned<R> shuffle(int targets, Transform<T, Routed<R>> route) {
    JavaRDD<Tuple2<Address, byte[]>> keyed =
        rdd.mapPartitionsWithIndex(
            (source, items) -> {
              var order = new AtomicLong((long) source << 32);
              return Iterators.map(
                  route.apply(source, items),
                  routed ->
                      new Tuple2<>(
                          new Address(routed.partition(), order.getAndIncrement()),
                          Wire.encode(routed.item())));
            },
            false);
    JavaRDD<byte[]> moved =
        keyed
            .mapToPair(pair -> pair)
            .repartitionAndSortWithinPartitions(new HashPartitioner(targets))
            .values();
    return new SparkPartitioned<>(engine, moved.map(Wire::<R>decode), null);
  }

  @Override
  public void gather(String activity, Consumer<T> consumer) {
    for (byte[] bytes : engine.run(activity, () -> rdd.map(Wire::encode).collect())) {
      consumer.accept(Wire.decode(bytes));
    }
  }

  @Override
  public void stream(String activity, Consumer<T> consumer) {
    JavaRDD<byte[]> bytes = rdd.map(Wire::encode).persist(StorageLevel.DISK_ONLY());
    try {
      var sizes =
          engine.run(
              activity,
              () ->
                  bytes
                      .mapPartitions(
                          items -> {
                            long total = 0;
                            while (items.hasNext()) {
                              total += items.next().length;
                            }
                            return Iterators.of(total);
                          })
                      .collect());
      for (int partition = 0; partition < sizes.size(); partition++) {
        for (long from = 0; from < sizes.get(partition); from += PIECE_BYTES) {
          for (byte[] item : piece(bytes, from).collectPartitions(new int[] {partition})[0]) {
            consumer.accept(Wire.decode(item));
          }
        }
      }
    } finally {
      free(bytes);
    }
  }

  /** Waits in local mode, where blocks still being removed when Spark stops print stack traces. */
  private static void free(JavaRDD<byte[]> blocks) {
    blocks.unpersist(blocks.context().isLocal());
  }

  /** Keeps, of each partition, the items that start within one piece's range of bytes. */
  private static JavaRDD<byte[]> piece(JavaRDD<byte[]> bytes, long from) {
    return bytes.mapPartitions(
        items -> {
          var offset = new AtomicLong();
          return Iterators.from(
              () -> {
                while (offset.get() < from + PIECE_BYTES && items.hasNext()) {
                  byte[] item = items.next();
                  if (offset.getAndAdd(item.length) >= from) {
                    return item;
                  }
                }
                return null;
              });
        });
  }

  /** Hashes to its target partition, and sorts by where the item came from. */
  private static final class Address implements Comparable<Address>, Serializable {
    private static final long serialVersionUID = 1;

    private final int target;
    private final long origin;

    Address(int target, long origin) {
      this.target = target;
      this.origin = origin;
    }

    @Override
    public int compareTo(Address other) {
      return Long.compare(origin, other.origin);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Address that && target == that.target && origin == that.origin;
    }

    @Override
    public int hashCode() {
      return target;
    }
  }
}
