package hankelite.internal.forecast.learn;

import hankelite.internal.exec.Fold;
import hankelite.internal.exec.Parallel;
import hankelite.internal.forecast.history.Channel;
import hankelite.internal.forecast.history.History;
import hankelite.internal.forecast.history.Horizon;
import hankelite.internal.forecast.history.Panel;
import hankelite.internal.forecast.proposals.Domain;
import hankelite.internal.forecast.proposals.EffectPrior;
import hankelite.internal.forecast.proposals.Effects;
import hankelite.internal.forecast.proposals.Inputs;
import hankelite.internal.linalg.Cholesky;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Vectors;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;

/**
 * Learns what the effects of inputs have in common, and how far they differ between ids, by the
 * evidence of a sample of channels (MacKay 1992). The weights of a useless input shrink to 0.
 *
 * @param early whether to read only the values that the early maps do
 */
record EffectSearch(Inputs inputs, Horizon horizon, double share, boolean early)
    implements Fold<History, List<List<Effects.Evidence>>> {
  private static final int ROUNDS = 10;

  /** A group has an effect that all ids share only if it does better than chance by so much. */
  private static final double DOUBT = 0.5;

  /** Returns the size of the sample, in which each channel costs an inverse in each round. */
  private static int channels(int features) {
    return (int) Math.max(8, Math.min(2_000, 1e8 / Math.pow(features, 3)));
  }

  /** Returns a prior for each domain. */
  static List<EffectPrior> run(Panel panel, Inputs inputs, Horizon horizon, boolean early) {
    int[] groups = inputs.groups();

    return groups.length == 0
        ? Collections.nCopies(Domain.values().length, EffectPrior.vague(0))
        : Parallel.map(
            panel
                .histories()
                .fold(
                    "weighing the inputs",
                    new EffectSearch(
                        inputs, horizon, panel.shareOf(channels(groups.length)), early)),
            sample -> prior(sample, groups));
  }

  @Override
  public List<List<Effects.Evidence>> over(Iterator<History> histories) {
    List<List<Effects.Evidence>> sample = List.of(new ArrayList<>(), new ArrayList<>());
    EffectPrior vague = EffectPrior.vague(inputs.features());
    while (histories.hasNext()) {
      History history = histories.next();
      for (Channel channel : history.sample(horizon, share, channels(vague.mean().length))) {
        int end =
            early
                ? channel.measuredEnd(Math.max(0, horizon.earlyUntil(channel.length())))
                : channel.length();
        if (end > 1) {
          var effects = new Effects(inputs, channel, end);
          effects.evidence(Domain.PLAIN, vague).ifPresent(sample.get(0)::add);
          effects.evidence(Domain.LOGARITHMS, vague).ifPresent(sample.get(1)::add);
        }
      }
    }
    return sample;
  }

  @Override
  public List<List<Effects.Evidence>> merge(
      List<List<Effects.Evidence>> earlier, List<List<Effects.Evidence>> later) {
    for (int domain = 0; domain < earlier.size(); domain++) {
      earlier.get(domain).addAll(later.get(domain));
    }
    return earlier;
  }

  private static EffectPrior prior(List<Effects.Evidence> sample, int[] groups) {
    int size = groups.length;
    double[] common = Vectors.filled(size, EffectPrior.VAGUE / 10);
    double[] own = Vectors.filled(size, EffectPrior.VAGUE / 100);
    var mean = new Matrix(size, 1);
    for (int round = 0; round < ROUNDS; round++) {
      // Each channel's own weights are integrated out of the equations of the common ones.
      double[] precision = Vectors.map(own, variance -> 1 / variance);
      List<Matrix> inverses = sample.stream().map(each -> inverse(each.gram(), precision)).toList();
      var gram = new Matrix(size, size);
      var cross = new Matrix(size, 1);
      for (int c = 0; c < sample.size(); c++) {
        Matrix pulled = inverses.get(c).scaleRows(precision);
        gram = gram.plus(1, pulled.times(sample.get(c).gram()));
        cross = cross.plus(1, pulled.times(sample.get(c).cross()));
      }
      double[] ofCommon = Vectors.map(common, variance -> 1 / variance);
      Matrix inverse = inverse(gram, ofCommon);
      mean = inverse.times(cross);
      var sums = new double[4][size];
      tally(sums[0], sums[1], groups, mean, inverse, ofCommon);
      for (int c = 0; c < sample.size(); c++) {
        Matrix rest = sample.get(c).cross().plus(-1, sample.get(c).gram().times(mean));
        tally(sums[2], sums[3], groups, inverses.get(c).times(rest), inverses.get(c), precision);
      }
      for (int f = 0; f < size; f++) {
        int group = groups[f];
        common[f] = sums[0][group] / (sums[1][group] + DOUBT) + EffectPrior.LEAST_VARIANCE;
        // One more id is taken to differ by half the common weight, so that new ids can adapt.
        own[f] =
            (sums[2][group] + common[f] / 4) / (sums[3][group] + 1) + EffectPrior.LEAST_VARIANCE;
      }
    }
    return new EffectPrior(mean.data(), own);
  }

  /** Adds to each group its squared weights, and how many of those the data has settled. */
  private static void tally(
      double[] squares,
      double[] settled,
      int[] groups,
      Matrix weights,
      Matrix covariance,
      double[] precision) {
    for (int f = 0; f < groups.length; f++) {
      squares[groups[f]] += weights.get(f, 0) * weights.get(f, 0);
      settled[groups[f]] += Math.max(0, 1 - covariance.get(f, f) * precision[f]);
    }
  }

  private static Matrix inverse(Matrix gram, double[] shift) {
    return Cholesky.of(gram, shift).solve(Matrix.identity(shift.length));
  }
}
