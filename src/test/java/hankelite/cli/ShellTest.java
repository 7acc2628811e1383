package hankelite.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import hankelite.HankeliteException;
import hankelite.cli.flags.ReadFlags;
import hankelite.cli.job.JobCommand;
import hankelite.internal.exec.Progress;
import hankelite.internal.spark.Session;
import hankelite.testing.SmallHeap;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Exit codes and messages. */
final class ShellTest {
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  @Command(name = "probe")
  private static final class Probe extends JobCommand {
    @Mixin ReadFlags reading;
    private final Runnable work;

    Probe(Runnable work) {
      this.work = work;
    }

    @Override
    public void run(Session session, PrintWriter out) {
      work.run();
      out.print(reading.options());
    }
  }

  private int run(Runnable work, String... args) {
    return Shell.run(new Probe(work), args, new PrintWriter(out), new PrintWriter(err)).exitCode();
  }

  private int main(String... args) {
    return Main.run(args, new PrintWriter(out), new PrintWriter(err));
  }

  private static Runnable failing(RuntimeException failure) {
    return () -> {
      throw failure;
    };
  }

  static Stream<Arguments> refusals() {
    return Stream.of(
        arguments(2, HankeliteException.usage("why")),
        arguments(3, HankeliteException.badData("why")),
        arguments(3, new IllegalStateException("job", HankeliteException.badData("why"))),
        arguments(4, HankeliteException.quality("why")));
  }

  @ParameterizedTest
  @MethodSource("refusals")
  void aRefusalIsOneLineAndReachesTheResultFile(
      int code, RuntimeException failure, @TempDir Path folder) {
    Path result = folder.resolve("result.json");

    assertThat(run(failing(failure), "--result-file", result.toString())).isEqualTo(code);
    assertThat(err.toString().lines()).containsExactly("hankelite: why");
    assertThat(out.toString()).isEmpty();
    assertThat(result).content().containsPattern("\"exitCode\" ?: ?" + code).contains("why");
  }

  @Test
  void onlyAnUnexpectedFailureShowsItsStackAndNoneShowsCredentials() {
    assertThat(run(failing(new IllegalStateException("s3a://id:secret@bucket")))).isEqualTo(1);
    assertThat(err.toString()).contains("\tat ", "***@bucket").doesNotContain("id:secret");
  }

  @Test
  void aFailedWriteOfTheResultIsAFailure() {
    var closed = new PrintWriter(new StringWriter());
    closed.close();

    assertThat(Main.run(new String[] {"--version"}, closed, new PrintWriter(err))).isEqualTo(3);
    assertThat(err.toString().lines()).singleElement().asString().contains("standard output");
  }

  @Test
  void runningOutOfMemoryIsALimit() {
    assertThat(run(failing(new IllegalStateException(new OutOfMemoryError())))).isEqualTo(3);
    assertThat(err.toString()).contains("--driver-memory").doesNotContain("\tat ");
  }

  @ParameterizedTest
  @CsvSource({
    "Command exited with code 52, 3",
    "Container from a bad node: c_01 on host: h. Exit status: 52. Diagnostics: none, 3",
    "Container killed by YARN for exceeding physical memory limits. 2.1 GB of 2 GB, 3",
    "The executor with id 1 exited with exit code 137(SIGKILL). termination reason: OOMKilled, 3",
    "Command exited with code 1, 1"
  })
  void anExecutorThatDiedForWantOfMemoryIsALimitToo(String reason, int code) {
    String lost = "Job aborted: ExecutorLostFailure (executor 1 exited) Reason: " + reason;

    assertThat(run(failing(new IllegalStateException(lost)))).isEqualTo(code);
    assertThat(err.toString().contains("--executor-memory")).isEqualTo(code == 3);
  }

  /** Runs out of memory in a task, or on a thread whose answer the command awaits. */
  static final class Greedy {
    private static long[] tooMuch(long count) {
      return new long[(int) count];
    }

    private static void inATask() {
      try (var session = new Session(Progress.SILENT)) {
        session.sparkEngine().distribute(List.of(1L << 28)).map(Greedy::tooMuch).collect("asking");
      }
    }

    private static void onAThread() {
      var answer = new CompletableFuture<long[]>();
      new Thread(() -> answer.complete(tooMuch(1L << 28))).start();
      try {
        answer.get();
      } catch (InterruptedException | ExecutionException e) {
        throw new IllegalStateException(e);
      }
    }

    public static void main(String[] where) {
      Shell.watchOtherThreads();
      var probe = new Probe(where[0].equals("task") ? Greedy::inATask : Greedy::onAThread);
      var said = new PrintWriter(System.out, true, StandardCharsets.UTF_8);
      said.println("exit " + Shell.run(probe, new String[0], said, said).exitCode());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"task", "thread"})
  void memoryThatRunsOutOnAnotherThreadIsALimitToo(String where) throws IOException {
    assertThat(SmallHeap.run(Greedy.class, List.of(where)))
        .anyMatch(line -> line.startsWith("hankelite: Out of memory"))
        .contains("exit 3");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--nonsense",
        "--delimiter ab",
        "--encoding runes",
        "--date-order soon",
        "--decimal-comma --thousands-comma"
      })
  void wrongFlagsAreWrongUsage(String flags) {
    assertThat(run(() -> {}, flags.split(" "))).isEqualTo(2);
    assertThat(err.toString()).contains(flags.split(" ")[0]).doesNotContain("\tat ");
  }

  @Test
  void readingFlagsAreParsed() {
    assertThat(run(() -> {}, "--delimiter", "tab", "--missing", "-999,-1", "--date-order", "dmy"))
        .isZero();
    assertThat(out.toString()).contains("delimiter=\t,", "missing=[-999, -1]", "DMY");
  }

  @Test
  void helpAndVersionSucceedAndNoCommandIsWrongUsage() {
    assertThat(main("--help")).isZero();
    assertThat(main("--version")).isZero();
    assertThat(out.toString()).contains("Examples:").containsPattern("hankelite \\d+\\.\\d+");
    assertThat(err.toString()).isEmpty();
    assertThat(main()).isEqualTo(2);
  }
}
