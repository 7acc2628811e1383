package hankelite.internal.hankel.refine;

import hankelite.internal.exec.Fold;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.hankel.spectral.Rnn;
import hankelite.internal.hankel.sums.Batch;
import hankelite.internal.hankel.sums.Examples;
import hankelite.internal.linalg.Vectors;
import java.util.Iterator;

/**
 * The squared error of a model by passes over encoded examples, for lengths whose normal equations
 * would not fit. A pass is linear in the number of examples and in their length.
 */
public final class DataObjective implements Objective {
  /**
   * Each fitted weight costs about one observation's worth of error on new data. Steps that gain
   * this share of that cost are lost in it.
   */
  private static final double LOST_IN_NOISE = 0.01;

  /** Past this many weights, a pass for the curvature costs as much as tens of gradients. */
  private static final int GAUSS_NEWTON_WEIGHTS = 700;

  /** Windows are worth more, since their correlated lags take L-BFGS hundreds of steps. */
  private static final int WINDOW_GAUSS_NEWTON_WEIGHTS = 1200;

  private final Partitioned<Batch> searched;
  private final Partitioned<Batch> everything;
  private final boolean trainOnAll;
  private final boolean windows;
  private final double observations;
  private final double meanLength;

  /** Searches on the examples' sample, and finishes on them all. */
  public static DataObjective of(Examples examples) {
    return of(examples.sample(), examples.all());
  }

  public static DataObjective of(Partitioned<Batch> sample, Partitioned<Batch> everything) {
    return new DataObjective(
        sample, everything, sample.fold("counting", new Sizes()), false, false);
  }

  /**
   * The same for the windows of a series. No model fits those exactly, and wide ones leave many
   * weights that the data barely determines, so a descent ends once its gains are lost in noise.
   */
  public static DataObjective ofWindows(Examples windows) {
    double[] sizes = windows.sample().fold("counting", new Sizes());
    return new DataObjective(windows.sample(), windows.all(), sizes, false, true);
  }

  private DataObjective(
      Partitioned<Batch> searched,
      Partitioned<Batch> everything,
      double[] sizes,
      boolean all,
      boolean windows) {
    this.searched = searched;
    this.everything = everything;
    this.windows = windows;
    trainOnAll = all || sizes[0] == 0;
    observations = trainOnAll ? sizes[1] : sizes[0];
    meanLength = sizes[2] / sizes[1];
  }

  @Override
  public Loss loss(Rnn model) {
    return pass(model, ErrorPass.Order.VALUE).loss();
  }

  @Override
  public Linearization linearize(Rnn model) {
    return Linearization.of(pass(model, ErrorPass.Order.CURVATURE).derivatives(), observations);
  }

  ErrorPass.Totals pass(Rnn model, ErrorPass.Order order) {
    return searched.fold("refining", new ErrorPass(model, order, trainOnAll));
  }

  @Override
  public double observations() {
    return observations;
  }

  @Override
  public double worthwhileGain(Rnn model) {
    return windows ? LOST_IN_NOISE * model.degreesOfFreedom() / observations : 0;
  }

  /** Returns the most weights for which Gauss–Newton is quicker than L-BFGS. */
  int mostGaussNewtonWeights() {
    return windows ? WINDOW_GAUSS_NEWTON_WEIGHTS : GAUSS_NEWTON_WEIGHTS;
  }

  @Override
  public double work(Rnn model) {
    double weights = model.weights().length;
    // The loops over steps run several times slower than the GEMM.
    return observations * weights * (weights + 30 * meanLength);
  }

  @Override
  public Objective onAllData() {
    return new DataObjective(
        everything, everything, everything.fold("counting", new Sizes()), true, windows);
  }

  /** Counts training values, all values, and the steps before all values. */
  record Sizes() implements Fold<Batch, double[]> {

    @Override
    public double[] over(Iterator<Batch> batches) {
      var sizes = new double[3];
      while (batches.hasNext()) {
        Batch batch = batches.next();
        for (int length : batch.labeledLengths()) {
          double[][] present = batch.presentOutputs(length);
          double values = (double) present.length * present[0].length;
          Vectors.addTo(sizes, values, new double[] {batch.heldOut() ? 0 : 1, 1, length});
        }
      }
      return sizes;
    }

    @Override
    public double[] merge(double[] earlier, double[] later) {
      return Vectors.plus(earlier, 1, later);
    }
  }
}
