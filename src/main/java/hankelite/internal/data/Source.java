package hankelite.internal.data;

import hankelite.HankeliteException;
import hankelite.internal.data.InputFiles.Format;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.spark.Storage;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;

/**
 * One input file.
 *
 * @param index its place among the inputs
 * @param name what messages call it
 */
record Source(int index, URI uri, String name, long size) implements Serializable {
  /** A position holds the file's index above this many bits of byte offset or row number. */
  static final int OFFSET_BITS = 40;

  private static final int TYPICAL_COMPRESSION = 4;
  private static final Pattern JSON_START = Pattern.compile("\\W*\\{\\s*[\"']");

  static long offset(long position) {
    return position & ((1L << OFFSET_BITS) - 1);
  }

  long position(long offset) {
    return (long) index << OFFSET_BITS | offset;
  }

  Path path() {
    return new Path(uri);
  }

  private String lowerCaseName() {
    return uri.getPath().toLowerCase(Locale.ROOT);
  }

  boolean gzipped() {
    return lowerCaseName().endsWith(".gz");
  }

  /** Returns about how many bytes of data the file holds once unpacked. */
  long weight() {
    return gzipped() ? TYPICAL_COMPRESSION * size : size;
  }

  /** Says whether a reader can start in the middle, which needs a line feed to be one byte. */
  boolean splittable(ReadOptions options) {
    return !gzipped() && hasPlainLineEnds(options);
  }

  static boolean hasPlainLineEnds(ReadOptions options) {
    byte[] lineFeed = "\n".getBytes(options.charset());
    return lineFeed.length == 1 && lineFeed[0] == '\n';
  }

  InputStream open(Configuration settings, long start) throws IOException {
    FSDataInputStream in = Storage.fileSystem(settings, path()).open(path());
    try {
      in.seek(start);
      return gzipped() ? new GZIPInputStream(in, 1 << 16) : in;
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }

  Format format(Configuration settings) {
    if (lowerCaseName().endsWith(".parquet")) {
      return Format.PARQUET;
    }
    if (lowerCaseName().matches(".*\\.(jsonl|ndjson|json)(\\.gz)?")) {
      return Format.JSON_LINES;
    }
    try (InputStream in = open(settings, 0)) {
      String start = new String(in.readNBytes(256), StandardCharsets.ISO_8859_1);
      if (start.startsWith("PAR1\025")) {
        return Format.PARQUET;
      }
      return JSON_START.matcher(start).lookingAt() ? Format.JSON_LINES : Format.DELIMITED;
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  HankeliteException unreadable(IOException cause) {
    return cause instanceof ZipException || cause instanceof EOFException
        ? HankeliteException.badData("%s is damaged or cut short. Copy or make it again.", name)
        : Storage.failure("read", name, cause);
  }
}
