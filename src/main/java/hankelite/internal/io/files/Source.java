package hankelite.internal.io.files;

import hankelite.HankeliteException;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.spark.Storage;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.zip.ZipException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * One input file.
 *
 * @param index its place among the inputs
 * @param name what messages call it
 * @param modified when it was last written, in milliseconds
 */
public record Source(int index, URI uri, String name, long size, long modified)
    implements Serializable {
  /** A position holds the file's index above this many bits of byte offset or row number. */
  public static final int OFFSET_BITS = 40;

  private static final int TYPICAL_COMPRESSION = 4;
  private static final int MEASURED_BYTES = 1 << 17;
  private static final long MILLIS_PER_SECOND = 1_000;
  private static final String PARQUET_START = "PAR1\025";
  private static final Pattern JSON_START = Pattern.compile("\\W*\\{\\s*[\"']");
  private static final int START_BYTES = 1 << 12;

  /** A byte order mark, any declaration and comments, and a log that is more than a bare word. */
  private static final Pattern XES_START =
      Pattern.compile(
          "(?s)[^\\w<]*+(<\\?.*?\\?>\\s*+|<!--.*?-->\\s*+)*+<(\\w++:)?log"
              + "(\\s++[\\w:.]++\\s*+=|\\s*+>\\s*+<(\\w++:)?(trace|extension|global|classifier|string))");

  public static long offset(long position) {
    return position & ((1L << OFFSET_BITS) - 1);
  }

  public long position(long offset) {
    return (long) index << OFFSET_BITS | offset;
  }

  public Path path() {
    return new Path(uri);
  }

  private String lowerCaseName() {
    return uri.getPath().toLowerCase(Locale.ROOT);
  }

  /** Returns a file's name without the ending that says how it is packed. */
  public static String unpackedName(String name) {
    return name.replaceFirst("(?i)\\.(gz|" + SparkPacking.ENDINGS + ")$", "");
  }

  boolean gzipped() {
    return lowerCaseName().endsWith(".gz");
  }

  private boolean packed() {
    return !unpackedName(uri.getPath()).equals(uri.getPath());
  }

  /** Returns about how many bytes of data the file holds once unpacked. */
  public long weight() {
    return packed() ? TYPICAL_COMPRESSION * size : size;
  }

  /** Returns how many times its {@link #weight} the file holds, going by its start; at least 1. */
  public double underestimate(Configuration settings) {
    if (!gzipped() || size < MEASURED_BYTES) {
      return 1;
    }
    try (InputStream packed = open(settings, 0, false)) {
      var start = new ByteArrayInputStream(packed.readNBytes(MEASURED_BYTES));
      return Math.max(1, (double) Gunzip.sizeOfStart(start) / MEASURED_BYTES / TYPICAL_COMPRESSION);
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  /** Says whether a reader can start in the middle, which needs a line feed to be one byte. */
  public boolean splittable(ReadOptions options) {
    return !packed() && hasPlainLineEnds(options);
  }

  public static boolean hasPlainLineEnds(ReadOptions options) {
    byte[] lineFeed = "\n".getBytes(options.charset());
    return lineFeed.length == 1 && lineFeed[0] == '\n';
  }

  public InputStream open(Configuration settings, long start) throws IOException {
    return open(settings, start, packed());
  }

  private InputStream open(Configuration settings, long start, boolean unpack) throws IOException {
    FSDataInputStream in;
    try {
      in = Storage.fileSystem(settings, path()).open(path());
    } catch (FileNotFoundException e) {
      requireUnchanged(settings);
      throw e;
    }
    try {
      // Asked after opening, so that no other file can take this one's place in between.
      requireUnchanged(settings);
      in.seek(start);
      return unpack ? unpacked(in, settings) : in;
    } catch (IOException | RuntimeException e) {
      in.close();
      throw e;
    }
  }

  private InputStream unpacked(InputStream in, Configuration settings) throws IOException {
    return gzipped() ? Gunzip.of(in) : SparkPacking.unpacked(lowerCaseName(), in, settings);
  }

  /** Refuses a file that is no longer the one that was listed, lest two versions be mixed. */
  public void requireUnchanged(Configuration settings) {
    try {
      FileStatus now = Storage.fileSystem(settings, path()).getFileStatus(path());
      if (now.getLen() != size || !isSameTime(now.getModificationTime())) {
        throw HankeliteException.badData(
            "%s changed while it was being read. Run again once it is complete, or on a copy.",
            name);
      }
    } catch (FileNotFoundException e) {
      throw HankeliteException.badData(
          "%s was removed while it was being read, or is not on every machine. Run again on a path"
              + " that stays, and that the whole cluster sees.",
          name);
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  /** An object store may list a time in milliseconds, and give it in seconds when asked. */
  private boolean isSameTime(long time) {
    return time == modified
        || (!"file".equals(uri.getScheme()) && time == modified - modified % MILLIS_PER_SECOND);
  }

  public FileFormat format(Configuration settings) {
    if (lowerCaseName().endsWith(".parquet")) {
      return FileFormat.PARQUET;
    }
    if (unpackedName(lowerCaseName()).matches(".*\\.(jsonl|ndjson|json)")) {
      return FileFormat.JSON_LINES;
    }
    if (unpackedName(lowerCaseName()).endsWith(".xes")) {
      return FileFormat.XES;
    }
    // In the name of a Parquet file, .gz usually tells how its pages are compressed.
    String start = start(settings, /* unpack= */ false);
    if (start.startsWith(PARQUET_START)) {
      return FileFormat.PARQUET;
    }
    start = packed() ? start(settings, /* unpack= */ true) : start;
    if (start.startsWith(PARQUET_START)) {
      throw HankeliteException.badData(
          "%s is a Parquet file within a packed file, which is not supported. Unpack it first, as"
              + " with gunzip.",
          name);
    }
    // Without its zero bytes, UTF-16 reads as ASCII.
    if (XES_START.matcher(start.replace("\0", "")).lookingAt()) {
      return FileFormat.XES;
    }
    return JSON_START.matcher(start).lookingAt() ? FileFormat.JSON_LINES : FileFormat.DELIMITED;
  }

  private String start(Configuration settings, boolean unpack) {
    try (InputStream in = open(settings, 0, unpack)) {
      return new String(in.readNBytes(START_BYTES), StandardCharsets.ISO_8859_1);
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  public HankeliteException unreadable(IOException cause) {
    // The decoders of bzip2 and zstd throw no exception of their own.
    boolean inDecoder =
        cause.getCause() == null
            && Arrays.stream(cause.getStackTrace())
                .limit(1)
                .anyMatch(at -> at.getClassName().matches(".*\\.(bzip2|zstd)\\..*"));
    return cause instanceof ZipException || cause instanceof EOFException || inDecoder
        ? HankeliteException.badData(
            "%s is damaged or cut short. Copy or make it again.%s",
            name,
            lowerCaseName().matches(".*\\.(lz4|snappy)")
                ? " Only Hadoop's form of this packing is read, so unpack any other."
                : "")
        : Storage.failure("read", name, cause);
  }
}
