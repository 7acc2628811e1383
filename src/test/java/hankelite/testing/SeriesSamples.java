package hankelite.testing;

import hankelite.FitReport;
import hankelite.internal.exec.LocalEngine;
import hankelite.internal.hankel.spectral.LinearModel;
import hankelite.internal.hankel.spectral.Rnn;
import hankelite.internal.hankel.sums.Encoding;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.quality.Ranges;
import hankelite.internal.rows.Cells;
import hankelite.internal.rows.Records;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.rows.SeriesColumns;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.series.model.FittedSeries;
import hankelite.internal.series.model.Intervals;
import hankelite.internal.series.steps.EncodedRows;
import hankelite.internal.series.steps.SeriesCode;
import hankelite.internal.series.steps.SeriesLayout;
import hankelite.internal.series.window.WindowModel;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Small series in memory, with an output y, and a model that needs no fit. */
public final class SeriesSamples {
  public static final int WINDOW = 3;

  /** The rows of {@link #flawed}: four records of equal length. */
  public static final int ROWS = 600;

  /** Each of four starts, one gap and three missing values costs a window's rows. */
  public static final int WINDOWS = ROWS - 8 * WINDOW;

  private static final List<String> IDS = List.of("a", "b", "c", "d");

  private SeriesSamples() {}

  public static SeriesColumns columns(List<String> inputs, String id, String time) {
    return new SeriesColumns(
        List.of("y"), inputs, List.of(), id, time, List.of(), 1, Map.of(), List.of());
  }

  /** Returns the code that changes no value; a {@code step} of 0 is for rows without times. */
  public static SeriesCode code(SeriesColumns columns, double step) {
    var layout = new SeriesLayout(columns, List.of());
    return new SeriesCode(layout, Encoding.identity(true, layout.size()), step);
  }

  /** Returns rows whose last column is the output. The ids or the times may be empty. */
  public static RowBlock rows(String[] ids, double[] times, double[]... numbers) {
    long[] positions = LongStream.range(0, numbers[0].length).toArray();
    return new RowBlock(positions, ids, times, numbers, new String[0][], Cells.NONE);
  }

  /** Returns one record of {@code y[t] = gain · y[t − lag] + e[t]}, with unit normal e. */
  public static EncodedRows echo(double gain, int lag, int size, Random random) {
    var y = new double[size];
    Arrays.setAll(y, t -> (t < lag ? 0 : gain * y[t - lag]) + random.nextGaussian());
    return new EncodedRows(
        rows(new String[0], new double[0], y).numbered(0, 0),
        code(columns(List.of(), null, null), 0));
  }

  /**
   * Returns records a to d, in blocks of 37 rows. The output of the k-th is noise of size k. The
   * input is missing in rows 40, 340 and 500, and a gap in time comes before row 200.
   */
  public static Records flawed() {
    var random = new Random(0);
    int length = ROWS / IDS.size();
    var ids = new String[ROWS];
    var times = new double[ROWS];
    var u = new double[ROWS];
    var y = new double[ROWS];
    for (int row = 0; row < ROWS; row++) {
      ids[row] = IDS.get(row / length);
      times[row] = row < 200 ? row : row + 10;
      u[row] = Set.of(40, 340, 500).contains(row) ? Double.NaN : random.nextGaussian();
      y[row] = (1 + row / length) * random.nextGaussian();
    }
    RowBlock all = rows(ids, times, u, y);
    List<RowBlock> blocks =
        IntStream.iterate(0, from -> from < ROWS, from -> from + 37)
            .mapToObj(from -> all.slice(from, Math.min(ROWS, from + 37)))
            .toList();
    return Records.of(new LocalEngine().distribute(blocks), model().columns(), WINDOW);
  }

  public static List<RowBlock> flawedSegments() {
    try (Records records = flawed()) {
      return records.withContext().collect("testing");
    }
  }

  /** Returns a random model of the columns of {@link #flawed}. */
  public static FittedSeries model() {
    var random = new Random(0);
    return new FittedSeries(
        new WindowModel(Rnn.random(2, 3, 1, random), WINDOW),
        code(columns(List.of("u"), "id", "t"), 1),
        new LinearModel(WINDOW, Matrix.gaussian(1 + 2 * WINDOW, 1, random)),
        new Intervals(Matrix.of(new double[] {-2}), Matrix.of(new double[] {2})),
        Ranges.UNKNOWN,
        ReadOptions.DEFAULT,
        FitReport.builder().build(),
        null);
  }
}
