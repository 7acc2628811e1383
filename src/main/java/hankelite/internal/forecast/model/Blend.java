package hankelite.internal.forecast.model;

import hankelite.internal.forecast.proposals.Description;
import hankelite.internal.forecast.proposals.Proposals;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Vectors;
import java.io.Serializable;
import java.util.Arrays;

/**
 * The rule that weighs proposals in one domain. A forecast departs from the plain one by {@code p W
 * g}, which is bilinear in the proposals p and in the terms g: 1, the traits, and a few of the
 * lead.
 *
 * @param center the mean of each trait in training
 * @param scale its standard deviation
 * @param weights W, shape [proposals, terms]
 * @param spread the weights of the terms in the logarithm of the errors' size
 * @param shapes the errors' quantiles in units of that size, for usual and for rare demand
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Blend(double[] center, double[] scale, Matrix weights, double[] spread, Matrix shapes)
    implements Serializable {
  public static final int TERMS = Proposals.TRAITS + 5;

  /**
   * The spread also reads the change that it expects, how far the proposals disagree, and the
   * inputs' effect.
   */
  public static final int SPREAD_TERMS = TERMS + 3;

  /** The quantiles of a shape lie so far apart in their log odds, around the median. */
  private static final double ODDS = 0.5;

  public static final int KNOTS = 31;

  /** The prior goes over from smoothing to autoregressions between these lengths. */
  private static final double SHORT = 150;

  private static final double LONG = 600;

  /** A trait counts up to so many standard deviations from its center. */
  private static final double REACH = 2.5;

  /**
   * Returns the blend of a panel that has taught nothing: a mean of sensible forecasts, with
   * logistic errors.
   *
   * @param length the values of the usual channel. The longer it is, the more autoregressions count
   * @param trust a share that goes to the common map before the others are dealt out
   */
  public static Blend prior(int steps, int length, double trust) {
    var weights = new Matrix(Proposals.COUNT, TERMS);
    double longer = Math.max(0, Math.min(1, Math.log(length / SHORT) / Math.log(LONG / SHORT)));
    double shorter = 1 - longer;
    weights.set(Proposals.LEVELS, 0, shorter * 0.35);
    weights.set(Proposals.LEVELS + 1, 0, shorter * 0.2);
    weights.set(
        Proposals.DRIFT, 0, shorter * 0.25 * Math.sqrt(Math.min(steps, Proposals.SLOPE_REACH)));
    weights.set(Proposals.SEASONAL + 2, 0, shorter * 0.1);

    weights.set(Proposals.CYCLE, 0, 0.1 + shorter * 0.2);
    weights.set(Proposals.BURG, 0, 0.15 + longer * 0.05);
    weights.set(Proposals.BURG_OF_CHANGES, 0, 0.15 - longer * 0.05);
    weights.set(Proposals.OWN, 0, longer * 0.35);
    weights.set(Proposals.MAP, 0, 0.05 + longer * 0.3);
    Arrays.setAll(weights.data(), k -> (1 - trust) * weights.data()[k]);
    weights.add(Proposals.MAP, 0, trust);
    var spread = new double[SPREAD_TERMS];

    spread[TERMS] = 1;
    spread[TERMS + 2] = 0.3;
    var logistic = new double[KNOTS];
    Arrays.setAll(logistic, k -> logOdds(k) / Math.log(4));
    return new Blend(
        new double[Proposals.TRAITS],
        Vectors.filled(Proposals.TRAITS, 1),
        weights,
        spread,
        Matrix.of(logistic, logistic));
  }

  public static double logOdds(int knot) {
    return (knot - (KNOTS - 1) / 2.0) * ODDS;
  }

  /** Returns the terms of the spread at one lead, which begin with those of the weights. */
  public double[] terms(double[] traits, double[] proposals, double miss, int lead, int steps) {
    var terms = new double[SPREAD_TERMS];
    terms[0] = 1;
    for (int k = 0; k < traits.length; k++) {
      terms[1 + k] = Math.max(-REACH, Math.min(REACH, (traits[k] - center[k]) / scale[k]));
    }
    double ahead = 2 * Math.log(Math.min(lead + 1, steps)) / Math.log(steps + 1) - 1;
    terms[TERMS - 4] = ahead;
    terms[TERMS - 3] = ahead * ahead - 0.4;
    terms[TERMS - 2] = ahead * terms[1 + Proposals.WANDERING];
    terms[TERMS - 1] = ahead * terms[1 + Proposals.TRENDING];
    terms[TERMS] = Math.log(miss);
    terms[TERMS + 1] =
        Math.log(
            Math.abs(proposals[Proposals.BURG] - proposals[Proposals.BURG_OF_CHANGES]) / miss
                + 0.5);
    terms[TERMS + 2] = Math.log1p(Math.abs(proposals[Proposals.EFFECT]) / miss);
    return terms;
  }

  /** Returns the forecast of some leads. */
  Band.Part forecast(Description described, int[] leads, int steps) {
    var centers = new double[leads.length];
    var spreads = new double[leads.length];
    for (int k = 0; k < leads.length; k++) {
      int lead = leads[k];
      double[] proposals = described.proposals().row(lead);
      double[] terms = terms(described.traits(), proposals, described.misses()[lead], lead, steps);
      double departure = 0;
      for (int p = 0; p < proposals.length; p++) {
        departure += proposals[p] * Vectors.dot(weights.data(), p * TERMS, terms, 0, TERMS);
      }
      centers[k] = described.plain()[lead] + described.unit() * departure;
      spreads[k] = described.unit() * Math.exp(Vectors.dot(spread, terms));
    }
    return new Band.Part(
        described.units(), centers, spreads, shapes.row(described.units().isRare() ? 1 : 0));
  }

  /** Returns a shape's quantile, on a line through the nearest two. */
  static double quantile(double[] shape, double probability) {
    double place = (Math.log(probability / (1 - probability)) - logOdds(0)) / ODDS;
    int below = (int) Math.max(0, Math.min(KNOTS - 2, place));
    return shape[below] + (place - below) * (shape[below + 1] - shape[below]);
  }
}
