package hankelite.internal.series.io;

import hankelite.HankeliteException;
import hankelite.internal.exec.Fold;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.exec.Progress;
import hankelite.internal.io.cells.CellSyntax;
import hankelite.internal.io.cells.Column;
import hankelite.internal.io.cells.Names;
import hankelite.internal.io.tables.Predictions;
import hankelite.internal.io.tables.Table;
import hankelite.internal.kind.Detection;
import hankelite.internal.quality.AlarmTally;
import hankelite.internal.quality.Truth;
import hankelite.internal.rows.Records;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.schema.Counted;
import hankelite.internal.series.model.FittedSeries;
import hankelite.internal.series.model.SeriesScores;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The table that {@code detect} writes for a series, and the tally of its alarms. */
final class SeriesAlarms {
  /** The columns that follow a series' own. */
  static final List<Column> ADDED =
      List.of(Column.number("score"), Column.whole("alarm"), Column.text("cause"));

  private SeriesAlarms() {}

  static Detection.Result detect(SeriesJobs jobs, Detection asked, Consumer<Predictions> write) {
    Table table = jobs.table();
    String label = asked.label() == null ? null : table.resolve(asked.label());
    int labelCell = label == null ? -1 : table.columns().indexOf(label);
    if (label != null && labelCell < 0) {
      throw Names.unknown(table.columns(), label, "The output");
    }
    Progress progress = jobs.request().session().progress();
    Threshold threshold = Threshold.of(jobs.model(), asked, jobs.request()::withFiles, progress);
    FittedSeries model = jobs.model().withCalibration(threshold.calibration());
    return jobs.withRecords(
        /* withCells= */ true,
        /* scorable= */ true,
        records -> {
          model.mismatches(records).forEach(progress::warn);
          if (model.columns().time() != null && Double.isFinite(records.firstRepeatedTime())) {
            progress.warn(StepWarnings.repeatedTime(model, records.firstRepeatedTime()));
          }
          Partitioned<RowBlock> scored = SeriesScores.of(model, records, asked.falseAlarms());
          Tallied tallied = scored.fold("scoring", new TallyPass(labelCell));
          if (tallied.badLabel != null) {
            throw HankeliteException.badData(
                "%s, column %s: %s %s",
                table.describe(tallied.position),
                Names.quote(String.valueOf(label)),
                Names.quote(tallied.badLabel),
                Truth.NOT_A_LABEL);
          }
          warnOfUnscored(model, records, tallied.tally, progress);
          var columns = new ArrayList<>(table.schema());
          columns.addAll(ADDED);
          List<String> outputs = model.outputs();
          write.accept(
              new Predictions(
                  columns, records.inInputOrder(scored).map(block -> cells(block, outputs))));
          return threshold.result(tallied.tally);
        });
  }

  private static void warnOfUnscored(
      FittedSeries model, Records records, AlarmTally tally, Progress progress) {
    if (tally.scored() == 0 || tally.unscored() > records.recordCount() * model.context()) {
      progress.warn(
          ("No score, and so no alarm, is given to %s of %,d. A score needs the row's own values"
                  + " and those of the %s before it, with no gap in time.")
              .formatted(
                  Counted.of(tally.unscored(), "row"),
                  records.count(),
                  Counted.of(model.context(), "row")));
    }
  }

  private static List<Object[]> cells(RowBlock block, List<String> outputs) {
    double[][] scored = block.numbers();
    var rows = new ArrayList<Object[]>();
    for (int row = 0; row < block.size(); row++) {
      int own = block.cells()[row].length;
      Object[] cells = Arrays.copyOf(block.cells()[row], own + ADDED.size());
      double score = scored[SeriesScores.SCORE][row];
      int cause = (int) scored[SeriesScores.CAUSE][row];
      cells[own] = Double.isNaN(score) ? null : score;
      cells[own + 1] = (long) scored[SeriesScores.ALARM][row];
      cells[own + 2] = cause < 0 ? null : outputs.get(cause);
      rows.add(cells);
    }
    return rows;
  }

  /** A tally, and the first label that could not be read, with its position. */
  record Tallied(AlarmTally tally, @Nullable String badLabel, long position)
      implements Serializable {}

  /**
   * Counts the alarms of scored blocks, against the label in one of their cells unless it is −1.
   */
  record TallyPass(int labelCell) implements Fold<RowBlock, Tallied> {
    @Override
    public Tallied over(Iterator<RowBlock> blocks) {
      var tally = new AlarmTally();
      String badLabel = null;
      long position = Long.MAX_VALUE;
      while (blocks.hasNext()) {
        RowBlock block = blocks.next();
        for (int row = 0; row < block.size(); row++) {
          String label = labelCell < 0 ? "" : Objects.toString(block.cells()[row][labelCell], "");
          Optional<Truth> truth = CellSyntax.truth(label);
          if (truth.isEmpty() && block.positions()[row] < position) {
            badLabel = label;
            position = block.positions()[row];
          }
          tally.add(
              block.numbers()[SeriesScores.SCORE][row],
              block.numbers()[SeriesScores.ALARM][row] > 0,
              truth.orElse(Truth.UNKNOWN));
        }
      }
      return new Tallied(tally, badLabel, position);
    }

    @Override
    public Tallied merge(Tallied earlier, Tallied later) {
      Tallied first = earlier.position <= later.position ? earlier : later;
      return new Tallied(earlier.tally.merge(later.tally), first.badLabel, first.position);
    }

    @Override
    public long resultBytes() {
      return labelCell < 0 ? 1 << 10 : AlarmTally.BYTES;
    }
  }
}
