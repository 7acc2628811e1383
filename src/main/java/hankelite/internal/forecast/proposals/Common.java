package hankelite.internal.forecast.proposals;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

/**
 * What all channels share in one domain before their proposals are weighed. Each list goes from the
 * shortest context to the longest.
 */
public record Common(
    Domain domain, List<DirectMap> direct, List<Recursion> recursions, EffectPrior effects)
    implements Serializable {
  Common withoutMaps() {
    return new Common(domain, List.of(), List.of(), effects);
  }

  /** Returns the same, with no effect of the first so many features. */
  public Common withoutFeatures(int count) {
    var silenced = new EffectPrior(effects.mean().clone(), effects.variance().clone());
    Arrays.fill(silenced.mean(), 0, count, 0);
    Arrays.fill(silenced.variance(), 0, count, EffectPrior.LEAST_VARIANCE);
    return new Common(domain, direct, recursions, silenced);
  }
}
