package hankelite.internal.series;

import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.spectral.Rnn;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * 95% prediction intervals, from residuals on held-out rows.
 *
 * @param below encoded offsets {@code [band][output]}; band b serves leads up to 2^b, and the last
 *     band all longer ones
 * @param above the same for the upper end
 */
public record Intervals(Matrix below, Matrix above) implements Serializable {
  private static final double TAIL = 0.025;
  private static final int BANDS = 8;
  private static final int ORIGINS = 200;
  private static final int MAX_RUN_ROWS = 1024;
  private static final int LEAST_RESIDUALS = 20;

  /** Returns the interval of normal residuals with the given mean square, for want of rows. */
  public static Intervals normal(double meanSquare, int outputs) {
    Matrix half = Matrix.rowOf(Vectors.filled(outputs, 1.96 * Math.sqrt(meanSquare)));
    return new Intervals(half.scaled(-1), half);
  }

  /** Measures a model that was not fitted to the held-out rows, one step ahead and in free runs. */
  public static Optional<Intervals> measure(
      Rnn model, int window, Stretch rows, boolean[] heldOut) {
    int p = model.outputSize();
    var residuals = new DoubleStream.Builder[BANDS][p];
    Arrays.stream(residuals).forEach(band -> Arrays.setAll(band, o -> DoubleStream.builder()));
    Forecast oneStep = new Forecaster(model, window, Forecaster.Mode.ONE_STEP).next(rows);
    collect(oneStep, rows, row -> heldOut[row], residuals);
    int[] origins =
        IntStream.range(0, rows.size())
            .filter(row -> heldOut[row] && oneStep.predicts(row))
            .toArray();
    int length = Math.min(MAX_RUN_ROWS, rows.code().horizon() << (BANDS - 1));
    for (int k = 0; k < origins.length; k += Math.max(1, origins.length / ORIGINS)) {
      int from = origins[k] - rows.code().context(window);
      Stretch run = rows.slice(from, Math.min(rows.size(), origins[k] + length));
      Forecast free = new Forecaster(model, window, Forecaster.Mode.SIMULATE).next(run);
      collect(free, run, row -> heldOut[from + row] && free.leads()[row] > 1, residuals);
    }
    var below = new Matrix(BANDS, p);
    var above = new Matrix(BANDS, p);
    int bands = 0;
    while (bands < BANDS && fill(residuals[bands], bands, below, above)) {
      bands++;
    }
    return bands == 0
        ? Optional.empty()
        : Optional.of(new Intervals(below.block(0, bands, 0, p), above.block(0, bands, 0, p)));
  }

  private static void collect(
      Forecast forecast,
      Stretch measured,
      IntPredicate wanted,
      DoubleStream.Builder[][] residuals) {
    int end = forecast.diverged() < 0 ? measured.size() : forecast.diverged();
    for (int row = 0; row < end; row++) {
      if (forecast.predicts(row) && measured.hasOutputs(row) && wanted.test(row)) {
        DoubleStream.Builder[] band = residuals[band(forecast.leads()[row], BANDS)];
        for (int o = 0; o < band.length; o++) {
          band[o].add(measured.output(o, row) - forecast.values()[o][row]);
        }
      }
    }
  }

  /** Sets one band from its quantiles. It covers the prediction and the bands before it. */
  private static boolean fill(
      DoubleStream.Builder[] residuals, int band, Matrix below, Matrix above) {
    for (int o = 0; o < residuals.length; o++) {
      double[] sorted = residuals[o].build().sorted().toArray();
      if (sorted.length < LEAST_RESIDUALS) {
        return false;
      }
      int outside = Math.max(0, (int) (TAIL * (sorted.length + 1)) - 1);
      below.set(band, o, Math.min(sorted[outside], below.get(Math.max(0, band - 1), o)));
      above.set(
          band,
          o,
          Math.max(sorted[sorted.length - 1 - outside], above.get(Math.max(0, band - 1), o)));
    }
    return true;
  }

  private static int band(int lead, int bands) {
    return Math.min(bands - 1, Integer.SIZE - Integer.numberOfLeadingZeros(lead - 1));
  }

  public double below(int lead, int output) {
    return below.get(band(lead, below.rows()), output);
  }

  public double above(int lead, int output) {
    return above.get(band(lead, above.rows()), output);
  }
}
