package hankelite.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import hankelite.HankeliteException;
import hankelite.cli.job.CommandFiles;
import hankelite.cli.job.EnumNames;
import hankelite.cli.job.JobCommand;
import hankelite.cli.job.Outcome;
import hankelite.internal.exec.Progress;
import hankelite.internal.spark.Session;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.util.ShutdownHookManager;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.TypeConversionException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Runs a command, and turns whatever happens into an exit code and a message. */
public final class Shell {
  private static final Pattern KUBERNETES_DENIAL =
      Pattern.compile("^io\\.fabric8\\..* is forbidden: (User .+? cannot .+?)\\. Received status");

  /** What ended another thread than the command's own. */
  private static final AtomicReference<@Nullable OutOfMemoryError> LOST_THREAD =
      new AtomicReference<>();

  private Shell() {}

  /** Ends this thread's command if another runs out of memory, since Spark would wait for ever. */
  static void watchOtherThreads() {
    Thread command = Thread.currentThread();
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, failure) -> {
          if (!(failure instanceof OutOfMemoryError full)) {
            System.err.print(
                "Exception in thread \""
                    + thread.getName()
                    + "\" "
                    + ExceptionUtils.getStackTrace(failure));
          } else if (LOST_THREAD.compareAndSet(null, full)) {
            command.interrupt();
          }
        });
  }

  static Outcome run(Object command, String[] args, PrintWriter out, PrintWriter err) {
    return run(command, args, out, err, () -> false);
  }

  /** {@code piped} says whether {@code out} has a reader that is free to stop early, as head is. */
  static Outcome run(
      Object command, String[] args, PrintWriter out, PrintWriter err, BooleanSupplier piped) {
    var words = new ArrayList<>(List.of(args));
    Optional<String> resultFile = takeResultFile(words);
    var output = new StringWriter();
    JobCommand job = null;
    Outcome outcome;
    try {
      CommandLine line = commandLine(command).setErr(err);
      line.setOut(resultFile.isPresent() ? new PrintWriter(output) : out);
      MistypedFlags.refuse(line, List.of(args));
      ParseResult parsed = line.parseArgs(args);
      List<CommandLine> commands = parsed.asCommandLineList();
      if (commands.stream().noneMatch(CommandLine::isUsageHelpRequested)
          && commands.get(commands.size() - 1).getCommand() instanceof JobCommand last) {
        job = last;
      }
      outcome = execute(parsed);
    } catch (RuntimeException | Error e) {
      outcome = failed(e);
    }
    out.print(output);
    if (out.checkError() && outcome.exitCode() == 0 && !piped.getAsBoolean()) {
      outcome =
          Outcome.of(
              Outcome.BAD_DATA,
              "Cannot write to standard output. Check that its disk has room and that it is open.");
    }
    report(outcome, err);
    return resultFile.isEmpty()
        ? outcome
        : save(outcome.withOutput(output.toString()), resultFile.get(), job, words, err);
  }

  /**
   * Runs a command whose words come from a program. Each value is taken whole, whatever commas it
   * holds and whatever it begins with. A failure is only returned.
   */
  static Outcome runLiterally(Object command, String[] args, PrintWriter out, PrintWriter err) {
    try {
      CommandLine line =
          commandLine(command)
              .setOut(out)
              .setErr(err)
              .setAllowOptionsAsOptionParameters(true)
              .setAllowSubcommandsAsOptionParameters(true);
      keepValuesWhole(line);
      return execute(line.parseArgs(args));
    } catch (RuntimeException | Error e) {
      return failed(e);
    }
  }

  private static void keepValuesWhole(CommandLine line) {
    CommandSpec command = line.getCommandSpec();
    for (OptionSpec option : List.copyOf(command.options())) {
      if (option.isMultiValue()) {
        command.remove(option).addOption(option.toBuilder().splitRegex("").arity("1").build());
      }
    }
    line.getSubcommands().values().forEach(Shell::keepValuesWhole);
  }

  private static Outcome execute(ParseResult parsed) {
    int code = new CommandLine.RunLast().execute(parsed);
    forgetLostThread();
    return Outcome.of(code, "");
  }

  private static Outcome failed(Throwable failure) {
    return explain(requireNonNullElse(forgetLostThread(), failure));
  }

  /** Clears the interrupt that it caused, under which the result file could not be written. */
  private static @Nullable OutOfMemoryError forgetLostThread() {
    OutOfMemoryError lost = LOST_THREAD.getAndSet(null);
    if (lost != null) {
      Thread.interrupted();
    }
    return lost;
  }

  /** Writes the result file, unless it would replace another of the command's files. */
  private static Outcome save(
      Outcome outcome, String file, @Nullable JobCommand job, List<String> words, PrintWriter err) {
    try (var session = new Session(Progress.SILENT)) {
      if ((job == null || !job.hasOpenedTable())
          && words.stream().anyMatch(word -> word.matches("--table(=.*)?"))) {
        CommandFiles.checkAgainstUnopenedTable(session, file);
      }
      if (job != null) {
        job.files().checkSideFile(session, file);
      } else {
        CommandFiles.checkAgainstWords(session, file, words);
      }
      outcome.write(session, file);
      return outcome;
    } catch (HankeliteException e) {
      Outcome refusal = explain(e);
      if (!refusal.message().equals(outcome.message())) {
        report(refusal, err);
      }
      return outcome.exitCode() == 0 ? refusal : outcome;
    }
  }

  static CommandLine commandLine(Object command) {
    // A column may be named @timestamp.
    CommandLine line = new CommandLine(command).setExpandAtFiles(false);
    acceptDashedEnums(line);
    return line;
  }

  private static void report(Outcome outcome, PrintWriter err) {
    if (!outcome.message().isEmpty()) {
      err.println("hankelite: " + outcome.message());
    }
    err.flush();
  }

  private static Outcome explain(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof Outcome.Failure ended) {
        return ended.outcome();
      }
      if (cause instanceof HankeliteException refusal) {
        int code =
            switch (refusal.kind()) {
              case USAGE -> Outcome.USAGE;
              case BAD_DATA -> Outcome.BAD_DATA;
              case QUALITY -> Outcome.QUALITY;
            };
        return Outcome.of(code, String.valueOf(refusal.getMessage()));
      }
      if (isScratchFailure(cause)) {
        return Outcome.of(
            Outcome.BAD_DATA,
            "Cannot use scratch files: their disk is full, or runs no programs. Make room, or move"
                + " them with spark.local.dir and HANKELITE_JAVA_OPTS=-Djava.io.tmpdir=DIR.");
      }
      Matcher denial = KUBERNETES_DENIAL.matcher(cause.toString());
      if (denial.find()) {
        return Outcome.of(
            Outcome.BAD_DATA,
            "Kubernetes refused the driver: "
                + denial.group(1)
                + ". Give it the role of conf/kubernetes-account.yaml, or name an account that has"
                + " it in spark.kubernetes.authenticate.driver.serviceAccountName.");
      }
      if (cause instanceof OutOfMemoryError) {
        return Outcome.of(
            Outcome.BAD_DATA,
            "Out of memory, with a heap of "
                + (Runtime.getRuntime().maxMemory() >> 20)
                + " MiB. Raise it with HANKELITE_JAVA_OPTS=-Xmx8g, or under spark-submit with"
                + " --driver-memory and --executor-memory; or ask for a smaller model.");
      }
    }
    var text = new StringWriter();
    var writer = new PrintWriter(text);
    if (failure instanceof ParameterException wrong) {
      writer.println(wrong.getMessage());
      UnmatchedArgumentException.printSuggestions(wrong, writer);
      writer.print("See '" + wrong.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
      return Outcome.of(Outcome.USAGE, text.toString());
    }
    if (ShutdownHookManager.get().isShutdownInProgress()) {
      // Whatever failed did so because Spark was stopped under it.
      return Outcome.of(Outcome.BAD_DATA, "Stopped by a signal. Earlier outputs are whole.");
    }
    boolean wrapped =
        failure instanceof CommandLine.ExecutionException && failure.getCause() != null;
    (wrapped ? requireNonNull(failure.getCause()) : failure).printStackTrace(writer);
    return Outcome.of(Outcome.UNEXPECTED, "Unexpected failure: " + text.toString().strip());
  }

  /** Spark spills to scratch files, and Snappy unpacks its library into one. */
  private static boolean isScratchFailure(Throwable failure) {
    String message = String.valueOf(failure.getMessage());
    return (failure instanceof IOException && message.contains("No space left on device"))
        || (failure instanceof UnsatisfiedLinkError && message.contains("snappyjava"));
  }

  /** Removes the result file's name from the words, and returns it. */
  private static Optional<String> takeResultFile(List<String> words) {
    for (int i = 0; i < words.size(); i++) {
      if (words.get(i).startsWith(JobCommand.RESULT_FILE + "=")) {
        return Optional.of(words.remove(i).substring(JobCommand.RESULT_FILE.length() + 1));
      }
      if (words.get(i).equals(JobCommand.RESULT_FILE)
          && i + 1 < words.size()
          && !words.get(i + 1).startsWith("--")) {
        return Optional.of(words.remove(i + 1));
      }
    }
    return Optional.empty();
  }

  /** Lets every enum be typed in any case and with dashes, as in {@code least-squares}. */
  private static void acceptDashedEnums(CommandLine line) {
    for (ArgSpec argument : line.getCommandSpec().args()) {
      for (Class<?> type : argument.auxiliaryTypes()) {
        if (type.isEnum()) {
          acceptDashed(line, type);
        }
      }
    }
    line.getSubcommands().values().forEach(Shell::acceptDashedEnums);
  }

  private static <T> void acceptDashed(CommandLine line, Class<T> type) {
    T[] constants = type.getEnumConstants();
    List<String> names =
        Arrays.stream(constants).map(value -> EnumNames.of(value.toString())).toList();
    line.registerConverter(
        type,
        text -> {
          if (!names.contains(EnumNames.of(text))) {
            throw new TypeConversionException(
                "'" + text + "' is not one of " + String.join(", ", names));
          }
          return constants[names.indexOf(EnumNames.of(text))];
        });
  }
}
