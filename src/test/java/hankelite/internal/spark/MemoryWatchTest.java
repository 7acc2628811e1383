package hankelite.internal.spark;

import static hankelite.testing.Refusals.assertBadData;
import static org.assertj.core.api.Assertions.assertThatNoException;

import org.apache.spark.ExecutorLostFailure;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Option;

final class MemoryWatchTest {
  private final MemoryWatch watch = new MemoryWatch();

  private void lose(String reason) {
    var lost = new ExecutorLostFailure("1", true, Option.apply(reason));
    watch.onTaskEnd(new SparkListenerTaskEnd(0, 0, "task", lost, null, null, null));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "java.lang.OutOfMemoryError: Java heap space",
        "Command exited with code 52",
        "Container from a bad node: c_01 on host: h. Exit status: 52. Diagnostics: none",
        "Container killed by YARN for exceeding physical memory limits. 2.1 GB of 2 GB",
        "The executor with id 1 exited with exit code 137(SIGKILL). termination reason: OOMKilled"
      })
  void memoryIsNamedWhateverTheLastAttemptMet(String reason) {
    var failure = new IllegalStateException("Job aborted");
    lose("Command exited with code 137");
    assertThatNoException().isThrownBy(() -> watch.explain(failure));

    lose(reason);
    lose("Remote RPC client disassociated");

    assertBadData(() -> watch.explain(failure), "--executor-memory");
  }
}
