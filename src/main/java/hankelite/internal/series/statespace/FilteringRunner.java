package hankelite.internal.series.statespace;

import hankelite.internal.series.steps.EncodedRows;
import hankelite.internal.series.steps.Restarts;
import hankelite.internal.series.steps.Run;
import hankelite.internal.series.steps.Runner;

/**
 * Runs a state-space model that filters every measured row. The filter starts afresh at fixed rows
 * of each record, some way before the rows that it predicts, so that partitions change nothing. It
 * is not restarted within a forecast.
 */
record FilteringRunner(StateSpaceModel model, Mode mode) implements Runner {
  @Override
  public Run next(EncodedRows rows) {
    Run run = Run.blank(rows, mode);
    long[] ordinals = rows.block().ordinals();
    var ensemble = new Ensemble(model, model.drift());
    for (int first = rows.block().firstOwn(), end; first < rows.size(); first = end) {
      end = first + 1;
      while (end < rows.size()
          && rows.continuesRecord(end)
          && (ordinals[end] % Restarts.PERIOD != 0 || run.askedFor()[end])) {
        end++;
      }
      long anchor = run.askedFor()[first] ? Math.max(0, ordinals[first] - 1) : ordinals[first];
      int from = first;
      while (rows.continuesRecord(from)
          && ordinals[from] > anchor - anchor % Restarts.PERIOD - Restarts.OVERLAP) {
        from--;
      }
      int overflowed = filter(ensemble, run, from, first, end);
      if (overflowed >= 0) {
        return run.endedAt(overflowed);
      }
    }
    return run;
  }

  /** Filters from one row, and predicts from another. Returns the row that overflowed, or −1. */
  private int filter(Ensemble ensemble, Run run, int from, int first, int end) {
    EncodedRows rows = run.fed();
    for (int row = from, start = -1; row < end; row++) {
      start = rows.startOfRun(row, start);
      if (start == row) {
        ensemble.restart();
      }
      if (start >= 0) {
        ensemble.read(rows, row);
        boolean starting = row - start < model.window() && rows.hasOutputs(row);
        if (row >= first && !starting && !ensemble.predict(row, run)) {
          return row;
        }
        ensemble.advance(rows, row, true);
      }
    }
    return -1;
  }
}
