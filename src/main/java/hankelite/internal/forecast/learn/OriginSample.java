package hankelite.internal.forecast.learn;

import hankelite.internal.exec.Fold;
import hankelite.internal.exec.Hashing;
import hankelite.internal.forecast.history.Channel;
import hankelite.internal.forecast.history.History;
import hankelite.internal.forecast.history.Horizon;
import hankelite.internal.forecast.history.Panel;
import hankelite.internal.forecast.model.Ensemble;
import hankelite.internal.forecast.proposals.Describer;
import hankelite.internal.forecast.proposals.Description;
import hankelite.internal.forecast.proposals.Domain;
import hankelite.internal.forecast.proposals.Units;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * The pass that describes channels at a sample of origins, beside what followed. Its result is
 * bounded however large the panel is, and no order or partition changes it.
 *
 * @param model its blends are not read
 * @param share of the ids
 * @param origins of each channel
 * @param leads of each origin
 */
record OriginSample(Ensemble model, double share, int origins, int leads)
    implements Fold<History, List<OriginSample.Origin>> {
  private static final double MOST_ORIGINS = 7_000;
  private static final double MOST_ROWS = 45_000;

  /** About so many multiplications go into the autoregressions of all origins. */
  private static final double WORK = 5e8;

  /**
   * The errors of one long forecast tell as much as so many independent ones, unless they persist.
   */
  private static final double ERRORS_IN_A_HORIZON = 9;

  /** A channel adapts less often than in a forecast, which changes little of what is learned. */
  private static final int ADAPTATIONS = 8;

  /** The origins of a short channel lie within so many horizons of its end. */
  private static final int HORIZONS = 16;

  /** No error counts for more than so many of the changes that MASE divides by. */
  private static final double HIGHEST_STAKE = 5;

  /**
   * One description, cut down to the leads that were sampled.
   *
   * @param targets what followed, as a departure from the plain forecast
   * @param stakes what an error of one unit adds to the MASE
   * @param worth the share of an independent row that each lead is, since forecasts overlap
   * @param heldOut the first of the leads that is among the channel's held-out values
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Origin(
      Domain domain,
      boolean rare,
      double[] traits,
      int[] leads,
      double[][] proposals,
      double[] misses,
      double[] targets,
      double[] stakes,
      double worth,
      int heldOut)
      implements Serializable {}

  static OriginSample of(Ensemble model, Panel panel) {
    int season = model.horizon().season();
    int cycle = season >= 24 && !(panel.cadence().days() >= 1) ? 7 * season : season;
    double length = Math.min(Describer.reach(season, cycle), panel.survey().usualLength());
    double origins =
        Math.min(MOST_ORIGINS, WORK / length / (Math.min(400, cycle + 2 * season) + 30));
    double share = Math.min(1, panel.shareOf(origins / 2));
    return new OriginSample(
        model,
        share,
        (int) Math.ceil(origins / share / panel.survey().channels()),
        (int) Math.max(4, MOST_ROWS / origins));
  }

  @Override
  public List<Origin> over(Iterator<History> histories) {
    var sample = new ArrayList<Origin>();
    histories.forEachRemaining(
        history -> {
          var random = new SplittableRandom(Hashing.combine(Hashing.of(history.id()), 1));
          history
              .sample(model.horizon(), share, Integer.MAX_VALUE)
              .forEach(channel -> add(channel, random, sample));
        });
    return sample;
  }

  private void add(Channel channel, SplittableRandom random, List<Origin> sample) {
    int n = channel.length();
    Horizon horizon = model.horizon();
    int first =
        Math.max(
            Math.max(4, Math.min(n / 2, 2 * channel.season())),
            n - Math.max(HORIZONS * horizon.steps(), 6 * channel.season()));
    if (horizon.earlyUntil(n) < horizon.heldOutFrom(n)) {
      first = Math.max(horizon.earlyUntil(n), Math.min(first, n - 4 * origins));
    }
    if (first >= n) {
      return;
    }
    Describer describer =
        new Describer(model.inputs(), model.commons(), horizon, channel, ADAPTATIONS);
    double scale = channel.scale(n);
    double overlap =
        (double) Math.min(origins, n - first) * Math.min(leads, horizon.steps()) / (n - first);
    for (int end : spread(first, n, origins, random)) {
      int ahead = Math.min(horizon.steps(), n - end);
      int[] rows = channel.rows(end, end + ahead).toArray();
      int[] some =
          IntStream.of(spread(0, ahead, ahead * leads / horizon.steps() + 1, random))
              .filter(lead -> rows[lead] >= 0)
              .toArray();
      if (some.length > 0 && channel.measuredEnd(end) == end) {
        double[] times =
            IntStream.of(rows)
                .mapToDouble(row -> row < 0 ? Double.NaN : channel.history().times()[row])
                .toArray();
        for (Description each : describer.at(end, rows, times)) {
          if (each.unit() > 0 && each.zeros().alive() > 0.5) {
            sample.add(origin(each, channel, end, some, scale, overlap));
          }
        }
      }
    }
  }

  /** Returns up to so many numbers in a range, one from each of its equal parts. */
  private static int[] spread(int from, int to, int most, SplittableRandom random) {
    long count = Math.min(most, to - from);
    IntUnaryOperator start = k -> from + (int) (k * (long) (to - from) / count);
    return IntStream.range(0, (int) count)
        .map(k -> random.nextInt(start.applyAsInt(k), start.applyAsInt(k + 1)))
        .toArray();
  }

  /** {@code overlap} is how many of the sample's rows forecast each of the channel's values. */
  private Origin origin(
      Description described, Channel channel, int end, int[] some, double scale, double overlap) {
    Units units = described.units();
    double unit = described.unit();
    double alive = described.zeros().alive();
    var proposals = new double[some.length][];
    var misses = new double[some.length];
    var targets = new double[some.length];
    var stakes = new double[some.length];
    for (int k = 0; k < some.length; k++) {
      // The forecast is scaled by this chance, so the blend learns what to expect if it comes true.
      double chance = alive * described.zeros().open(some[k]);
      double plain = described.plain()[some[k]];
      proposals[k] = described.proposals().row(some[k]);
      misses[k] = described.misses()[some[k]];
      targets[k] =
          Math.max(
              -1e6,
              Math.min(
                  1e6,
                  (units.to(channel.values()[end + some[k]] / Math.max(0.5, chance)) - plain)
                      / unit));
      stakes[k] =
          chance
              * Math.min(
                  HIGHEST_STAKE,
                  (units.back(plain + unit / 2) - units.back(plain - unit / 2)) / scale);
    }
    double independent = ERRORS_IN_A_HORIZON - (ERRORS_IN_A_HORIZON - 1) * described.persistence();
    double worth = 1 / (1 + overlap * (model.horizon().steps() + independent - 1) / independent);
    return new Origin(
        units.domain(),
        units.isRare(),
        described.traits(),
        some,
        proposals,
        misses,
        targets,
        stakes,
        worth,
        model.horizon().heldOutFrom(channel.length()) - end);
  }

  @Override
  public List<Origin> merge(List<Origin> earlier, List<Origin> later) {
    earlier.addAll(later);
    return earlier;
  }
}
