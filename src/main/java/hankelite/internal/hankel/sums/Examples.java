package hankelite.internal.hankel.sums;

import hankelite.internal.exec.Engine;
import hankelite.internal.exec.LocalEngine;
import hankelite.internal.exec.Parallel;
import hankelite.internal.exec.Partitioned;
import java.util.List;

/**
 * Encoded examples, for the methods that pass over them many times.
 *
 * @param sample a part small enough to compare many models on, on the driver; it may be all
 */
public record Examples(
    Partitioned<Batch> all, Partitioned<Batch> sample, int inputSize, int outputSize) {
  /** Past this many bytes a cluster's cores outweigh the cost of its jobs. */
  private static final double WORTH_A_CLUSTER = 64 << 20;

  private static final int LOCAL_PARTITIONS = 8;

  /** Returns whether data of about this size is better collected once and iterated in memory. */
  public static boolean fitsDriver(Engine engine, double bytes) {
    return bytes < Runtime.getRuntime().maxMemory() / 4.0
        && (bytes < WORTH_A_CLUSTER || engine.cores() <= Parallel.cores());
  }

  /** Brings sequences to the driver, in batches and partitions that no partitioning changes. */
  public static Partitioned<Batch> collected(Partitioned<Batch> batches) {
    var refilled = new Rebatcher();
    batches.stream("collecting", refilled::add);
    return inMemory(refilled.finish());
  }

  public static Partitioned<Batch> inMemory(List<Batch> batches) {
    return new LocalEngine().split(batches, LOCAL_PARTITIONS);
  }

  /** Returns the examples of one length, each with a final output. */
  public static Partitioned<Batch> ofLength(
      Partitioned<Batch> batches, int length, boolean withHeldOut) {
    return batches
        .filter(
            batch ->
                (withHeldOut || !batch.heldOut())
                    && length <= batch.length()
                    && batch.outputsAfter(length).length > 0)
        .map(batch -> batch.ofLength(length));
  }
}
