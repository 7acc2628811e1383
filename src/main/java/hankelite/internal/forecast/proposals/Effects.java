package hankelite.internal.forecast.proposals;

import hankelite.internal.forecast.history.Channel;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Vectors;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;

/**
 * The effect of the inputs on one channel. It is regressed on what smoothing leaves unforeseen of
 * the values and of the features, since levels and seasons would otherwise pass for effects.
 */
public final class Effects {
  /** So many of a channel's latest values are read. */
  static final int REMEMBERED = 26_000;

  private static final int ROUNDS = 2;

  /** Past so many standard deviations, an error pulls no harder. */
  private static final double HUBER = 1.5;

  /** The share of a surprise that the smoothed season, or without one the level, takes up. */
  private static final double GAIN = 0.15;

  /** The level beside a season remembers about so many rows, so that slow inputs still show. */
  private static final double MEMORY = 100;

  /** A channel's normal equations, each divided by the variance of its noise. */
  public record Evidence(Matrix gram, Matrix cross) implements Serializable {}

  private final Inputs inputs;
  private final Window window;
  private final List<Features.Standard> standards;
  private final List<double[]> features;

  /** Shape [features, values]. */
  private final Matrix surprises;

  private final Matrix gram;

  public Effects(Inputs inputs, Channel channel, int end) {
    this.inputs = inputs;
    window = new Window(channel, end, REMEMBERED);
    int[] rows = window.rows();
    standards =
        Arrays.stream(channel.history().numbers(), 0, inputs.numbers())
            .map(input -> Features.Standard.of(input, rows))
            .toList();
    features = Features.of(inputs, standards, channel, rows, new double[0]);
    surprises = new Matrix(features.size(), rows.length);
    for (int f = 0; f < features.size(); f++) {
      surprises.set(f, 0, Matrix.rowOf(unforeseen(features.get(f))));
    }
    gram = surprises.timesTranspose(surprises);
  }

  /** Returns what smoothing over earlier seasons, and then over recent rows, leaves of a column. */
  private double[] unforeseen(double[] column) {
    int season = window.channel.season();
    int cycle = window.channel.cycle();
    int period = column.length >= 8 * cycle ? cycle : column.length > 4 * season ? season : 1;
    double[] foreseen = Arrays.copyOf(column, period);
    var left = new double[column.length];
    double level = 0;
    for (int t = period, phase = 0; t < column.length; t++) {
      double surprise = column[t] - foreseen[phase];
      foreseen[phase] += GAIN * surprise;
      left[t] = Double.isNaN(window.values[t]) ? 0 : surprise - level;
      level += period == 1 ? 0 : (surprise - level) / MEMORY;
      phase = phase + 1 == period ? 0 : phase + 1;
    }
    return left;
  }

  /**
   * Returns the channel's equations, unless it lacks the domain. Each round mends the values that
   * the weights so far do not explain, so that a promotion is an effect and a spike is none.
   */
  public Optional<Evidence> evidence(Domain domain, EffectPrior prior) {
    if (!window.units.allows(domain)) {
      return Optional.empty();
    }
    Units units = window.units.in(domain);
    double[] weights = prior.mean();
    double[] effect = combined(features, weights);
    double[] rest = window.cleaned(domain, effect);
    for (int t = 0; t < rest.length; t++) {
      rest[t] = Double.isNaN(window.values[t]) ? rest[t] : units.to(window.values[t]) - effect[t];
    }
    Evidence evidence = equations(unforeseen(rest), weights, Double.POSITIVE_INFINITY);
    for (int round = 0; round < ROUNDS; round++) {
      weights = prior.given(evidence);
      evidence =
          equations(
              unforeseen(window.cleaned(domain, combined(features, weights))),
              weights,
              window.units.isRare() ? Double.POSITIVE_INFINITY : HUBER);
    }
    return Optional.of(evidence);
  }

  private Evidence equations(double[] errors, double[] weights, double clip) {
    double count = DoubleStream.of(errors).filter(error -> error != 0).count() + 1e-9;
    double limit = clip * (1.25 * DoubleStream.of(errors).map(Math::abs).sum() / count + 1e-9);
    double[] held = Vectors.map(errors, error -> Math.max(-limit, Math.min(limit, error)));
    double squares = Vectors.dot(held, held) + 1e-12;
    // Clipped errors, and errors that persist, tell less than they seem to.

    double persisting =
        Math.max(0, Math.min(0.95, Vectors.dot(held, 0, held, 1, held.length - 1) / squares));
    double variance = 1.3 * squares / count * (1 + persisting) / (1 - persisting);
    // A few errors may be small by chance.
    double noise = variance * (1 + 4 / count) + 0.1 / Math.pow(count + 1, 4);
    Matrix cross =
        surprises.times(Matrix.columnOf(held)).plus(1, gram.times(Matrix.columnOf(weights)));
    return new Evidence(gram.scaled(1 / noise), cross.scaled(1 / noise));
  }

  /** Returns the weights of the features, which are 0 where the channel lacks the domain. */
  double[] weights(Domain domain, EffectPrior prior) {
    return evidence(domain, prior).map(prior::given).orElse(new double[features.size()]);
  }

  /**
   * Returns the features of a window's values, and then of some rows that follow at these times.
   */
  List<double[]> features(Window of, int[] rows, double[] times) {
    return Features.of(inputs, standards, of.channel, of.rows(rows), times);
  }

  /** Returns the effect of weights on features, in a window's own units. */
  double[] on(Window other, Domain domain, List<double[]> columns, double[] weights) {
    double factor = domain == Domain.PLAIN ? window.units.size() / other.units.size() : 1;
    return combined(columns, Vectors.scaled(weights, factor));
  }

  private static double[] combined(List<double[]> columns, double[] weights) {
    var sum = new double[columns.get(0).length];
    for (int f = 0; f < weights.length; f++) {
      Vectors.addTo(sum, weights[f], columns.get(f));
    }
    return sum;
  }
}
