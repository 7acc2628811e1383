package hankelite.internal.series.io;

import hankelite.HankeliteException;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.exec.Progress;
import hankelite.internal.io.cells.CellSyntax;
import hankelite.internal.io.cells.Column;
import hankelite.internal.io.cells.Names;
import hankelite.internal.io.tables.Output;
import hankelite.internal.io.tables.Predictions;
import hankelite.internal.io.tables.Table;
import hankelite.internal.kind.Detection;
import hankelite.internal.quality.AlarmTally;
import hankelite.internal.quality.Truth;
import hankelite.internal.rows.Along;
import hankelite.internal.rows.Records;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.rows.SeriesColumns;
import hankelite.internal.schema.Counted;
import hankelite.internal.schema.Interval;
import hankelite.internal.series.model.Findings;
import hankelite.internal.series.model.FittedSeries;
import hankelite.internal.series.model.SeriesScores;
import hankelite.internal.series.model.SeriesScores.Scored;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code detect} does for a series in files. */
final class SeriesAlarms {

  private final Table table;
  private final Progress progress;
  private final SeriesColumns columns;
  private final Interval period;
  private final @Nullable String label;

  /** The columns that make up the id and the time. */
  private final List<String> id;

  private final List<String> time;

  private record BadLabel(String text, long position) implements Serializable {}

  private SeriesAlarms(SeriesJobs jobs, Detection asked) {
    table = jobs.table();
    progress = jobs.request().session().progress();
    columns = jobs.model().columns();
    period = jobs.period();
    label = asked.label() == null ? null : table.resolve(asked.label());
    if (label != null && !table.columns().contains(label)) {
      throw Names.unknown(table.columns(), label, "The output");
    }
    id = columns.id() == null ? List.of() : table.parts(columns.id());
    time = columns.time() == null ? List.of() : table.parts(columns.time());
  }

  static Detection.Result detect(SeriesJobs jobs, Detection asked, Detection.Tables wanted) {
    var alarms = new SeriesAlarms(jobs, asked);
    // One refusal must not follow the writing of the other table.
    if (wanted.incidents() != null) {
      Output.requireDistinct(alarms.incidentColumns(), "The table of incidents", true);
    }
    var calibrated = Calibrated.of(jobs.model(), asked, jobs.request()::withFiles, alarms.progress);
    return jobs.withRecords(
        /* withCells= */ true, records -> alarms.run(records, calibrated, wanted));
  }

  private Detection.Result run(Records records, Calibrated calibrated, Detection.Tables wanted) {
    FittedSeries model = calibrated.model();
    model.mismatches(records).forEach(progress::warn);
    if (columns.time() != null && Double.isFinite(records.firstRepeatedTime())) {
      progress.warn(StepWarnings.repeatedTime(model, records.firstRepeatedTime()));
    }
    if (label != null) {
      checkLabels(records, label);
    }
    int[] carried =
        Stream.of(id, time, Stream.ofNullable(label).toList())
            .flatMap(List::stream)
            .mapToInt(table.columns()::indexOf)
            .toArray();
    try (Along<Scored> scored = scores(calibrated).along(records, carried)) {
      Findings findings = scored.results().fold("scoring", new SeriesScores.FindingsPass());
      warnOf(findings, model, records);
      if (wanted.rows() != null) {
        wanted.rows().accept(rows(records, scored, model.outputs(), period));
      }
      if (wanted.incidents() != null) {
        wanted.incidents().accept(incidents(scored));
      }
      return calibrated.result(findings);
    }
  }

  private SeriesScores scores(Calibrated calibrated) {
    int from = id.size();
    int to = from + time.size();
    return new SeriesScores(
        calibrated.model(),
        calibrated.threshold().value(),
        period,
        label == null
            ? null
            : cells -> CellSyntax.truth(Objects.toString(cells[to], "")).orElseThrow(),
        time.isEmpty()
            ? null
            : cells ->
                to == from + 1
                    ? cells[from]
                    : Arrays.stream(cells, from, to)
                        .map(cell -> cell.toString().strip())
                        .collect(Collectors.joining(" ")));
  }

  private void checkLabels(Records records, String column) {
    int cell = table.columns().indexOf(column);
    Comparator<BadLabel> order = Comparator.comparingLong(BadLabel::position);
    records
        .rows()
        .transform((partition, blocks) -> firstBadLabel(blocks, cell).stream().iterator())
        .collect("reading labels")
        .stream()
        .min(order)
        .ifPresent(
            bad -> {
              throw HankeliteException.badData(
                  "%s, column %s: %s %s",
                  table.describe(bad.position),
                  Names.quote(column),
                  Names.quote(bad.text),
                  Truth.NOT_A_LABEL);
            });
  }

  private static Optional<BadLabel> firstBadLabel(Iterator<RowBlock> blocks, int cell) {
    BadLabel first = null;
    while (blocks.hasNext()) {
      RowBlock block = blocks.next();
      for (int row = 0; row < block.size(); row++) {
        long position = block.positions()[row];
        if ((first == null || position < first.position)
            && CellSyntax.truth(block.cells().text(row, cell)).isEmpty()) {
          first = new BadLabel(block.cells().text(row, cell), position);
        }
      }
    }
    return Optional.ofNullable(first);
  }

  /** Warns if a period was named and has no rows, and says whether it did. */
  static boolean warnIfEmpty(Interval period, AlarmTally tally, Progress progress) {
    boolean empty = tally.scored() + tally.unscored() == 0 && !period.equals(Interval.ALL);
    if (empty) {
      progress.warn("No row lies between --from and --until.");
    }
    return empty;
  }

  private void warnOf(Findings findings, FittedSeries model, Records records) {
    findings.wildColumns.forEach(name -> progress.warn(StepWarnings.wildColumn(name) + "."));
    AlarmTally tally = findings.rows;
    if (!warnIfEmpty(period, tally, progress)
        && (tally.scored() == 0 || tally.unscored() > records.recordCount() * model.context())) {
      progress.warn(
          ("No score, and so no alarm, is given to %s of %,d. A score needs one of the row's"
                  + " outputs, and the %s before it since the record's start or a long gap.")
              .formatted(
                  Counted.of(tally.unscored(), "row"),
                  tally.scored() + tally.unscored(),
                  Counted.of(model.context(), "row")));
    }
  }

  private Predictions rows(
      Records records, Along<Scored> scored, List<String> outputs, Interval kept) {
    Partitioned<RowBlock> joined =
        scored
            .join(
                result -> Arrays.copyOf(result.rows().numbers(), SeriesScores.ORDINAL),
                (block, numbers) -> block.withNumbers(numbers).within(kept))
            .filter(block -> block.size() > 0);
    return new Predictions(
        Stream.concat(table.schema().stream(), AlarmCells.OF_A_ROW.stream()).toList(),
        records.inInputOrder(joined).map(block -> block.asRows(row -> cells(block, row, outputs))));
  }

  private static Object[] cells(RowBlock block, int row, List<String> outputs) {
    double[][] scored = block.numbers();
    int own = block.cells().width();
    Object[] cells = block.cells().row(row, AlarmCells.OF_A_ROW.size());
    int kind = (int) scored[SeriesScores.KIND][row];
    AlarmCells.put(
        cells,
        own,
        scored[SeriesScores.SCORE][row],
        kind < 0 ? null : SeriesScores.KINDS.get(kind),
        (int) scored[SeriesScores.CAUSE][row],
        outputs);
    return cells;
  }

  private List<Column> incidentColumns() {
    Function<String, Column> own = name -> table.schema().get(table.columns().indexOf(name));
    return AlarmCells.ofIncidents(
        id.stream().map(own).toList(),
        time.size() == 1
            ? own.apply(time.get(0))
            : time.isEmpty() ? Column.whole("row") : Column.text("time"));
  }

  private Predictions incidents(Along<Scored> scored) {
    int ids = id.size();
    return new Predictions(
        incidentColumns(),
        scored
            .results()
            .filter(block -> !block.incidents().isEmpty())
            .map(
                block ->
                    block.incidents().stream()
                        .map(
                            found ->
                                AlarmCells.of(
                                    Arrays.asList(found.cells()).subList(0, ids),
                                    found.incident(),
                                    UnaryOperator.identity()))
                        .toList()));
  }
}
