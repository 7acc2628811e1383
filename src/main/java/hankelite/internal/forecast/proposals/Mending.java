package hankelite.internal.forecast.proposals;

import java.util.Arrays;

/**
 * Fills the holes of some values, and takes out changes far beyond the usual ones. What comes back
 * soon vanishes, and what came before a lasting jump moves to today's level.
 */
final class Mending {
  /** The usual change at a phase is the median over so many seasons nearby. */
  private static final int SEASONS = 5;

  private static final int FEWEST = 6;

  /** A fault is this many times the surprises that all but a few stay within. */
  private static final double FAR = 4;

  /** Those few are so many, and from 2 to 15% of all. */
  private static final double FEW = 25;

  /** A spike is also this many times the swing of half a season, which may come early or late. */
  private static final double SWING = 1.5;

  /** A jump is also this many times the usual change from one season to the next. */
  private static final double LASTING = 1.5;

  /** A change of this many times the values' size is a fault even where nothing else can tell. */
  private static final double WILD = 8;

  /** In values without noise, a change of this share is one. */
  private static final double LEAST = 0.1;

  /** The usual changes are measured again after so many jumps. */
  private static final int MOST_JUMPS = 8;

  private final double[] x;
  private final int season;
  private final int cycle;

  /** {@code changes[t]} leads to {@code x[t]}. */
  private final double[] changes;

  private final double[] usual;
  private double swing = Double.NaN;

  /** Takes values of about the size 1, which begin and end with a measured one, to overwrite. */
  Mending(double[] values, int season, int cycle) {
    x = values;
    this.season = season;
    this.cycle = cycle;
    changes = new double[x.length];
    usual = new double[x.length];
  }

  /** Mends the values. Rare demand comes in lumps, so only its wildest spikes are faults. */
  void run(boolean rare) {
    double limit = measure(rare);
    // The wildest spikes go first, since they would distort the measure of a lesser fault nearby.
    boolean changed = false;
    for (int t = 1; t < x.length; t++) {
      int from = t;
      while (Double.isNaN(x[t])) {
        t++;
      }
      double surprise = surprise(from, t);
      boolean wild = Math.abs(surprise) > Math.max(limit, WILD) && !isSeasonal(t, surprise);
      int back = wild ? comesBack(t, surprise) : 0;
      if (back > t) {
        bridge(from, back, spikeShare(limit, surprise));
        changed = true;
        t = back;
      } else {
        bridge(from, t, 1);
      }
    }
    mendTheRest(changed ? measure(rare) : limit, rare);
  }

  private void mendTheRest(double firstLimit, boolean rare) {
    double limit = firstLimit;
    for (int t = 1, jumps = 0; t < x.length; t++) {
      double surprise = surprise(t, t);
      if (Math.abs(surprise) > limit && !isSeasonal(t, surprise)) {
        int back = comesBack(t, surprise);
        if (back > t) {
          bridge(t, back, spikeShare(limit, surprise));
          t = back;
        } else if (!rare && mendJump(t, surprise, limit) && jumps++ < MOST_JUMPS) {
          limit = measure(false);
        }
      }
    }
  }

  private double spikeShare(double limit, double surprise) {
    swing = Double.isNaN(swing) ? SWING * usualGap(season / 2, 0, x.length, -season) : swing;
    return beyond(Math.max(limit, swing), surprise);
  }

  /** Returns the share of a change to take out. It starts from 0, so that no forecast jumps. */
  private static double beyond(double limit, double change) {
    return Math.abs(change) > limit ? 1 - Math.pow(limit / change, 4) : 0;
  }

  /** Finds the usual changes, and returns the surprise past which a change may be a fault. */
  private double measure(boolean rare) {
    changes[0] = Double.NaN;
    for (int t = 1; t < x.length; t++) {
      changes[t] = x[t] - x[t - 1];
    }
    if (season == 1 || x.length <= 3 * season) {
      Arrays.fill(usual, quantile(changes.clone(), 0.5));
    } else {
      findSeasonalChanges();
    }
    var sizes = new double[x.length];
    int count = 0;
    for (int t = 1; t < x.length; t++) {
      sizes[count] = Math.abs(changes[t] - usual[t]);
      count += sizes[count] > 1e-9 ? 1 : 0;
    }
    if (count < FEWEST) {
      return rare || x.length < 3 * FEWEST ? WILD : LEAST;
    }
    return FAR * (rare ? FAR : 1) * most(Arrays.copyOf(sizes, count));
  }

  private void findSeasonalChanges() {
    var near = new double[SEASONS];
    for (int t = 1; t < x.length; t++) {
      int after =
          Math.min((x.length - 1 - t) / season, Math.max(2, SEASONS - 1 - (t - 1) / season));
      int count = 0;
      for (int at = t + after * season, k = 0; at > 0 && k < SEASONS; at -= season, k++) {
        if (!Double.isNaN(changes[at])) {
          int place = count++;
          for (; place > 0 && near[place - 1] > changes[at]; place--) {
            near[place] = near[place - 1];
          }
          near[place] = changes[at];
        }
      }
      usual[t] = count == 0 ? 0 : (near[count / 2] + near[(count - 1) / 2]) / 2;
    }
  }

  /** Returns the usual change over a lag in a range, apart from the changes that span one place. */
  private double usualGap(int lag, int from, int to, int spanned) {
    var gaps = new double[Math.max(0, to - from - lag)];
    for (int k = 0, t = from + lag; k < gaps.length; k++, t++) {
      gaps[k] = t >= spanned && t - lag < spanned ? Double.NaN : Math.abs(x[t] - x[t - lag]);
    }
    return most(gaps);
  }

  /** Returns the size that all but a few of some sizes stay within. */
  private static double most(double[] sizes) {
    return quantile(sizes, 1 - Math.max(0.02, Math.min(0.15, FEW / sizes.length)));
  }

  /** Sorts some values, and returns a quantile of those that are not NaN, or else 0. */
  private static double quantile(double[] values, double share) {
    Arrays.sort(values);
    int count = values.length;
    while (count > 0 && Double.isNaN(values[count - 1])) {
      count--;
    }
    return count == 0 ? 0 : values[(int) (share * (count - 1))];
  }

  /** Returns how far the value after a range lies from where the usual changes lead. */
  private double surprise(int from, int to) {
    double expected = x[from - 1];
    for (int t = from; t <= to; t++) {
      expected += usual[t];
    }
    return x[to] - expected;
  }

  /** Moves a range a share of the way to the path of usual changes between the values around it. */
  private void bridge(int from, int to, double share) {
    double miss = from < to && to < x.length ? surprise(from, to) / (to - from + 1) : 0;
    double path = x[from - 1];
    for (int t = from; t < to; t++) {
      path += usual[t] + miss;
      x[t] = Double.isNaN(x[t]) ? path : path + (1 - share) * (x[t] - path);
    }
  }

  /** Says whether another season changed likewise at this phase, or none is there to tell. */
  private boolean isSeasonal(int t, double surprise) {
    // Among many seasons, the usual changes have already told.
    boolean many = season == 1 || x.length >= SEASONS * season;
    boolean told = many || Math.abs(surprise) > WILD;
    for (int lag : new int[] {season, -season, cycle, -cycle}) {
      if ((!many || Math.abs(lag) > season) && t + lag > 0 && t + lag < x.length) {
        if (changes[t + lag] / (surprise + usual[t]) > 0.5) {
          return true;
        }
        told = true;
      }
    }
    return !told;
  }

  /** Returns where values come back from a surprise, as the last one is taken to, or else 0. */
  private int comesBack(int t, double surprise) {
    double expected = x[t] - surprise;
    for (int back = t + 1; back < Math.min(x.length, t + 1 + Math.max(3, 2 * season)); back++) {
      expected += usual[back];
      // A slow way back is the series' own.
      boolean slow = (changes[back] - usual[back]) / surprise > -0.5;
      if (Math.abs(x[back] - expected) < Math.abs(surprise) / 2 && !slow) {
        return back;
      }
    }
    return t == x.length - 1 ? x.length : 0;
  }

  /**
   * Scales the values before a jump, or shifts them if that foretells the later ones clearly
   * better. It says whether most of the jump went.
   */
  private boolean mendJump(int t, double surprise, double limit) {
    int from = Math.max(0, t - Math.max(100, 10 * cycle));
    int to = Math.min(x.length, t + Math.max(100, 10 * cycle));
    int lag = t < season ? 1 : season;
    double gap = usualGap(lag, from, to, t);
    // A week tells more than a day where weekends differ.
    double weekly = cycle > season && t > 2 * cycle ? usualGap(cycle, from, to, t) : gap;
    if (weekly < gap) {
      lag = cycle;
      gap = weekly;
    }
    int count = Math.min(lag, x.length - t);
    double before = 0;
    double after = 0;
    for (int at = t; at < t + count; at++) {
      before += x[at - lag];
      after += x[at];
    }
    double share =
        Math.min(beyond(limit, surprise), beyond(LASTING * gap, (after - before) / count));
    if (share == 0) {
      return false;
    }
    // The step itself tells the size of the jump, unless the series is steadier between seasons.
    boolean steady = gap / Math.sqrt(count) < limit / FAR / 2;
    double shift = steady ? (after - before) / count : surprise;
    double ratio = steady ? after / before : x[t] / (x[t] - surprise);
    double ifShifted = 0;
    double ifScaled = 0;
    for (int at = t; at < t + count; at++) {
      ifShifted += Math.abs(x[at] - x[at - lag] - (after - before) / count);
      ifScaled += Math.abs(x[at] - x[at - lag] * after / before);
    }
    boolean scales =
        ifScaled <= 3 * ifShifted + limit / FAR
            && ratio >= 0
            && ratio < 1e3
            && Arrays.stream(x, 0, t).allMatch(value -> value >= 0);
    for (int at = 0; at < t; at++) {
      x[at] += share * (scales ? (ratio - 1) * x[at] : shift);
    }
    return share > 0.5;
  }
}
