package hankelite.internal.spark;

import hankelite.FitOptions;
import hankelite.HankeliteException;
import hankelite.internal.exec.Engine;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.exec.Progress;
import hankelite.internal.exec.SideResults;
import hankelite.internal.linalg.SvdMethod;
import java.util.HashSet;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeoutException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerStageSubmitted;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.SparkSession;

/** Runs passes as Spark jobs. */
public final class SparkEngine implements Engine {
  /** What Spark's UI and event log call a job. */
  private static final String DESCRIPTION = "spark.job.description";

  private final JavaSparkContext context;
  private final Progress progress;

  public SparkEngine(SparkSession spark, Progress progress) {
    this.context = JavaSparkContext.fromSparkContext(spark.sparkContext());
    this.progress = progress;
  }

  /** Returns an RDD's items as partitioned data. */
  public <T> Partitioned<T> wrap(JavaRDD<T> rdd) {
    return new SparkPartitioned<>(this, rdd, null);
  }

  /** Returns data as an RDD. Data that another engine holds is collected and sent out again. */
  public <T> JavaRDD<T> unwrap(Partitioned<T> data) {
    if (data instanceof SparkPartitioned<T> distributed) {
      return distributed.rdd();
    }
    return parallelize(data.collect("collecting"), data.partitions());
  }

  @Override
  public <T> Partitioned<T> distribute(List<T> onePerPartition) {
    return wrap(parallelize(onePerPartition, onePerPartition.size()));
  }

  private <T> JavaRDD<T> parallelize(List<T> items, int partitions) {
    if (items.isEmpty()) {
      return context.emptyRDD();
    }
    List<byte[]> encoded = items.stream().map(Serialization::encode).toList();
    return context.parallelize(encoded, partitions).map(Serialization::<T>decode);
  }

  /** Runs Spark jobs with progress, and rethrows a task's {@link HankeliteException} as itself. */
  public <R> R run(String activity, Callable<R> jobs) {
    var listener = new TaskCounter(activity);
    var memory = new MemoryWatch();
    context.sc().addSparkListener(listener);
    context.sc().addSparkListener(memory);
    String callersDescription = context.getLocalProperty(DESCRIPTION);
    context.setLocalProperty(DESCRIPTION, activity);
    try {
      return jobs.call();
    } catch (Exception e) {
      HankeliteException refusal = ExceptionUtils.throwableOfType(e, HankeliteException.class);
      if (refusal != null) {
        throw refusal;
      }
      if (!context.isLocal() && e instanceof SparkException) {
        awaitEvents();
        memory.explain(e);
      }
      throw e instanceof RuntimeException failure ? failure : new IllegalStateException(e);
    } finally {
      context.setLocalProperty(DESCRIPTION, callersDescription);
      context.sc().removeSparkListener(listener);
      context.sc().removeSparkListener(memory);
      listener.end();
    }
  }

  private void awaitEvents() {
    try {
      context.sc().listenerBus().waitUntilEmpty();
    } catch (TimeoutException late) {
      // The failure is then explained by the events so far.
    }
  }

  @Override
  public <R> SideResults<R> sideResults() {
    return new AccumulatedResults<>(context.sc().<byte[]>collectionAccumulator());
  }

  @Override
  public int cores() {
    return context.defaultParallelism();
  }

  @Override
  public long taskMemory() {
    if (context.isLocal()) {
      return Runtime.getRuntime().maxMemory() / cores();
    }
    long heap = (long) context.sc().executorMemory() << 20;
    // Unless told otherwise, a standalone executor takes all its worker's cores.
    int executors = Math.max(1, context.sc().statusTracker().getExecutorInfos().length - 1);
    int usualCores = context.master().startsWith("spark:") ? Math.max(1, cores() / executors) : 1;
    return heap / context.getConf().getInt("spark.executor.cores", usualCores);
  }

  @Override
  public long resultLimit() {
    long limit = context.sc().conf().getSizeAsBytes("spark.driver.maxResultSize", "1g");
    return limit > 0 ? limit : Long.MAX_VALUE;
  }

  @Override
  public double passOverhead() {
    return 0.15;
  }

  @Override
  public SvdMethod svd(FitOptions.Svd choice) {
    return switch (choice) {
      case LOCAL -> SvdMethod.LOCAL;
      case DISTRIBUTED -> new RowMatrixSvd(context, 0);
      case AUTO -> new RowMatrixSvd(context, RowMatrixSvd.WORTHWHILE_ENTRIES);
    };
  }

  @Override
  public Progress progress() {
    return progress;
  }

  /** Reports the latest stage of an activity's own jobs, among all that share the context. */
  private final class TaskCounter extends SparkListener {
    private final String activity;
    private final Set<Integer> done = new HashSet<>();
    private int stage = -1;
    private int total;
    private boolean ended;

    TaskCounter(String activity) {
      this.activity = activity;
    }

    @Override
    public synchronized void onStageSubmitted(SparkListenerStageSubmitted submitted) {
      Properties job = submitted.properties();
      if (!ended && job != null && activity.equals(job.getProperty(DESCRIPTION))) {
        stage = submitted.stageInfo().stageId();
        total = submitted.stageInfo().numTasks();
        done.clear();
        progress.advance(activity, 0, total);
      }
    }

    @Override
    public synchronized void onTaskEnd(SparkListenerTaskEnd task) {
      if (!ended && task.stageId() == stage && task.taskInfo().successful()) {
        done.add(task.taskInfo().index());
        progress.advance(activity, done.size(), total);
      }
    }

    /** Events arrive late, so the last ones may come after the jobs have returned, or never. */
    synchronized void end() {
      ended = true;
      progress.advance(activity, total, total);
    }
  }
}
