package hankelite.internal.io.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import hankelite.internal.io.cells.BadCell;
import hankelite.internal.io.cells.CellSyntax;
import hankelite.internal.io.cells.Names;
import hankelite.internal.io.cells.NumberList;
import hankelite.internal.io.cells.Rows;
import hankelite.internal.io.text.Lines;
import hankelite.internal.schema.Labels;
import hankelite.internal.schema.Limits;
import hankelite.internal.time.Moment;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** The rows of one piece of a JSON Lines file, or of a pipe, parsed straight from their bytes. */
public final class JsonRows implements Rows {
  private static final String FORM = "Each line must be one whole JSON object, such as {\"y\": 1}.";

  /** Consumes the value that starts at the parser's current token. */
  interface FieldReader {
    void read(String name, JsonParser json) throws IOException;
  }

  /** A requested field in the current row. */
  private static final class Cell {
    final CellSyntax spelling;
    final NumberList list = new NumberList();
    JsonToken token = JsonToken.NOT_AVAILABLE;
    String text = "";
    double number;
    int start;
    int end;
    @Nullable BadCell fault;

    Cell(CellSyntax spelling) {
      this.spelling = spelling;
    }
  }

  private final Lines lines;
  private final List<String> columns;
  private final Cell[] cells;
  private final Map<String, Cell> byName = new HashMap<>();
  private final Set<String> unwanted;
  private final FieldReader reader = this::read;

  private boolean blank;

  public JsonRows(JsonHead head, List<String> columns, Lines lines) {
    this.lines = lines;
    this.columns = columns;
    this.cells = new Cell[columns.size()];
    for (int c = 0; c < cells.length; c++) {
      int place = Names.find(head.names(), columns.get(c));
      String name = place < 0 ? columns.get(c) : head.names().get(place);
      cells[c] = byName.computeIfAbsent(name, unused -> new Cell(head.spelling(place)));
    }
    this.unwanted = new HashSet<>(head.names());
    unwanted.removeAll(byName.keySet());
  }

  /** Hands over the fields of the current line, and says whether it has an object at all. */
  static boolean parse(Lines lines, FieldReader fields) {
    Text line = lines.utf8();
    try (JsonParser json = NumberList.JSON.createParser(line.getBytes(), 0, line.getLength())) {
      JsonToken first = json.nextToken();
      if (first == null) {
        return false;
      }
      if (first != JsonToken.START_OBJECT) {
        throw lines.error(
            "this is not an object. "
                + FORM
                + (first == JsonToken.START_ARRAY
                    ? " To unpack a JSON array, run jq -c '.[]' on it."
                    : ""));
      }
      for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
        json.nextToken();
        fields.read(name, json);
      }
      if (json.nextToken() != null) {
        throw lines.error("more follows the object. " + FORM);
      }
      return true;
    } catch (StreamConstraintsException e) {
      throw lines.error(
          String.valueOf(e.getOriginalMessage()).contains("nesting")
              ? "values are nested beyond the limit of " + Limits.MAX_JSON_DEPTH + ". Flatten them."
              : "a number, a name or a string is too long for JSON's reader. Shorten it.");
    } catch (IOException e) {
      // Decoding comes first, since a wrong encoding is the better explanation.
      String shown = Names.quote(lines.text());
      String reason = e instanceof JsonProcessingException fault ? fault.getOriginalMessage() : "";
      reason = StringUtils.substringBefore(reason, " (start marker").replaceAll(", from `.*`", "");
      throw lines.error(shown + " is not valid JSON: " + reason + ". " + FORM);
    }
  }

  @Override
  public boolean next() {
    while (lines.next()) {
      if (readLine(reader)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Reads the current line, and says whether it is a row. A pipe calls this in place of {@link
   * #next}. No first rows have shown it to be the right kind of data, so each row must.
   *
   * @param added the fields that an answer adds, which the row may not have
   */
  public boolean readLine(Set<String> added) {
    boolean found =
        readLine(
            (name, json) -> {
              if (added.contains(name)) {
                throw lines.error(
                    "the answer would have two fields " + Names.quote(name) + ". Rename this.");
              }
              read(name, json);
            });
    if (found && Arrays.stream(cells).allMatch(cell -> cell.token == JsonToken.NOT_AVAILABLE)) {
      throw lines.error(
          "the row has none of the model's fields, such as " + Names.quote(columns.get(0)) + ".");
    }
    return found;
  }

  private boolean readLine(FieldReader fields) {
    for (Cell cell : cells) {
      cell.token = JsonToken.NOT_AVAILABLE;
      cell.text = "";
    }
    blank = true;
    return parse(lines, fields);
  }

  private void read(String name, JsonParser json) throws IOException {
    JsonToken token = json.currentToken();
    blank =
        blank
            && (token == JsonToken.VALUE_NULL
                || (token == JsonToken.VALUE_STRING && json.getTextLength() == 0));
    Cell cell = find(name);
    if (cell == null) {
      json.skipChildren();
      return;
    }
    if (cell.token != JsonToken.NOT_AVAILABLE) {
      throw lines.error("the field " + Names.quote(name) + " appears twice. Remove one.");
    }
    cell.token = token;
    if (cell.token.isStructStart()) {
      readStructure(cell, json);
    } else if (cell.token != JsonToken.VALUE_NULL) {
      cell.text = Labels.trimmed(json.getText());
      cell.number = cell.token.isNumeric() ? json.getDoubleValue() : Double.NaN;
    }
  }

  private @Nullable Cell find(String name) {
    Cell cell = byName.get(name);
    if (cell != null || unwanted.contains(name)) {
      return cell;
    }
    // The first rows did not have this name, so it may be another spelling of a wanted one.
    List<String> wanted = List.copyOf(byName.keySet());
    int place = Names.find(wanted, name);
    cell = place < 0 ? null : byName.get(wanted.get(place));
    if (byName.size() + unwanted.size() < 2 * Limits.MAX_COLUMNS) {
      if (cell == null) {
        unwanted.add(name);
      } else {
        byName.put(name, cell);
      }
    }
    return cell;
  }

  private static void readStructure(Cell cell, JsonParser json) throws IOException {
    JsonStreamContext row = json.getParsingContext().getParent();
    cell.start = (int) json.currentLocation().getByteOffset() - 1;
    cell.fault = null;
    try {
      if (cell.token == JsonToken.START_ARRAY) {
        cell.list.parse(json);
      }
    } catch (BadCell e) {
      // It is a fault only if the caller wants numbers, and not just a copy.
      cell.fault = e;
    }
    while (json.getParsingContext() != row) {
      json.nextToken();
    }
    cell.end = (int) json.currentLocation().getByteOffset();
  }

  @Override
  public long position() {
    return lines.position();
  }

  @Override
  public String describe() {
    return lines.describe(position());
  }

  @Override
  public CellSyntax spelling(int column) {
    return cells[column].spelling;
  }

  @Override
  public String text(int column) {
    Cell cell = cells[column];
    return cell.token.isStructStart()
        ? new String(
            lines.utf8().getBytes(), cell.start, cell.end - cell.start, StandardCharsets.UTF_8)
        : cell.text;
  }

  @Override
  public boolean isNumber(int column) {
    return cells[column].token.isNumeric();
  }

  @Override
  public double number(int column) {
    return cells[column].number;
  }

  @Override
  public Moment time(int column) {
    Cell cell = cells[column];
    return isNumber(column)
        ? cell.spelling.typedTime(cell.text, cell.number)
        : cell.spelling.time(text(column));
  }

  @Override
  public boolean isBlank() {
    return blank;
  }

  @Override
  public boolean isList(int column) {
    return cells[column].token == JsonToken.START_ARRAY;
  }

  @Override
  public void list(int column, NumberList into) {
    Cell cell = cells[column];
    if (cell.fault != null) {
      throw cell.fault;
    }
    into.copy(cell.list);
  }

  @Override
  public void close() {
    lines.close();
  }
}
