package hankelite.cli.flags;

import hankelite.HankeliteException;
import hankelite.cli.job.JobCommand;
import hankelite.cli.job.UnusedFlags;
import hankelite.internal.io.tables.InputFiles;
import hankelite.internal.spark.Session;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The flags that name a command's data. */
public final class InputFlags {
  /** Stands for standard input or output, in the commands that can use them. */
  public static final String PIPE = "-";

  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(
      names = "--input",
      paramLabel = "PATH",
      arity = "1..*",
      description = "Files, directories or globs, on any Hadoop store.")
  private List<String> paths = new ArrayList<>();

  @Option(
      names = "--source",
      paramLabel = "FORMAT",
      description = "Read --input through this Spark source, such as delta or iceberg.")
  private @Nullable String source;

  @Option(
      names = "--table",
      paramLabel = "NAME",
      description = "Read this table of a Spark catalog, in place of --input.")
  private @Nullable String table;

  @Option(
      names = "--partitions",
      paramLabel = "N",
      description = "Pieces to read the input in. Default: set by its size.")
  private @Nullable Integer partitions;

  /** Says whether any input was named, for commands that can do without. */
  public boolean given() {
    return !paths.isEmpty() || source != null || table != null;
  }

  /** Says whether the input is standard input, which cannot be joined with any other. */
  public boolean isPipe() {
    if (paths.contains(PIPE) && (paths.size() > 1 || source != null || table != null)) {
      throw HankeliteException.usage("--input - takes no other input, --source or --table.");
    }
    return paths.contains(PIPE);
  }

  /** Returns the files. Naming none is wrong usage. */
  public InputFiles files(Session session) {
    InputFiles files = open(session);
    return partitions == null ? files : files.withPartitions(partitions);
  }

  /** Returns the same, and warns of the reading flags that their format has no use for. */
  public InputFiles filesWarningOfFlags(Session session) {
    InputFiles files = files(session);
    UnusedFlags.warnOfFormat(session, command, files.format());
    return files;
  }

  /** Returns other files than the input, which are read through the same source. */
  public InputFiles others(Session session, List<String> otherPaths) {
    return source == null || table != null
        ? InputFiles.of(session, otherPaths)
        : InputFiles.ofSource(session, source, otherPaths);
  }

  private InputFiles open(Session session) {
    if (table == null) {
      return source == null
          ? InputFiles.of(session, paths)
          : InputFiles.ofSource(session, source, paths);
    }
    if (!paths.isEmpty()) {
      throw HankeliteException.usage("Pass only one of --input and --table.");
    }
    InputFiles files = InputFiles.ofTable(session, source, table);
    ((JobCommand) command.userObject()).protectTable(session, files.placesOf(session, table));
    return files;
  }
}
