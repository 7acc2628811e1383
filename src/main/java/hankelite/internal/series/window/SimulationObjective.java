package hankelite.internal.series.window;

import hankelite.internal.hankel.refine.Loss;
import hankelite.internal.hankel.refine.Objective;
import hankelite.internal.hankel.refine.RowJacobian;
import hankelite.internal.hankel.refine.Unrolled;
import hankelite.internal.hankel.spectral.Rnn;
import hankelite.internal.linalg.OuterProductSum;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.series.steps.EncodedRows;
import hankelite.internal.series.steps.Run;
import hankelite.internal.series.steps.Runner;
import hankelite.internal.series.steps.SeriesCode;
import hankelite.internal.series.steps.Windowing;
import java.util.Arrays;
import java.util.Iterator;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * The squared error of free runs along some rows, each of which starts where the rows break.
 * Held-out runs are scored apart.
 */
public final class SimulationObjective implements Objective {
  private final EncodedRows rows;
  private final boolean[] heldOut;
  private final Supplier<EncodedRows> everything;
  private final int window;
  private final int[] freeWeights;
  private final double observations;

  /**
   * Creates the objective; empty {@code freeWeights} leave every weight free. It is finished on
   * {@code everything}.
   */
  public SimulationObjective(
      EncodedRows rows,
      boolean[] heldOut,
      Supplier<EncodedRows> everything,
      int window,
      int[] freeWeights) {
    this.rows = rows;
    this.everything = everything;
    this.heldOut = heldOut;
    this.window = window;
    this.freeWeights = freeWeights;
    long training = rows.windowEnds(window).filter(row -> !heldOut[row]).count();
    observations = Math.max(1, training) * (double) rows.code().outputSize();
  }

  private Run run(Rnn model) {
    return new WindowRunner(new WindowModel(model, window), Runner.Mode.SIMULATE, false).next(rows);
  }

  @Override
  public Loss loss(Rnn model) {
    Run run = run(model);
    if (run.diverged() >= 0) {
      return new Loss(Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY);
    }
    var squares = new double[2];
    var counts = new long[2];
    for (int row = 0; row < rows.size(); row++) {
      for (int o = 0; run.predicts(row) && rows.hasOutputs(row) && o < model.outputSize(); o++) {
        double residual = rows.output(o, row) - run.values()[o][row];
        squares[heldOut[row] ? 1 : 0] += residual * residual;
        counts[heldOut[row] ? 1 : 0]++;
      }
    }
    double training = squares[0] / counts[0];
    return new Loss(training, counts[1] == 0 ? training : squares[1] / counts[1]);
  }

  /**
   * A prediction depends on the weights directly, and through the earlier predictions in its
   * window. So each row's derivative is its one-step derivative plus a combination of earlier rows'
   * ones.
   */
  @Override
  public Linearization linearize(Rnn model) {
    Run run = run(model);
    int[] free = freeWeights(model);
    int p = model.outputSize();
    int memory = rows.code().context(window) + 1;
    var recent = new double[memory][p][free.length + 1];
    var gram = new OuterProductSum(free.length + 1);
    int[] predicted = IntStream.range(0, rows.size()).filter(run::predicts).toArray();
    for (Iterator<int[]> chunks = Windowing.chunks(predicted); chunks.hasNext(); ) {
      int[] ends = chunks.next();
      var unrolled =
          new Unrolled(model, run.fed().windows(ends, window, false).inputs(), ends.length);
      var direct = new RowJacobian[p];
      Arrays.setAll(
          direct, o -> new RowJacobian(model, free, unrolled, window, o, ends.length, true));
      for (int r = 0; r < ends.length; r++) {
        int row = ends[r];
        for (int o = 0; o < p; o++) {
          double[] total = recent[row % memory][o];
          for (int k = 0; k < free.length; k++) {
            total[k] = direct[o].byWeight[k][r];
          }
          addFeedback(total, run, row, direct[o].byInput, r, recent);
          if (!heldOut[row] && rows.hasOutputs(row)) {
            total[free.length] = rows.output(o, row) - run.values()[o][row];
            gram.addOne(total);
          }
          total[free.length] = 0;
        }
      }
    }
    return Linearization.of(gram.sum(), observations);
  }

  private void addFeedback(
      double[] total, Run run, int row, double[][][] byInput, int r, double[][][] recent) {
    SeriesCode code = rows.code();
    for (int t = 0; t < window; t++) {
      int source = row - code.context(window) + t;
      for (int o = 0; run.predicts(source) && o < code.outputSize(); o++) {
        double slope = 0;
        for (int k = 0; k < code.outputComponents(o); k++) {
          slope +=
              byInput[t][code.outputComponent(o) + k][r]
                  * code.componentSlope(o, k, run.values()[o][source]);
        }
        Vectors.addTo(total, slope, recent[source % recent.length][o]);
      }
    }
  }

  @Override
  public double observations() {
    return observations;
  }

  @Override
  public double work(Rnn model) {
    double weights = freeWeights(model).length;
    // The loops along the rows run many times slower than the GEMM.
    return observations * weights * (weights + 150.0 * window);
  }

  @Override
  public Objective onAllData() {
    EncodedRows all = everything.get();
    return new SimulationObjective(all, new boolean[all.size()], everything, window, freeWeights);
  }

  @Override
  public int[] freeWeights(Rnn model) {
    return freeWeights.length == 0 ? Objective.super.freeWeights(model) : freeWeights;
  }
}
