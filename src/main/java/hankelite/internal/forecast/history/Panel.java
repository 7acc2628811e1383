package hankelite.internal.forecast.history;

import hankelite.ForecastOptions.Absent;
import hankelite.HankeliteException;
import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.rows.Records;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.rows.SeriesColumns;
import hankelite.internal.schema.Interval;
import hankelite.internal.schema.Limits;
import hankelite.internal.time.Cadence;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The histories of all ids. Each is put together in one partition, and never leaves it.
 *
 * @param histories the ids that can be used, in order
 */
public record Panel(
    Partitioned<History> histories, SeriesColumns columns, Cadence cadence, PanelSurvey survey) {
  /**
   * Surveys some rows, and refuses them if no id can be used.
   *
   * @param read the rows that are read at all
   * @param until outputs from this time on are hidden
   * @param known the time step of a model; without one, it is that of most ids
   */
  public static Panel of(
      Records records,
      Interval read,
      double until,
      @Nullable Absent absent,
      @Nullable Cadence known) {
    SeriesColumns columns = records.columns();
    int outputs = columns.outputs().size();
    Partitioned<RowBlock> ids =
        records.eachId(rows -> timed(rows.whole(Panel::requireRoom), read, until));
    var placement =
        new Placement(known == null ? Cadence.ROWS : known, columns.clock(), absent, until, 0);
    if (columns.time() == null) {
      placement = new Placement(Cadence.ROWS, columns.clock(), null, until, 0);
    } else if (known == null || absent == Absent.ZERO) {
      CadenceVote.Votes votes =
          ids.fold("finding the time step", new CadenceVote(placement, outputs));
      Cadence cadence = known == null ? votes.winner().orElse(Cadence.ROWS) : known;
      placement = new Placement(cadence, columns.clock(), absent, until, votes.latest());
    }
    Placement settled = placement;
    Partitioned<History> all = ids.map(rows -> settled.of(rows, outputs));
    PanelSurvey survey = all.fold("checking the ids", new PanelSurvey.Pass(columns));
    survey.requireUsable(settled.cadence());
    return new Panel(all.filter(History::isUsable), columns, settled.cadence(), survey);
  }

  /**
   * Returns an id's rows in an interval, if it has any before a time. Rows without times get their
   * numbers.
   */
  private static Iterator<RowBlock> timed(RowBlock rows, Interval interval, double until) {
    double[] times =
        rows.timed() ? rows.times() : IntStream.range(0, rows.size()).asDoubleStream().toArray();
    var timed =
        new RowBlock(
            rows.positions(), rows.ids(), times, rows.numbers(), rows.levels(), rows.cells());
    if (!interval.contains(times[0]) || !interval.contains(times[times.length - 1])) {
      timed =
          timed.select(
              IntStream.range(0, times.length)
                  .filter(row -> interval.contains(times[row]))
                  .toArray());
    }
    return timed.size() == 0 || timed.time(0) >= until
        ? Collections.emptyIterator()
        : Iterators.of(timed);
  }

  static void requireRoom(String id, long steps) {
    if (steps > Limits.MAX_HISTORY) {
      throw HankeliteException.badData(
          "%s has more than %,d time steps, the limit for one id. Keep its latest rows, or average"
              + " them over a longer interval with 'hankelite prepare'.",
          Named.id(id), Limits.MAX_HISTORY);
    }
  }

  /** Returns the share of ids that holds about so many channels, and at least a few ids. */
  public double shareOf(double channels) {
    return Math.max(channels / survey.channels(), Math.min(channels, 20) / survey.ids());
  }

  /** Runs some passes over a share of the ids, which are placed once and set aside. */
  public <R> R within(double share, Function<Panel, R> passes) {

    Partitioned<History> some = histories.filter(history -> history.isAmong(share)).cached();
    try {
      return passes.apply(new Panel(some, columns, cadence, survey));
    } finally {
      some.release();
    }
  }

  /** Returns what a user should know of ids that were skipped, and of holes and repeats. */
  public List<String> warnings() {
    return survey.warnings(cadence);
  }
}
