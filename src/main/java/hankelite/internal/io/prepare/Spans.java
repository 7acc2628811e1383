package hankelite.internal.io.prepare;

import hankelite.HankeliteException;
import hankelite.internal.exec.Iterators;
import hankelite.internal.io.cells.Names;
import hankelite.internal.rows.IdRows;
import hankelite.internal.rows.Records;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.schema.Counted;
import hankelite.internal.schema.Limits;
import hankelite.internal.time.Grid;
import java.io.Serializable;
import java.util.function.LongFunction;

/**
 * The intervals of some ids, which run from each one's first row to its last.
 *
 * @param rows the intervals of all the ids together
 */
record Spans(long ids, double rows, long first, long last, Span longest) implements Serializable {
  record Span(String id, long first, long last) implements Serializable {
    double length() {
      return last - first + 1.0;
    }
  }

  /** Measures at least one row. */
  static Spans of(Records records, Grid grid) {
    return Iterators.reduce(
        records
            .eachId(rows -> Iterators.of(ofId(rows, grid.of(rows.id()))))
            .<Spans>transform(
                (partition, each) ->
                    each.hasNext() ? Iterators.of(Iterators.reduce(each, Spans::merge)) : each)
            .collect("measuring")
            .iterator(),
        Spans::merge);
  }

  private static Spans ofId(IdRows rows, Grid grid) {
    RowBlock block = rows.next();
    long first = grid.slot(block.moment(0));
    while (rows.hasNext()) {
      block = rows.next();
    }
    var span = new Span(rows.id(), first, grid.slot(block.moment(block.size() - 1)));
    return new Spans(1, span.length(), span.first, span.last, span);
  }

  private Spans merge(Spans later) {
    return new Spans(
        ids + later.ids,
        rows + later.rows,
        Math.min(first, later.first),
        Math.max(last, later.last),
        later.longest.length() > longest.length() ? later.longest : longest);
  }

  /** Refuses an output that is huge and nearly all blank, as a wrong unit makes it. */
  void checkLimits(long inputRows, int columns, PrepareOptions recipe, LongFunction<String> show) {
    long rowLimit = Math.max(Limits.MAX_INTERVALS, Limits.INTERVALS_PER_ROW * inputRows);
    long cellLimit = Math.max(Limits.MAX_CELLS, Limits.MAX_TAGS * inputRows);
    if (rows <= rowLimit && rows * columns <= cellLimit) {
      return;
    }
    throw HankeliteException.badData(
        "--interval %s makes %s, and the limit for %s is %s. The times%s run from %s to %s. Choose"
            + " a longer --interval, keep a part of the period with --from and --until, or if the"
            + " times are misread, pass --time-unit or --time-format.",
        recipe.width().text(),
        Counted.of((long) rows, "interval"),
        Counted.of(inputRows, "input row")
            + (rows > rowLimit ? "" : " and " + Counted.of(columns, "column")),
        Counted.of(rows > rowLimit ? rowLimit : cellLimit / columns, "interval"),
        recipe.id() == null ? "" : " of " + Names.quote(longest.id),
        show.apply(longest.first),
        show.apply(longest.last));
  }
}
