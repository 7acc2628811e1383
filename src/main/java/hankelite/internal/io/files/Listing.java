package hankelite.internal.io.files;

import hankelite.HankeliteException;
import hankelite.internal.exec.Progress;
import hankelite.internal.io.cells.Names;
import hankelite.internal.spark.Redaction;
import hankelite.internal.spark.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.GlobFilter;
import org.apache.hadoop.fs.GlobPattern;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Finds the data files that paths, directories and globs stand for. */
public final class Listing {
  /** What job committers and desktops leave beside data. */
  private static final Pattern MARKER =
      Pattern.compile(
          "\\..*|_SUCCESS|_temporary|_(common_|spark_)?metadata|_(started|committed)_(vacuum)?\\d+"
              + "|.*\\.crc|.*_\\$folder\\$|Thumbs\\.db|desktop\\.ini");

  /** What Hadoop, Flume, browsers, editors and file transfers call a draft or a backup. */
  private static final Pattern UNFINISHED =
      Pattern.compile(
          "(?i).*\\.(_COPYING_|tmp|partial|filepart|crdownload|inprogress|part|temp|download|swp|bak)"
              + "|.*~|#.*#|_(tmp|temp|staging)([._-].*)?|~\\$.*");

  private static final int NAMES_SHOWN = 3;

  private final Configuration settings;
  private final TableLogs logs;
  private final Set<String> passedOver = new TreeSet<>();
  private final Set<String> hiddenFromSpark = new TreeSet<>();

  private final Set<String> uncommitted = new TreeSet<>();
  private final Map<Path, Commits> commits = new HashMap<>();

  public Listing(Configuration settings) {
    this.settings = settings;
    this.logs = new TableLogs(settings);
  }

  private static boolean isMarker(String name) {
    return MARKER.matcher(name).matches();
  }

  /** Says whether a folder or a glob would find a file, once that is written. */
  public static boolean wouldFind(Path input, Path file) {
    Path level = file;
    for (; level.depth() > input.depth(); level = level.getParent()) {
      if (isPassedOver(level, !level.equals(file))) {
        return false;
      }
    }
    try {
      return level.equals(input)
          ? !level.equals(file)
          : level.depth() == input.depth()
              && !isPassedOver(level, !level.equals(file))
              && new GlobPattern(input.toString()).matches(level.toString());
    } catch (RuntimeException noGlob) {
      return false;
    }
  }

  private static boolean isPassedOver(Path entry, boolean folder) {
    return isMarker(entry.getName()) || isUnfinished(entry.getName(), folder);
  }

  /** Returns a path as messages show it. */
  public static String show(Path path) {
    return "file".equals(path.toUri().getScheme()) ? path.toUri().getPath() : path.toString();
  }

  /** Returns one path's files in order. A file that is named may be called anything. */
  public List<FileStatus> expand(Path path, String typed) {
    var found = new ArrayList<FileStatus>();
    try {
      FileSystem store = Storage.fileSystem(settings, path);
      if (!store.exists(path)) {
        FileStatus[] matches = typed.matches(".*[*?\\[{].*") ? glob(store, path) : null;
        if (matches == null || matches.length == 0) {
          throw HankeliteException.badData("%s matches no file. Check the path.", typed);
        }
        for (FileStatus match : sorted(matches)) {
          if (matchesData(path, match.getPath(), match.isDirectory())) {
            add(store, match, found);
          }
        }
      } else if (store.getFileStatus(path).isDirectory()) {
        addFolder(store, path, found);
      } else {
        found.add(store.getFileStatus(path));
      }
      found.removeIf(file -> !isCommitted(file.getPath()));
      for (FileStatus file : found) {
        logs.refuseAbove(file.getPath());
      }
    } catch (IOException | IllegalArgumentException e) {
      throw Storage.failure("read", typed, e);
    }
    if (found.isEmpty()) {
      throw HankeliteException.badData(
          "%s holds no data files. %s",
          typed,
          !uncommitted.isEmpty()
              ? aboutUncommitted()
              : passedOver.isEmpty() ? "Check the path." : aboutPassedOver());
    }
    return found;
  }

  private boolean isCommitted(Path file) {
    Path folder = file.getParent();
    Commits known = commits.get(folder);
    if (known == null && Commits.isOfAWrite(file)) {
      try {
        FileSystem store = Storage.fileSystem(settings, folder);
        known = Commits.of(store, store.listStatus(folder));
        commits.put(folder, known);
      } catch (IOException e) {
        throw Storage.failure("read", show(folder), e);
      }
    }
    boolean counts = known == null || known.counts(file);
    if (!counts) {
      uncommitted.add(Redaction.of(show(file)));
    }
    return counts;
  }

  /** Refuses a file that another reader has found, if its folder's markers say that it is dead. */
  public void refuseUncommitted(Path file) {
    if (!isCommitted(file)) {
      throw HankeliteException.badData(
          "%s was overwritten or never committed, by the markers of Databricks. Name its folder"
              + " with --input.",
          Redaction.of(show(file)));
    }
  }

  /** Hadoop's own search fails in a folder in which any name has a colon, as in a time of day. */
  private static FileStatus @Nullable [] glob(FileSystem store, Path pattern) throws IOException {
    return store.exists(pattern.getParent())
        ? store.listStatus(pattern.getParent(), new GlobFilter(pattern.getName()))
        : store.globStatus(pattern);
  }

  private static List<FileStatus> sorted(FileStatus[] entries) {
    return Arrays.stream(entries)
        .map(e -> Map.entry(PartitionFolders.sortKey(e.getPath(), e.isDirectory()), e))
        .sorted(Map.Entry.comparingByKey())
        .map(Map.Entry::getValue)
        .toList();
  }

  /** A wildcard passes over what a directory would, unless it asks for such names itself. */
  private boolean matchesData(Path pattern, Path match, boolean folder) {
    if (pattern.isRoot() || match.isRoot()) {
      return true;
    }
    String wanted = pattern.getName();
    boolean asked =
        wanted.equals(match.getName())
            || (isUnfinished(wanted, folder) && !isMarker(match.getName()));
    return matchesData(pattern.getParent(), match.getParent(), true)
        && (asked || isData(match, folder));
  }

  private static boolean isUnfinished(String name, boolean folder) {
    return folder
        ? (name.startsWith("_") && !name.contains("=")) || name.endsWith("._COPYING_")
        : UNFINISHED.matcher(name).matches();
  }

  private boolean isData(Path entry, boolean folder) {
    String name = entry.getName();
    if (isMarker(name)) {
      return false;
    }
    if (isUnfinished(name, folder)) {
      passedOver.add(Redaction.of(show(entry)));
      return false;
    }
    if (!folder && name.startsWith("_")) {
      hiddenFromSpark.add(Redaction.of(show(entry)));
    }
    return true;
  }

  private void add(FileSystem store, FileStatus entry, List<FileStatus> found) throws IOException {
    if (entry.isDirectory()) {
      addFolder(store, entry.getPath(), found);
    } else if (entry.getLen() > 0 || !entry.getPath().getName().startsWith("part-")) {
      // Spark writes an empty part for an empty partition, which is no fault.
      found.add(entry);
    }
  }

  private void addFolder(FileSystem store, Path folder, List<FileStatus> found) throws IOException {
    FileStatus[] entries = store.listStatus(folder);
    logs.refuse(folder, entries);
    commits.put(folder, Commits.of(store, entries));
    for (FileStatus entry : sorted(entries)) {
      if (isData(entry.getPath(), entry.isDirectory())) {
        add(store, entry, found);
      }
    }
  }

  /** Tells of the names whose fate a user might not expect. */
  public void report(Progress progress) {
    if (!passedOver.isEmpty()) {
      progress.note(aboutPassedOver());
    }
    if (!uncommitted.isEmpty()) {
      progress.note(aboutUncommitted());
    }
    if (!hiddenFromSpark.isEmpty()) {
      progress.note(
          "Read, though Spark hides names that start with _: "
              + Names.firstOf(hiddenFromSpark, NAMES_SHOWN)
              + ".");
    }
  }

  private String aboutUncommitted() {
    return "Passed over as overwritten or never committed, by the markers of Databricks: "
        + Names.firstOf(uncommitted, NAMES_SHOWN)
        + ".";
  }

  private String aboutPassedOver() {
    return "Passed over as hidden or still being written: "
        + Names.firstOf(passedOver, NAMES_SHOWN)
        + ". To read one, name it with --input.";
  }
}
