package hankelite.internal.store;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.json.JsonMapper;
import hankelite.HankeliteException;
import hankelite.internal.schema.Limits;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** Whole JSON documents: written from maps and records, and read within limits. */
public final class Json {

  private static final long MAX_BYTES = 1L << 30;

  /** A parsed value takes up to about this much heap, so the heap bounds how many may be read. */
  private static final int BYTES_PER_TOKEN = 192;

  static final ObjectMapper MAPPER =
      Binding.of(
          JsonMapper.builder(
                  JsonFactory.builder()
                      .streamReadConstraints(
                          StreamReadConstraints.builder()
                              .maxNestingDepth(Limits.MAX_JSON_DEPTH)
                              .maxDocumentLength(MAX_BYTES)
                              .maxTokenCount(Runtime.getRuntime().maxMemory() / BYTES_PER_TOKEN)
                              .build())
                      .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                      .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
                      .build())
              .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS));

  private Json() {}

  /** Returns a value as text. Doubles survive exactly. */
  public static String text(Object value) {
    return written(MAPPER.writerWithDefaultPrettyPrinter(), value);
  }

  /** Returns the same on one line, without spaces. */
  public static String line(Object value) {
    return written(MAPPER.writer(), value);
  }

  private static String written(ObjectWriter writer, Object value) {
    try {
      return writer.writeValueAsString(value);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Parses a document, refusing a malformed one under the given file name. */
  public static JsonValue read(InputStream in, String file) throws IOException {
    try {
      return new JsonValue(MAPPER.readTree(in), file, "");
    } catch (StreamConstraintsException e) {
      throw HankeliteException.badData(
          "%s is past a limit: %s.", file, limitPassed(e.getOriginalMessage()));
    } catch (JsonProcessingException e) {
      throw unreadable(file, e.getOriginalMessage());
    } catch (CharConversionException e) {
      throw unreadable(file, "it is not text");
    }
  }

  private static String limitPassed(String reason) {
    if (reason.startsWith("Token count")) {
      return "it has more values than this heap can hold. Raise it with HANKELITE_JAVA_OPTS=-Xmx8g"
          + " or --driver-memory";
    }
    return reason.replaceAll(", from `.*`", "") + ". Check the path, and restore the file";
  }

  private static HankeliteException unreadable(String file, String reason) {
    return HankeliteException.badData(
        "%s cannot be read as JSON: %s. Check the path, and that the file is whole.", file, reason);
  }
}
