package hankelite.cli.job;

import hankelite.HankeliteException;
import hankelite.cli.job.Writes.Kind;
import hankelite.internal.io.files.Listing;
import hankelite.internal.io.tables.InputFiles;
import hankelite.internal.io.tables.Output;
import hankelite.internal.spark.Redaction;
import hankelite.internal.spark.Session;
import hankelite.internal.spark.Storage;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.fs.GlobPattern;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * The files that a command reads and writes, and the one check that every output takes: it replaces
 * no input and no other output, and it can be written.
 *
 * <p>An option marked {@link Writes} names an output. Any other argument whose label is PATH, FILE,
 * DIR or MODEL names an input.
 */
public record CommandFiles(List<Input> inputs, List<Destination> outputs) {
  private static final String STANDARD_INPUT = "file:/dev/stdin";
  private static final String STANDARD_OUTPUT = "file:/dev/stdout";

  /** A file, folder or glob. A primary one is the command's subject: not its model or settings. */
  record Input(String path, boolean primary, boolean ofTable) {}

  public record Destination(String path, Kind kind) {}

  static CommandFiles of(CommandSpec command, List<String> sideFiles, List<String> tablePlaces) {
    var inputs = new ArrayList<Input>();
    var outputs = new ArrayList<Destination>();
    for (ArgSpec argument : command.args()) {
      Writes mark =
          argument.userObject() instanceof Field field ? field.getAnnotation(Writes.class) : null;
      String flag = argument instanceof OptionSpec option ? option.longestName() : "";
      for (String path : argument.originalStringValues()) {
        if (mark != null && mark.value() != Kind.FOLDER) {
          outputs.add(new Destination(path, mark.value()));
        } else if (mark == null && namesFiles(argument) && !flag.equals(JobCommand.RESULT_FILE)) {
          boolean primary = flag.isEmpty() || flag.equals("--input");
          inputs.add(primary ? 0 : inputs.size(), new Input(path, primary, false));
        }
      }
    }
    tablePlaces.forEach(path -> inputs.add(new Input(path, true, true)));
    sideFiles.forEach(path -> outputs.add(new Destination(path, Kind.SIDE_FILE)));
    return new CommandFiles(inputs, outputs);
  }

  /** Returns these files, where a name stands for standard input or output, which may be files. */
  public CommandFiles withStandardStreams(String name) {
    return new CommandFiles(
        inputs.stream()
            .map(
                input ->
                    input.path.equals(name)
                        ? new Input(STANDARD_INPUT, input.primary, false)
                        : input)
            .toList(),
        outputs.stream()
            .map(
                output ->
                    output.path.equals(name)
                        ? new Destination(STANDARD_OUTPUT, output.kind)
                        : output)
            .toList());
  }

  public static boolean namesFiles(ArgSpec argument) {
    return argument.paramLabel().matches("(PATH|FILE|DIR|MODEL)\\b.*");
  }

  /** Checks every output. */
  void check(Session session) {
    for (int i = 0; i < outputs.size(); i++) {
      new CommandFiles(inputs, outputs.subList(0, i)).check(session, outputs.get(i));
    }
  }

  /** Checks one output more. */
  public void checkSideFile(Session session, String path) {
    check(session, new Destination(path, Kind.SIDE_FILE));
  }

  private void check(Session session, Destination output) {
    Path target = real(session, output.path);
    if (isDevice(session, output.path)) {
      return;
    }
    if (output.kind != Kind.UPDATE && Storage.exists(session, output.path)) {
      for (Input input : inputs) {
        Optional<String> lost =
            input.ofTable
                ? Optional.of(input.path).filter(place -> overlap(session, place, target))
                : replaced(session, input.path, target);
        if (lost.isPresent()) {
          String message = "Writing %s would replace the input %s. Choose another output.";
          throw input.primary && output.kind != Kind.SIDE_FILE
              ? HankeliteException.usage(message, output.path, shown(lost.get()))
              : HankeliteException.badData(message, output.path, shown(lost.get()));
        }
      }
    }
    for (Destination other : outputs) {
      if (holds(target, real(session, other.path))) {
        throw HankeliteException.badData(
            "Writing %s would replace the output %s. Give each its own path.",
            output.path, other.path);
      }
    }
    if (output.path.equals(STANDARD_OUTPUT)) {
      return;
    }
    if (output.kind == Kind.TABLE) {
      refuseAmongInputs(session, output.path);
      Output.check(session, output.path);
    } else {
      Storage.checkWritable(session, output.path);
    }
  }

  /**
   * Checks a result file when the arguments could not be parsed, so that any other word may name an
   * input or an output. Only an earlier result is sure to be neither.
   */
  public static void checkAgainstWords(Session session, String resultFile, List<String> words) {
    Path target = real(session, resultFile);
    if (!Storage.exists(session, resultFile)
        || isDevice(session, resultFile)
        || Outcome.isAt(session, resultFile)) {
      return;
    }
    for (String word : words) {
      String typed = word.replaceFirst("^-[^=]*=", "");
      String path = typed.equals("-") ? STANDARD_INPUT : typed;
      if (Stream.of(path, StoredFiles.timeFileOf(path))
          .anyMatch(named -> replaced(session, named, target).isPresent())) {
        throw HankeliteException.badData(
            "Writing %s would replace the input %s. Choose another output.",
            resultFile, shown(path));
      }
    }
  }

  private static String shown(String input) {
    return input.equals(STANDARD_INPUT) ? "that comes on standard input" : Redaction.of(input);
  }

  /** Returns a file of an input that is at the target or below it. */
  private static Optional<String> replaced(Session session, String input, Path target) {
    Path named;
    try {
      named = real(session, input);
    } catch (HankeliteException unreachable) {
      // The command says so when it reads the input.
      return Optional.empty();
    }
    if (holds(target, named)) {
      return Optional.of(input);
    }
    try {
      return InputFiles.list(session, input).stream()
          .filter(file -> holds(target, real(session, file)))
          .findFirst();
    } catch (HankeliteException unlisted) {
      // Such as a lakehouse table, all of whose files count.
      if (holds(named, target) || matches(named, target)) {
        return Optional.of(input);
      }
      // A list with commas names no file, but its items were meant as inputs.
      return Stream.of(input.split(","))
          .filter(item -> !item.isEmpty() && !item.equals(input))
          .flatMap(item -> replaced(session, item, target).stream())
          .findFirst();
    }
  }

  private static boolean overlap(Session session, String place, Path target) {
    try {
      Path kept = real(session, place);
      return holds(kept, target) || holds(target, kept);
    } catch (HankeliteException unreachable) {
      // A connector may have its own way to a store, to which no output can then be written.
      return false;
    }
  }

  /** A later run would take the table's rows for data, without a word. */
  private void refuseAmongInputs(Session session, String table) {
    for (Input input : inputs) {
      if (input.primary
          && wouldList(
              session, input.path, Output.isText(table) ? table : table + "/part.parquet")) {
        throw HankeliteException.usage(
            "%s lies within the input %s, so later runs would read it as data. Write it elsewhere.",
            table, input.path);
      }
    }
  }

  /** Warns of each other new file that the same input folder or glob will stumble on next time. */
  void warnOfOutputsAmongInputs(Session session, @Nullable String resultFile) {
    var written = new ArrayList<>(outputs.stream().map(Destination::path).toList());
    Optional.ofNullable(resultFile).ifPresent(written::add);
    written.removeIf(path -> Storage.exists(session, path));
    for (String output : written) {
      inputs.stream()
          .filter(input -> input.primary && wouldList(session, input.path, output))
          .findFirst()
          .ifPresent(
              input ->
                  session
                      .progress()
                      .warn(
                          "%s lies within the input %s, so later runs will read it as data. Write it elsewhere."
                              .formatted(output, input.path)));
    }
  }

  private static boolean wouldList(Session session, String input, String output) {
    try {
      return Listing.wouldFind(real(session, input), real(session, output));
    } catch (HankeliteException unreachable) {
      return false;
    }
  }

  /** Refuses a result file that may belong to a table whose files are not known. */
  public static void checkAgainstUnopenedTable(Session session, String resultFile) {
    if (Storage.exists(session, resultFile)
        && !isDevice(session, resultFile)
        && !Outcome.isAt(session, resultFile)
        && Storage.read(session, resultFile, (in, name) -> in.read() >= 0)) {
      throw HankeliteException.badData(
          "%s is left as it is, since it is no earlier result and may be a file of --table.",
          resultFile);
    }
  }

  private static boolean matches(Path glob, Path file) {
    try {
      return new GlobPattern(glob + "{,/*}").matches(file.toString());
    } catch (RuntimeException noGlob) {
      return false;
    }
  }

  private static boolean holds(Path folder, Path file) {
    return file.equals(folder) || (!file.isRoot() && holds(folder, file.getParent()));
  }

  private static boolean isDevice(Session session, String path) {
    return Storage.isDevice(Storage.locate(session, path));
  }

  private static Path real(Session session, String path) {
    return Storage.real(Storage.locate(session, path));
  }
}
