package hankelite.internal.io.pipe;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import hankelite.internal.io.cells.CellSyntax;
import hankelite.internal.io.cells.Names;
import hankelite.internal.io.cells.NumberList;
import hankelite.internal.io.tables.Rendering;
import hankelite.internal.schema.Labels;
import hankelite.internal.time.Moment;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** JSON Lines in a pipe. An answer is the line as it came, with more fields before its end. */
final class PipedJson extends PipedRows {
  private static final String FORM = "Each line must be one whole JSON object, such as {\"y\": 1}.";

  private final Spellings spellings;
  private final JsonToken[] tokens;
  private final String[] texts;
  private final double[] numbers;

  /** For each wanted column, the first with its name, which holds the value. */
  private final int[] places;

  private String line = "";

  PipedJson(PipedLines lines, Shape shape, PrintWriter out) {
    super(lines, shape, fields(lines.text()), out, true);
    List<String> wanted = joined.columns();
    int width = wanted.size();
    spellings = new Spellings(shape.options(), width);
    tokens = new JsonToken[width];
    texts = new String[width];
    numbers = new double[width];
    places = wanted.stream().mapToInt(wanted::indexOf).toArray();
  }

  /** Returns the names in a line, as far as it is valid. */
  private static List<String> fields(String line) {
    var names = new ArrayList<String>();
    try (JsonParser json = NumberList.JSON.createParser(line)) {
      for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
        if (token == JsonToken.FIELD_NAME) {
          names.add(json.currentName());
        }
      }
    } catch (IOException ignored) {
      // The line is reported when it is read as a row.
    }
    return names;
  }

  @Override
  boolean parse(String text) {
    line = text.strip();
    if (line.isEmpty()) {
      return false;
    }
    Arrays.fill(tokens, JsonToken.NOT_AVAILABLE);
    Arrays.fill(texts, "");
    try (JsonParser json = NumberList.JSON.createParser(line)) {
      if (json.nextToken() != JsonToken.START_OBJECT) {
        throw lines.error("this is not an object. " + FORM);
      }
      for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
        json.nextToken();
        read(name, json);
      }
      if (json.nextToken() != null || !line.endsWith("}")) {
        throw lines.error("more follows the object. " + FORM);
      }
    } catch (JsonProcessingException e) {
      throw lines.error(Names.quote(line) + " is not valid JSON. " + FORM);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (Arrays.stream(tokens).allMatch(token -> token == JsonToken.NOT_AVAILABLE)) {
      throw lines.error(
          "the row has none of the model's fields, such as "
              + Names.quote(shape.wanted().get(0))
              + ".");
    }
    spellings.see(
        IntStream.range(0, texts.length)
            .mapToObj(c -> tokens[c].isNumeric() ? "" : texts[c])
            .toArray(String[]::new));
    return true;
  }

  private void read(String name, JsonParser json) throws IOException {
    int c = Names.find(shape.wanted(), name);
    if (c >= 0 && tokens[c] != JsonToken.NOT_AVAILABLE) {
      throw lines.error("the field " + Names.quote(name) + " appears twice. Remove one.");
    }
    if (shape.added().stream().anyMatch(column -> column.name().equals(name))) {
      throw lines.error("the answer would have two fields " + Names.quote(name) + ". Rename this.");
    }
    if (c >= 0) {
      tokens[c] = json.currentToken();
      if (tokens[c].isStructStart()) {
        throw lines.error("the field " + Names.quote(name) + " must hold a single value.");
      }
      texts[c] = tokens[c] == JsonToken.VALUE_NULL ? "" : Labels.trimmed(json.getText());
      numbers[c] = tokens[c].isNumeric() ? json.getDoubleValue() : Double.NaN;
    }
    json.skipChildren();
  }

  @Override
  public CellSyntax spelling(int column) {
    return spellings.of(places[column]);
  }

  @Override
  public String text(int column) {
    return texts[places[column]];
  }

  @Override
  public boolean isNumber(int column) {
    return tokens[places[column]].isNumeric();
  }

  @Override
  public double number(int column) {
    return numbers[places[column]];
  }

  @Override
  public Moment time(int column) {
    return isNumber(column)
        ? spelling(column).typedTime(text(column), number(column))
        : spelling(column).time(text(column));
  }

  @Override
  public String extension() {
    return ".jsonl";
  }

  @Override
  public void answer(@Nullable Object[] added) {
    String fields = new String(Rendering.jsonLines(shape.added(), List.<Object[]>of(added)), UTF_8);
    out.append(line, 0, line.length() - 1).append(',').append(fields, 1, fields.length());
  }
}
