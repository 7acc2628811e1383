package hankelite.internal.spark;

import hankelite.HankeliteException;
import java.util.regex.Pattern;
import org.apache.spark.TaskFailedReason;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;

/**
 * Notices tasks that fail for want of memory. A failed job tells only of its last attempt, which
 * may have met no more than the dying executor.
 */
final class MemoryWatch extends SparkListener {
  /** The error itself, or the words for an executor that Spark, YARN or Kubernetes ended for it. */
  private static final Pattern OUT_OF_MEMORY =
      Pattern.compile(
          "OutOfMemoryError|(?i:code|status):? 52\\b|OOMKilled|(exceeding|beyond).{0,30} memory"
              + " limit");

  private volatile boolean ranOut;

  @Override
  public void onTaskEnd(SparkListenerTaskEnd task) {
    if (task.reason() instanceof TaskFailedReason failure
        && OUT_OF_MEMORY.matcher(failure.toErrorString()).find()) {
      ranOut = true;
    }
  }

  /** Gives memory as the reason for a failed job, if any task ran out. */
  void explain(Exception failure) {
    if (ranOut) {
      HankeliteException refusal =
          HankeliteException.badData(
              "An executor ran out of memory. Raise --executor-memory, and where a container was"
                  + " killed also spark.executor.memoryOverhead; or ask for a smaller model.");
      refusal.initCause(failure);
      throw refusal;
    }
  }
}
