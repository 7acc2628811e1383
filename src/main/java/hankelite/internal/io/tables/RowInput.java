package hankelite.internal.io.tables;

import hankelite.HankeliteException;
import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.io.cells.CellKind;
import hankelite.internal.io.cells.Column;
import hankelite.internal.io.cells.Cursor;
import hankelite.internal.io.cells.Names;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.rows.RowBuffer;
import hankelite.internal.rows.SeriesColumns;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.time.Clock;
import hankelite.internal.time.ClockResolver;
import hankelite.internal.time.Moment;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a table's rows in blocks, by the roles of its columns. */
public final class RowInput {
  /** A number, bare or with a currency, a percent sign or a unit. */
  private static final Pattern QUANTITY =
      Pattern.compile(
          "[-+(]?\\p{Sc} ?-?[\\d.,]+\\)?|[-+]?\\d[\\d.,]* ?[%\\p{Sc}]"
              + "|[-+]?\\d+([.,]\\d+ ?| |(?=°))[°\\p{L}][\\p{L}/²³]{0,4}|"
              + Column.NUMERAL);

  private final SeriesColumns columns;
  private final List<String> numeric;
  private final Set<String> guessedCategories;
  private final int carried;
  private final boolean inputsRequired;
  private final ClockResolver resolver;

  /** Where the id, the time and the carried cells stand among the columns that are read. */
  private final int id;

  private final int time;
  private final int cells;

  private RowInput(
      SeriesColumns columns,
      Set<String> guessed,
      int carried,
      boolean inputsRequired,
      ClockResolver resolver) {
    this.columns = columns;
    this.numeric = columns.numeric();
    this.guessedCategories = guessed;
    this.carried = carried;
    this.resolver = resolver;
    this.inputsRequired = inputsRequired;
    id = numeric.size() + columns.categories().size();
    time = id + (columns.id() == null ? 0 : 1);
    cells = time + (columns.time() == null ? 0 : 1);
  }

  /** Returns the columns that a table must have. */
  public static List<String> names(SeriesColumns columns) {
    return Stream.concat(
            Stream.concat(columns.numeric().stream(), columns.categories().stream()),
            Stream.of(columns.id(), columns.time()).filter(Objects::nonNull))
        .toList();
  }

  /** Returns those of them that a header can be found by, which are not patterns. */
  public static List<String> exactNames(SeriesColumns asked) {
    return ColumnPatterns.exact(names(asked));
  }

  /** Returns the columns that names and patterns stand for. */
  public static List<String> expand(Table table, List<String> names) {
    return ColumnPatterns.expand(table, names, List.of());
  }

  /** Returns roles in the table's own spelling, with its columns of text as categories. */
  public static SeriesColumns resolve(Table table, SeriesColumns asked) {
    WideTables.refuse(table, asked);
    var taken = new ArrayList<>(names(asked));
    List<String> outputs = ColumnPatterns.expand(table, asked.outputs(), taken);
    taken.addAll(outputs);
    List<String> past = ColumnPatterns.expand(table, asked.past(), taken);
    taken.addAll(past);
    List<String> inputs = ColumnPatterns.expand(table, asked.inputs(), taken);
    var categories = new ArrayList<>(expand(table, asked.categories()));
    Stream.concat(inputs.stream(), past.stream())
        .filter(name -> table.kind(name) == CellKind.TEXT)
        .forEach(categories::add);
    var powers = new TreeMap<String, Integer>();
    asked
        .powers()
        .forEach(
            (name, power) ->
                expand(table, List.of(name)).forEach(column -> powers.put(column, power)));
    var columns =
        new SeriesColumns(
            outputs,
            inputs,
            past,
            asked.id() == null ? null : table.resolveKey(asked.id()),
            asked.time() == null ? null : table.resolveKey(asked.time()),
            categories,
            asked.horizon(),
            powers,
            asked.cycles(),
            clock(table, asked.id(), asked.time()));
    columns.requireConsistent();
    return columns;
  }

  /** Returns the clock that the flags give a table's times. */
  public static Clock clock(Table table, @Nullable String id, @Nullable String time) {
    if (time == null) {
      return Clock.PLAIN;
    }
    Clock clock = table.timeline(id, time).clock();
    String gap = table.reading().maxGapText();
    if (!clock.dated() && gap != null && gap.strip().matches("[\\d.].*[a-zA-Z]")) {
      Bounds.requireSeconds(table, time, "--max-gap " + gap);
    }
    return clock;
  }

  /** Returns how bounds are read on the clock that the table's days follow. */
  public static ReadOptions localReading(Table table, SeriesColumns columns) {
    return columns.time() == null
        ? table.reading()
        : table.timeline(columns.id(), columns.time()).localReading();
  }

  /** Returns the same roles on the clock that the table's days and months follow. */
  public static SeriesColumns onLocalClock(Table table, SeriesColumns columns) {
    String time = columns.time();
    return time == null
        ? columns
        : columns.keyedBy(columns.id(), time, table.timeline(columns.id(), time).localClock());
  }

  /** Reads rows to learn from. A category that was not named as one may hold no number. */
  public static Partitioned<RowBlock> forFitting(
      Table table, SeriesColumns columns, List<String> named) {

    return read(table, columns, guessed(table, columns, named), List.of(), false);
  }

  /** Reads the categories of examples' steps, under the same rule. */
  public static Partitioned<RowBlock> levelsOfSteps(
      Table table, SeriesColumns columns, List<String> named) {
    return read(table, columns, guessed(table, columns, named), List.of(), true);
  }

  private static Set<String> guessed(Table table, SeriesColumns columns, List<String> named) {
    List<String> exact = named.stream().map(table::resolve).toList();
    var guessed = new HashSet<>(columns.categories());
    guessed.removeIf(name -> exact.contains(table.resolve(name)));
    return guessed;
  }

  /** Reads rows for a model, with all their cells if those are to be written again. */
  public static Partitioned<RowBlock> forModel(
      Table table, SeriesColumns columns, boolean withCells) {
    return read(table, columns, Set.of(), withCells ? table.columns() : List.of(), false);
  }

  /** Reads the steps of examples, whose inputs may not be missing. */
  public static Partitioned<RowBlock> steps(Table table, SeriesColumns columns) {
    return read(table, columns, Set.of(), List.of(), true);
  }

  private static Partitioned<RowBlock> read(
      Table table,
      SeriesColumns columns,
      Set<String> guessed,
      List<String> carried,
      boolean inputsRequired) {
    if (columns.time() == null) {
      table.requireOrder();
    }
    int count = carried.size();
    ClockResolver resolver = Timeline.resolver(table, columns.id(), columns.time());
    return table.read(
        Stream.concat(names(columns).stream(), carried.stream()).toList(),
        (partition, rows) -> {
          var input = new RowInput(columns, guessed, count, inputsRequired, resolver);
          return Iterators.from(() -> input.nextBlock(rows));
        });
  }

  private @Nullable RowBlock nextBlock(Cursor rows) {
    var buffer =
        new RowBuffer(RowBlock.ROWS, columns, numeric.size(), columns.categories().size(), carried);
    // Where only their order places rows, a blank one is a step with every value missing.
    boolean keepBlanks = cells == id;
    while (buffer.hasRoom() && (keepBlanks ? rows.next() : rows.nextFilled())) {
      for (int c = 0; c < numeric.size(); c++) {
        buffer.number(c, number(rows, c));
      }
      for (int k = 0; k < columns.categories().size(); k++) {
        buffer.level(k, level(rows, k));
      }
      for (int c = 0; c < carried; c++) {
        buffer.cell(c, rows.cell(cells + c));
      }
      end(buffer, rows);
    }
    return buffer.block();
  }

  private void end(RowBuffer buffer, Cursor rows) {
    String name = time > id ? rows.key(id, "id") : "";
    Moment moment =
        cells > time
            ? rows.requireTime(time, resolver.settle(name, rows.moment(time), rows.position()))
            : Moment.MISSING;
    buffer.end(rows.position(), name, moment);
  }

  private double number(Cursor rows, int c) {
    boolean input = c < numeric.size() - columns.outputs().size();
    double value;
    try {
      value = rows.number(c);
    } catch (HankeliteException e) {
      throw input
          ? HankeliteException.badData(
              "%s If the column holds levels, fit with it in --categories.",
              String.valueOf(e.getMessage()))
          : e;
    }
    if (input && Double.isNaN(value)) {
      refuseMissingStep(rows, c);
    }
    return value;
  }

  private void refuseMissingStep(Cursor rows, int c) {
    if (inputsRequired) {
      throw rows.error(c, "the value is missing. Fill it in or remove the example.");
    }
  }

  private String level(Cursor rows, int category) {
    int c = numeric.size() + category;
    if (inputsRequired ? rows.isMissingAsText(c) : rows.isMissing(c)) {
      refuseMissingStep(rows, c);
      return "";
    }
    String text = rows.text(c);
    if (guessedCategories.contains(columns.categories().get(category))
        && !text.isEmpty()
        && !Character.isLetter(text.charAt(0))
        && QUANTITY.matcher(text).matches()) {
      throw rows.error(
          c,
          Names.quote(text)
              + " is a number in a column of text. Write the column as bare numbers, or if these"
              + " are levels, name it in --categories.");
    }
    return text;
  }
}
