package hankelite.internal.store;

import hankelite.HankeliteException;
import hankelite.internal.schema.Interval;
import hankelite.internal.schema.ReadOptions;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import java.util.zip.CheckedOutputStream;

/**
 * Statistics with the names of their batches, as one binary file: a signature, the format version,
 * a count of parts, each part after its length, and a CRC-32C of all that. The last part is a JSON
 * header, and the others are the arrays that it refers to.
 *
 * @param version that of the file which these were read from
 * @param periods the interval of each batch that was given one
 */
public record StatisticsFile(
    int version,
    List<String> batches,
    Map<String, Interval> periods,
    Statistics sums,
    ReadOptions reading) {
  private static final byte[] SIGNATURE = "HKLSTATS".getBytes(StandardCharsets.US_ASCII);
  private static final int VERSION = 3;
  private static final int MAX_PARTS = 4096;

  public StatisticsFile(
      List<String> batches, Map<String, Interval> periods, Statistics sums, ReadOptions reading) {
    this(VERSION, batches, periods, sums, reading);
  }

  /** Returns whether a stream that supports marks begins as these files do, and rewinds it. */
  public static boolean begins(InputStream in) throws IOException {
    in.mark(SIGNATURE.length);
    boolean matches = Arrays.equals(in.readNBytes(SIGNATURE.length), SIGNATURE);
    in.reset();
    return matches;
  }

  /** Returns what the file holds, without its sums. */
  public Map<String, Object> describe() {
    var json = new LinkedHashMap<String, Object>();
    json.put("format", "hankelite statistics");
    json.put("version", version);
    json.put("kind", sums.kind());
    json.put("batches", batches);
    json.put("settings", sums.settings());
    json.put("counts", sums.counts());
    return json;
  }

  public void write(OutputStream target) throws IOException {
    var parts = new ArrayList<byte[]>();
    var header = new LinkedHashMap<String, Object>();
    header.put("kind", sums.kind());
    header.put("batches", batches);
    header.put("periods", new TreeMap<>(periods));
    header.put("reading", reading);
    header.putAll(sums.write(new Blobs(parts)));
    parts.add(Json.text(header).getBytes(StandardCharsets.UTF_8));
    var checksum = new CRC32C();
    var out = new DataOutputStream(new CheckedOutputStream(target, checksum));
    out.write(SIGNATURE);
    out.writeInt(VERSION);
    out.writeInt(parts.size());
    for (byte[] part : parts) {
      out.writeInt(part.length);
      out.write(part);
    }
    out.writeInt((int) checksum.getValue());
    out.flush();
  }

  /** Reads a file, refusing under the given name one that is cut short or altered. */
  public static StatisticsFile read(InputStream source, String file, ModelCodec kinds)
      throws IOException {
    var parts = new ArrayList<byte[]>();
    int version;
    try {
      version = readParts(source, file, parts);
    } catch (EOFException e) {
      throw damaged(file, "it ends too early");
    }
    JsonValue header = Json.read(new ByteArrayInputStream(parts.get(parts.size() - 1)), file);
    List<String> batches = header.get("batches").listOf(String.class);
    header.get("batches").require(!batches.isEmpty(), "at least one name");
    return new StatisticsFile(
        version,
        batches,
        header.optional("periods").map(periods -> periods.mapOf(Interval.class)).orElse(Map.of()),
        kinds.codecOf(header).readStatistics(header, new Blobs(parts)),
        header.get("reading").as(ReadOptions.class));
  }

  /** Fills {@code parts}, and returns the file's version. */
  private static int readParts(InputStream source, String file, List<byte[]> parts)
      throws IOException {
    var checksum = new CRC32C();
    var in = new DataInputStream(new CheckedInputStream(source, checksum));
    if (!Arrays.equals(in.readNBytes(SIGNATURE.length), SIGNATURE)) {
      throw HankeliteException.badData(
          "%s is not a statistics file. Make one with hankelite stats.", file);
    }
    int version = in.readInt();
    ModelCodec.requireVersion(file, version, VERSION);
    int count = in.readInt();
    if (count < 1 || count > MAX_PARTS) {
      throw damaged(file, "it claims " + count + " parts");
    }
    while (parts.size() < count) {
      int length = in.readInt();
      // This reads only as much as is there, so a false length allocates nothing.
      parts.add(in.readNBytes(Math.max(0, length)));
      if (parts.get(parts.size() - 1).length != length) {
        throw new EOFException();
      }
    }
    if ((int) checksum.getValue() != in.readInt() || in.read() >= 0) {
      throw damaged(file, "its checksum does not match its content");
    }
    return version;
  }

  private static HankeliteException damaged(String file, String reason) {
    return HankeliteException.badData(
        "%s is truncated or altered: %s. Restore it, or run stats for its batch again.",
        file, reason);
  }
}
