package hankelite.internal.series.alarm;

import com.google.common.primitives.Doubles;
import java.nio.DoubleBuffer;
import java.util.Arrays;

/**
 * The bias and the variance of one id's errors, which follow its slow change. Both are in units of
 * the errors' sizes in training. Not thread-safe.
 */
final class OwnErrors {
  /** The weight of a row that is not strange. */
  private static final double USUAL = 1.5e-3;

  /** The weights of a strange row, which must not hide a fault. */
  private static final double STRANGE_BIAS = 3e-4;

  private static final double STRANGE_VARIANCE = 1e-4;

  /** A change that has lasted for so many rows is taken for the new normal. */
  private static final int PATIENCE = 550;

  /**
   * An output has changed if it has this much blame, or as much as any. A sound one has about 1.
   */
  private static final double BLAMED = 2.5;

  /** The outputs then share this weight, since many that are off together are no mere drift. */
  private static final double LASTING = 0.01;

  /** An error counts for at most so many deviations. */
  private static final double BOUND = 4;

  /** In deviations of training. What was learned beyond this would take too long to unlearn. */
  private static final double FAR = 4;

  /**
   * So many errors running that are like those of training show that such a change was repaired.
   */
  private static final int REPAIRED_ROWS = 100;

  private final NormalErrors usual;
  final double[] bias;
  private final double[] variance;

  /** The root of the variance, which is no less than the quietest id's. */
  final double[] deviation;

  private double rows;

  /** For how many rows of the change under way each output was to blame. */
  private final double[] strangeRows;

  /** The rows since the last strange one. */
  private double quietRows;

  private final double[] repairedRows;

  OwnErrors(NormalErrors usual) {
    this.usual = usual;
    bias = new double[usual.outputs()];
    variance = new double[usual.outputs()];
    deviation = new double[usual.outputs()];
    repairedRows = new double[usual.outputs()];
    strangeRows = new double[usual.outputs()];
    restart();
  }

  /** A new id is taken for the noisiest, so that its first rows raise no false alarms. */
  void restart() {
    for (int o = 0; o < variance.length; o++) {
      forget(o);
    }
    rows = 0;
    Arrays.fill(strangeRows, 0);
    quietRows = 0;
  }

  private void forget(int output) {
    bias[output] = 0;
    setVariance(output, usual.most()[output]);
    repairedRows[output] = 0;
  }

  private void setVariance(int output, double value) {
    variance[output] = value;
    deviation[output] = Math.sqrt(Math.max(usual.least()[output], value));
  }

  /**
   * Learns from a row.
   *
   * @param errors encoded
   * @param adjusted those, less the bias and in deviations
   * @param mean their running mean
   * @param trust the weight of each, from 0 to 1
   * @param blame how strange each output is
   */
  void follow(
      double[] errors,
      double[] adjusted,
      double[] mean,
      double[] trust,
      double[] blame,
      boolean strange) {
    rows++;
    quietRows = strange ? 0 : quietRows + 1;
    double blamed = strange ? Math.min(BLAMED, Doubles.max(blame)) : Double.POSITIVE_INFINITY;
    for (int o = 0; o < bias.length; o++) {
      strangeRows[o] =
          quietRows < Incidents.QUIET_ROWS ? strangeRows[o] + (blame[o] >= blamed ? 1 : 0) : 0;
      double lasting = strangeRows[o] > PATIENCE ? LASTING / bias.length : 0;
      double error = bounded(adjusted[o]) * deviation[o];
      if (trust[o] > 0 && isRepaired(o, errors[o] / usual.sizes()[o])) {
        // Errors that are near cannot disprove a small bias.
        double kept = Math.abs(bias[o]) < BOUND * Math.sqrt(usual.most()[o]) ? bias[o] : 0;
        forget(o);
        bias[o] = kept;
      } else if (!strange) {
        settle(o, error, trust[o]);
      } else {
        // A step is no noise, so it leaves the variance alone until it has lasted.
        double noise = lasting > 0 ? error : bounded(adjusted[o] - mean[o]) * deviation[o];
        bias[o] += trust[o] * Math.max(lasting, STRANGE_BIAS) * error;
        double rate = trust[o] * Math.max(lasting, STRANGE_VARIANCE);
        setVariance(o, variance[o] + rate * (noise * noise - variance[o]));
      }
    }
  }

  private boolean isRepaired(int output, double error) {
    double most = usual.most()[output];
    boolean far = bias[output] * bias[output] + variance[output] > FAR * FAR * most;

    boolean near = far && Math.abs(error) < BOUND * Math.sqrt(most);
    repairedRows[output] = near ? repairedRows[output] + 1 : 0;
    return repairedRows[output] >= REPAIRED_ROWS;
  }

  /** An id's first rows weigh more, as far as the ids differed in training. */
  private void settle(int output, double error, double trust) {
    double offset = usual.offsets()[output];
    double squared = deviation[output] * deviation[output];
    bias[output] +=
        trust * (offset == 0 ? USUAL : Math.max(USUAL, offset / (squared + rows * offset))) * error;
    double change = trust * (error * error - variance[output]);
    double slow = variance[output] + USUAL * change;
    if (rows + 8 >= 2 / USUAL) {
      setVariance(output, slow);
      return;
    }
    double fast = variance[output] + 2 / (rows + 8) * change;
    double low = Math.min(slow, usual.least()[output]);
    setVariance(output, Math.max(low, Math.min(fast, Math.max(slow, usual.most()[output]))));
  }

  private static double bounded(double deviations) {
    return deviations > BOUND ? BOUND : deviations < -BOUND ? -BOUND : deviations;
  }

  int stateSize() {
    return 2 + 4 * bias.length;
  }

  void save(DoubleBuffer state) {
    state.put(rows).put(strangeRows).put(quietRows).put(repairedRows).put(bias).put(variance);
  }

  void restore(DoubleBuffer state) {
    rows = state.get();
    state.get(strangeRows);
    quietRows = state.get();
    state.get(repairedRows).get(bias);
    for (int o = 0; o < variance.length; o++) {
      setVariance(o, state.get());
    }
  }
}
