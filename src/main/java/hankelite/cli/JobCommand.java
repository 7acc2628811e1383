package hankelite.cli;

import hankelite.internal.linalg.Backend;
import hankelite.internal.spark.Session;
import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** A command that does work: it gets a session, and reports failure by throwing. */
abstract class JobCommand implements Runnable {
  static final String RESULT_FILE = "--result-file";

  @Spec private CommandSpec spec;

  @Option(names = "--verbose", description = "Show Spark's own log.")
  private boolean verbose;

  /** Declared here for the help; {@link Shell} reads it, so that wrong usage is recorded too. */
  @Option(
      names = RESULT_FILE,
      paramLabel = "PATH",
      description = "Also write the exit code, message and output to this JSON file.")
  @Nullable String resultFile;

  /** Does the work. Results go to {@code out}, and the rest to the session's progress. */
  abstract void run(Session session, PrintWriter out);

  @Override
  public final void run() {
    if (spec.qualifiedName().matches("hankelite (demo|experiment|fit|stats|merge).*")) {
      // Before other threads start: JDK 17 can deadlock when two load native libraries at once.
      Backend.best();
    }
    SparkLog.show(verbose);
    var progress = new PlainProgress(spec.commandLine().getErr(), System::nanoTime);
    try (var session = new Session(progress)) {
      if (Shell.inYarnCluster()) {
        // YARN fails, and runs again, a driver that ends without having started Spark.
        session.spark();
      }
      run(session, spec.commandLine().getOut());
    }
  }
}
