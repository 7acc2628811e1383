package hankelite.internal.learn;

import hankelite.internal.refine.Refiner;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;

/**
 * The order of candidates. Held-out errors are noisy, so each is charged for its model's degrees of
 * freedom, and a more complex model must earn its place.
 *
 * @param values the number of observed outputs
 * @param charge how many values' worth of error one degree of freedom costs
 * @param nonlinearMargin the share by which any other model must beat the linear one, since
 *     held-out blocks lie among the training ones and flatter it
 */
record Parsimony(double values, double charge, double nonlinearMargin)
    implements Comparator<Trial> {

  /** A model that gains more than this has found the law of the system, however steep. */
  private static final double LARGEST_MARGIN = 1;

  static Parsimony forExamples(double values) {
    return new Parsimony(values, 1.5, 0);
  }

  static Parsimony forSeries(double values) {
    return new Parsimony(values, 1, 0.06);
  }

  double score(Trial trial) {
    return Math.max(trial.error(), Refiner.EXACT_ERROR)
        * (1 + charge * trial.degreesOfFreedom() / values)
        * (1 + margin(trial));
  }

  /** Returns the share of its error that a candidate is charged for its risk. */
  double margin(Trial trial) {
    return Math.min(LARGEST_MARGIN, nonlinearMargin * trial.risk());
  }

  @Override
  public int compare(Trial a, Trial b) {
    return Double.compare(score(a), score(b));
  }

  /** Returns the best of at least one candidate; of equals, the first. */
  Trial best(Collection<Trial> trials) {
    return Collections.min(trials, this);
  }
}
