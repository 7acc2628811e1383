package hankelite.internal.forecast.proposals;

import com.google.common.primitives.Doubles;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Vectors;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Makes the simple forecasts and the traits of some mended values. */
public final class Proposals {
  /** The places of the proposals. Those of one sort each depart from the one before. */
  public static final int LAST = 0;

  public static final int LEVELS = 1;
  public static final int SLOPES = 6;
  public static final int DRIFT = 9;
  public static final int TILT = 10;
  public static final int SEASONAL = 11;
  public static final int CYCLE = 17;
  public static final int BURG = 18;
  public static final int BURG_OF_CHANGES = 19;
  public static final int OWN = 20;
  public static final int MAP = 21;
  public static final int EFFECT = 22;

  public static final int COUNT = 23;

  /** The places of the traits that also change how weights vary with the lead. */
  public static final int WANDERING = 0;

  public static final int TRENDING = 1;

  public static final int TRAITS = 12;

  private static final double[] LEVEL_KEEPS = {0.4, 0.65, 0.82, 0.92, 0.97, 0.995};
  private static final double[] SLOPE_KEEPS = {0.75, 0.92, 1};
  private static final int MOST_LAGS = 400;

  /** At this lead, a channel's own weights have half given way to the map. */
  private static final double FADE = 100;

  /** Half of a drift is certain if it is this many times what chance would give. */
  private static final double CERTAIN = 7;

  /** Changes below this share of the values' size are rounding. */
  private static final double ROUNDING = 1e-10;

  /** No proposal departs by more units. */
  private static final double FARTHEST = 1e3;

  /** A recent slope is followed for about so many leads. */
  public static final double SLOPE_REACH = 30;

  private final double[] x;
  private final int n;
  private final int season;
  private final int cycle;
  private final int steps;
  private final Smoothing.Profiles profiles;

  /** The values without their season, and without what is certain of their drift. */
  private final double[] adjusted;

  private final double drift;
  private final double certainDrift;
  private final double keep;

  /** The lags over which changes are measured. */
  private final double[] lags;

  Proposals(double[] values, int season, int cycle, int steps) {
    x = values;
    n = values.length;
    this.season = season;
    this.cycle = cycle;
    this.steps = steps;
    lags = new double[] {1, 2, 5, Math.max(6, Math.max(steps, season))};
    keep = 1 - 1 / Math.max(16.0, 3.0 * season);
    profiles = Smoothing.profiles(values, season);
    adjusted = profiles.removedFrom(values);
    drift = n == 1 ? 0 : (adjusted[n - 1] - adjusted[0]) / (n - 1);
    int lag = Math.max(1, Math.min(n / 4, Math.max(4, season)));
    double chance =
        CERTAIN * Smoothing.change(adjusted, lag, drift, 1) / Math.sqrt((double) lag * n);
    certainDrift = n < 4 || drift == 0 ? 0 : drift / (1 + Math.pow(chance / drift, 2));
    for (int t = 0; t < n; t++) {
      adjusted[t] += (n - 1 - t) * certainDrift;
    }
  }

  /**
   * Describes the values.
   *
   * @param effect that of the inputs, on the values and then on each lead
   */
  Description describe(
      Units units, Zeros zeros, double[] effect, @Nullable Recursion own, @Nullable DirectMap map) {
    int leads = effect.length - n;
    // A few values say little of their changes, which are then taken to be a share of their size.
    double least = 0.02 * Smoothing.change(adjusted, 1, 0, 1) + (n < 6 ? 0.2 / n / n : 0);
    double change = Smoothing.change(adjusted, 1, 0, keep) + least;
    double unit = change > ROUNDING ? change : 0;
    double[] levels = Vectors.map(LEVEL_KEEPS, each -> Smoothing.mean(adjusted, each));
    Smoothing.Profiles longer =
        Smoothing.profiles(adjusted, cycle > season && n >= 2 * cycle ? cycle : 1);
    var plain = new double[leads];
    Arrays.setAll(
        plain,
        h ->
            levels[0]
                + (h + 1) * certainDrift
                + profiles.strength() * profiles.middling()[h % season]);

    double[] moves = moves(adjusted, least, change);
    double persistence =
        Math.max(0, Math.min(1, 2 * Math.log(moves[3] / moves[0]) / Math.log(lags[3])));
    var all = new Matrix(leads, COUNT);
    addTrends(all, levels, unit);
    addSeasons(all, longer);
    addAutoregressions(all, plain, own, map);
    addEffect(all, plain, effect);
    double[] cells = all.data();
    for (int k = 0; k < cells.length; k++) {
      double departure = unit == 0 ? 0 : cells[k] / unit;
      cells[k] = departure > FARTHEST ? FARTHEST : departure < -FARTHEST ? -FARTHEST : departure;
    }

    // What the longer season explains will not be missed, once there are many of them.
    double[] unexplained =
        longer.strength() == 0
            ? moves
            : Vectors.scaled(
                moves(longer.removedFrom(adjusted), least, change),
                1 + 2 * longer.strength() * cycle / n);
    double[] traits = traits(units, levels, moves, change + ROUNDING, longer.strength());
    return new Description(
        units,
        zeros,
        plain,
        unit,
        all,
        traits,
        misses(leads, unexplained, persistence),
        persistence);
  }

  private double[] traits(
      Units units, double[] levels, double[] moves, double scale, double ofCycle) {
    return new double[] {
      Math.log(moves[2] / moves[0]),
      Math.tanh(drift / scale / moves[0]),
      Math.log(n),
      Math.log(moves[1] / moves[0]),
      profiles.strength(),
      -Math.log(moves[0]),
      Math.tanh((levels[0] - levels[3]) / scale / 3),
      Math.tanh(Math.abs(adjusted[n - 1] - levels[1]) / scale / 2),
      Math.log(moves[3] / moves[0]),
      ofCycle,
      units.zeros(),
      Math.log(Math.min(3, Math.max(1e-3, scale)))
    };
  }

  /** Adds the inputs' effect to the plain forecast, and proposes more of what is unusual in it. */
  private void addEffect(Matrix all, double[] plain, double[] effect) {
    for (int h = 0; h < plain.length; h++) {
      int seasons = Math.min(3, n / season);
      double usual = 0;
      for (int back = 1; back <= seasons; back++) {
        usual += effect[n - back * season + h % season] / seasons;
      }
      all.set(h, EFFECT, effect[n + h] - usual);
      plain[h] += effect[n + h];
    }
  }

  /**
   * Returns the mean change of some values over each lag, in a unit. Too long a lag is
   * extrapolated.
   */
  private double[] moves(double[] values, double least, double unit) {
    return Vectors.map(
        lags,
        lag -> {
          int within = Math.max(1, Math.min((int) lag, 2 * n / 3));
          double move = Smoothing.change(values, within, 0, Math.sqrt(keep)) + least + ROUNDING;
          return move * Math.pow(lag / within, 0.35) / (unit + ROUNDING);
        });
  }

  private void addTrends(Matrix all, double[] levels, double unit) {
    double[] slopes = Vectors.map(SLOPE_KEEPS, each -> Smoothing.slope(adjusted, each));
    double near = Math.sqrt(Math.min(steps, SLOPE_REACH));
    for (int h = 0; h < all.rows(); h++) {
      // A slope says little of leads far beyond the values that it rests on.
      double reach = (h + 2) / Math.sqrt(1 + Math.pow((h + 2) / SLOPE_REACH, 2)) / near;
      double longReach = (h + 2) * near / steps;
      all.set(h, LAST, adjusted[n - 1] - levels[0]);
      for (int k = 1; k < levels.length; k++) {
        all.set(h, LEVELS + k - 1, levels[k] - levels[k - 1]);
      }
      for (int k = 0; k < slopes.length; k++) {
        all.set(h, SLOPES + k, slopes[k] * (k < slopes.length - 1 ? reach : longReach));
      }
      all.set(h, DRIFT, (drift - certainDrift) * longReach);

      all.set(h, TILT, unit * (h + 2) / steps);
    }
  }

  private void addSeasons(Matrix all, Smoothing.Profiles longer) {
    if (season == 1 || n < season) {
      return;
    }
    double[] usual = profiles.middling();
    double strength = profiles.strength();
    double lastSeason = Vectors.sum(Arrays.copyOfRange(adjusted, n - season, n)) / season;
    double lately = Smoothing.mean(longer.middling(), LEVEL_KEEPS[1]);
    for (int h = 0; h < all.rows(); h++) {
      int p = h % season;
      double bend = usual[(p + 1) % season] + usual[(p + season - 1) % season] - 2 * usual[p];
      all.set(h, SEASONAL, strength * usual[p]);
      all.set(h, SEASONAL + 1, (1 - strength) * usual[p]);
      all.set(h, SEASONAL + 2, profiles.endless()[p] - usual[p]);
      all.set(h, SEASONAL + 3, profiles.recent()[p] - usual[p]);
      all.set(h, SEASONAL + 4, (1 - strength) * bend);
      all.set(h, SEASONAL + 5, adjusted[n - season + p] - lastSeason);
      all.set(
          h, CYCLE, longer.strength() * (longer.middling()[h % longer.middling().length] - lately));
    }
  }

  /** Where the common weights need more values than there are, simpler forecasts stand in. */
  private void addAutoregressions(
      Matrix all, double[] plain, @Nullable Recursion own, @Nullable DirectMap map) {
    int leads = all.rows();
    double[] ofValues = burg(x, cycle + season + 1, leads);
    int lag = Math.min(season, n);
    double[] changes = Smoothing.changes(x, lag);
    double[] ofChanges = n < 3 * season + 8 ? new double[leads] : burg(changes, cycle + 1, leads);
    for (int h = 0; h < leads; h++) {
      ofChanges[h] += n < season ? x[n - 1] : h < lag ? x[n - lag + h] : ofChanges[h - lag];
    }
    double[] adapted = own == null ? ofChanges : own.forecast(x, x[n - 1], leads);
    double[] mapped =
        map == null
            ? Vectors.scaled(Vectors.plus(Vectors.plus(plain, 1, ofValues), 1, ofChanges), 1.0 / 3)
            : map.forecast(x);
    // Only Burg's weights are sure to be stable. The others may go as far as a steady trend would.
    double reach = (Doubles.max(x) - Doubles.min(x)) * Math.max(1, 2.0 * leads / n);
    double low = Doubles.min(x) - reach;
    double high = Doubles.max(x) + reach;
    DoubleUnaryOperator held = value -> value > low ? Math.min(high, value) : low;
    for (int h = 0; h < leads; h++) {
      all.set(h, BURG, ofValues[h] - plain[h]);
      all.set(h, BURG_OF_CHANGES, ofChanges[h] - plain[h]);
      double common = held.applyAsDouble((h < mapped.length ? mapped : adapted)[h]);
      // Errors of one step pile up, so far ahead the channel's own weights give way to the map.
      double share = 1 / (1 + Math.pow(h / FADE, 2));
      all.set(h, OWN, common + share * (held.applyAsDouble(adapted[h]) - common) - plain[h]);
      all.set(h, MAP, common - plain[h]);
    }
  }

  private double[] burg(double[] values, int wanted, int leads) {
    int order =
        Math.min(
            values.length / 4,
            Math.max(4, wanted > MOST_LAGS ? 2 * season + 1 : Math.max(wanted, 2 * season + 1)));
    double mean = Vectors.sum(values) / values.length;
    return Recursion.burg(values, mean, Math.min(order, Math.max(MOST_LAGS, season + 1)))
        .forecast(values, mean, leads);
  }

  /** Interpolates the changes over some lags, in the logarithms of both. */
  private double[] misses(int leads, double[] moves, double persistence) {
    // A profile of few seasons takes up much of their noise, which the future will have again.
    double doubt = 1 + (2 + profiles.strength() * season) / n;
    // A change holds the noise of two values, and a good forecast misses by that of one.
    doubt *= 0.72 + 0.23 * persistence;
    var misses = new double[leads];
    for (int k = 0, h = 0; h < leads; k++) {
      double power = Math.log(moves[k + 1] / moves[k]) / Math.log(lags[k + 1] / lags[k]);
      for (; h < leads && (h + 1 <= lags[k + 1] || k + 2 == lags.length); h++) {
        double miss = doubt * moves[k] * Math.pow((h + 1) / lags[k], power);
        misses[h] = Math.max(miss, h == 0 ? 0 : misses[h - 1]);
      }
    }
    if (season > 1 && n > 4 * season) {
      double[] noisiness = noisiness();
      Arrays.setAll(misses, h -> misses[h] * noisiness[h % season]);
    }
    return misses;
  }

  /**
   * Returns how much each step of the next season has changed between seasons, beside the others.
   */
  private double[] noisiness() {
    double[] gaps = Vectors.map(Smoothing.changes(adjusted, season), Math::abs);
    var sizes = new double[season];
    Arrays.setAll(sizes, p -> Smoothing.mean(gaps, gaps.length - season + p, season, 0.95));
    double mean = Vectors.sum(sizes) / season + ROUNDING;
    double[] departures = Vectors.map(sizes, size -> size / mean - 1);
    // They count as far as they differ by more than chance would make them.
    double chance = 1.5 / Math.min(30, (double) gaps.length / season);
    double trust = 0.9 * Math.max(0, 1 - chance * season / Vectors.dot(departures, departures));
    return Vectors.map(departures, departure -> 1 + trust * Math.min(3, departure));
  }
}
