package hankelite.cli;

import hankelite.internal.data.InputFiles;
import hankelite.internal.spark.Session;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that name a command's data. */
final class InputFlags {
  @Option(
      names = "--input",
      paramLabel = "PATH",
      arity = "1..*",
      description = "Files, directories or globs, on any Hadoop store.")
  private List<String> paths = new ArrayList<>();

  @Option(
      names = "--partitions",
      paramLabel = "N",
      description = "Pieces to read the input in. Default: set by its size.")
  private @Nullable Integer partitions;

  /** Says whether any input was named, for commands that can do without. */
  boolean given() {
    return !paths.isEmpty();
  }

  /** Returns the files. Naming none is wrong usage. */
  InputFiles files(Session session) {
    InputFiles files = InputFiles.of(session, paths);
    return partitions == null ? files : files.withPartitions(partitions);
  }
}
