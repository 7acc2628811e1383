package hankelite.internal.symbols.regression;

import hankelite.internal.exec.Tasks;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.symbols.context.Features;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds a ridge for each group of features and each target. Between steps of the descent, each
 * moves down the slope of the held-out loss. So an input of noise is shut out, and costs the others
 * nothing.
 */
final class RidgeSearch {
  static final int ROUNDS = 8;
  private static final int STEPS = 3;
  private static final double FIRST = 64;

  /** The most that the logarithm of a ridge moves in the first round. */
  private static final double STRIDE = 1.1;

  /** What is left of that in the next round, so that ridges settle. */
  private static final double FADING = 0.85;

  /** A slope of so many nats may be luck, and moves a ridge little. */
  private static final double LUCK = 2;

  /** What a group must save, in nats, for its ridge not to rise. */
  private static final double PRICE = 0.7;

  private final Regression training;
  private final int[] widths;

  /** The number of each feature's group. */
  private final int[] groups;

  /** By target and group. */
  private final double[][] logRidges;

  /**
   * What was found, by target.
   *
   * @param weights those of the training cases, to go on from
   * @param gains the nats that they saved on the held-out cases; 0 where none did
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Result(double[][] ridges, double[][] weights, double[] gains) {}

  RidgeSearch(Regression training) {
    this.training = training;
    widths = training.shape().widths();
    var numbers = new HashMap<Integer, Integer>();
    groups =
        Arrays.stream(training.shape().keys())
            .mapToInt(key -> numbers.computeIfAbsent(Features.group(key), group -> numbers.size()))
            .toArray();
    logRidges = new double[widths.length][numbers.size()];
  }

  /** Returns the ridge of each of a target's weights as it stands. */
  private double[] ridges(int target) {
    double[] ofGroups = Vectors.map(logRidges[target], log -> FIRST * Math.exp(log));
    var ridges = new double[groups.length * widths[target]];
    Arrays.setAll(ridges, i -> ofGroups[groups[i / widths[target]]]);
    return ridges;
  }

  Result run(Regression heldOut, Tasks rounds) {
    double[][] ridges =
        IntStream.range(0, widths.length).mapToObj(this::ridges).toArray(double[][]::new);
    double[][] zeros =
        Arrays.stream(ridges).map(all -> new double[all.length]).toArray(double[][]::new);
    var best = new Result(ridges.clone(), zeros.clone(), new double[widths.length]);
    double[] unbent = heldOut.at(zeros).losses();
    List<QuasiNewton> runs = training.start(zeros, ridges);
    for (int round = 0; round < ROUNDS; round++) {
      for (int step = 0; step < (round == 0 ? 2 * STEPS : STEPS); step++) {
        training.step(runs);
      }
      Gradient.Sums held = heldOut.at(Regression.weights(runs));
      for (int target = 0; target < widths.length; target++) {
        QuasiNewton run = runs.get(target);
        double gain = unbent[target] - held.losses()[target];
        if (gain > best.gains[target]) {
          best.gains[target] = gain;
          best.ridges[target] = ridges[target];
          best.weights[target] = run.weights();
        }
        move(target, round, run.solve(held.slopes()[target]), run.weights(), ridges[target]);
        ridges[target] = ridges(target);
        run.setRidges(ridges[target]);
      }
      rounds.done();
    }
    return best;
  }

  /**
   * A higher ridge moves the weights by {@code −H⁻¹ · ridge · weights} for each unit of its log.
   */
  private void move(int target, int round, double[] solved, double[] weights, double[] ridges) {
    double[] gains = Vectors.filled(logRidges[target].length, PRICE);
    for (int i = 0; i < weights.length; i++) {
      gains[groups[i / widths[target]]] += solved[i] * ridges[i] * weights[i];
    }
    Vectors.addTo(
        logRidges[target],
        STRIDE * Math.pow(FADING, round),
        Vectors.map(gains, gain -> Math.tanh(gain / LUCK)));
  }
}
