package hankelite.cli;

import static java.util.Objects.requireNonNull;

import hankelite.HankeliteException;
import hankelite.internal.exec.Progress;
import hankelite.internal.spark.Redaction;
import hankelite.internal.spark.Session;
import hankelite.internal.spark.Storage;
import hankelite.internal.store.Json;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.LinkedHashMap;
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
  private static final int UNEXPECTED = 1;
  private static final int USAGE = 2;
  private static final int BAD_DATA = 3;
  private static final int QUALITY = 4;

  private record Outcome(int exitCode, String message) {}

  private Shell() {}

  static boolean inYarnCluster() {
    return "yarn".equals(System.getProperty("spark.master"))
        && "cluster".equals(System.getProperty("spark.submit.deployMode"));
  }

  static int run(Object command, String[] args, PrintWriter out, PrintWriter err) {
    Outcome outcome;
    try {
      var line = new CommandLine(command);
      // A column may be named @timestamp.
      line.setOut(out).setErr(err).setExpandAtFiles(false);
      acceptDashedEnums(line);
      outcome = new Outcome(new CommandLine.RunLast().execute(line.parseArgs(args)), "");
    } catch (RuntimeException | Error e) {
      outcome = explain(e);
    }
    out.flush();
    report(outcome, err);
    Optional<String> resultFile = resultFile(args);
    try {
      if (resultFile.isPresent()) {
        publish(outcome, resultFile.get());
      }
    } catch (HankeliteException e) {
      report(explain(e), err);
      return outcome.exitCode == 0 ? BAD_DATA : outcome.exitCode;
    }
    return outcome.exitCode;
  }

  private static void report(Outcome outcome, PrintWriter err) {
    if (!outcome.message.isEmpty()) {
      err.println("hankelite: " + Redaction.of(outcome.message));
    }
    err.flush();
  }

  private static Outcome explain(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof HankeliteException refusal) {
        int code =
            switch (refusal.kind()) {
              case USAGE -> USAGE;
              case BAD_DATA -> BAD_DATA;
              case QUALITY -> QUALITY;
            };
        return new Outcome(code, String.valueOf(refusal.getMessage()));
      }
      if (cause instanceof OutOfMemoryError) {
        return new Outcome(
            BAD_DATA,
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
      return new Outcome(USAGE, text.toString());
    }
    boolean wrapped =
        failure instanceof CommandLine.ExecutionException && failure.getCause() != null;
    (wrapped ? requireNonNull(failure.getCause()) : failure).printStackTrace(writer);
    return new Outcome(UNEXPECTED, "Unexpected failure: " + text.toString().strip());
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

  private static void publish(Outcome outcome, String path) {
    var result = new LinkedHashMap<String, Object>();
    result.put("exitCode", outcome.exitCode);
    result.put("message", Redaction.of(outcome.message));
    try (var session = new Session(Progress.SILENT)) {
      Storage.publish(
          session,
          path,
          out -> out.write((Json.text(result) + "\n").getBytes(StandardCharsets.UTF_8)));
    }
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
