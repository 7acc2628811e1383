package hankelite.internal.exec;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;

/** Independent work on this machine's cores. Results, and the first failure, come in order. */
public final class Parallel {
  private Parallel() {}

  public static int cores() {
    return Runtime.getRuntime().availableProcessors();
  }

  public static <T, R> List<R> map(List<T> items, Function<T, R> function) {
    var results = new ArrayList<R>();
    run(items.size(), cores(), items.size(), i -> function.apply(items.get(i)), results::add);
    return results;
  }

  /**
   * Runs numbered tasks on {@code threads}, with at most {@code ahead} results not yet consumed.
   */
  static <R> void run(
      int tasks, int threads, int ahead, IntFunction<R> task, Consumer<R> consumer) {
    if (tasks <= 1 || threads <= 1 || Thread.currentThread() instanceof Worker) {
      for (int i = 0; i < tasks; i++) {
        consumer.accept(task.apply(i));
      }
      return;
    }
    ExecutorService pool = Executors.newFixedThreadPool(threads, Worker::new);
    try {
      var pending = new ArrayDeque<Future<R>>();
      for (int next = 0; next < tasks || !pending.isEmpty(); ) {
        if (next < tasks && pending.size() < ahead) {
          int index = next++;
          pending.add(pool.submit(() -> task.apply(index)));
        } else {
          consumer.accept(await(pending.remove()));
        }
      }
    } finally {
      pool.shutdownNow();
    }
  }

  private static <R> R await(Future<R> future) {
    try {
      return future.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("Interrupted", e);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    }
  }

  /** Marks the pool's threads, so that nested work stays on the thread that asked for it. */
  private static final class Worker extends Thread {
    Worker(Runnable work) {
      super(work, "hankelite-worker");
      setDaemon(true);
    }
  }
}
