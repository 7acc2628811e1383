package hankelite.internal.exec;

import hankelite.FitOptions;
import hankelite.HankeliteException;
import hankelite.internal.linalg.SvdMethod;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Runs passes on this process's threads. What it caches or shuffles stays on the heap. */
public final class LocalEngine implements Engine {
  private final Progress progress;
  private final int cores;

  /** Creates a silent engine on all cores. */
  public LocalEngine() {
    this(Progress.SILENT, Parallel.cores());
  }

  public LocalEngine(Progress progress, int cores) {
    this.progress = progress;
    this.cores = cores;
  }

  @Override
  public <T> Partitioned<T> distribute(List<T> onePerPartition) {
    return new Recipe<>(onePerPartition.size(), i -> Iterators.of(onePerPartition.get(i)));
  }

  /** Splits items, in order, into the given number of partitions of about equal size. */
  public <T> Partitioned<T> split(List<T> items, int partitions) {
    long size = items.size();
    return new Recipe<>(
        partitions,
        i ->
            items
                .subList((int) (size * i / partitions), (int) (size * (i + 1) / partitions))
                .iterator());
  }

  @Override
  public <R> SideResults<R> sideResults() {
    var results = new ConcurrentSkipListMap<Long, R>();
    return new SideResults<>() {
      @Override
      public void put(long key, R result) {
        results.put(key, result);
      }

      @Override
      public List<R> results() {
        return List.copyOf(results.values());
      }
    };
  }

  @Override
  public int cores() {
    return cores;
  }

  @Override
  public long taskMemory() {
    return Runtime.getRuntime().maxMemory() / cores;
  }

  @Override
  public double passOverhead() {
    return 0;
  }

  @Override
  public SvdMethod svd(FitOptions.Svd choice) {
    if (choice == FitOptions.Svd.DISTRIBUTED) {
      throw HankeliteException.usage(
          "The distributed SVD needs Spark. Choose the local one, or fit through hankelite.ml.");
    }
    return SvdMethod.LOCAL;
  }

  @Override
  public Progress progress() {
    return progress;
  }

  private final class Recipe<T> implements Partitioned<T> {
    private final int partitions;
    private final IntFunction<Iterator<T>> open;

    Recipe(int partitions, IntFunction<Iterator<T>> open) {
      this.partitions = partitions;
      this.open = open;
    }

    @Override
    public Engine engine() {
      return LocalEngine.this;
    }

    @Override
    public int partitions() {
      return partitions;
    }

    @Override
    public <R> Partitioned<R> transform(Transform<T, R> transform) {
      return new Recipe<>(partitions, i -> transform.apply(i, open.apply(i)));
    }

    @Override
    public <V, R> Partitioned<R> transformWith(
        Map<Integer, V> values, TransformWith<T, V, R> transform) {
      return new Recipe<>(partitions, i -> transform.apply(i, open.apply(i), values.get(i)));
    }

    @Override
    public <U, R> Partitioned<R> zip(Partitioned<U> others, Zip<T, U, R> transform) {
      Recipe<U> beside = (Recipe<U>) others;
      return new Recipe<>(partitions, i -> transform.apply(open.apply(i), beside.open.apply(i)));
    }

    @Override
    public Partitioned<T> followedUpTo(Map<Integer, Integer> lasts) {
      return new Recipe<>(
          partitions,
          i ->
              Iterators.flatMap(
                  IntStream.rangeClosed(i, lasts.getOrDefault(i, i)).iterator(), open::apply));
    }

    @Override
    public Partitioned<T> cached() {
      var kept = new ArrayList<List<T>>();
      Parallel.run(partitions, cores, partitions, this::compute, kept::add);
      return new Recipe<>(partitions, i -> kept.get(i).iterator());
    }

    @Override
    public void release() {}

    @Override
    public <R> Partitioned<R> shuffle(int targets, Transform<T, Routed<R>> route) {
      var kept = new ArrayList<List<R>>();
      for (int i = 0; i < targets; i++) {
        kept.add(new ArrayList<>());
      }
      transform(route)
          .gather("regrouping", routed -> kept.get(routed.partition()).add(routed.item()));
      return new Recipe<>(targets, i -> kept.get(i).iterator());
    }

    @Override
    public void gather(String activity, Consumer<T> consumer) {
      var done = new AtomicInteger();
      progress.advance(activity, 0, partitions);
      Parallel.run(
          partitions,
          cores,
          2 * cores,
          this::compute,
          items -> {
            items.forEach(consumer);
            progress.advance(activity, done.incrementAndGet(), partitions);
          });
    }

    @Override
    public void stream(String activity, Consumer<T> consumer) {
      progress.advance(activity, 0, partitions);
      for (int i = 0; i < partitions; i++) {
        open.apply(i).forEachRemaining(consumer);
        progress.advance(activity, i + 1, partitions);
      }
    }

    @Override
    public <R> void stream(String activity, Mapper<T, R> mapper, Consumer<R> consumer) {
      var waiting = new ArrayList<T>();
      Runnable flush =
          () -> {
            Parallel.run(
                waiting.size(), cores, waiting.size(), i -> mapper.apply(waiting.get(i)), consumer);
            waiting.clear();
          };
      stream(
          activity,
          item -> {
            waiting.add(item);
            if (waiting.size() == 2 * cores) {
              flush.run();
            }
          });
      flush.run();
    }

    private List<T> compute(int partition) {
      var items = new ArrayList<T>();
      open.apply(partition).forEachRemaining(items::add);
      return items;
    }
  }
}
