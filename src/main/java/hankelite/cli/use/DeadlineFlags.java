package hankelite.cli.use;

import hankelite.internal.kind.Request;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that set open cases against the clock. */
final class DeadlineFlags {
  @Option(
      names = "--deadline",
      paramLabel = "DURATION",
      description =
          "For open cases: give the chance of taking longer in all than this, such as 30d.")
  private @Nullable String deadline;

  @Option(
      names = "--now",
      paramLabel = "TIME",
      description = "For open cases: count from this time, up to which nothing more has happened.")
  private @Nullable String now;

  Request.Timing timing() {
    return new Request.Timing(deadline, now);
  }
}
