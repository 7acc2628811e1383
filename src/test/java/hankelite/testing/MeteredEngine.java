package hankelite.testing;

import hankelite.FitOptions;
import hankelite.internal.exec.Engine;
import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.LocalEngine;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.exec.Progress;
import hankelite.internal.exec.Routed;
import hankelite.internal.exec.SideResults;
import hankelite.internal.exec.Transform;
import hankelite.internal.exec.TransformWith;
import hankelite.internal.exec.Zip;
import hankelite.internal.linalg.SvdMethod;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.apache.commons.lang3.SerializationUtils;

/** Runs passes on threads, and counts what a cluster would have sent. */
public final class MeteredEngine implements Engine {
  /** The bytes of code and values that tasks are handed. */
  public final AtomicLong sentBytes = new AtomicLong();

  /** The items that shuffles move. */
  public final AtomicLong pieces = new AtomicLong();

  /** The bytes that reach the driver. */
  public final AtomicLong gatheredBytes = new AtomicLong();

  private final LocalEngine threads = new LocalEngine();

  @Override
  public <T> Partitioned<T> distribute(List<T> onePerPartition) {
    return new Metered<>(threads.distribute(onePerPartition));
  }

  @Override
  public <R> SideResults<R> sideResults() {
    return threads.sideResults();
  }

  @Override
  public int cores() {
    return threads.cores();
  }

  @Override
  public long taskMemory() {
    return threads.taskMemory();
  }

  @Override
  public double passOverhead() {
    return threads.passOverhead();
  }

  @Override
  public SvdMethod svd(FitOptions.Svd choice) {
    return threads.svd(choice);
  }

  @Override
  public Progress progress() {
    return threads.progress();
  }

  private static long bytes(Object value) {
    return SerializationUtils.serialize((Serializable) value).length;
  }

  private final class Metered<T> implements Partitioned<T> {
    private final Partitioned<T> data;

    Metered(Partitioned<T> data) {
      this.data = data;
    }

    @Override
    public Engine engine() {
      return MeteredEngine.this;
    }

    @Override
    public int partitions() {
      return data.partitions();
    }

    @Override
    public <R> Partitioned<R> transform(Transform<T, R> transform) {
      sentBytes.addAndGet(partitions() * bytes(transform));
      return new Metered<>(data.transform(transform));
    }

    @Override
    public <V, R> Partitioned<R> transformWith(
        Map<Integer, V> values, TransformWith<T, V, R> transform) {
      sentBytes.addAndGet(partitions() * bytes(transform) + bytes(values));
      return new Metered<>(data.transformWith(values, transform));
    }

    @Override
    public <U, R> Partitioned<R> zip(Partitioned<U> others, Zip<T, U, R> transform) {
      sentBytes.addAndGet(partitions() * bytes(transform));
      return new Metered<>(data.zip(((Metered<U>) others).data, transform));
    }

    @Override
    public Partitioned<T> followedUpTo(Map<Integer, Integer> lasts) {
      return new Metered<>(data.followedUpTo(lasts));
    }

    @Override
    public Partitioned<T> cached() {
      return new Metered<>(data.cached());
    }

    @Override
    public void release() {
      data.release();
    }

    @Override
    public <R> Partitioned<R> shuffle(int targets, Transform<T, Routed<R>> route) {
      sentBytes.addAndGet(partitions() * bytes(route));
      return new Metered<>(
          data.shuffle(
              targets,
              (partition, items) -> Iterators.map(route.apply(partition, items), this::moved)));
    }

    private <R> Routed<R> moved(Routed<R> piece) {
      pieces.incrementAndGet();
      return piece;
    }

    @Override
    public void gather(String activity, Consumer<T> consumer) {
      data.gather(activity, consumer.andThen(item -> gatheredBytes.addAndGet(bytes(item))));
    }

    @Override
    public void stream(String activity, Consumer<T> consumer) {
      gather(activity, consumer);
    }
  }
}
