package hankelite.testing;

import hankelite.FitReport;
import hankelite.internal.exec.LocalEngine;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.hankel.spectral.LinearModel;
import hankelite.internal.hankel.spectral.Rnn;
import hankelite.internal.hankel.sums.Encoding;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.quality.Ranges;
import hankelite.internal.rows.Cells;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.rows.SeriesColumns;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.series.alarm.Calibrator;
import hankelite.internal.series.alarm.ErrorRows;
import hankelite.internal.series.model.FittedSeries;
import hankelite.internal.series.model.Intervals;
import hankelite.internal.series.model.RowRunner;
import hankelite.internal.series.statespace.Network;
import hankelite.internal.series.statespace.StateSpaceModel;
import hankelite.internal.series.steps.Dynamics;
import hankelite.internal.series.steps.EncodedRows;
import hankelite.internal.series.steps.SeriesCode;
import hankelite.internal.series.steps.SeriesLayout;
import hankelite.internal.series.window.WindowModel;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A random model of each family, with every kind of column, and rows with every kind of flaw. */
public enum Monitored {
  LINEAR,
  WINDOW,
  STATE_SPACE;

  private static final int ROWS = 4500;
  private static final int FIRST_RECORD = 3400;

  /** Returns two records, with gaps, missing values and a level that no model has seen. */
  public static RowBlock rows() {
    var random = new Random(1);
    var ids = new String[ROWS];
    var times = new double[ROWS];
    var numbers = new double[3][ROWS];
    var levels = new String[1][ROWS];
    for (int row = 0; row < ROWS; row++) {
      ids[row] = row < FIRST_RECORD ? "a" : "b";
      times[row] = row == 0 ? 0 : times[row - 1] + (row % 1100 == 0 ? 600 : 60);
      for (double[] column : numbers) {
        column[row] = row % 100 < 99 && random.nextInt(900) == 0 ? Double.NaN : random.nextDouble();
      }
      levels[0][row] = row == 700 ? "new" : List.of("high", "low", "off").get(random.nextInt(3));
    }
    return new RowBlock(
        LongStream.range(0, ROWS).toArray(), ids, times, numbers, levels, Cells.NONE);
  }

  public static Partitioned<RowBlock> split(RowBlock rows, int blockRows, int partitions) {
    return new LocalEngine()
        .split(
            IntStream.iterate(0, from -> from < rows.size(), from -> from + blockRows)
                .mapToObj(from -> rows.slice(from, Math.min(rows.size(), from + blockRows)))
                .toList(),
            partitions);
  }

  public static void feed(RowRunner runner, RowBlock rows, int row) {
    if (row == FIRST_RECORD) {
      runner.restart();
    }
    runner.next(
        rows.time(row),
        0,
        Arrays.stream(rows.numbers()).mapToDouble(column -> column[row]).toArray(),
        new String[] {rows.levels()[0][row]},
        null);
  }

  /** Returns a runner at a rate of false alarms. */
  public static RowRunner runner(FittedSeries model, double rate) {
    return new RowRunner(model, model.calibration().threshold(rate).value());
  }

  public FittedSeries model() {
    var random = new Random(2);
    boolean windowed = this != STATE_SPACE;
    var columns =
        new SeriesColumns(
            List.of("y", "z"),
            List.of("mode", "u"),
            List.of(),
            "id",
            "t",
            List.of("mode"),
            windowed ? 2 : 1,
            windowed ? Map.of("u", 2, "y", 2) : Map.of(),
            List.of(SeriesColumns.Cycle.DAY));
    var layout = new SeriesLayout(columns, List.of(List.of("high", "low", "off")));
    int size = layout.size();
    var code =
        new SeriesCode(
            layout,
            new Encoding(true, Vectors.filled(size, 0.5), Matrix.identity(size).scaled(1.5)),
            60);
    var linear = new LinearModel(3, Matrix.gaussian(1 + 3 * size, 2, random));
    int reads = 3 + layout.current() + 1;
    Dynamics dynamics =
        switch (this) {
          case LINEAR -> new WindowModel(linear.toRnn(), 3);
          case WINDOW -> new WindowModel(Rnn.random(4, 1 + size, 2, random), 3);
          case STATE_SPACE ->
              new StateSpaceModel(List.of(network(reads, random), network(reads, random)), 8, 0.1);
        };
    var encoded = new EncodedRows(rows().numbered(0, 0), code);
    return new FittedSeries(
        dynamics,
        code,
        linear,
        new Intervals(
            Matrix.of(new double[] {-1, -2}, new double[] {-3, -4}),
            Matrix.of(new double[] {1, 2}, new double[] {3, 4})),
        Ranges.UNKNOWN,
        ReadOptions.DEFAULT,
        FitReport.builder().build(),
        Calibrator.fromRows(ErrorRows.of(dynamics, encoded).orElseThrow(), encoded));
  }

  /** Its states are slow to forget, so that a filter that restarts at another row is found out. */
  private static Network network(int reads, Random random) {
    Matrix linear = Matrix.gaussian(5, reads, random).scaled(0.01);
    linear.set(0, 0, Matrix.identity(3).scaled(0.99));
    return Network.of(
        3,
        linear,
        Matrix.gaussian(5, 4, random).scaled(0.001),
        Matrix.gaussian(4, reads, random),
        0.5);
  }
}
