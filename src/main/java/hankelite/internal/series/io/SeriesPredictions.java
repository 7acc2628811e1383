package hankelite.internal.series.io;

import hankelite.internal.exec.Progress;
import hankelite.internal.io.cells.Column;
import hankelite.internal.io.tables.Predictions;
import hankelite.internal.io.tables.Table;
import hankelite.internal.rows.Records;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.schema.Interval;
import hankelite.internal.series.model.FittedSeries;
import hankelite.internal.series.model.RunSurvey;
import hankelite.internal.series.model.SeriesRuns;
import hankelite.internal.series.steps.BlankRows;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The table that {@code predict} writes for a series. */
public final class SeriesPredictions {
  /** Follows an output's name in that of its predictions. */
  public static final String PREDICTED = "_predicted";

  private SeriesPredictions() {}

  /** Returns the table's own rows, each followed by its predictions and their 95% intervals. */
  public static Predictions of(FittedSeries model, Table table, Records records, boolean simulate) {
    var columns = new ArrayList<>(table.schema());
    addedTo(model.outputs()).forEach(name -> columns.add(Column.number(name)));
    Progress progress = table.engine().progress();
    model.warnings(records, Interval.ALL).forEach(progress::warn);
    var survey = RunSurvey.of(model, records, SeriesRuns.mode(records, simulate));
    survey.warnings(model).forEach(progress::warn);
    BlankRows blanks = survey.blanks();
    if (blanks.isSerious(records.count())) {
      progress.warn(blanks.describe(records, model.context()));
    } else if (blanks.isNotable(records.count())) {
      progress.note(blanks.describe(records, model.context()));
    }
    return new Predictions(
        columns,
        SeriesRuns.predict(model, records, simulate)
            .map(block -> block.asRows(row -> cells(block, row))));
  }

  /** Returns the names of the columns that follow a series' own. */
  public static List<String> addedTo(List<String> outputs) {
    return Stream.of(PREDICTED, "_lower", "_upper")
        .flatMap(suffix -> outputs.stream().map(name -> name + suffix))
        .toList();
  }

  private static Object[] cells(RowBlock block, int row) {
    int own = block.cells().width();
    Object[] cells = block.cells().row(row, block.numbers().length);
    for (int c = 0; c < block.numbers().length; c++) {
      if (!Double.isNaN(block.numbers()[c][row])) {
        cells[own + c] = block.numbers()[c][row];
      }
    }
    return cells;
  }
}
