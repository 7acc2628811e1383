package hankelite.cli;

import hankelite.cli.automaton.AutomatonCommand;
import hankelite.cli.deploy.PublishCommand;
import hankelite.cli.deploy.ResultCommand;
import hankelite.cli.fit.FitCommand;
import hankelite.cli.generate.ExperimentCommand;
import hankelite.cli.generate.GenerateCommand;
import hankelite.cli.job.Outcome;
import hankelite.cli.stats.MergeCommand;
import hankelite.cli.stats.StatsCommand;
import hankelite.cli.use.DetectCommand;
import hankelite.cli.use.EvaluateCommand;
import hankelite.cli.use.ExportCommand;
import hankelite.cli.use.InspectCommand;
import hankelite.cli.use.PredictCommand;
import hankelite.cli.use.ReportCommand;
import hankelite.internal.spark.Session;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

/** The {@code hankelite} command. */
@Command(
    name = "hankelite",
    description = "Learns linear second-order RNNs and weighted automata by spectral learning.",
    versionProvider = Main.Version.class,
    footerHeading = "%nExamples:%n",
    footer = {
      "  hankelite demo",
      "  hankelite fit series --input plant.csv --outputs level --model m.json",
      "  hankelite predict --model m.json --input today.csv --output levels.csv",
      "",
      "Exit codes: 0 done, 1 unexpected failure, 2 wrong usage, 3 bad data or a limit",
      "passed, 4 a quality gate failed or a simulation diverged."
    })
public final class Main implements Runnable {
  private static final List<Class<?>> COMMANDS =
      List.of(
          DemoCommand.class,
          PrepareCommand.class,
          FitCommand.class,
          PredictCommand.class,
          DetectCommand.class,
          EvaluateCommand.class,
          ReportCommand.class,
          InspectCommand.class,
          ExportCommand.class,
          StatsCommand.class,
          MergeCommand.class,
          GenerateCommand.class,
          ExperimentCommand.class,
          AutomatonCommand.class,
          PublishCommand.class,
          ResultCommand.class);

  // S_IFMT and S_IFIFO of stat(2).
  private static final int FILE_TYPE_BITS = 0xF000;
  private static final int PIPE = 0x1000;

  @Spec private CommandSpec spec;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  private Main() {}

  /**
   * Returns the command that some words begin with, or else all, under this one. Reading the flags
   * of all would slow every start.
   */
  static CommandSpec commands(String... words) {
    String first = words.length == 0 ? "" : words[0];
    List<Class<?>> named =
        COMMANDS.stream()
            .filter(type -> type.getAnnotation(Command.class).name().equals(first))
            .toList();
    var line = new CommandLine(new Main());
    (named.isEmpty() ? COMMANDS : named).forEach(line::addSubcommand);
    return line.getCommandSpec();
  }

  /** Runs a command and ends the process with its exit code. */
  public static void main(String[] args) {
    Locale.setDefault(Locale.ROOT);
    Shell.watchOtherThreads();
    var out = new PrintWriter(System.out, true, StandardCharsets.UTF_8);
    if (List.of(args).equals(List.of(Worker.FLAG))) {
      Worker.serve(System.in, out);
      return;
    }
    Outcome outcome =
        Shell.run(
            commands(args),
            args,
            out,
            new PrintWriter(System.err, true, StandardCharsets.UTF_8),
            Main::printsToPipe);
    // YARN takes any call of System.exit for a failure, and learns of a real one by an exception.
    if (!Session.inYarnCluster()) {
      System.exit(outcome.exitCode());
    } else if (outcome.exitCode() != 0) {
      throw new Outcome.Failure(outcome);
    }
  }

  private static boolean printsToPipe() {
    try {
      int mode = (Integer) Files.getAttribute(Path.of("/dev/stdout"), "unix:mode");
      return (mode & FILE_TYPE_BITS) == PIPE;
    } catch (IOException | UnsupportedOperationException unknown) {
      return false;
    }
  }

  /** Runs a command and returns its exit code. */
  public static int run(String[] args, PrintWriter out, PrintWriter err) {
    return Shell.run(commands(args), args, out, err).exitCode();
  }

  @Override
  public void run() {
    throw new ParameterException(
        spec.commandLine(), "Name a command: " + String.join(", ", spec.subcommands().keySet()));
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() throws IOException {
      var build = new Properties();
      try (InputStream in = Main.class.getResourceAsStream("/hankelite/version.properties")) {
        build.load(in);
      }
      return new String[] {"hankelite " + build.getProperty("version")};
    }
  }
}
