package hankelite.internal.forecast.proposals;

import hankelite.internal.linalg.Vectors;
import java.util.Arrays;

/** What the zeros of some values say: of stock-outs, of closed hours, and of an item's end. */
public final class Zeros {
  /** A run of zeros is a stock-out if chance would make fewer than so many such runs. */
  private static final double CHANCE = 1e-3;

  /** Where a greater share of the other values are 0, zeros come in clumps, and no run is one. */
  private static final double RULE = 0.25;

  /** The odds that an item has died, or that a phase is closed, before the zeros are counted. */
  private static final double ODDS = 0.02;

  private final double[] values;
  private final int season;

  /** The zeros and the measured values at each phase, where phase 0 follows the last value. */
  private final double[] zeros;

  private final double[] counts;

  /** Takes values in which NaN is a hole. */
  Zeros(double[] values, int season) {
    this.values = values;
    this.season = season;
    zeros = new double[season];
    counts = new double[season];
    count(0, values.length, 1);
  }

  private int phase(int t) {
    return Math.floorMod(t - values.length, season);
  }

  private void count(int from, int to, int sign) {
    for (int t = from, phase = phase(from); t < to; t++) {
      zeros[phase] += values[t] == 0 ? sign : 0;
      counts[phase] += Double.isNaN(values[t]) ? 0 : sign;
      phase = phase + 1 == season ? 0 : phase + 1;
    }
  }

  private double share() {
    return (Vectors.sum(zeros) + 1) / (Vectors.sum(counts) + 2);
  }

  /** Overwrites with holes each run of zeros that has ended, and was too long to be chance. */
  void hideStockOuts() {
    for (int to = 1, from = 0; to < values.length; to++) {
      from = Math.abs(values[to - 1]) > 0 ? to : from;
      if (to - from > 2 && Math.abs(values[to]) > 0) {
        count(from, to, -1);
        double share = share();
        double runs = values.length;
        for (int t = from; t < to; t++) {
          runs *= values[t] == 0 ? (zeros[phase(t)] + 3 * share) / (counts[phase(t)] + 3) : 1;
        }

        if (runs < CHANCE && share < RULE && Vectors.sum(counts) >= 8) {
          Arrays.fill(values, from, to, Double.NaN);
        }
        count(from, to, 1);
      }
    }
  }

  /**
   * Returns the chance that the item is still alive. Its odds halve, at most, with each zero by
   * which the last run outlasts all the earlier ones.
   */
  public double alive() {
    int run = 0;
    int longest = 0;
    for (double value : values) {
      longest = Math.abs(value) > 0 ? Math.max(longest, run) : longest;
      run = value == 0 ? run + 1 : Double.isNaN(value) ? run : 0;
    }
    double zero = Math.max(0.5, (Vectors.sum(zeros) - run + 1) / (Vectors.sum(counts) - run + 2));
    return chance(zero, run - longest);
  }

  /** Returns the chance of a value above 0, after so many zeros that each had a probability. */
  private static double chance(double zero, double count) {
    double chance = (1 + ODDS) / (1 + ODDS * Math.pow(zero, -Math.max(0, count)));
    return chance < 1e-6 ? 0 : chance;
  }

  /**
   * Returns the chance that a lead's phase is open, which falls if it has had nothing but zeros.
   */
  public double open(int lead) {
    double count = counts[lead % season];
    if (season == 1 || count < 2 || zeros[lead % season] < count) {
      return 1;
    }
    double elsewhere = (Vectors.sum(zeros) - count + 1) / (Vectors.sum(counts) - count + 2);
    return chance(elsewhere, count);
  }

  /** Returns the share of zeros at a lead's phase. */
  public double share(int lead) {
    return zeros[lead % season] / (counts[lead % season] + 1);
  }

  /** Returns the share of negative values, less one; or 1 unless those are a few single returns. */
  public double negatives() {
    double count = 0;
    for (int t = 0; t < values.length; t++) {
      count += values[t] < 0 ? (t > 0 && values[t - 1] < 0 ? values.length : 1) : 0;
    }
    boolean single = values.length >= 8 && count <= 1 + 0.05 * values.length;
    return count == 0 ? 0 : single ? (count - 1) / values.length : 1;
  }
}
