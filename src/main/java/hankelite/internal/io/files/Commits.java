package hankelite.internal.io.files;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import hankelite.HankeliteException;
import hankelite.internal.spark.Redaction;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Which files of one folder Databricks has committed. A write leaves {@code _started_ID}, names its
 * files {@code *-tid-ID-*}, and ends with {@code _committed_ID}, which lists the files that it
 * added and removed. Those of failed and overwritten writes stay until the folder is vacuumed.
 */
final class Commits {
  private static final Pattern MARKER = Pattern.compile("_(started|committed)_(\\d+)");
  private static final Pattern WRITE_OF_FILE = Pattern.compile("-tid-(\\d+)-");

  private final Set<String> writes = new HashSet<>();
  private final Set<String> added = new HashSet<>();
  private final Set<String> removed = new HashSet<>();

  private Commits() {}

  static Commits of(FileSystem store, FileStatus[] entries) throws IOException {
    var commits = new Commits();
    for (FileStatus entry : entries) {
      Matcher marker = MARKER.matcher(entry.getPath().getName());
      if (marker.matches()) {
        commits.writes.add(marker.group(2));
        if (marker.group(1).equals("committed")) {
          commits.read(store, entry.getPath());
        }
      }
    }
    return commits;
  }

  private void read(FileSystem store, Path marker) throws IOException {
    try (InputStream in = store.open(marker)) {
      JsonNode changes = new ObjectMapper().readTree(in);
      if (!changes.path("added").isArray()) {
        throw unreadable(marker);
      }
      changes.path("added").forEach(name -> added.add(name.asText()));
      changes.path("removed").forEach(name -> removed.add(name.asText()));
    } catch (JsonProcessingException e) {
      throw unreadable(marker);
    }
  }

  private static HankeliteException unreadable(Path marker) {
    return HankeliteException.badData(
        "%s does not list the files that its write committed. Run again once the write has ended,"
            + " or copy the files that count to another folder.",
        Redaction.of(Listing.show(marker)));
  }

  /** Says whether a file's name is one that such a write gives. */
  static boolean isOfAWrite(Path file) {
    return WRITE_OF_FILE.matcher(file.getName()).find();
  }

  /** A file whose write has no marker counts, since a vacuum deletes old markers too. */
  boolean counts(Path file) {
    String name = file.getName();
    Matcher write = WRITE_OF_FILE.matcher(name);
    return !removed.contains(name)
        && (added.contains(name) || !write.find() || !writes.contains(write.group(1)));
  }
}
