package hankelite.cli.job;

import static java.util.Objects.requireNonNull;

import hankelite.internal.exec.Progress;
import hankelite.internal.linalg.Backend;
import hankelite.internal.spark.Session;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** A command that does work: it gets a session, and reports failure by throwing. */
public abstract class JobCommand implements Runnable {
  public static final String RESULT_FILE = "--result-file";

  @Spec private CommandSpec spec;

  @Option(names = "--verbose", description = "Show Spark's own log.")
  private boolean verbose;

  /** Declared here for the help; the shell reads it, so that wrong usage is recorded too. */
  @Option(
      names = RESULT_FILE,
      paramLabel = "PATH",
      description = "Also write the exit code, message and output to this JSON file.")
  @Nullable String resultFile;

  /** Where {@code --table} is kept, which is unknown until Spark has opened it. */
  private @Nullable List<String> tablePlaces;

  /** Does the work. Results go to {@code out}, and the rest to the session's progress. */
  public abstract void run(Session session, PrintWriter out);

  /** Refuses wrong usage that should be named before any fault of the outputs. */
  public void checkUsage() {}

  /** Returns the files that the command writes and that no option names in full. */
  public List<String> sideFiles() {
    return List.of();
  }

  /** Returns what the command reads and writes, as its options declare it. */
  public CommandFiles files() {
    return CommandFiles.of(spec, sideFiles(), tablePlaces == null ? List.of() : tablePlaces);
  }

  /** Checks the outputs again, against the files and folders of the table that was opened. */
  public final void protectTable(Session session, List<String> places) {
    tablePlaces = places;
    checkFiles(session);
  }

  public final boolean hasOpenedTable() {
    return tablePlaces != null;
  }

  private void checkFiles(Session session) {
    CommandFiles files = files();
    files.check(session);
    if (resultFile != null) {
      files.checkSideFile(session, resultFile);
    }
    files.warnOfOutputsAmongInputs(session, resultFile);
  }

  /** Warns of those flags that were typed, as having no effect {@code when}. */
  protected final void warnUnused(Session session, String when, String... flags) {
    UnusedFlags.warn(session, spec, when, flags);
  }

  /** Returns standard error, for results that must keep out of the way of a pipe's rows. */
  protected final PrintWriter err() {
    return spec.commandLine().getErr();
  }

  protected final boolean isTyped(String flag) {
    return UnusedFlags.isTyped(spec, flag);
  }

  /** Returns the flags of the mixins in the fields of these names. */
  protected final String[] flagsOf(String... mixins) {
    return Arrays.stream(mixins)
        .flatMap(name -> requireNonNull(spec.mixins().get(name)).options().stream())
        .map(OptionSpec::longestName)
        .toArray(String[]::new);
  }

  @Override
  public final void run() {
    try (var progress = new TimedProgress(err())) {
      runWith(progress.lines);
    }
  }

  private void runWith(Progress progress) {
    if (spec.qualifiedName().matches("hankelite (demo|experiment|fit|stats|merge).*")) {
      // Before other threads start: JDK 17 can deadlock when two load native libraries at once.
      Backend.load(progress::warn);
    }
    SparkLog.show(verbose);
    try (var session = new Session(progress)) {
      if (Session.inYarnCluster()) {
        // YARN fails, and runs again, a driver that ends without having started Spark.
        session.spark();
      }
      checkUsage();
      checkFiles(session);
      UnusedFlags.warnOfCombinations(session, spec);
      run(session, spec.commandLine().getOut());
    }
  }
}
