package hankelite.internal.series.statespace;

import hankelite.internal.hankel.refine.Refiner;
import hankelite.internal.linalg.Cholesky;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Levenberg–Marquardt with geodesic acceleration on the free-run error of one network. It can be
 * resumed, and remembers the step that held-out runs preferred. W and V decay toward zero by {@code
 * decay · error / values}, which fades as the data grows or the fit tightens. Not thread-safe.
 */
public final class Descent {
  private static final double FIRST_DAMPING = 1e-2;
  private static final double LEAST_DAMPING = 1e-14;
  private static final double DAMPING_FACTOR = 3;
  private static final int MOST_REJECTIONS = 14;

  /** A correction larger than this share of its step shows that the step is too long. */
  private static final double MOST_BEND = 0.75;

  private static final int STEPS_BETWEEN_NOISES = 5;
  private static final double LEAST_NOISE = 1e-10;
  private static final double MOST_NOISE = 2;

  /** The descent has converged once so many steps gain less than this share together. */
  private static final int STALL_STEPS = 5;

  private static final double STALL_GAIN = 1e-3;

  private final PackedRuns training;
  private final @Nullable PackedRuns heldOut;
  private final double decay;
  private final List<Double> errors = new ArrayList<>();
  private Network current;
  private double damping = FIRST_DAMPING;
  private Network best;
  private double bestScore = Double.POSITIVE_INFINITY;
  private int bestStep;
  private double bestDamping = FIRST_DAMPING;
  private int earlierSteps;
  private boolean ended;

  /** Prepares a descent. With nothing held out, its last step is its best. */
  Descent(Network start, double decay, PackedRuns training, @Nullable PackedRuns heldOut) {
    this.training = training;
    this.heldOut = heldOut;
    this.decay = decay;
    current = start;
    best = start;
  }

  /** Returns a descent that goes on from this one's last step, under another decay. */
  Descent forked(double otherDecay) {
    var fork = new Descent(current, otherDecay, training, heldOut);
    fork.damping = damping;
    fork.earlierSteps = allSteps();
    fork.best = best;
    fork.bestScore = bestScore;
    return fork;
  }

  /** Returns a descent from this one's best step on other runs, with nothing held out. */
  Descent continuedOn(PackedRuns runs) {
    var continued = new Descent(best, decay, runs, null);
    continued.damping =
        Math.min(FIRST_DAMPING, Math.max(bestDamping, LEAST_DAMPING) * DAMPING_FACTOR);
    continued.earlierSteps = allSteps();
    return continued;
  }

  Network best() {
    return best;
  }

  /**
   * Returns the best step's mean squared error on the held-out runs, or else on the training ones.
   */
  double score() {
    return bestScore;
  }

  /** Returns how many steps were taken, by this descent and those that it goes on from. */
  int allSteps() {
    return earlierSteps + steps();
  }

  private int steps() {
    return Math.max(0, errors.size() - 1);
  }

  /**
   * Takes up to so many steps, giving up after {@code patience} that held-out runs do not reward.
   */
  Descent run(int steps, int patience) {
    if (errors.isEmpty()) {
      accept(current, training.error(current));
    }
    for (int k = 0; k < steps && !ended; k++) {
      ended = !step() || steps() - bestStep >= patience || hasStalled();
    }
    return this;
  }

  private double error() {
    return errors.get(errors.size() - 1);
  }

  private boolean hasStalled() {
    return steps() > STALL_STEPS && error() > (1 - STALL_GAIN) * errors.get(steps() - STALL_STEPS);
  }

  private void accept(Network network, double error) {
    current = network;
    errors.add(error);
    double score = heldOut == null ? error : heldOut.error(network);
    if (score < bestScore || heldOut == null) {
      best = network;
      bestScore = score;
      bestStep = steps();
      bestDamping = damping;
    }
  }

  private boolean step() {
    if (!Double.isFinite(error()) || error() < Refiner.EXACT_ERROR) {
      return false;
    }
    Network from = steps() % STEPS_BETWEEN_NOISES == 0 ? withBetterNoise() : current;
    Matrix gram =
        training.runs().fold("summing JᵀJ", new JacobianPass(from)).scaled(1 / training.values());
    if (!Vectors.allFinite(gram.data())) {
      return false;
    }
    int size = from.weights().length;
    double error = gram.get(size, size);
    var penalty = new double[size];
    Arrays.setAll(penalty, k -> from.isOfUnits(k) ? decay * error / training.values() : 0);
    Matrix curvature = gram.block(0, size, 0, size);
    Matrix slope =
        gram.block(0, size, size, size + 1)
            .plus(-1, Matrix.columnOf(from.weights()).scaleRows(penalty));
    for (int attempt = 0; attempt < MOST_REJECTIONS; attempt++, damping *= DAMPING_FACTOR) {
      Network moved =
          proposal(
              from, Cholesky.of(curvature, Vectors.map(penalty, value -> value + damping)), slope);
      double after = moved == null ? Double.POSITIVE_INFINITY : training.error(moved);
      if (moved != null && after + decayOf(moved, penalty) < error + decayOf(from, penalty)) {
        damping = Math.max(LEAST_DAMPING, damping / DAMPING_FACTOR);
        accept(moved, after);
        return true;
      }
    }
    return false;
  }

  /** Returns the network after the step v + a/2, unless that bends too much or is not stable. */
  private @Nullable Network proposal(Network from, Cholesky hessian, Matrix slope) {
    double[] velocity = Stability.constrain(from, hessian.solve(slope).data(), hessian::solve);
    double[] bend =
        training
            .runs()
            .fold("bending the step", new AccelerationPass(from, Matrix.columnOf(velocity)));
    double[] acceleration =
        hessian.solve(Matrix.columnOf(bend).scaled(1 / training.values())).data();
    if (!(Vectors.norm(acceleration) <= MOST_BEND * Vectors.norm(velocity))) {
      return null;
    }
    Network moved =
        from.moved(
            1,
            Stability.constrain(from, Vectors.plus(velocity, 0.5, acceleration), hessian::solve));
    return moved.isStable() ? moved : null;
  }

  private static double decayOf(Network network, double[] penalty) {
    return Vectors.dot(
        Matrix.columnOf(network.weights()).scaleRows(penalty).data(), network.weights());
  }

  /** The filter's gains are constants to J, so its noise is tuned apart, by factors of ten. */
  private Network withBetterNoise() {
    for (double factor : new double[] {0.1, 10}) {
      Network other = current.withNoise(factor * current.noise());
      if (other.noise() > LEAST_NOISE
          && other.noise() < MOST_NOISE
          && training.error(other) < (1 - STALL_GAIN) * error()) {
        return other;
      }
    }
    return current;
  }
}
