package hankelite.internal.forecast.proposals;

import hankelite.internal.linalg.Vectors;

/** Means, slopes and seasonal profiles in which each value counts a share of the next. */
final class Smoothing {
  /** Values that count less than this are not read. */
  private static final double FORGOTTEN = 1e-5;

  /** What each season keeps of its weight, in profiles of middling, endless and short memory. */
  private static final double[] KEEPS = {0.85, 1, 0.5};

  /**
   * The departures from the level in each step of the next season.
   *
   * @param strength the share of the first profile that is not noise
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Profiles(double[] middling, double[] endless, double[] recent, double strength) {
    /** Returns values without as much of the first profile as is not noise. */
    double[] removedFrom(double[] values) {
      var rest = new double[values.length];
      for (int t = 0, phase = Math.floorMod(-rest.length, middling.length); t < rest.length; t++) {
        rest[t] = values[t] - strength * middling[phase];
        phase = phase + 1 == middling.length ? 0 : phase + 1;
      }
      return rest;
    }
  }

  private Smoothing() {}

  static double mean(double[] values, double keep) {
    return mean(values, values.length - 1, 1, keep);
  }

  /** Returns the mean of every so many values, back from one. */
  static double mean(double[] values, int last, int stride, double keep) {
    double total = 0;
    double weights = 0;
    double weight = 1;
    for (int t = last; t >= 0 && weight > FORGOTTEN; t -= stride, weight *= keep) {
      total += weight * values[t];
      weights += weight;
    }
    return total / weights;
  }

  static double[] changes(double[] values, int lag) {
    var changes = new double[values.length - lag];
    for (int t = 0; t < changes.length; t++) {
      changes[t] = values[t + lag] - values[t];
    }
    return changes;
  }

  /** Returns the mean absolute change over a lag, beyond a drift for each step. */
  static double change(double[] values, int lag, double drift, double keep) {
    double total = 0;
    double weights = Double.MIN_NORMAL;
    double weight = 1;
    for (int t = values.length - 1; t >= lag && weight > FORGOTTEN; t--, weight *= keep) {
      total += weight * Math.abs(values[t] - values[t - lag] - lag * drift);
      weights += weight;
    }
    return total / weights;
  }

  static double slope(double[] values, double keep) {
    int last = values.length - 1;
    double weights = 0;
    double ages = 0;
    double squares = 0;
    double total = 0;
    double cross = 0;
    double weight = 1;
    for (int age = 0; age <= last && weight > FORGOTTEN; age++, weight *= keep) {
      double value = values[last - age] - values[last];
      weights += weight;
      ages += weight * age;
      squares += weight * age * age;
      total += weight * value;
      cross += weight * age * value;
    }
    return last == 0 ? 0 : (ages * total - weights * cross) / (weights * squares - ages * ages);
  }

  static Profiles profiles(double[] values, int season) {
    int n = values.length;
    var profiles = new double[KEEPS.length][season];
    if (season == 1 || n < season || n < 4) {
      return new Profiles(profiles[0], profiles[1], profiles[2], 0);
    }
    double[] detrended = detrended(values, season);
    for (int k = 0; k < KEEPS.length; k++) {
      double[] profile = profiles[k];
      for (int phase = 0; phase < season; phase++) {
        profile[phase] = mean(detrended, n - season + phase, season, KEEPS[k]);
      }
      double mean = Vectors.sum(profile) / season;
      Vectors.addTo(profile, -mean, Vectors.filled(season, 1));
    }
    double[] gaps = changes(detrended, season);
    var squares = new double[gaps.length];
    Vectors.addProductTo(squares, gaps, gaps);
    double oldest = Math.pow(KEEPS[0], (double) n / season);
    double averaged = (1 - KEEPS[0]) / (1 + KEEPS[0]) * (1 + oldest) / (1 - oldest);
    double between = n == season ? 0 : mean(squares, Math.pow(KEEPS[0], 1.0 / season)) / 2;
    // Where few values have a twin in another season, their roughness tells of the noise too.
    double share = n < 2 * season ? 3.0 / (3 + squares.length) : 0;
    double noise =
        averaged
            * (share == 0 ? between : between + share * (roughness(values) - between))
            * (1 + 4.0 / n);
    double signal = Vectors.dot(profiles[0], profiles[0]) / (season - 1);
    return new Profiles(
        profiles[0], profiles[1], profiles[2], noise < signal ? 1 - noise / signal : 0);
  }

  /** Returns the variance of the noise that would bend some values as much as they are bent. */
  private static double roughness(double[] values) {
    double sum = 0;
    for (int t = 2; t < values.length; t++) {
      sum += Math.pow(values[t] - 2 * values[t - 1] + values[t - 2], 2);
    }
    return sum / 6 / (values.length - 2);
  }

  /**
   * Returns values less their mean over the season around each, which a line extends to the ends.
   */
  private static double[] detrended(double[] values, int season) {
    int n = values.length;
    if (n == season) {
      return values;
    }
    int half = season / 2;
    var sums = new double[n + 1];
    for (int t = 0; t < n; t++) {
      sums[t + 1] = sums[t] + values[t];
    }

    double slope = (sums[n] - sums[n - season] - sums[season]) / season / (n - season);
    var detrended = new double[n];
    for (int t = 0; t < n; t++) {
      int middle = Math.min(Math.max(t, half), n - 1 - half);
      double ends = season % 2 == 0 ? (values[middle - half] + values[middle + half]) / 2 : 0;
      double level = (sums[middle + half + 1] - sums[middle - half] - ends) / season;
      detrended[t] = values[t] - level - (t - middle) * slope;
    }
    return detrended;
  }
}
