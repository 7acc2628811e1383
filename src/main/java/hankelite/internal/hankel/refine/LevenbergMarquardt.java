package hankelite.internal.hankel.refine;

import hankelite.internal.hankel.spectral.Rnn;
import hankelite.internal.linalg.Cholesky;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Gauss–Newton steps, damped toward gradient descent until they lower the training loss. */
public final class LevenbergMarquardt {
  /** The damping of a first step, relative to the mean curvature. */
  public static final double FIRST_DAMPING = 1e-3;

  private static final double LEAST_DAMPING = 1e-15;
  private static final int MAX_REJECTIONS = 14;

  /** A step that gains less than this many observations' worth of error is the last. */
  private static final double NEGLIGIBLE_GAIN = 0.02;

  /** So is one that gains less than this share of the error, however many the observations. */
  private static final double NEGLIGIBLE_SHARE = 1e-6;

  /** Single steps gain unevenly, so {@link Objective#worthwhileGain} is asked of this many. */
  private static final int JUDGED_STEPS = 3;

  /** A loss this small is the rounding error of the data itself. */
  private static final double EXACT_LOSS = 1e-29;

  private LevenbergMarquardt() {}

  /** Descends from {@code start}, and returns the step that held-out data prefers. */
  public static Refined run(
      Rnn start, Objective objective, double firstDamping, int maxIterations, int patience) {
    var current =
        new Refined(start, objective.loss(start), 0, Refined.Ending.UNFINISHED, firstDamping);
    var stopping = new StoppingPoint(current, objective, patience);
    var losses = new ArrayList<Double>();
    while (current.iterations() < maxIterations && Double.isFinite(current.loss().training())) {
      double before = current.loss().training();
      losses.add(before);
      if (before < EXACT_LOSS) {
        return stopping.result(true);
      }
      Objective.Linearization local = objective.linearize(current.model());
      if (!Vectors.allFinite(local.curvature().data())
          || !Vectors.allFinite(local.slope().data())) {
        return stopping.result(false);
      }
      Optional<Refined> next = step(current, local, objective);
      if (next.isEmpty()) {
        return stopping.result(true);
      }
      current = next.get();
      boolean promising = stopping.accept(current);
      boolean converged = hasConverged(losses, current, objective);
      // A heavily damped step is short whether or not the minimum is near.
      if (!promising || (converged && (current.iterations() > 10 || current.damping() < 1e-7))) {
        return stopping.result(converged);
      }
    }
    return stopping.result(false);
  }

  /** Judges the latest step, given the training loss before each step so far. */
  private static boolean hasConverged(List<Double> losses, Refined latest, Objective objective) {
    double now = latest.loss().training();
    double before = losses.get(losses.size() - 1);
    double negligible = Math.max(NEGLIGIBLE_SHARE, NEGLIGIBLE_GAIN / objective.observations());
    return before - now < before * negligible
        || (losses.size() >= JUDGED_STEPS
            && losses.get(losses.size() - JUDGED_STEPS) - now
                < now * objective.worthwhileGain(latest.model()));
  }

  private static Optional<Refined> step(
      Refined from, Objective.Linearization local, Objective objective) {
    int[] free = objective.freeWeights(from.model());
    double scale = Vectors.sum(local.curvature().diagonal()) / free.length;
    double damping = from.damping();
    for (int attempt = 0; attempt < MAX_REJECTIONS; attempt++, damping *= 5) {
      Matrix move =
          Cholesky.of(local.curvature(), Vectors.filled(free.length, damping * scale))
              .solve(local.slope());
      double[] weights = from.model().weights().clone();
      for (int k = 0; k < free.length; k++) {
        weights[free[k]] += move.get(k, 0);
      }
      Rnn model = from.model().withWeights(weights);
      Optional<Loss> lower = objective.lossBelow(model, from.loss().training());
      if (lower.isPresent()) {
        double next = Math.max(damping / 5, LEAST_DAMPING);
        return Optional.of(
            new Refined(model, lower.get(), from.iterations() + 1, from.ending(), next));
      }
    }
    return Optional.empty();
  }
}
