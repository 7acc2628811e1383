package hankelite.internal.io.tables;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.io.NumberOutput;
import hankelite.internal.io.cells.CellSyntax;
import hankelite.internal.io.cells.Column;
import hankelite.internal.io.cells.FineTime;
import hankelite.internal.io.cells.Numbers;
import hankelite.internal.io.cells.TypedValues;
import hankelite.internal.schema.Formulas;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** Rows as CSV or JSON Lines. A double is written in the shortest form that reads back exactly. */
public final class Rendering {
  private static final JsonFactory JSON =
      new JsonFactoryBuilder()
          .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
          .rootValueSeparator("")
          .build();

  private Rendering() {}

  public static byte[] csvHeader(List<Column> columns) {
    return columns.stream()
        .map(column -> csvText(column.name()))
        .collect(Collectors.joining(",", "", "\n"))
        .getBytes(StandardCharsets.UTF_8);
  }

  public static byte[] csv(List<Column> columns, List<Object[]> rows) {
    var out = new StringBuilder();
    for (Object[] row : rows) {
      for (int c = 0; c < columns.size(); c++) {
        String cell = csvCell(plain(columns.get(c), row[c]));
        // A line with nothing on it would not count as a row.
        out.append(c == 0 ? "" : ",").append(cell.isEmpty() && row.length == 1 ? "\"\"" : cell);
      }
      out.append('\n');
    }
    return out.toString().getBytes(StandardCharsets.UTF_8);
  }

  private static String csvCell(@Nullable Object value) {
    if (value instanceof Double number) {
      return number.isNaN() ? "" : NumberOutput.toString(number, true);
    }
    if (value instanceof Long number) {
      return number.toString();
    }
    return csvText(
        value instanceof String text
            ? text
            : value instanceof double[] || value instanceof double[][]
                ? list(value)
                : TypedValues.text(value));
  }

  private static String list(Object value) {
    var entries =
        value instanceof double[] numbers
            ? Arrays.stream(numbers).mapToObj(number -> NumberOutput.toString(number, true))
            : Arrays.stream((double[][]) value).map(Rendering::list);
    return entries.collect(Collectors.joining(",", "[", "]"));
  }

  /**
   * Says whether text is digits and at most one point, perhaps after a minus, as most cells are.
   */
  private static boolean isDecimal(String text) {
    int points = 0;
    for (int i = text.startsWith("-") ? 1 : 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if ((c < '0' || c > '9') && (c != '.' || ++points > 1 || i == text.length() - 1)) {
        return false;
      }
    }
    return text.length() <= Numbers.MAX_LENGTH;
  }

  private static String csvText(String text) {
    if (isDecimal(text)) {
      return text;
    }
    String bare = text.strip();
    String safe =
        Formulas.needsGuard(bare) && Double.isNaN(Numbers.plain(bare))
            ? Formulas.guarded(text)
            : text;
    // Some spreadsheets also cut at semicolons and tabs, where a formula could then start.
    return StringUtils.containsAny(safe, ",\"\n\r;\t")
        ? '"' + safe.replace("\"", "\"\"") + '"'
        : safe;
  }

  public static byte[] jsonLines(List<Column> columns, List<Object[]> rows) {
    var bytes = new ByteArrayOutputStream();
    try (JsonGenerator json = JSON.createGenerator(bytes)) {
      for (Object[] row : rows) {
        json.writeStartObject();
        for (int c = 0; c < columns.size(); c++) {
          Column column = columns.get(c);
          json.writeFieldName(column.name());
          if (column.type() == Column.Type.NUMERALS && row[c] instanceof String text) {
            writeNumeral(json, text);
          } else {
            write(json, plain(column, row[c]));
          }
        }
        json.writeEndObject();
        json.writeRaw('\n');
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static void writeNumeral(JsonGenerator json, String text) throws IOException {
    if (Column.NUMERAL.matcher(text).matches()) {
      json.writeNumber(text);
    } else if (CellSyntax.isBlank(text)) {
      json.writeNull();
    } else {
      double value = Numbers.plain(text);
      write(json, Double.isFinite(value) && !text.matches("[+0]\\d+") ? (Object) value : text);
    }
  }

  private static void write(JsonGenerator json, @Nullable Object value) throws IOException {
    if (value == null || (value instanceof Double number && number.isNaN())) {
      json.writeNull();
    } else if (value instanceof double[] numbers) {
      json.writeArray(numbers, 0, numbers.length);
    } else if (value instanceof double[][] steps) {
      json.writeStartArray();
      for (double[] step : steps) {
        write(json, step);
      }
      json.writeEndArray();
    } else if (value instanceof List || value instanceof Map) {
      json.writeRawValue(TypedValues.text(value));
    } else {
      json.writeObject(value);
    }
  }

  /** Turns a carried value of one of Spark's own types into a plain one. */
  private static @Nullable Object plain(Column column, @Nullable Object value) {
    if (value instanceof FineTime time) {
      return time.text();
    }
    if (column.type() != Column.Type.CARRIED
        || value instanceof Number
        || value instanceof String) {
      return value;
    }
    DataType type = column.field().dataType();
    Object internal = CatalystTypeConverters.createToCatalystConverter(type).apply(value);
    return TypedValues.plain(new GenericInternalRow(new Object[] {internal}), 0, type);
  }
}
