package hankelite.internal.io.parquet;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Tells the Parquet directories that any release of ours wrote, by their parts' names and footers.
 */
final class OwnFolders {
  /** It stays empty, since Polars refuses a folder with any other file that is not. */
  static final String MARKER = "_SUCCESS";

  /** Each of our parts has its own UUID. Spark's share one, and end in a counter and a codec. */
  private static final Pattern PART =
      Pattern.compile(
          "part-(\\d{5,})-(\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12})\\.parquet");

  /** The version of a random UUID. */
  private static final int RANDOM = 4;

  private static final int LONGEST_LINE = 200;

  private OwnFolders() {}

  /** Names a part by a UUID whose first half is that of all parts of one draft. */
  static String newPart(Path draft, int partition) {
    long write =
        UUID.nameUUIDFromBytes(draft.getName().getBytes(StandardCharsets.UTF_8))
            .getMostSignificantBits();
    return String.format(
        Locale.ROOT,
        "part-%05d-%s.parquet",
        partition,
        new UUID(write, UUID.randomUUID().getLeastSignificantBits()));
  }

  /** Returns what the parts of one write share. Wholly random names say nothing of theirs. */
  private static long writeOf(String part) {
    var id = UUID.fromString(PART.matcher(part).replaceFirst("$2"));
    return id.version() == RANDOM ? 0 : id.getMostSignificantBits();
  }

  /** Returns the parts that a marker lists, as those beside random names may. */
  private static String listed(FileSystem store, FileStatus[] entries) throws IOException {
    for (FileStatus entry : entries) {
      if (entry.isFile() && entry.getPath().getName().equals(MARKER)) {
        try (var in = store.open(entry.getPath())) {
          return new String(
              in.readNBytes(LONGEST_LINE * (entries.length + 1)), StandardCharsets.UTF_8);
        }
      }
    }
    return "";
  }

  /** Returns the name of something at or in a path that we cannot prove to have written. */
  static Optional<String> foreignEntry(FileSystem store, Path folder, Configuration hadoop)
      throws IOException {
    if (!store.getFileStatus(folder).isDirectory()) {
      return Optional.of(folder.getName());
    }
    FileStatus[] entries = store.listStatus(folder);
    Arrays.sort(entries);
    Configuration settings = ParquetSettings.from(hadoop);
    var seen = new HashSet<String>();
    var ours = new TreeSet<String>();
    String listed = listed(store, entries);
    for (FileStatus entry : entries) {
      String name = entry.getPath().getName();
      if (isPart(entry.getPath(), seen, settings)
          && (listed.isEmpty() || listed.contains(name))
          && (ours.isEmpty() || writeOf(name) == writeOf(ours.first()))) {
        ours.add(name);
      }
    }
    if (!ours.isEmpty()) {
      ours.add(MARKER);
    }
    // Hadoop's copies gain checksums, and a desktop leaves its own file in any folder it shows.
    ours.add(".DS_Store");
    return Arrays.stream(entries)
        .filter(
            entry ->
                !entry.isFile()
                    || !ours.contains(
                        entry.getPath().getName().replaceFirst("^\\.(.*)\\.crc$", "$1")))
        .map(entry -> entry.getPath().getName())
        .max(String::compareTo);
  }

  private static boolean isPart(Path file, Set<String> seen, Configuration settings) {
    Matcher name = PART.matcher(file.getName());
    if (!name.matches() || !seen.add(name.group(1)) || !seen.add(name.group(2))) {
      return false;
    }
    try {
      var footer = ParquetFooter.summary(file, settings);
      // Arrow keeps Spark's key when it writes a file again, but signs it with its own name.
      return footer.getKeyValueMetaData().containsKey("org.apache.spark.version")
          && footer.getCreatedBy().startsWith("parquet-mr");
    } catch (IOException | RuntimeException notParquet) {
      return false;
    }
  }
}
