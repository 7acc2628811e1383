package hankelite.internal.forecast.learn;

import hankelite.internal.exec.Fold;
import hankelite.internal.forecast.history.Channel;
import hankelite.internal.forecast.history.History;
import hankelite.internal.forecast.history.Horizon;
import hankelite.internal.forecast.proposals.Describer;
import hankelite.internal.forecast.proposals.Domain;
import hankelite.internal.forecast.proposals.EffectPrior;
import hankelite.internal.forecast.proposals.Inputs;
import hankelite.internal.forecast.proposals.WindowSums;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.quality.Gate;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;

/**
 * The pass that sums the windows of a share of the channels, for several contexts. Each channel is
 * scaled, so that a small meter counts as much as a large one.
 */
public record WindowPass(
    Domain domain,
    Horizon horizon,
    Inputs inputs,
    EffectPrior effects,
    List<Integer> contexts,
    double share)
    implements Fold<History, List<WindowPass.Sums>> {
  /** A channel that repeats itself exactly is scaled by this share of its deviation. */
  private static final double LEAST_SCALE = 0.01;

  /**
   * The windows of one context.
   *
   * @param early those that end where the early maps do
   * @param late those whose future follows that, in the channels that have room for every context
   */
  public record Sums(WindowSums early, WindowSums late, WindowSums all) implements Serializable {}

  @Override
  public List<Sums> over(Iterator<History> histories) {
    // A partition with no channel in the sample sends no sums.
    var sums = new ArrayList<Sums>();
    while (histories.hasNext()) {
      History history = histories.next();
      for (Channel channel : history.sample(horizon, share, Integer.MAX_VALUE)) {
        if (channel.length() > horizon.steps() && channel.season() == horizon.season()) {
          Describer.cleaned(inputs, domain, effects, channel)
              .ifPresent(values -> add(values, sums));
        }
      }
    }
    return sums;
  }

  private void add(double[] values, List<Sums> sums) {
    int length = values.length;
    double mean = Vectors.sum(values) / length;
    double scale = scale(values, mean);
    int cut = Math.max(0, horizon.earlyUntil(length));
    for (int k = 0; k < contexts.size() && scale > Gate.ROUNDING && Double.isFinite(scale); k++) {
      int context = contexts.get(k);
      if (k == sums.size()) {
        Supplier<WindowSums> empty = () -> new WindowSums(context + horizon.steps(), context);
        sums.add(new Sums(empty.get(), empty.get(), empty.get()));
      }
      sums.get(k).early.add(values, 0, cut, mean, scale);
      sums.get(k).all.add(values, 0, length, mean, scale);
      if (cut >= contexts.get(contexts.size() - 1)) {
        sums.get(k).late.add(values, cut - context, length, mean, scale);
      }
    }
  }

  /** Returns the root mean square of the changes over a season. */
  private double scale(double[] values, double mean) {
    int lag = values.length > 2 * horizon.season() ? horizon.season() : 1;
    double changes = 0;
    double deviations = 0;
    for (int t = 0; t < values.length; t++) {
      changes += t < lag ? 0 : Math.pow(values[t] - values[t - lag], 2);
      deviations += Math.pow(values[t] - mean, 2);
    }
    return Math.sqrt(Math.max(changes, LEAST_SCALE * LEAST_SCALE * deviations) / values.length);
  }

  @Override
  public List<Sums> merge(List<Sums> earlier, List<Sums> later) {
    for (int k = 0; k < Math.min(earlier.size(), later.size()); k++) {
      earlier.get(k).early.merge(later.get(k).early);
      earlier.get(k).late.merge(later.get(k).late);
      earlier.get(k).all.merge(later.get(k).all);
    }
    return earlier.isEmpty() ? later : earlier;
  }

  @Override
  public long resultBytes() {
    return contexts.stream()
        .mapToLong(context -> 12L * context * (context + 2 * horizon.steps()))
        .sum();
  }
}
