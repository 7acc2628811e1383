package hankelite.internal.hankel.refine;

import static java.util.Objects.requireNonNull;

import hankelite.internal.hankel.spectral.Rnn;
import java.util.Arrays;
import java.util.Iterator;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Refines models by Gauss–Newton while their weights are few, and by L-BFGS beyond.
 *
 * @param minimizer without one, Gauss–Newton is used at any size
 */
public record Refiner(@Nullable Minimizer minimizer) {
  /** Held-out errors are differences of sums, so below this they cannot be told apart. */
  public static final double EXACT_ERROR = 1e-13;

  private static final int MAX_ITERATIONS = 200;
  private static final int MIN_ITERATIONS = 12;
  private static final int MAX_GRADIENT_STEPS = 300;

  /** The flops after which one descent gives up: a few seconds of one core. */
  private static final double DESCENT_WORK = 1e11;

  /** Descends on training data, giving up after {@code patience} steps that overfit. */
  public Refined refine(Rnn start, Objective objective, int patience) {
    return descend(start, objective, LevenbergMarquardt.FIRST_DAMPING, MAX_ITERATIONS, patience);
  }

  /**
   * Continues a descent on an objective that has all the data. One that had stopped early takes a
   * single step at the damping where it stopped, which admits the new data without overfitting.
   */
  public Refined finish(Refined chosen, Objective allData) {
    boolean early = chosen.ending() == Refined.Ending.STOPPED_EARLY;
    double damping =
        early ? 5 * chosen.damping() : Math.min(chosen.damping(), LevenbergMarquardt.FIRST_DAMPING);
    Refined last =
        descend(chosen.model(), allData, damping, early ? 1 : MAX_ITERATIONS, MAX_ITERATIONS);
    return new Refined(
        last.model(),
        last.loss(),
        chosen.iterations() + last.iterations(),
        early ? chosen.ending() : last.ending(),
        last.damping());
  }

  private Refined descend(
      Rnn start, Objective objective, double damping, int iterations, int patience) {
    if (minimizer != null
        && objective instanceof DataObjective data
        && start.weights().length > data.mostGaussNewtonWeights()) {
      return byGradients(
          minimizer, start, data, Math.min(MAX_GRADIENT_STEPS, 5 * iterations), 3 * patience);
    }
    int affordable = (int) Math.max(MIN_ITERATIONS, DESCENT_WORK / objective.work(start));
    return LevenbergMarquardt.run(
        start, objective, damping, Math.min(iterations, affordable), patience);
  }

  private static Refined byGradients(
      Minimizer minimizer, Rnn start, DataObjective objective, int maxSteps, int patience) {
    var latest = new AtomicReference<>(at(start, objective.loss(start), 0));
    var stopping = new StoppingPoint(requireNonNull(latest.get()), objective, patience);
    double firstLoss = requireNonNull(latest.get()).loss().training();
    if (!(firstLoss > EXACT_ERROR && Double.isFinite(firstLoss))) {
      return stopping.result(Double.isFinite(firstLoss));
    }
    Minimizer.Differentiable function =
        (point, gradient) -> {
          Rnn model = start.withWeights(point.clone());
          ErrorPass.Totals totals = objective.pass(model, ErrorPass.Order.GRADIENT);
          latest.set(at(model, totals.loss(), 0));
          double factor = -2 / (objective.observations() * firstLoss);
          Arrays.setAll(gradient, i -> factor * totals.derivatives().get(i, 0));
          return totals.loss().training() / firstLoss;
        };
    Iterator<double[]> steps = minimizer.steps(function, start.weights());
    for (int step = 1; step <= maxSteps; step++) {
      if (!steps.hasNext()) {
        return stopping.result(true);
      }
      Rnn model = start.withWeights(steps.next());
      boolean known =
          Arrays.equals(model.weights(), requireNonNull(latest.get()).model().weights());
      if (!stopping.accept(
          at(model, known ? requireNonNull(latest.get()).loss() : objective.loss(model), step))) {
        break;
      }
    }
    return stopping.result(false);
  }

  private static Refined at(Rnn model, Loss loss, int step) {
    return new Refined(
        model, loss, step, Refined.Ending.UNFINISHED, LevenbergMarquardt.FIRST_DAMPING);
  }
}
