package hankelite.internal.series.window;

import hankelite.FitOptions;
import hankelite.internal.hankel.refine.Loss;
import hankelite.internal.hankel.search.Candidate;
import hankelite.internal.hankel.search.SelectionRule;
import hankelite.internal.hankel.spectral.Estimate;
import hankelite.internal.hankel.spectral.Rnn;
import hankelite.internal.hankel.sums.Shrinkage;
import hankelite.internal.linalg.Matrix;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * Judges one-step 2-RNNs against the linear model of their window. New data finds a product of many
 * inputs far out sooner or later, so each candidate is charged for that risk, and may be offered as
 * a weighted mean with the linear model, which keeps most of a small gain and little of the risk.
 */
public record LinearBlending(Candidate linear, Function<Rnn, Loss> loss, SelectionRule rule) {
  /** Below this share the nonlinear part has shown nothing. */
  private static final double LEAST_SHARE = 0.1;

  /** Past this share the linear part changes too little to be worth its states. */
  private static final double LARGEST_SHARE = 0.75;

  /** Risk is judged on inputs this many times further from their means than those seen. */
  private static final double AMPLIFICATION = 1.25;

  /**
   * Returns the candidates, each charged for its risk and blended where that is better. A spectral
   * model that fits the training rows worse than the linear one is left out: truncation has spoiled
   * it on rare inputs that the held-out rows happen to lack.
   */
  public List<Candidate> judge(List<Candidate> found) {
    double bar = loss.apply(linear.model()).training();
    return found.stream()
        .filter(
            candidate ->
                candidate.method() != Candidate.Method.SPECTRAL
                    || loss.apply(candidate.model()).training() <= bar)
        .map(candidate -> blended(charged(candidate, risk(candidate.model()))))
        .toList();
  }

  private static Candidate charged(Candidate candidate, double risk) {
    var complexity = new Candidate.Complexity(candidate.complexity().degreesOfFreedom(), risk);
    return new Candidate(
        candidate.method(),
        candidate.form(),
        candidate.details(),
        candidate.estimate(),
        candidate.loss(),
        complexity,
        candidate.finisher());
  }

  /** Finishes each part of a blend in its own way. */
  private Estimate finish(Candidate nonlinear, double share) {
    Estimate finished = nonlinear.finish();
    return finished.withModel(mean(finished.model(), linear.finish().model(), share));
  }

  /** Returns how much faster than a product of two inputs the nonlinear part grows, at least 1. */
  private double risk(Rnn model) {
    Rnn difference = model.plus(linear.model().withOutputScaled(-1));
    Matrix amplifier = new Shrinkage(AMPLIFICATION, 0).inputScaling(model.inputSize());
    double growth =
        meanSquare(difference.readingThrough(amplifier))
            / meanSquare(difference)
            / Math.pow(AMPLIFICATION, 4);
    return growth > 1 ? growth : 1;
  }

  /** Returns the mean square of a model's outputs, as the second difference of its error. */
  private double meanSquare(Rnn model) {
    return (trainingError(model, 1) + trainingError(model, -1)) / 2 - trainingError(model, 0);
  }

  private double trainingError(Rnn model, double factor) {
    return loss.apply(model.withOutputScaled(factor)).training();
  }

  /** Returns the blend that has the best score, unless that is nearly one of the two models. */
  private Candidate blended(Candidate nonlinear) {
    List<Loss> losses =
        Stream.of(0.0, 0.5, 1.0)
            .map(share -> loss.apply(mean(nonlinear.model(), linear.model(), share)))
            .toList();
    // One rare event can make the whole gain of either side, so both must show it.
    double share =
        Math.min(
            bestShare(losses, Loss::heldOut, rule.margin(nonlinear)),
            bestShare(losses, Loss::training, rule.margin(nonlinear)));
    if (!(share >= LEAST_SHARE)) {
      return charged(nonlinear, Double.POSITIVE_INFINITY);
    }
    if (share > LARGEST_SHARE || nonlinear.states() + linear.states() > FitOptions.MAX_STATES) {
      return nonlinear;
    }
    Rnn model = mean(nonlinear.model(), linear.model(), share);
    double degrees =
        share * nonlinear.complexity().degreesOfFreedom()
            + (1 - share) * linear.complexity().degreesOfFreedom();
    return new Candidate(
            nonlinear.method(),
            nonlinear.form(),
            nonlinear.details(),
            nonlinear.estimate().withModel(model),
            loss.apply(model),
            new Candidate.Complexity(
                (int) Math.round(degrees), share * share * nonlinear.complexity().risk()),
            blend -> finish(nonlinear, share))
        .with(
            "model",
            nonlinear.method().label() + " and linear",
            "rank",
            nonlinear.states(),
            "nonlinear share",
            share);
  }

  /** The squared error is a parabola in the share, so the shares 0, ½ and 1 give its minimum. */
  private static double bestShare(List<Loss> losses, ToDoubleFunction<Loss> side, double margin) {
    double[] errors = losses.stream().mapToDouble(side).toArray();
    double curvature = 2 * (errors[0] - 2 * errors[1] + errors[2]);
    double slope = errors[0] - errors[2] + curvature;
    return Math.rint(50 * slope / (curvature + margin * errors[2])) / 100;
  }

  private static Rnn mean(Rnn nonlinear, Rnn linear, double share) {
    return nonlinear.withOutputScaled(share).plus(linear.withOutputScaled(1 - share));
  }
}
