package hankelite.cli;

import static java.util.Objects.requireNonNull;

import hankelite.HankeliteException;
import hankelite.internal.exec.Progress;
import hankelite.internal.spark.Session;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.TypeConversionException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Runs a command, and turns whatever happens into an exit code and a message. */
final class Shell {
  private Shell() {}

  static boolean inYarnCluster() {
    return "yarn".equals(System.getProperty("spark.master"))
        && "cluster".equals(System.getProperty("spark.submit.deployMode"));
  }

  static Outcome run(Object command, String[] args, PrintWriter out, PrintWriter err) {
    Optional<String> resultFile = resultFile(args);
    var output = new StringWriter();
    Outcome outcome;
    try {
      CommandLine line = commandLine(command).setErr(err);
      line.setOut(resultFile.isPresent() ? new PrintWriter(output) : out);
      outcome = Outcome.of(new CommandLine.RunLast().execute(line.parseArgs(args)), "");
    } catch (RuntimeException | Error e) {
      outcome = explain(e);
    }
    out.print(output);
    out.flush();
    report(outcome, err);
    if (resultFile.isPresent()) {
      try (var session = new Session(Progress.SILENT)) {
        outcome.withOutput(output.toString()).write(session, resultFile.get());
      } catch (HankeliteException e) {
        report(explain(e), err);
        return outcome.exitCode() == 0 ? explain(e) : outcome;
      }
    }
    return outcome;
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
    boolean wrapped =
        failure instanceof CommandLine.ExecutionException && failure.getCause() != null;
    (wrapped ? requireNonNull(failure.getCause()) : failure).printStackTrace(writer);
    return Outcome.of(Outcome.UNEXPECTED, "Unexpected failure: " + text.toString().strip());
  }

  private static Optional<String> resultFile(String[] args) {
    for (int i = 0; i < args.length; i++) {
      if (args[i].startsWith(JobCommand.RESULT_FILE + "=")) {
        return Optional.of(args[i].substring(JobCommand.RESULT_FILE.length() + 1));
      }
      if (args[i].equals(JobCommand.RESULT_FILE)
          && i + 1 < args.length
          && !args[i + 1].startsWith("--")) {
        return Optional.of(args[i + 1]);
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
    List<String> names = Arrays.stream(constants).map(value -> dashed(value.toString())).toList();
    line.registerConverter(
        type,
        text -> {
          if (!names.contains(dashed(text))) {
            throw new TypeConversionException(
                "'" + text + "' is not one of " + String.join(", ", names));
          }
          return constants[names.indexOf(dashed(text))];
        });
  }

  private static String dashed(String name) {
    return name.toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
