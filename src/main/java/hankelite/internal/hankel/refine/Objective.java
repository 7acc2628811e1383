package hankelite.internal.hankel.refine;

import hankelite.internal.hankel.spectral.Rnn;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Vectors;
import java.util.Optional;

/** A squared error to lower on training data, and to watch on held-out data. Thread-safe. */
public interface Objective {
  /**
   * The Gauss–Newton model of the training loss, for a step δ in the free weights: {@code loss −
   * 2·δ·slope + δᵀ·curvature·δ}.
   */
  record Linearization(Matrix curvature, Matrix slope) {
    /** Reads both from the Gram matrix of {@code [Jacobian, residual]} over some observations. */
    public static Linearization of(Matrix gram, double observations) {
      int size = gram.rows() - 1;
      Matrix mean = gram.scaled(1 / observations);
      return new Linearization(mean.block(0, size, 0, size), mean.block(0, size, size, size + 1));
    }
  }

  Loss loss(Rnn model);

  /** Returns the loss if its training part is below a bound, which may spare the held-out part. */
  default Optional<Loss> lossBelow(Rnn model, double bound) {
    return Optional.of(loss(model)).filter(loss -> loss.training() < bound);
  }

  Linearization linearize(Rnn model);

  /** Returns the number of training values: examples times outputs. */
  double observations();

  /** Returns a training loss that no model of any size goes below. */
  default double leastLoss() {
    return 0;
  }

  /** Returns the share of the loss that a few steps must gain for a descent to go on. */
  default double worthwhileGain(Rnn model) {
    return 0;
  }

  /** Returns about how many flops {@link #linearize} takes. */
  double work(Rnn model);

  /** Returns the same objective with the held-out data moved into training. */
  Objective onAllData();

  /** Returns the weights that may change, in increasing order. */
  default int[] freeWeights(Rnn model) {
    return Vectors.range(model.weights().length);
  }
}
