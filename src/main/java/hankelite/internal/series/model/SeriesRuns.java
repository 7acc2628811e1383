package hankelite.internal.series.model;

import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.rows.Records;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.series.steps.EncodedRows;
import hankelite.internal.series.steps.Run;
import hankelite.internal.series.steps.Runner;
import java.util.ArrayList;
import java.util.Iterator;

/** Runs a model of a series over ordered rows. */
public final class SeriesRuns {
  private SeriesRuns() {}

  /**
   * Returns the rows in input order. Their numbers are the prediction of each output, then each
   * lower bound, then each upper bound; NaN where there is no full window.
   */
  public static Partitioned<RowBlock> predict(
      FittedSeries model, Records records, boolean simulate) {
    Runner.Mode mode = mode(records, simulate);
    return records.inInputOrder(
        blocks(model, records, mode)
            .transform(
                (partition, blocks) -> {
                  var forecaster = model.dynamics().runner(mode);
                  var bounds = new RunBounds(model, mode);
                  return Iterators.map(
                      blocks,
                      block ->
                          decode(
                              model,
                              bounds,
                              forecaster
                                  .next(new EncodedRows(block, model.code()))
                                  .orRefuse(model.isForFreeRuns())));
                }));
  }

  public static Runner.Mode mode(Records records, boolean simulate) {
    if (simulate) {
      return Runner.Mode.SIMULATE;
    }
    return records.anyRecordEndsBlank() ? Runner.Mode.FORECAST : Runner.Mode.ONE_STEP;
  }

  /**
   * Returns the blocks that a mode needs: one that feeds back, or follows each id's scale, gets
   * each record in one task.
   */
  public static Partitioned<RowBlock> blocks(
      FittedSeries model, Records records, Runner.Mode mode) {
    if (mode == Runner.Mode.ONE_STEP && model.intervals().units().length == 0) {
      return records.withContext();
    }
    int context = model.lookBack();
    int outputs = model.outputs().size();
    return records
        .wholeRecords()
        .transform(
            (partition, blocks) ->
                Records.withContext(
                    mode == Runner.Mode.FORECAST ? keepingBlankRunsWhole(blocks, outputs) : blocks,
                    null,
                    context));
  }

  /** Only the row after a run of blanks shows whether the run ends its record. */
  private static Iterator<RowBlock> keepingBlankRunsWhole(Iterator<RowBlock> blocks, int outputs) {
    return Iterators.from(
        () -> {
          var run = new ArrayList<RowBlock>();
          boolean open = true;
          while (open && blocks.hasNext()) {
            RowBlock block = blocks.next();
            run.add(block);
            open = block.lacksOutput(block.size() - 1, outputs);
          }
          return run.isEmpty() ? null : RowBlock.join(run);
        });
  }

  private static RowBlock decode(FittedSeries model, RunBounds bounds, Run forecast) {
    RunBounds.Offsets offsets = bounds.next(forecast);
    RowBlock block = forecast.fed().block();
    RowBlock own = block.own();
    int p = model.outputs().size();
    var columns = new double[3 * p][own.size()];
    for (int o = 0; o < p; o++) {
      for (int row = 0; row < own.size(); row++) {
        double value = forecast.values()[o][block.firstOwn() + row];
        columns[o][row] = value;
        columns[p + o][row] = value + offsets.below()[o][block.firstOwn() + row];
        columns[2 * p + o][row] = value + offsets.above()[o][block.firstOwn() + row];
      }
    }
    for (int c = 0; c < columns.length; c++) {
      model.code().decodeAll(c % p, columns[c]);
    }
    return own.withNumbers(columns);
  }
}
