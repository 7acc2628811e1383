package hankelite.internal.forecast.proposals;

import hankelite.internal.forecast.history.Channel;
import hankelite.internal.forecast.history.Horizon;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Describes one channel at any origin. It learns the channel's own weights and effects only at
 * fixed lengths. So a backtest shares them between origins, and yet each of its forecasts is the
 * one that the history up to its origin would get.
 */
public final class Describer {
  /** Up to this length, a channel adapts at every origin. */
  private static final int SHORT = 128;

  /** A channel's own weights are learned from at most so many of its latest values. */
  private static final int REMEMBERED = 16_384;

  /** The maps read at most so many. */
  private static final int MAPPED = 200_000;

  /** It takes so many values for its own weights to do better than Burg's. */
  private static final int FEWEST = 400;

  /** What a channel has learned of itself in one domain. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Own(double[] weights, @Nullable Recursion recursion) {}

  private final Inputs inputs;
  private final List<Common> commons;
  private final int steps;
  private final int adaptations;
  private final Channel channel;
  private final List<Own> own = new ArrayList<>();
  private @Nullable Effects effects;
  private int adaptedAt;

  /** Takes a channel that adapts at so many lengths for each doubling. */
  public Describer(
      Inputs inputs, List<Common> commons, Horizon horizon, Channel channel, int adaptations) {
    this.adaptations = adaptations;
    this.inputs = inputs;
    // The maps know nothing of an id with other open hours.
    boolean usual = channel.season() == horizon.season();
    this.commons = usual ? commons : commons.stream().map(Common::withoutMaps).toList();
    steps = horizon.steps();
    this.channel = channel;
  }

  /** Returns how many of the latest values the simple forecasts read. */
  public static int reach(int season, int cycle) {
    return Math.max(200, Math.max(15 * season, Math.min(6 * cycle, 2 * REMEMBERED)));
  }

  /**
   * Describes the values before {@code end}, in each domain that they have.
   *
   * @param rows for each lead, the history's row with its inputs, or a negative number
   * @param times for each lead, its time, or NaN if it is not forecast
   */
  public List<Description> at(int end, int[] rows, double[] times) {
    int reach = reach(channel.season(), channel.cycle());
    int longest =
        commons.stream()
            .flatMap(each -> each.direct().stream())
            .mapToInt(DirectMap::context)
            .max()
            .orElse(0);
    var window = new Window(channel, end, Math.max(reach, longest));
    adapt(end);
    int n = window.values.length;
    List<double[]> features = effects == null ? List.of() : effects.features(window, rows, times);

    var descriptions = new ArrayList<Description>();
    for (int d = 0; d < commons.size(); d++) {
      Domain domain = commons.get(d).domain();
      if (window.units.allows(domain)) {
        double[] effect =
            effects == null ? null : effects.on(window, domain, features, own.get(d).weights);
        Recursion recursion = own.get(d).recursion;
        descriptions.add(
            new Proposals(window.cleaned(domain, effect), channel.season(), channel.cycle(), steps)
                .describe(
                    window.units.in(domain),
                    window.zeros,
                    effect == null ? new double[n + rows.length] : effect,
                    recursion == null || recursion.context() > n ? null : recursion,
                    commons.get(d).direct().stream()
                        .filter(map -> map.context() <= n)
                        .reduce((a, b) -> b)
                        .orElse(null)));
      }
    }
    return descriptions;
  }

  private void adapt(int end) {
    int at =
        end < SHORT
            ? end
            : channel.measuredEnd(end - end % (Integer.highestOneBit(end) / adaptations));
    if (at == adaptedAt) {
      return;
    }
    adaptedAt = at;
    Effects learned = inputs.isEmpty() ? null : new Effects(inputs, channel, at);
    effects = learned;
    // A channel that is too short for weights of its own needs no window for them.
    Window window = at < FEWEST ? null : new Window(channel, at, REMEMBERED);
    List<double[]> features =
        learned == null || window == null
            ? List.of()
            : learned.features(window, new int[0], new double[0]);
    own.clear();
    for (Common common : commons) {
      Domain domain = common.domain();
      double[] weights =
          learned == null ? new double[0] : learned.weights(domain, common.effects());
      Recursion recursion = null;
      Recursion shared = window == null ? null : longestFor(window, common);
      if (window != null && shared != null) {
        double[] effect = learned == null ? null : learned.on(window, domain, features, weights);
        recursion = shared.adaptedTo(window.cleaned(domain, effect));
      }
      own.add(new Own(weights, recursion));
    }
  }

  /** Returns the longest common recursion that a window has values enough to adapt, if any. */
  private static @Nullable Recursion longestFor(Window window, Common common) {
    int n = window.values.length;
    if (n < FEWEST || !window.units.allows(common.domain())) {
      return null;
    }
    return common.recursions().stream()
        .filter(each -> 2 * each.context() <= n)
        .reduce((a, b) -> b)
        .orElse(null);
  }

  /** Returns a channel's latest values as the maps see them, unless it lacks the domain. */
  public static Optional<double[]> cleaned(
      Inputs inputs, Domain domain, EffectPrior prior, Channel channel) {
    int end = channel.length();
    var window = new Window(channel, end, inputs.isEmpty() ? MAPPED : Effects.REMEMBERED);
    if (!window.units.allows(domain)) {
      return Optional.empty();
    }
    if (inputs.isEmpty()) {
      return Optional.of(window.cleaned(domain, null));
    }
    var effects = new Effects(inputs, channel, end);
    List<double[]> features = effects.features(window, new int[0], new double[0]);
    return Optional.of(
        window.cleaned(
            domain, effects.on(window, domain, features, effects.weights(domain, prior))));
  }
}
