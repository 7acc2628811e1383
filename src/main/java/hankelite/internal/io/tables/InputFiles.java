package hankelite.internal.io.tables;

import hankelite.HankeliteException;
import hankelite.internal.exec.Engine;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.exec.Progress;
import hankelite.internal.io.files.FileFormat;
import hankelite.internal.io.files.FileRange;
import hankelite.internal.io.files.Listing;
import hankelite.internal.io.files.PartitionFolders;
import hankelite.internal.io.files.Source;
import hankelite.internal.io.files.TableLogs;
import hankelite.internal.io.parquet.ParquetHead;
import hankelite.internal.io.parquet.ParquetRows;
import hankelite.internal.io.text.FileLines;
import hankelite.internal.io.text.Lines;
import hankelite.internal.io.xes.XesRows;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.spark.Redaction;
import hankelite.internal.spark.Session;
import hankelite.internal.spark.Storage;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A command's data: the files behind {@code --input}, in the order given and within one path by
 * name, or else a table that Spark reads.
 */
public final class InputFiles {

  /** The sources that know no table's log but that of a stream. */
  private static final Set<String> FILE_FORMATS =
      Set.of("parquet", "orc", "avro", "json", "csv", "text", "xml");

  private final Configuration settings;
  private final List<Source> files;
  private final FileFormat format;
  private final int partitions;

  /** The columns of the partition folders that lie below a named path, and not within it. */
  private final Set<String> foundPartitions;

  private final @Nullable SparkSource sparkSource;

  private InputFiles(
      Configuration settings,
      List<Source> files,
      FileFormat format,
      int partitions,
      Set<String> foundPartitions,
      @Nullable SparkSource sparkSource) {
    this.settings = settings;
    this.files = files;
    this.format = format;
    this.partitions = partitions;
    this.foundPartitions = foundPartitions;
    this.sparkSource = sparkSource;
  }

  /** Expands files, directories and globs. */
  public static InputFiles of(Session session, List<String> paths) {
    return of(session, paths, /* streams= */ false);
  }

  /** With {@code streams}, the output of a Spark stream stands for the files in its log. */
  private static InputFiles of(Session session, List<String> paths, boolean streams) {
    requireAny(paths);
    var listing = new Listing(session.hadoop());
    var files = new ArrayList<Source>();
    var seen = new HashSet<Path>();
    var foundPartitions = new HashSet<String>();
    List<String> ordered = PartitionFolders.byNumber(paths);
    if (!ordered.equals(paths)) {
      session
          .progress()
          .note(
              "The inputs are read in the order of their numbers, as p2 before p10, and not as they"
                  + " were given.");
    }
    for (String path : ordered) {
      Path named = Storage.locate(session, path);
      var typed = PartitionFolders.values(new Path(named, "file")).entrySet();
      boolean logged =
          streams && Storage.exists(session, path + Path.SEPARATOR + TableLogs.STREAM_LOG);
      for (FileStatus found :
          logged ? SparkSource.filesOfStream(session, path) : listing.expand(named, path)) {
        Path file = found.getPath();
        String name = Redaction.of(file.equals(named) ? path : Listing.show(file));
        if (found.getLen() == 0) {
          throw HankeliteException.badData(
              "%s is empty, or is a pipe, which cannot be read twice. Name a file that holds data.",
              name);
        }
        if (seen.add(Storage.real(file))) {
          files.add(
              new Source(
                  files.size(), file.toUri(), name, found.getLen(), found.getModificationTime()));
        } else {
          session.progress().note(name + " is named twice, and is read once.");
        }
        PartitionFolders.values(file).entrySet().stream()
            .filter(folder -> !typed.contains(folder))
            .forEach(folder -> foundPartitions.add(folder.getKey()));
      }
    }
    listing.report(session.progress());

    FileFormat format = files.get(0).format(session.hadoop());
    return new InputFiles(session.hadoop(), files, format, 0, foundPartitions, null);
  }

  private static void requireAny(List<String> paths) {
    if (paths.isEmpty()) {
      throw HankeliteException.usage("Name at least one file with --input, or a --table.");
    }
  }

  /**
   * Opens paths in the format of one of Spark's sources, such as {@code delta}. Plain files are
   * found as those of {@link #of} are, and Spark decodes only what we cannot.
   */
  public static InputFiles ofSource(Session session, String source, List<String> paths) {
    requireAny(paths);
    String format = source.toLowerCase(Locale.ROOT);
    if (!FILE_FORMATS.contains(format)) {
      return of(session, SparkSource.ofPaths(session, source, paths));
    }
    InputFiles plain = of(session, paths, /* streams= */ true);
    boolean own =
        switch (format) {
          case "csv", "json" -> true;
          case "parquet" ->
              plain.format != FileFormat.PARQUET
                  || ParquetHead.isDecodable(plain.files.get(0), plain.settings);
          default -> false;
        };
    return own ? plain : of(session, SparkSource.ofFiles(session, format, paths, plain));
  }

  /** Opens a table of one of Spark's catalogs. Its source, if known, names a missing connector. */
  public static InputFiles ofTable(Session session, @Nullable String source, String table) {
    return of(session, SparkSource.ofCatalog(session, source, table));
  }

  /** Returns the files and the folder in which the opened table of this name is kept. */
  public List<String> placesOf(Session session, String table) {
    return Objects.requireNonNull(sparkSource).places(session, table);
  }

  private static InputFiles of(Session session, SparkSource source) {
    return new InputFiles(
        session.hadoop(), List.of(), FileFormat.SPARK_SOURCE, 0, Set.of(), source);
  }

  /** Returns the paths of the files that one path, directory or glob stands for. */
  public static List<String> list(Session session, String path) {
    return list(session, path, Progress.SILENT);
  }

  /** Returns the same, and tells of what was passed over. */
  public static List<String> list(Session session, String path, Progress progress) {
    Path named = Storage.locate(session, path);
    var listing = new Listing(session.hadoop());
    List<FileStatus> files = listing.expand(named, path);
    listing.report(progress);
    return files.stream()
        .map(found -> found.getPath().equals(named) ? path : Listing.show(found.getPath()))
        .toList();
  }

  /** Returns the same files, to be read in about so many partitions. */
  public InputFiles withPartitions(int count) {
    if (count < 1 || count > 100_000) {
      throw HankeliteException.usage("--partitions must be from 1 to 100000, not %d.", count);
    }
    return new InputFiles(settings, files, format, count, foundPartitions, sparkSource);
  }

  /** Returns the total size, with an estimate for what gzip has packed. */
  public long bytes() {
    long weight = files.stream().mapToLong(Source::weight).sum();
    return files.isEmpty() ? 0 : (long) (weight * files.get(0).underestimate(settings));
  }

  /** Returns the first file's format. */
  public FileFormat format() {
    return format;
  }

  /** Returns what messages call the files, without credentials. */
  public List<String> names() {
    return sparkSource != null
        ? List.of(sparkSource.name())
        : files.stream().map(Source::name).toList();
  }

  /** Returns the first file's first lines, blank ones included; fewer if they pass 1 MiB. */
  public List<String> head(int lines, ReadOptions options) {
    return FileLines.head(files.get(0), settings, options, lines).stream()
        .map(Lines.Line::text)
        .toList();
  }

  /** Returns the file and the line, or the row of a Parquet file, at a cursor's position. */
  public String describe(long position, ReadOptions options) {
    Source file = files.get((int) (position >>> Source.OFFSET_BITS));
    return switch (format) {
      case PARQUET -> ParquetRows.describe(file, position);
      case XES -> XesRows.describe(file, settings, options, position);
      default -> FileLines.describe(file, settings, options, position);
    };
  }

  /** Returns the table that Spark reads, or null for files that are read directly. */
  @Nullable SparkSource sparkSource() {
    return sparkSource;
  }

  /** Returns how many partitions were asked for, or 0. */
  int partitions() {
    return partitions;
  }

  /** Says whether a folder's column is the table's, and does not just lie above all the inputs. */
  boolean isPartitionedBy(FolderColumn folder) {
    return foundPartitions.contains(folder.name()) || folder.sample().size() > 1;
  }

  /** Returns the files that are read directly, of which a Spark source has none. */
  List<Source> sources() {
    return files;
  }

  Configuration settings() {
    return settings;
  }

  Partitioned<List<FileRange>> pieces(Engine engine, Predicate<Source> splittable) {
    return engine.distribute(FileRange.plan(files, partitions, splittable));
  }
}
