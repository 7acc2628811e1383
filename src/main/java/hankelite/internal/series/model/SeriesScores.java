package hankelite.internal.series.model;

import hankelite.internal.exec.Fold;
import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.Mapper;
import hankelite.internal.quality.AlarmTally;
import hankelite.internal.quality.Incident;
import hankelite.internal.quality.NormalScores;
import hankelite.internal.quality.Truth;
import hankelite.internal.rows.Along;
import hankelite.internal.rows.Cells;
import hankelite.internal.rows.Records;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.schema.Interval;
import hankelite.internal.series.alarm.Incidents;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Takes a {@link RowRunner} along each record of a table, once.
 *
 * @param period the rows to tell of. Earlier ones are only followed, and later ones are not read
 * @param labels reads the truth off a row's cells; null if there are no labels
 * @param times reads the time off them, as an incident shows it; null for rows' numbers
 */
public record SeriesScores(
    FittedSeries model,
    double threshold,
    Interval period,
    @Nullable Mapper<Object[], Truth> labels,
    @Nullable Mapper<Object[], Object> times)
    implements Serializable {

  /** The columns of a scored block. A row may have no score (NaN), and no kind or cause (−1). */
  public static final int SCORE = 0;

  public static final int KIND = 1;
  public static final int CAUSE = 2;
  public static final int ORDINAL = 3;

  /** The kinds, by their numbers there. */
  public static final List<Incident.Kind> KINDS = List.of(Incident.Kind.values());

  /** An id's incidents are sorted by their starts, so many at a time. */
  private static final int SORTED_INCIDENTS = 1 << 16;

  /** An incident, with its id and the cells of one of that id's rows. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Found(String id, Object[] cells, Incident incident) implements Serializable {}

  /**
   * What became of a block.
   *
   * @param rows with the columns above for their numbers
   * @param findings those of the whole partition if this is its last block, and else null
   */
  public record Scored(RowBlock rows, List<Found> incidents, @Nullable Findings findings)
      implements Serializable {}

  /** Scores rows that have no labels, and whose incidents do not matter. */
  public static Along<Scored> of(FittedSeries model, Records records, double threshold) {
    return new SeriesScores(model, threshold, Interval.ALL, null, null).along(records, new int[0]);
  }

  /** Scores rows, whose ids, times and labels are the cells at some places. */
  public Along<Scored> along(Records records, int[] cells) {
    return records.along(
        (partition, blocks) -> {
          var scoring = new Scoring();
          return Iterators.map(
              blocks, block -> scoring.next(block.withCells(cells), !blocks.hasNext()));
        });
  }

  /** One partition's run. */
  private final class Scoring {
    private final RowRunner runner = RowRunner.scoring(model, threshold);
    private final Findings findings = new Findings();
    private final List<Incidents.Change> closed = new ArrayList<>();
    private Cells cells = Cells.NONE;
    private int lastRow;
    private final @Nullable Supplier<Object> when =
        times == null ? null : () -> Objects.requireNonNull(times).apply(cells());
    private @Nullable String id;
    private long ordinal;
    private boolean entered;
    private long waited;

    Scored next(RowBlock rows, boolean last) {
      var numbers = new double[rows.numbers().length];
      var levels = new String[rows.levels().length];
      var scored = new double[ORDINAL + 1][rows.size()];
      var incidents = new ArrayList<Found>();
      for (int row = 0; row < rows.size(); row++) {
        if (!rows.id(row).equals(id)) {
          turnTo(rows.id(row), incidents);
        }
        if (rows.time(row) >= period.until()) {
          continue;
        }
        for (int c = 0; c < numbers.length; c++) {
          numbers[c] = rows.numbers()[c][row];
        }
        for (int c = 0; c < levels.length; c++) {
          levels[c] = rows.levels()[c][row];
        }
        cells = rows.cells();
        lastRow = row;
        runner.next(rows.time(row), rows.remainder(row), numbers, levels, when);
        Incident.Kind kind = runner.kind();
        scored[SCORE][row] = runner.score();
        scored[KIND][row] = kind == null ? -1 : KINDS.indexOf(kind);
        scored[CAUSE][row] = runner.cause();
        scored[ORDINAL][row] = (double) ordinal++;
        if (rows.time(row) >= period.from()) {
          waited =
              findings.add(rows.id(row), runner, truth(), !entered, waited, this::keepIfClosed);
          entered = true;
        }
      }
      if (last) {
        turnTo(null, incidents);
      } else if (closed.size() >= SORTED_INCIDENTS) {
        handOver(incidents);
      }
      return new Scored(
          rows.withCells(new int[0]).withNumbers(scored), incidents, last ? findings : null);
    }

    private Object[] cells() {
      return cells.row(lastRow, 0);
    }

    private Truth truth() {
      return labels == null ? Truth.UNKNOWN : labels.apply(cells());
    }

    private void keepIfClosed(Incidents.Change change) {
      if (!change.incident().isOpen()) {
        closed.add(change);
      }
    }

    private void turnTo(@Nullable String next, List<Found> incidents) {
      if (id != null && entered) {
        for (Incidents.Change open : runner.open(null)) {
          findings.incidents.changed(id, open.incident());
          closed.add(open);
        }
      }
      handOver(incidents);
      runner.restart();
      id = next;
      ordinal = 0;
      entered = false;
      waited = 0;
    }

    private void handOver(List<Found> incidents) {
      closed.sort(Comparator.comparingLong(Incidents.Change::ordinal));
      closed.forEach(
          change ->
              incidents.add(new Found(Objects.requireNonNull(id), cells(), change.incident())));
      closed.clear();
    }
  }

  /** Adds up the findings. */
  public record FindingsPass() implements Fold<Scored, Findings> {
    @Override
    public Findings over(Iterator<Scored> blocks) {
      var all = new Findings();
      blocks.forEachRemaining(block -> Optional.ofNullable(block.findings).ifPresent(all::merge));
      return all;
    }

    @Override
    public Findings merge(Findings earlier, Findings later) {
      return earlier.merge(later);
    }

    @Override
    public long resultBytes() {
      return AlarmTally.BYTES;
    }
  }

  /** Sums up the scores of normal rows. */
  public record NormalPass() implements Fold<Scored, NormalScores> {
    @Override
    public NormalScores over(Iterator<Scored> blocks) {
      var normal = new NormalScores();
      blocks.forEachRemaining(
          block -> {
            for (double score : block.rows.numbers()[SCORE]) {
              normal.add(score, 1);
            }
          });
      return normal;
    }

    @Override
    public NormalScores merge(NormalScores earlier, NormalScores later) {
      return earlier.merge(later);
    }

    @Override
    public long resultBytes() {
      return NormalScores.BYTES;
    }
  }
}
