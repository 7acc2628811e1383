package hankelite.cli.job;

import hankelite.internal.exec.ProgressLines;
import hankelite.internal.spark.Redaction;
import java.io.PrintWriter;
import java.util.Timer;
import java.util.TimerTask;

/** A command's progress, with a timer that keeps it coming while one long task runs. */
final class TimedProgress implements AutoCloseable {
  private static final long PERIOD_MILLIS = 500;

  final ProgressLines lines;
  private final Timer timer = new Timer("hankelite-progress", /* isDaemon= */ true);

  TimedProgress(PrintWriter err) {
    lines =
        new ProgressLines(
            line -> {
              err.println(Redaction.of(line));
              err.flush();
            },
            System::nanoTime);
    timer.schedule(
        new TimerTask() {
          @Override
          public void run() {
            lines.showIfDue();
          }
        },
        PERIOD_MILLIS,
        PERIOD_MILLIS);
  }

  @Override
  public void close() {
    timer.cancel();
  }
}
