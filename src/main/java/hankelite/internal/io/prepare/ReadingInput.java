package hankelite.internal.io.prepare;

import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.io.cells.Cursor;
import hankelite.internal.io.cells.Names;
import hankelite.internal.io.tables.Table;
import hankelite.internal.io.tables.Timeline;
import hankelite.internal.schema.Interval;
import hankelite.internal.time.Grid;
import hankelite.internal.time.Moment;
import hankelite.internal.time.Showings;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Row;

/** Reads a table's cells as {@link Reading}s, whether it has tags or a column for each channel. */
final class ReadingInput implements Serializable {
  private static final long serialVersionUID = 1;

  /** The columns that are read are the keys, then the time, and then these. */
  private final List<String> values;

  private final int time;
  private final boolean hasId;
  private final boolean hasTag;
  private final Interval period;
  private final Grid grid;
  private final Showings hours;

  private ReadingInput(Recipe recipe, List<String> values, Grid grid, Showings hours) {
    this.values = values;
    this.time = recipe.keys().size();
    this.hasId = recipe.id() != null;
    this.hasTag = recipe.tag() != null;
    this.period = recipe.period();
    this.grid = grid;
    this.hours = hours;
  }

  static Partitioned<Row> read(
      Table table, Recipe recipe, List<String> values, Grid grid, Showings hours) {
    var columns = new ArrayList<>(recipe.keys());
    columns.add(recipe.time());
    columns.addAll(values);
    var input = new ReadingInput(recipe, values, grid, hours);
    return table.read(
        columns,
        (partition, rows) ->
            Iterators.flatMap(
                Iterators.from(() -> rows.nextFilled() ? input.readings(rows) : null),
                List::iterator));
  }

  private List<Row> readings(Cursor rows) {
    var keys = new ArrayList<String>();
    for (int c = 0; c < time; c++) {
      keys.add(rows.text(c));
      if (keys.get(c).isEmpty()) {
        throw rows.error(
            c,
            "the " + (hasId && c == 0 ? "id" : "tag") + " is blank. Fill it in or remove the row.");
      }
    }
    Moment moment = hours.settle(Timeline.id(keys), rows.moment(time), rows.position());
    if (moment.isMissing()) {
      throw rows.error(time, "the time is missing. Fill it in or remove the row.");
    }
    if (!period.contains(moment.value())) {
      return List.of();
    }
    if (!grid.covers(moment.value())) {
      throw rows.error(
          time,
          Names.quote(rows.text(time))
              + " is too far out to be cut into intervals. Correct it, or check --time-unit and"
              + " --interval.");
    }
    long slot = grid.slot(moment);
    var readings = new ArrayList<Row>(values.size());
    for (int v = 0; v < values.size(); v++) {
      int c = time + 1 + v;
      boolean missing = rows.isMissingAsText(c);
      readings.add(
          new Reading(
                  hasId ? keys.get(0) : "",
                  hasTag ? keys.get(time - 1) : values.get(v),
                  slot,
                  moment.value(),
                  moment.remainder(),
                  rows.position(),
                  missing ? Double.NaN : rows.numberIfAny(c),
                  missing ? null : rows.text(c))
              .toRow());
    }
    return readings;
  }
}
