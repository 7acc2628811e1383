package hankelite.internal.series.statespace;

import hankelite.internal.series.steps.EncodedRows;
import hankelite.internal.series.steps.Run;
import hankelite.internal.series.steps.Runner;

/**
 * Runs a state-space model freely. A run filters whatever is measured in its first {@code window}
 * rows, ignores later outputs, and starts again after a gap in time or a missing input.
 */
final class FreeRunner implements Runner {
  private final int window;
  private final Ensemble ensemble;

  /** How many rows the run under way has read, up to the window; −1 if there is none. */
  private int read = -1;

  FreeRunner(StateSpaceModel model) {
    window = model.window();
    ensemble = new Ensemble(model, NetworkState.STARTING_DRIFT);
  }

  @Override
  public Run next(EncodedRows rows) {
    Run run = Run.blank(rows, Mode.SIMULATE);
    for (int row = rows.block().firstOwn(); row < rows.size(); row++) {
      // Any earlier row stands for the start of the run under way.
      int start = rows.startOfRun(row, read < 0 ? -1 : row - 1);
      if (start == row) {
        ensemble.restart();
      }
      read = start < 0 ? -1 : start == row ? 0 : read;
      if (read >= 0) {
        ensemble.read(rows, row);
        boolean starting = read < window;
        if (!(starting && rows.hasOutputs(row)) && !ensemble.predict(row, run)) {
          return run.endedAt(row);
        }
        ensemble.advance(rows, row, starting);
        read += starting ? 1 : 0;
      }
    }
    return run;
  }
}
