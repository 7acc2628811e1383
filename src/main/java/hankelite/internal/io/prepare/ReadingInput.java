package hankelite.internal.io.prepare;

import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.exec.SideResults;
import hankelite.internal.io.cells.Cursor;
import hankelite.internal.io.cells.Names;
import hankelite.internal.io.tables.Table;
import hankelite.internal.io.tables.Timeline;
import hankelite.internal.rows.Records;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.rows.RowBuffer;
import hankelite.internal.rows.SeriesColumns;
import hankelite.internal.schema.Ids;
import hankelite.internal.schema.Interval;
import hankelite.internal.time.ClockResolver;
import hankelite.internal.time.Direction;
import hankelite.internal.time.Grid;
import hankelite.internal.time.Moment;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a table into blocks, and finds the {@link Reading}s in those. Only all of a channel's cells
 * show whether it holds numbers, so a block has each cell both as a number and as text.
 */
final class ReadingInput implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int CELLS_IN_A_BLOCK = 1 << 18;

  /** The columns that are read are the keys, then the time, and then these. */
  private final List<String> values;

  private final int time;
  private final boolean hasId;
  private final boolean hasTag;
  private final Interval period;
  private final Grid grid;

  ReadingInput(PrepareOptions recipe, List<String> values, Grid grid) {
    this.values = values;
    this.time = recipe.keys().size();
    this.hasId = recipe.id() != null;
    this.hasTag = recipe.tag() != null;
    this.period = recipe.period();
    this.grid = grid;
  }

  /** Returns the rows of the period. Their cells are the texts of the values, and then the tag. */
  Records read(Table table, PrepareOptions recipe) {
    var columns = new ArrayList<>(recipe.keys());
    columns.add(recipe.time());
    columns.addAll(values);
    Timeline timeline = table.timeline(recipe.id(), recipe.time());
    ClockResolver resolver = timeline.resolver(recipe.keys());
    var roles = SeriesColumns.keys(recipe.id(), recipe.time(), timeline.localClock());
    SideResults<Direction> directions = table.engine().sideResults();
    Partitioned<RowBlock> blocks =
        table.read(
            columns,
            (partition, rows) -> {
              var direction = new Direction();
              return Iterators.from(
                  () -> {
                    RowBlock block = nextBlock(rows, roles, resolver, direction);
                    if (block == null) {
                      directions.put(partition, direction);
                    }
                    return block;
                  });
            });
    return Records.inOrderOfOutput(
        blocks,
        roles,
        () -> {
          var all = new Direction();
          directions.results().forEach(all::merge);
          return all;
        });
  }

  /** Returns every cell of some blocks, row by row. */
  Iterator<Reading> readings(Iterator<RowBlock> blocks) {
    int width = values.size();
    return Iterators.flatMap(
        blocks,
        block ->
            IntStream.range(0, block.size() * width)
                .mapToObj(cell -> reading(block, cell / width, cell % width))
                .iterator());
  }

  private Reading reading(RowBlock block, int row, int value) {
    return new Reading(
        channel(block, row, value),
        block.moment(row),
        block.positions()[row],
        block.numbers()[value][row],
        (String) block.cells().get(row, value));
  }

  private String channel(RowBlock block, int row, int value) {
    return hasTag ? block.cells().text(row, values.size()) : values.get(value);
  }

  private @Nullable RowBlock nextBlock(
      Cursor rows, SeriesColumns roles, ClockResolver resolver, Direction direction) {
    int width = values.size();
    int capacity = Math.min(RowBlock.ROWS, CELLS_IN_A_BLOCK / width);
    var buffer = new RowBuffer(capacity, roles, width, 0, width + (hasTag ? 1 : 0));
    while (buffer.hasRoom() && rows.nextFilled()) {
      List<String> keys = keys(rows);
      String series = Ids.join(keys);
      Moment moment = moment(rows, series, resolver);
      // Rows outside the period show the direction too. An export may list one tag after another.
      direction.add(series, moment::value);
      if (period.contains(moment.value())) {

        for (int value = 0; value < width; value++) {
          int c = time + 1 + value;
          boolean missing = rows.isMissingAsText(c);
          buffer.number(value, missing ? Double.NaN : rows.numberIfAny(c));
          buffer.cell(value, missing ? null : rows.text(c));
        }
        if (hasTag) {
          buffer.cell(width, keys.get(time - 1));
        }
        buffer.end(rows.position(), hasId ? keys.get(0) : "", moment);
      }
    }
    return buffer.block();
  }

  private List<String> keys(Cursor rows) {
    var keys = new ArrayList<String>(time);
    for (int c = 0; c < time; c++) {
      keys.add(rows.key(c, hasId && c == 0 ? "id" : "tag"));
    }
    return keys;
  }

  private Moment moment(Cursor rows, String series, ClockResolver resolver) {
    Moment moment =
        rows.requireTime(time, resolver.settle(series, rows.moment(time), rows.position()));
    if (period.contains(moment.value()) && !grid.covers(moment.value())) {
      throw rows.error(
          time,
          Names.quote(rows.text(time))
              + " is too far out to be cut into intervals. Correct it, or check --time-unit and"
              + " --interval.");
    }
    return moment;
  }
}
