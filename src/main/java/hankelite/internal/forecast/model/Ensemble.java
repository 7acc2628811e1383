package hankelite.internal.forecast.model;

import hankelite.internal.forecast.history.Channel;
import hankelite.internal.forecast.history.Horizon;
import hankelite.internal.forecast.proposals.Common;
import hankelite.internal.forecast.proposals.Describer;
import hankelite.internal.forecast.proposals.Inputs;
import java.io.Serializable;
import java.util.List;

/**
 * All that a forecast takes from training. It holds nothing of any one id.
 *
 * @param commons one for each domain, in their order
 * @param blends likewise
 */
public record Ensemble(Horizon horizon, Inputs inputs, List<Common> commons, List<Blend> blends)
    implements Serializable {
  /** A channel adapts at so many lengths for each doubling. */
  private static final int ADAPTATIONS = 32;

  Describer describer(Channel channel) {
    return new Describer(inputs, commons, horizon, channel, ADAPTATIONS);
  }
}
