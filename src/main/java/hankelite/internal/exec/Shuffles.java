package hankelite.internal.exec;

import java.util.stream.IntStream;

/** The shape of a shuffle in which every partition may send to every target. */
public final class Shuffles {
  /** A target may be sorted in memory, which takes a few times this many bytes. */
  public static final long TARGET_BYTES = 32L << 20;

  /** Small data is spread over no more targets than this, however many partitions it came in. */
  public static final int MOST_SMALL_TARGETS = 64;

  /** How many sampled keys cut ranges that are within about a half of each other in size. */
  public static final int SAMPLES_PER_TARGET = 64;

  /** Spark's index of a shuffle has an entry for each pair of a partition and a target. */
  private static final int MOST_NEARBY_TARGETS = 1_024;

  private Shuffles() {}

  /**
   * Moves items that are routed by the numbers of their own partitions. Where those are very many,
   * neighbors share a target.
   */
  public static <T> Partitioned<T> nearby(Partitioned<Routed<T>> routed) {
    int partitions = Math.max(1, routed.partitions());
    int targets = Math.min(partitions, Math.max(MOST_NEARBY_TARGETS, routed.engine().cores()));
    return routed.shuffle(
        targets,
        (partition, items) ->
            Iterators.map(
                items,
                one ->
                    new Routed<>(
                        (int) ((long) one.partition() * targets / partitions), one.item())));
  }

  /**
   * Returns how many targets data of about this size needs. As many as the partitions would make
   * the pieces grow with their square, and would leave a file that cannot be split to one task.
   */
  public static int targets(int partitions, double bytes) {
    int spread = Math.max(1, Math.min(partitions, MOST_SMALL_TARGETS));
    return (int) Math.max(spread, Math.ceil(bytes / TARGET_BYTES));
  }

  /** Returns the places in a sorted sample at which the targets after the first begin. */
  public static int[] cuts(int samples, int targets) {
    return IntStream.range(1, samples == 0 ? 1 : targets)
        .map(target -> (int) ((long) target * samples / targets))
        .toArray();
  }
}
