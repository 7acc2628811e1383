package hankelite.internal.forecast.history;

import hankelite.HankeliteException;
import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.rows.Records;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.rows.SeriesColumns;
import hankelite.internal.schema.Counted;
import hankelite.internal.schema.Interval;
import hankelite.internal.schema.Limits;
import hankelite.internal.time.Cadence;
import hankelite.internal.time.Clock;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The histories of all ids. Each is put together in one partition, and never leaves it. */
public final class Fleet {
  private final Partitioned<History> histories;
  private final SeriesColumns columns;
  private final Cadence cadence;
  private final FleetSurvey survey;

  private Fleet(
      Partitioned<History> histories, SeriesColumns columns, Cadence cadence, FleetSurvey survey) {
    this.histories = histories;
    this.columns = columns;
    this.cadence = cadence;
    this.survey = survey;
  }

  /**
   * Surveys the rows within an interval, and refuses them if no id can be used.
   *
   * @param known the time step of a model; without one, it is that of most ids
   */
  public static Fleet of(Records records, Interval interval, @Nullable Cadence known) {
    SeriesColumns columns = records.columns();
    Clock clock = columns.clock();
    Partitioned<RowBlock> ids =
        records.eachId(rows -> within(rows.whole(Fleet::requireRoom), interval));
    Cadence cadence =
        columns.time() == null
            ? Cadence.ROWS
            : known != null ? known : new CadenceVote(clock).run(ids).orElse(Cadence.ROWS);
    Partitioned<History> all = ids.map(rows -> History.of(rows, cadence, clock.of(rows.id(0))));
    FleetSurvey survey = all.fold("checking the ids", new FleetSurvey.Pass(columns.outputs()));
    survey.requireUsable(columns, cadence);
    return new Fleet(
        all.transform(
            (partition, histories) ->
                Iterators.flatMap(
                    histories, history -> Stream.of(history).filter(History::isUsable).iterator())),
        columns,
        cadence,
        survey);
  }

  /** Returns an id's rows in an interval, if it has any. Rows without times get their numbers. */
  private static Iterator<RowBlock> within(RowBlock rows, Interval interval) {
    double[] times =
        rows.timed() ? rows.times() : IntStream.range(0, rows.size()).asDoubleStream().toArray();
    var timed =
        new RowBlock(
            rows.positions(), rows.ids(), times, rows.numbers(), rows.levels(), rows.cells());
    int[] kept =
        IntStream.range(0, times.length).filter(row -> interval.contains(times[row])).toArray();
    return kept.length == 0
        ? Collections.emptyIterator()
        : Iterators.of(kept.length == times.length ? timed : timed.select(kept));
  }

  static void requireRoom(String id, long steps) {
    if (steps > Limits.MAX_HISTORY) {
      throw HankeliteException.badData(
          "%s has more than %,d time steps, the limit for one id. Keep its latest rows, or average"
              + " them over a longer interval with 'hankelite prepare'.",
          FleetSurvey.name(id), Limits.MAX_HISTORY);
    }
  }

  /** Returns the ids that can be used, in order. */
  public Partitioned<History> histories() {
    return histories;
  }

  public SeriesColumns columns() {
    return columns;
  }

  public Cadence cadence() {
    return cadence;
  }

  public FleetSurvey survey() {
    return survey;
  }

  /** Returns what a user should know of ids that were skipped, and of holes and repeats. */
  public List<String> warnings() {
    return survey.warnings(cadence);
  }

  /**
   * Warns of ids whose next steps are all past for another id. Plain numbers may count from each
   * id's own start, so only dates are compared.
   */
  public Optional<String> endedEarly(int steps) {
    var pass = new EndedEarly(cadence, columns.clock(), survey.latestEnd(), steps);
    if (columns.time() == null
        || !columns.clock().dated()
        || !pass.includes(survey.earliestEnd())) {
      return Optional.empty();
    }
    Named ended = histories.fold("finding ids that ended", pass);
    return Optional.of(
        "The history of %s ends %s or more before the latest row of another: %s. A forecast follows its id's own last row, so theirs are of times that are past. Add their later rows, or leave them out."
            .formatted(Counted.of(ended.count(), "id"), Counted.of(steps, "step"), ended.list()));
  }
}
