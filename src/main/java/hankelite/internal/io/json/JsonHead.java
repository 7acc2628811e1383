package hankelite.internal.io.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import hankelite.HankeliteException;
import hankelite.internal.io.cells.CellKind;
import hankelite.internal.io.cells.CellSyntax;
import hankelite.internal.io.cells.Column;
import hankelite.internal.io.cells.Head;
import hankelite.internal.io.files.FileRange;
import hankelite.internal.io.files.Source;
import hankelite.internal.io.text.FileLines;
import hankelite.internal.io.text.Lines;
import hankelite.internal.schema.Labels;
import hankelite.internal.schema.Limits;
import hankelite.internal.schema.ReadOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;

/** The fields that the first rows of a JSON Lines file have, and what they hold. */
public final class JsonHead implements Head {
  private static final int SAMPLE_BYTES = 1 << 17;

  private static final class Field {
    final List<String> strings = new ArrayList<>();
    CellKind others = CellKind.EMPTY;
    boolean listsOfText;
  }

  private final ReadOptions options;
  private final Map<String, Field> byName = new HashMap<>();
  private final List<String> names = new ArrayList<>();

  /** Starts with no fields, as a pipe does. */
  public JsonHead(ReadOptions options) {
    this.options = options;
  }

  public JsonHead(Source file, Configuration settings, ReadOptions options) {
    this(options);
    try (var lines = new FileLines(FileRange.whole(file), settings, options)) {
      while ((byName.isEmpty() || lines.offset() < SAMPLE_BYTES) && lines.next()) {
        sample(lines);
        if (byName.size() > Limits.MAX_COLUMNS) {
          throw lines.error("there are more than the limit of " + Limits.MAX_COLUMNS + " fields.");
        }
      }
    }
    if (byName.isEmpty()) {
      throw HankeliteException.badData("%s has no rows. Check the file.", file.name());
    }
  }

  /** Takes note of the fields of the current line. */
  public void sample(Lines lines) {
    JsonRows.parse(lines, this::note);
  }

  /** Returns the fields of all the lines, or more than the limit of them. */
  public static Set<String> everyName(Lines lines) {
    var names = new LinkedHashSet<String>();
    while (names.size() <= Limits.MAX_COLUMNS && lines.next()) {
      JsonRows.parse(
          lines,
          (name, json) -> {
            names.add(name);
            json.skipChildren();
          });
    }
    return names;
  }

  private void note(String name, JsonParser json) throws IOException {
    if (byName.size() <= Limits.MAX_COLUMNS) {
      if (!byName.containsKey(name)) {
        names.add(name);
      }
      Field field = byName.computeIfAbsent(name, unused -> new Field());
      JsonToken token = json.currentToken();
      if (token == JsonToken.VALUE_STRING) {
        field.strings.add(Labels.trimmed(json.getText()));
      } else if (token != JsonToken.VALUE_NULL && !json.isNaN()) {
        boolean numeric = token.isNumeric() || token == JsonToken.START_ARRAY;
        field.others = field.others.and(numeric ? CellKind.NUMBER : CellKind.TEXT);
      }
      if (token == JsonToken.START_ARRAY) {
        while (json.nextToken() != JsonToken.END_ARRAY) {
          field.listsOfText |= json.currentToken() == JsonToken.VALUE_STRING;
          json.skipChildren();
        }
      }
    }
    json.skipChildren();
  }

  private Field field(int column) {
    return Objects.requireNonNull(byName.get(names.get(column)));
  }

  /** Returns how a field's strings are spelled; -1 stands for a field that was not seen. */
  CellSyntax spelling(int column) {
    return new CellSyntax(options, column < 0 ? List.of() : field(column).strings, false);
  }

  @Override
  public List<String> names() {
    return names;
  }

  @Override
  public CellKind kind(int column) {
    return field(column).listsOfText ? CellKind.TEXT : asWritten(column);
  }

  private CellKind asWritten(int column) {
    return field(column).others.and(spelling(column).kind());
  }

  @Override
  public Column column(int column) {
    // What the file put in quotes stays text.
    return spelling(column).kind() == CellKind.EMPTY
        ? Column.asTyped(names.get(column), asWritten(column), List.of())
        : Column.text(names.get(column));
  }
}
