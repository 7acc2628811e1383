package hankelite.internal.forecast.learn;

import hankelite.internal.exec.Fold;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.forecast.history.Channel;
import hankelite.internal.forecast.history.History;
import hankelite.internal.forecast.history.Horizon;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.schema.Limits;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.stream.IntStream;

/**
 * Finds a season in the data. Values that lie a season apart differ less than those at the lags
 * around it. A trend or a random walk has no such dip, since its differences only grow with the
 * lag.
 */
final class SeasonSearch implements Fold<History, Matrix> {
  private static final long serialVersionUID = 1;

  /** So many of a channel's latest values are looked at. */
  private static final int VALUES = 6_000;

  /** The rows of the result, which has a column for each lag. */
  private static final int DIPS = 0;

  private static final int WEIGHTS = 1;

  /** By chance, a random walk of n values dips by less than this times {@code √(lag / n)}. */
  private static final double CHANCE = 1.6;

  private static final double SLIGHT = 0.03;

  /** A multiple of the season dips as well, so the first dip this close to the deepest wins. */
  private static final double CLOSE = 0.7;

  private final double share;

  /** Looks at a share of the ids. */
  SeasonSearch(double share) {
    this.share = share;
  }

  /** Returns the rows in a season, or 1 if there is none. */
  int run(Partitioned<History> histories) {
    Matrix sums = histories.fold("finding the season", this);
    var dips = new double[sums.columns()];
    var clear = new double[dips.length];
    for (int lag = 2; lag < dips.length; lag++) {
      double values = sums.get(WEIGHTS, lag);
      if (values > 0) {
        dips[lag] = sums.get(DIPS, lag) / values;
        clear[lag] = dips[lag] - CHANCE * Math.sqrt((lag + 4) / values);
      }
    }
    double best = Arrays.stream(clear).max().orElseThrow();
    if (best < SLIGHT) {
      return 1;
    }
    int first =
        IntStream.range(2, dips.length)
            .filter(lag -> clear[lag] >= CLOSE * best)
            .findFirst()
            .orElseThrow();
    return IntStream.range(first, Math.min(dips.length, first * 7 / 5 + 1))
        .boxed()
        .max(Comparator.comparingDouble(lag -> dips[lag]))
        .orElseThrow();
  }

  @Override
  public Matrix over(Iterator<History> histories) {
    var sums = new Matrix(2, Limits.MAX_SEASON + 1);
    histories.forEachRemaining(
        history ->
            history
                .sample(new Horizon(1, Limits.MAX_SEASON, false), share, Integer.MAX_VALUE)
                .forEach(channel -> add(channel, sums)));
    return sums;
  }

  private static void add(Channel channel, Matrix sums) {
    int end = channel.length();
    double[] values = end == 0 ? new double[1] : channel.values(end - VALUES, end);
    for (int t = 0; t < values.length; t++) {
      values[t] = Double.isNaN(values[t]) ? values[Math.max(0, t - 1)] : values[t];
    }
    clipSpikes(values);
    int longest = Math.min(Limits.MAX_SEASON, values.length / 3);
    double[] variances = variances(values, longest * 3 / 2);
    double[] running = variances.clone();
    Arrays.parallelPrefix(running, Double::sum);
    for (int lag = 2; lag <= longest; lag++) {
      int reach = lag / 2;
      double around =
          (running[lag + reach] - running[lag - reach - 1] - variances[lag]) / (2 * reach);
      if (around > 0) {
        sums.add(DIPS, lag, values.length * Math.max(-1, 1 - variances[lag] / around));
        sums.add(WEIGHTS, lag, values.length);
      }
    }
  }

  /** Clips the few highest and lowest values, since one spike would drown every dip. */
  private static void clipSpikes(double[] values) {
    double[] sorted = Arrays.stream(values).sorted().toArray();
    int few = values.length / 500 + (values.length > 100 ? 1 : 0);
    Arrays.setAll(
        values, t -> Math.max(sorted[few], Math.min(sorted[sorted.length - 1 - few], values[t])));
  }

  /** Returns the variance of the differences at each lag, or 0 where it is only rounding. */
  private static double[] variances(double[] values, int longest) {
    var variances = new double[longest + 1];
    for (int lag = 1; lag <= longest; lag++) {
      double sum = 0;
      double squares = 0;
      for (int t = lag; t < values.length; t++) {
        double change = values[t] - values[t - lag];
        sum += change;
        squares += change * change;
      }
      int count = values.length - lag;
      double scatter = squares - sum * sum / count;
      variances[lag] = scatter > 1e-9 * squares ? scatter / count : 0;
    }
    return variances;
  }

  @Override
  public Matrix merge(Matrix earlier, Matrix later) {
    return earlier.plus(1, later);
  }
}
