package hankelite.internal.spark;

import static java.util.Objects.requireNonNull;

import hankelite.internal.exec.Engine;
import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.exec.Routed;
import hankelite.internal.exec.Transform;
import hankelite.internal.exec.TransformWith;
import hankelite.internal.exec.Zip;
import java.io.ByteArrayOutputStream;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Partitioned items as an RDD. Whatever leaves a task travels as {@link Serialization} bytes. */
final class SparkPartitioned<T> implements Partitioned<T> {
  /** The size of the pieces in which {@link #stream} fetches results. */
  private static final long PIECE_BYTES = 32L << 20;

  /** A piece may overrun by one slice, so there are several to a piece. */
  private static final int SLICES = 8;

  /** More than what Spark adds to the result of a task. */
  private static final int TASK_RESULT_BYTES = 8 << 10;

  /** Spark names the setting that a result has passed, and has no exception for it. */
  private static final Pattern TOO_LARGE =
      Pattern.compile("spark\\.driver\\.maxResultSize|spark\\.kryoserializer\\.buffer\\.max");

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

  private record Own<V>(int partition, @Nullable V value) implements Serializable {}

  @Override
  public <V, R> Partitioned<R> transformWith(
      Map<Integer, V> values, TransformWith<T, V, R> transform) {
    if (values.isEmpty()) {
      return transform((partition, items) -> transform.apply(partition, items, null));
    }
    // What is parallelized travels in its partition's task, and not in the code that all share.
    List<Own<V>> each =
        IntStream.range(0, partitions()).mapToObj(i -> new Own<>(i, values.get(i))).toList();
    return new SparkPartitioned<>(
        engine,
        rdd.zipPartitions(
            engine.unwrap(engine.distribute(each)),
            (items, one) -> {
              Own<V> own = one.next();
              return transform.apply(own.partition, items, own.value);
            }),
        kept);
  }

  @Override
  public <U, R> Partitioned<R> zip(Partitioned<U> others, Zip<T, U, R> transform) {
    return new SparkPartitioned<>(
        engine, rdd.zipPartitions(((SparkPartitioned<U>) others).rdd, transform::apply), kept);
  }

  @Override
  public Partitioned<T> followedUpTo(Map<Integer, Integer> lasts) {
    return new SparkPartitioned<>(engine, new RunsOfPartitions<>(rdd, lasts).toJavaRDD(), kept);
  }

  @Override
  public Partitioned<T> cached() {
    JavaRDD<byte[]> bytes = rdd.map(Serialization::encode).persist(StorageLevel.DISK_ONLY());
    return new SparkPartitioned<>(engine, bytes.map(Serialization::<T>decode), bytes);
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
                          Serialization.encode(routed.item())));
            },
            false);
    JavaRDD<byte[]> moved =
        keyed
            .mapToPair(pair -> pair)
            .repartitionAndSortWithinPartitions(new HashPartitioner(targets))
            .values();
    return new SparkPartitioned<>(engine, moved.map(Serialization::<R>decode), null);
  }

  @Override
  public void gather(String activity, Consumer<T> consumer) {
    List<byte[]> results;
    try {
      results = engine.run(activity, () -> rdd.map(Serialization::encode).collect());
    } catch (RuntimeException e) {
      if (!TOO_LARGE.matcher(String.valueOf(e.getMessage())).find()) {
        throw e;
      }
      // Sizes are only estimated beforehand, and running the pass again beats losing the job.
      stream(activity, consumer);
      return;
    }
    results.forEach(bytes -> consumer.accept(Serialization.decode(bytes)));
  }

  @Override
  public void stream(String activity, Consumer<T> consumer) {
    int pieceBytes = (int) Math.max(SLICES, Math.min(PIECE_BYTES, engine.resultLimit() / 2));
    int sliceBytes = pieceBytes / SLICES;
    JavaRDD<byte[]> bytes =
        rdd.flatMap(item -> slices(Serialization.encode(item), sliceBytes))
            .persist(StorageLevel.DISK_ONLY());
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
                              total += items.next().length + 1;
                            }
                            return Iterators.of(total);
                          })
                      .collect());
      var item = new ByteArrayOutputStream();
      fetch(
          bytes,
          sizes,
          pieceBytes,
          slice -> {
            item.writeBytes(slice);
            if (slice.length < sliceBytes) {
              consumer.accept(Serialization.decode(item.toByteArray()));
              item.reset();
            }
          });
    } finally {
      free(bytes);
    }
  }

  /** Brings slices to the driver in order, about a piece with each job. */
  private void fetch(
      JavaRDD<byte[]> slices, List<Long> sizes, int pieceBytes, Consumer<byte[]> consumer) {
    boolean fit = sizes.stream().allMatch(size -> size <= pieceBytes);
    JavaRDD<byte[]> pieces = fit ? slices : inPieces(slices, sizes, pieceBytes);
    int count = pieces.getNumPartitions();
    for (int first = 0; first < count; ) {
      int[] together = fit ? together(sizes, first, pieceBytes) : new int[] {first};
      for (List<byte[]> partition : pieces.collectPartitions(together)) {
        partition.forEach(consumer);
      }
      first += together.length;
      engine.progress().advance("fetching", first, count);
    }
  }

  /** Gives each piece a partition, since taking it from a larger one would read all before it. */
  private JavaRDD<byte[]> inPieces(JavaRDD<byte[]> slices, List<Long> sizes, int pieceBytes) {
    var starts = new HashMap<Integer, Long>();
    long total = 0;
    for (int partition = 0; partition < sizes.size(); partition++) {
      starts.put(partition, total);
      total += sizes.get(partition);
    }
    Partitioned<Routed<byte[]>> routed =
        engine
            .wrap(slices)
            .transformWith(
                starts,
                (partition, own, start) -> {
                  var offset = new AtomicLong(requireNonNull(start));
                  return Iterators.map(
                      own,
                      slice ->
                          new Routed<>(
                              (int) (offset.getAndAdd(slice.length + 1L) / pieceBytes), slice));
                });
    return engine.unwrap(
        routed.<byte[]>shuffle((int) ((total - 1) / pieceBytes) + 1, (partition, own) -> own));
  }

  /**
   * Returns the next partitions that fit in one piece. A job takes time for every partition of its
   * RDD, so one for each would grow with their square.
   */
  private static int[] together(List<Long> sizes, int first, int pieceBytes) {
    int end = first + 1;
    for (long total = sizes.get(first); end < sizes.size(); end++) {
      total += sizes.get(end) + TASK_RESULT_BYTES;
      if (total > pieceBytes) {
        break;
      }
    }
    return IntStream.range(first, end).toArray();
  }

  /** Cuts an item into slices, of which only the last is short, and may be empty. */
  private static Iterator<byte[]> slices(byte[] item, int size) {
    return IntStream.rangeClosed(0, item.length / size)
        .mapToObj(
            i ->
                Arrays.copyOfRange(
                    item, i * size, i * size + Math.min(size, item.length - i * size)))
        .iterator();
  }

  /** Waits in local mode, where blocks still being removed when Spark stops print stack traces. */
  private static void free(JavaRDD<byte[]> blocks) {
    blocks.unpersist(blocks.context().isLocal());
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
