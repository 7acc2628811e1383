package hankelite.internal.learn;

import hankelite.FitOptions;
import hankelite.internal.refine.Loss;
import hankelite.internal.spectral.Rnn;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.DoubleStream;

/**
 * A weighted mean of a 2-RNN and the linear model of the same window, which is a 2-RNN again. Where
 * the nonlinear model gains little, the mean keeps most of the gain and a fraction of the risk that
 * new data finds its products of inputs far out.
 */
final class Blend {
  /** Past this share the linear part changes too little to be worth its states. */
  private static final double LARGEST_SHARE = 0.85;

  private Blend() {}

  /** Returns the blend that has the best score, unless that is nearly one of the two models. */
  static Optional<Trial> of(
      Trial nonlinear, Trial linear, Function<Rnn, Loss> loss, Parsimony order) {
    if (nonlinear.states() + linear.states() > FitOptions.MAX_STATES) {
      return Optional.empty();
    }
    // The squared error is a parabola in the share, so three points give it.
    double[] errors =
        DoubleStream.of(0, 0.5, 1)
            .map(share -> loss.apply(mean(nonlinear.model(), linear.model(), share)).heldOut())
            .toArray();
    double curvature = 2 * (errors[0] - 2 * errors[1] + errors[2]);
    double slope = errors[0] - errors[2] + curvature;
    double share = Math.rint(50 * slope / (curvature + order.nonlinearMargin() * errors[2])) / 100;
    if (!(share > 0 && share <= LARGEST_SHARE)) {
      return Optional.empty();
    }
    Rnn model = mean(nonlinear.model(), linear.model(), share);
    return Optional.of(
        nonlinear.blended(
            model,
            loss.apply(model),
            share,
            linear.degreesOfFreedom(),
            () -> {
              Estimate finished = nonlinear.finish();
              return finished.withModel(mean(finished.model(), linear.finish().model(), share));
            }));
  }

  private static Rnn mean(Rnn nonlinear, Rnn linear, double share) {
    return nonlinear.withOutputScaled(share).plus(linear.withOutputScaled(1 - share));
  }
}
