package hankelite.internal.series.alarm;

import hankelite.internal.linalg.Cholesky;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Vectors;
import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Turns one id's errors into its scores. Less the id's own bias and in its own deviations, they are
 * measured in two ways: by the running mean of their Mahalanobis distance, which finds large
 * errors, and by the distance of their running mean, which finds small ones that keep to one side.
 *
 * <p>A row takes O(p²) time, or up to O(p³) while values are missing. Not thread-safe.
 */
public final class Scorer {
  /** The weight of the newest row in a running mean. */
  private static final double NEWEST = 0.1;

  static final double VARIANCE_OF_THE_MEAN = NEWEST / (2 - NEWEST);

  /**
   * The share of the second measure in a score of many outputs. With few it is noisier, and has
   * less.
   */
  private static final double ONE_SIDED = 0.33;

  /**
   * The shares in each measure of the worst output alone, which many sound ones would otherwise
   * hide.
   */
  private static final double WORST_LARGE = 0.5;

  private static final double WORST_ONE_SIDED = 0.3;

  /** In deviations. No error counts for more, so that the alarm of a glitch ends soon. */
  private static final double WILD = 30;

  /**
   * Where normal rows have spikes, larger errors count by their logarithm, lest spikes drown a
   * lasting change.
   */
  private static final double SOFTEST = 1.5;

  /** That begins later, by as much as the largest normal error falls short of this. */
  private static final double SPIKE = 6;

  /** Errors count in full again beyond so many times the largest normal one. */
  private static final double UNHEARD_OF = 2;

  /** It keeps every product finite. */
  static final double LARGEST = 1e9;

  /** Doubt is only estimated, and its errors keep to one side, so it counts this many times. */
  private static final double CAUTION = 3;

  private static final double SLIGHT_DOUBT = 0.05;

  private final int p;
  private final NormalErrors usual;
  private final double[] sizes;
  private final double[][] precision;
  private final double[][] meanPrecision;
  private final double strange;
  private final double soft;
  private final double unheardOf;

  private final double oneSidedShare;

  /** What the worst of p normal outputs usually has in each measure. */
  private final double usualLarge;

  private final double usualOneSided;

  private final OwnErrors own;
  private final double[] mean;

  /** For each output, the running mean of what leaving it out would take off the distance. */
  private final double[] shares;

  private double energy;

  private final double[] adjusted;
  private final double[] trust;

  /** The part of each output's distance that went with the doubt which excused its error. */
  private final double[] excused;

  private final double[] pull;
  private final double[] blame;
  private final boolean[] wild;

  private double score;

  /** Prepares a scorer that is slow to learn from rows with a score above {@code strange}. */
  Scorer(NormalErrors usual, double strange) {
    this.usual = usual;
    p = usual.outputs();
    sizes = usual.sizes();
    precision = usual.precision().toRows();
    meanPrecision = usual.meanPrecision().toRows();
    this.strange = strange;
    soft = SOFTEST + Math.max(0, SPIKE - usual.largest());
    unheardOf = UNHEARD_OF * usual.largest();
    oneSidedShare = ONE_SIDED * p / (p + 1);
    usualLarge = 1 + 0.25 * StrictMath.log(p);
    usualOneSided = 1 + 1.2 * StrictMath.log(p);
    own = new OwnErrors(usual);
    mean = new double[p];
    shares = new double[p];
    adjusted = new double[p];
    trust = new double[p];
    excused = new double[p];
    pull = new double[p];
    blame = new double[p];
    wild = new boolean[p];
    restart();
  }

  /** Turns to a new id. */
  public void restart() {
    own.restart();
    Arrays.fill(mean, 0);
    Arrays.fill(shares, 1);
    energy = 1;
  }

  /** Returns the score of a row, given its encoded errors, which are NaN for missing outputs. */
  public double next(double[] errors, Reliance reliance) {
    double lost = adjust(errors, reliance) ? estimate(reliance.lasting) : 0;
    double held =
        lost == 0 ? 0 : reliance.lasting ? 1 : Math.max(0, energy - pull(precision, mean));
    double distance = pull(precision, adjusted) + Vectors.sum(excused) / p;
    double damping = damping(Math.sqrt(distance));
    double heldShare = lost > 0 && energy > 0 ? lost * held / energy : 0;
    energy += NEWEST * (damping * damping * distance + lost * held - energy);
    for (int o = 0; o < p; o++) {
      mean[o] += NEWEST * (damping * adjusted[o] - mean[o]);
      double share = damping * damping * (pull[o] * pull[o] / precision[o][o] + excused[o]);
      shares[o] += NEWEST * (share + heldShare * shares[o] - shares[o]);
    }
    score = (1 - oneSidedShare) * large(reliance.sick) + oneSidedShare * oneSided(reliance.sick);
    for (int o = 0; o < p; o++) {
      trust[o] = reliance.frozen[o] ? 0 : trust[o];
    }
    own.follow(errors, adjusted, mean, trust, blame, score > strange);
    return score;
  }

  private double damping(double size) {
    if (size <= soft) {
      return 1;
    }
    double damped = soft * (1 + StrictMath.log(size / soft)) + Math.max(0, size - unheardOf);
    return Math.min(1, Math.min(WILD, damped) / size);
  }

  /** Sets the adjusted errors and their trust, and says whether any is not to be trusted wholly. */
  private boolean adjust(double[] errors, Reliance reliance) {
    boolean doubted = false;
    for (int o = 0; o < p; o++) {
      double error = (errors[o] / sizes[o] - own.bias[o]) / own.deviation[o];
      trust[o] = Double.isNaN(error) ? 0 : reliance.doubt[o] == 0 ? 1 : trust(o, reliance.doubt[o]);
      doubted |= trust[o] < 1;
      excused[o] = 0;
      wild[o] = error * error * trust[o] > WILD * WILD;
      adjusted[o] = Math.abs(error) > LARGEST ? Math.copySign(LARGEST, error) : error;
    }
    return doubted;
  }

  private double trust(int output, double variance) {
    double doubt = CAUTION * variance / (deviation(output) * deviation(output));
    return doubt * precision[output][output] > SLIGHT_DOUBT ? 1 / (1 + doubt) : 1;
  }

  /**
   * Replaces missing and doubted errors by what is to be expected of them, given the others, and
   * returns the share of the row that was lost so. Unless the doubt lasts, that is their running
   * mean.
   */
  private double estimate(boolean lasting) {
    int[] unsure = IntStream.range(0, p).filter(o -> trust[o] < 1).toArray();
    var surprise = new double[p];
    for (int o = 0; o < p; o++) {
      double expected = lasting ? 0 : mean[o];
      adjusted[o] = trust[o] == 0 ? expected : adjusted[o];
      surprise[o] = adjusted[o] - expected;
    }
    pull(precision, surprise);
    var sureness = new double[unsure.length];
    var pulls = new Matrix(unsure.length, 1);
    double lost = 0;
    for (int k = 0; k < unsure.length; k++) {
      int o = unsure[k];
      sureness[k] = trust[o] / (1 - trust[o]);
      pulls.set(k, 0, pull[o]);
      lost +=
          (trust[o] == 0 ? 1 : 1 - 1 / CAUTION)
              * precision[o][o]
              / (precision[o][o] + sureness[k])
              / p;
    }
    Matrix parts = Cholesky.of(usual.precision().select(unsure, unsure), sureness).solve(pulls);
    for (int k = 0; k < unsure.length; k++) {
      adjusted[unsure[k]] -= parts.get(k, 0);
      excused[unsure[k]] = sureness[k] * parts.get(k, 0) * parts.get(k, 0);
    }
    return lost;
  }

  private double large(boolean[] sick) {
    double worst = 0;
    for (int o = 0; o < p; o++) {
      worst = !sick[o] && shares[o] > worst ? shares[o] : worst;
    }
    return (1 - WORST_LARGE) * energy + WORST_LARGE * worst / usualLarge;
  }

  /** Measures the running mean, and blames each output. */
  private double oneSided(boolean[] sick) {
    for (int o = 0; o < p; o++) {
      if (sick[o]) {
        mean[o] -= Vectors.dot(meanPrecision[o], mean) / meanPrecision[o][o];
      }
    }
    double distance = pull(meanPrecision, mean);
    double worst = 0;
    for (int o = 0; o < p; o++) {
      double share = pull[o] * pull[o] / meanPrecision[o][o];
      worst = share > worst ? share : worst;
      blame[o] = sick[o] ? 0 : (1 - oneSidedShare) * shares[o] + oneSidedShare * share;
    }
    return (1 - WORST_ONE_SIDED) * distance + WORST_ONE_SIDED * worst / usualOneSided;
  }

  /** Sets the pull to {@code P e}, and returns the distance {@code e P e / p}. */
  private double pull(double[][] inverse, double[] errors) {
    double[] sums = pull;
    if (p == 1) {
      // Starting the loops would take longer than the rest of the score.
      sums[0] = errors[0] * inverse[0][0];
      return sums[0] * errors[0];
    }
    Arrays.fill(sums, 0);
    // P is symmetric, and adding up its rows is vectorized where products with them are not.
    for (int o = 0; o < p; o++) {
      double[] row = inverse[o];
      double error = errors[o];
      for (int k = 0; k < sums.length; k++) {
        sums[k] += error * row[k];
      }
    }
    return Vectors.dot(sums, errors) / p;
  }

  double score() {
    return score;
  }

  double[] adjusted() {
    return adjusted;
  }

  double[] mean() {
    return mean;
  }

  /** Returns about how much lower the last score would be without each output. */
  double[] blame() {
    return blame;
  }

  /** Says whether an output's last error was too large to believe. */
  public boolean isWild(int output) {
    return wild[output];
  }

  /** Returns the encoded error that this id usually has. */
  public double bias(int output) {
    return sizes[output] * own.bias[output];
  }

  /** Returns the standard deviation of its encoded errors. */
  public double deviation(int output) {
    return sizes[output] * own.deviation[output];
  }

  public int stateSize() {
    return own.stateSize() + 2 * p + 1;
  }

  public void save(DoubleBuffer state) {
    own.save(state.put(mean).put(shares).put(energy));
  }

  public void restore(DoubleBuffer state) {
    energy = state.get(mean).get(shares).get();
    own.restore(state);
  }

  /** Returns how many numbers of a state of format version 2 were its scorer's. */
  public int version2Size() {
    return 2 * (3 * p + 1);
  }

  /** Goes on from the mean error and the score in those, so that an alarm under way goes on. */
  public void restoreVersion2(DoubleBuffer state) {
    int start = state.position();
    Arrays.setAll(mean, o -> Math.max(-WILD, Math.min(WILD, state.get(start + o) / deviation(o))));
    energy = Math.min(WILD * WILD, state.get(start + 3 * p));
    Arrays.fill(shares, energy);
  }
}
