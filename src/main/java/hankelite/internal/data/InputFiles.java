package hankelite.internal.data;

import hankelite.HankeliteException;
import hankelite.internal.exec.Engine;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.spark.Redaction;
import hankelite.internal.spark.Session;
import hankelite.internal.spark.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.GlobFilter;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The files behind {@code --input}: in the order given, and within one path by name. */
public final class InputFiles {
  /** What job committers and desktops leave beside data. */
  private static final Pattern MARKER =
      Pattern.compile(
          "\\..*|_SUCCESS|_temporary|_(common_|spark_)?metadata|_(started|committed)_\\d+"
              + "|.*\\.crc|.*_\\$folder\\$|Thumbs\\.db|desktop\\.ini");

  /** How the files are laid out. */
  public enum Format {
    DELIMITED,
    JSON_LINES,
    PARQUET
  }

  private final Configuration settings;
  private final List<Source> files;
  private final Format format;
  private final int partitions;

  private InputFiles(Configuration settings, List<Source> files, Format format, int partitions) {
    this.settings = settings;
    this.files = files;
    this.format = format;
    this.partitions = partitions;
  }

  /** Expands files, directories and globs. */
  public static InputFiles of(Session session, List<String> paths) {
    if (paths.isEmpty()) {
      throw HankeliteException.usage("Name at least one file with --input.");
    }
    var files = new ArrayList<Source>();
    var seen = new HashSet<Path>();
    for (String path : paths) {
      Path named = Storage.locate(session, path);
      for (FileStatus found : expand(session.hadoop(), named, path)) {
        String name = Redaction.of(found.getPath().equals(named) ? path : show(found.getPath()));
        if (found.getLen() == 0) {
          throw HankeliteException.badData(
              "%s is empty, or is a pipe, which cannot be read twice. Name a file that holds data.",
              name);
        }
        if (seen.add(found.getPath())) {
          files.add(new Source(files.size(), found.getPath().toUri(), name, found.getLen()));
        } else {
          session.progress().note(name + " is named twice, and is read once.");
        }
      }
    }
    return new InputFiles(session.hadoop(), files, files.get(0).format(session.hadoop()), 0);
  }

  /** Returns the paths of the files that one path, directory or glob stands for. */
  public static List<String> list(Session session, String path) {
    Path named = Storage.locate(session, path);
    return expand(session.hadoop(), named, path).stream()
        .map(found -> found.getPath().equals(named) ? path : show(found.getPath()))
        .toList();
  }

  private static String show(Path path) {
    return "file".equals(path.toUri().getScheme()) ? path.toUri().getPath() : path.toString();
  }

  private static List<FileStatus> expand(Configuration settings, Path path, String typed) {
    var found = new ArrayList<FileStatus>();
    try {
      FileSystem store = Storage.fileSystem(settings, path);
      if (!store.exists(path)) {
        FileStatus[] matches = typed.matches(".*[*?\\[{].*") ? glob(store, path) : null;
        if (matches == null || matches.length == 0) {
          throw HankeliteException.badData("%s matches no file. Check the path.", typed);
        }
        collect(store, matches, found);
      } else if (store.getFileStatus(path).isDirectory()) {
        collect(store, store.listStatus(path), found);
      } else {
        found.add(store.getFileStatus(path));
      }
    } catch (IOException | IllegalArgumentException e) {
      throw Storage.failure("read", typed, e);
    }
    if (found.isEmpty()) {
      throw HankeliteException.badData("%s holds no data files. Check the path.", typed);
    }
    return found;
  }

  /** Hadoop's own search fails in a folder in which any name has a colon, as in a time of day. */
  private static FileStatus @Nullable [] glob(FileSystem store, Path pattern) throws IOException {
    return store.exists(pattern.getParent())
        ? store.listStatus(pattern.getParent(), new GlobFilter(pattern.getName()))
        : store.globStatus(pattern);
  }

  private static void collect(FileSystem store, FileStatus[] entries, List<FileStatus> found)
      throws IOException {
    Arrays.sort(entries, Comparator.comparing(entry -> entry.getPath().toString()));
    for (FileStatus entry : entries) {
      String name = entry.getPath().getName();
      if (isMarker(name)) {
        continue;
      }
      if (entry.isDirectory()) {
        collect(store, store.listStatus(entry.getPath()), found);
      } else if (entry.getLen() > 0 || !name.startsWith("part-")) {
        // Spark writes an empty part for an empty partition, which is no fault.
        found.add(entry);
      }
    }
  }

  static boolean isMarker(String name) {
    return MARKER.matcher(name).matches();
  }

  /** Returns the same files, to be read in about so many partitions. */
  public InputFiles withPartitions(int count) {
    if (count < 1 || count > 100_000) {
      throw HankeliteException.usage("--partitions must be from 1 to 100000, not %d.", count);
    }
    return new InputFiles(settings, files, format, count);
  }

  /** Returns the total size, with an estimate for what gzip has packed. */
  public long bytes() {
    return files.stream().mapToLong(Source::weight).sum();
  }

  /** Returns the first file's format. */
  public Format format() {
    return format;
  }

  /** Returns what messages call the files, without credentials. */
  public List<String> names() {
    return files.stream().map(Source::name).toList();
  }

  /** Returns the first file's first lines, blank ones included; fewer if they pass 1 MiB. */
  public List<String> head(int lines, ReadOptions options) {
    return Lines.head(files.get(0), settings, options, lines).stream()
        .map(Lines.Line::text)
        .toList();
  }

  /** Returns the file and the line, or the row of a Parquet file, at a cursor's position. */
  public String describe(long position, ReadOptions options) {
    Source file = files.get((int) (position >>> Source.OFFSET_BITS));
    return format == Format.PARQUET
        ? ParquetRows.describe(file, position)
        : Lines.describe(file, settings, options, position);
  }

  List<Source> sources() {
    return files;
  }

  Configuration settings() {
    return settings;
  }

  Partitioned<List<Piece>> pieces(Engine engine, Predicate<Source> splittable) {
    return engine.distribute(Piece.plan(files, partitions, splittable));
  }
}
