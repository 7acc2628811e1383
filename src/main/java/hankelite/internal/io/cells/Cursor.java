package hankelite.internal.io.cells;

import com.fasterxml.jackson.core.JsonParser;
import hankelite.HankeliteException;
import hankelite.internal.io.tables.Table;
import hankelite.internal.quality.Truth;
import hankelite.internal.time.Moment;
import hankelite.internal.time.Scale;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one partition, in input order. A column's index is its place in the list given to
 * {@link Table#read}. A cell is checked when it is asked for, and refused with its file and line.
 */
public final class Cursor {
  private final List<String> columns;
  private final Iterator<Rows> pieces;
  private @Nullable Rows rows;
  private final Joined joined;

  /** Reads pieces that hold the columns of {@code joined}, which messages call {@code columns}. */
  public Cursor(List<String> columns, Joined joined, Iterator<Rows> pieces) {
    this.joined = joined;
    this.columns = columns;
    this.pieces = pieces;
  }

  /**
   * Returns a cursor on whichever row a reader is at, for a caller that moves the reader itself.
   */
  public static Cursor on(Rows rows, Joined names) {
    var cursor = new Cursor(names.columns(), names, Collections.emptyIterator());
    cursor.rows = rows;
    return cursor;
  }

  /** Moves to the next row, and says whether there is one. */
  public boolean next() {
    while (rows == null || !rows.next()) {
      close();
      if (!pieces.hasNext()) {
        return false;
      }
      rows = pieces.next();
    }
    return true;
  }

  /** Moves on like {@link #next}, but past blank rows, which belong to no id and no time. */
  public boolean nextFilled() {
    while (next()) {
      if (!row().isBlank()) {
        return true;
      }
    }
    return false;
  }

  /** Says whether the row is one that {@link #nextFilled} passes over. */
  public boolean isBlank() {
    return row().isBlank();
  }

  /** Returns a key that increases in input order, which {@link Table#describe} can name. */
  public long position() {
    return row().position();
  }

  public boolean isMissing(int c) {
    Rows row = row();
    if (row.isNumber(c)) {
      return Double.isNaN(row.number(c)) || row.spelling(c).isMissingCode(row.number(c));
    }
    return !row.isList(c) && row.spelling(c).isMissing(row.text(c));
  }

  /** Returns a finite number, or NaN if it is missing. */
  public double number(int c) {
    if (joined.isSeveral(c)) {
      throw error(c, "several columns make no number. Add the one column that holds it.");
    }
    Rows row = row();
    try {
      CellSyntax spelling = row.spelling(c);
      return row.isNumber(c) ? spelling.checked(row.number(c)) : spelling.number(row.text(c));
    } catch (BadCell e) {
      throw refusal(c, e);
    }
  }

  /** Says whether a cell is missing even if it is a level, as a dash or None may be. */
  public boolean isMissingAsText(int c) {
    Rows row = row();
    return (row.isNumber(c) || row.isList(c))
        ? isMissing(c)
        : row.spelling(c).isMissingAsText(row.text(c));
  }

  /** Returns {@link #number}, but NaN for a cell of text. */
  public double numberIfAny(int c) {
    Rows row = row();
    try {
      return row.isNumber(c) ? number(c) : row.spelling(c).numberIfAny(row.text(c));
    } catch (BadCell e) {
      throw refusal(c, e);
    }
  }

  /** Returns the cell as a level, an id or a symbol; empty if there is none. */
  public String text(int c) {
    return joined.isSeveral(c) ? joined.label(c, labels(c)) : row().label(c);
  }

  /**
   * Returns a cell that may hold a level or a number, which is written plainly. Empty if missing.
   */
  public String value(int c) {
    Rows row = row();
    if (joined.isSeveral(c)) {
      return text(c);
    }
    if (isMissing(c)) {
      return "";
    }
    if (row.isNumber(c) || row.spelling(c).kind() != CellKind.NUMBER) {
      return text(c);
    }
    // This refuses a number that could be read in two ways.
    return Double.isNaN(numberIfAny(c)) ? text(c) : row.spelling(c).plainOrAsTyped(row.text(c));
  }

  /** Returns what a cell says of a fault. */
  public Truth truth(int c) {
    String text = isMissing(c) ? "" : text(c);
    return CellSyntax.truth(text)
        .orElseThrow(() -> error(c, Names.quote(text) + " " + Truth.NOT_A_LABEL));
  }

  /** Returns the text of a cell that may not be blank, such as the row's "id". */
  public String key(int c, String role) {
    String text = text(c);
    if (text.isEmpty()) {
      throw error(c, "the " + role + " is blank. Fill it in or remove the row.");
    }
    return text;
  }

  /** Returns the {@link #text} of each of a name's columns. */
  public List<String> labels(int c) {
    return places(c).mapToObj(row()::label).toList();
  }

  /** Returns the {@link #cell} of each of a name's columns, none of which may be blank. */
  public List<Object> cells(int c) {
    return places(c).mapToObj(place -> Objects.requireNonNull(cell(place))).toList();
  }

  private IntStream places(int c) {
    return joined.isSeveral(c) ? Arrays.stream(joined.places(c)) : IntStream.of(c);
  }

  /** Returns what a cell that holds a time says that it is. */
  public Scale scale(int c) {
    return joined.isSeveral(c) ? Scale.DATE : row().spelling(c).scale().of(row().text(c));
  }

  /** Returns a plain number as it is, a date or time as seconds since 1970, or NaN if missing. */
  public double time(int c) {
    return moment(c).value();
  }

  /** Returns {@link #time} with what a double cannot hold. */
  public Moment moment(int c) {
    try {
      return joined.isSeveral(c) ? row().spelling(c).time(labels(c)) : row().time(c);
    } catch (BadCell e) {
      throw refusal(c, e);
    }
  }

  /** Returns the time that was made of a cell, and refuses the row if it is missing. */
  public Moment requireTime(int c, Moment time) {
    if (time.isMissing()) {
      throw error(c, "the time is missing. Fill it in or remove the row.");
    }
    return time;
  }

  /** Reads a number, a list or a list of lists. A missing cell is refused. */
  public void numbers(int c, NumberList into) {
    Rows row = row();
    try {
      if (row.isList(c)) {
        row.list(c, into);
      } else if (!row.isNumber(c) && row.text(c).startsWith("[")) {
        parse(row.text(c), into);
      } else if (isMissing(c)) {
        throw error(c, "the value is missing. Fill it in or remove the row.");
      } else {
        into.start(0);
        into.add(number(c));
      }
    } catch (BadCell e) {
      throw refusal(c, e);
    }
  }

  private static void parse(String text, NumberList into) {
    try (JsonParser json = NumberList.JSON.createParser(text)) {
      json.nextToken();
      into.parse(json);
      if (json.nextToken() != null) {
        throw into.notNumbers();
      }
    } catch (IOException e) {
      throw new BadCell("is not a JSON list. Write it like [[1, 2], [3, 4]].");
    }
  }

  /** Returns the value to copy to an output under {@link Table#schema}, or null for a blank. */
  public @Nullable Object cell(int c) {
    return row().cell(c);
  }

  /** Names this row's file and line. It reads the file, so it is slow. */
  public String where() {
    return row().describe();
  }

  /** Returns a refusal that names this file, line and column. */
  public HankeliteException error(int c, String problem) {
    return HankeliteException.badData(
        "%s, column %s: %s%s",
        row().describe(),
        Names.quote(places(c).mapToObj(columns::get).collect(Collectors.joining(","))),
        problem,
        row().advice());
  }

  private HankeliteException refusal(int c, BadCell cause) {
    return error(
        c,
        Names.quote(places(c).mapToObj(row()::text).collect(Collectors.joining(" ")))
            + " "
            + cause.problem);
  }

  private Rows row() {
    return Objects.requireNonNull(rows, "The cursor is not on a row");
  }

  public void close() {
    if (rows != null) {
      rows.close();
      rows = null;
    }
  }
}
