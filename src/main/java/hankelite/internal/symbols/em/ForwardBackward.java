package hankelite.internal.symbols.em;

import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.symbols.model.RowSum;
import java.util.Arrays;

/**
 * Scaled forward–backward over the states that matter. At each position it keeps only those m
 * states that have a fair share of the next symbol's probability, so a step costs O(m·n) and not
 * O(n²). Long strings go in windows, so memory does not grow with them. For one thread.
 */
final class ForwardBackward {
  private static final double LEAST_SHARE = 1e-4;
  private static final int WINDOW = 512;

  /** Whole rows use vector instructions, and so win once one state in this many is kept. */
  private static final int DENSE_RATIO = 5;

  private final MoveCounts model;
  private final MoveCounts counts;
  private final double[][] emissions;
  private final double[][][] reversed;

  /** By position in the window: the states kept, their number, and their α over the scale. */
  private final int[][] kept;

  private final int[] keptCount = new int[WINDOW + 1];
  private final double[][] forward;
  private final double[] scale = new double[WINDOW + 1];

  private final double[] alpha;
  private final double[] row;
  private double[] beta;
  private double[] earlierBeta;

  ForwardBackward(MoveCounts model) {
    this.model = model;
    int n = model.states();
    counts = new MoveCounts(n, model.symbols());
    emissions = Arrays.copyOf(model.byOutcome(), model.symbols() + 2);
    emissions[model.symbols() + 1] = Vectors.filled(n, 1);
    reversed =
        Arrays.stream(model.moves)
            .map(m -> Matrix.of(m).transpose().toRows())
            .toArray(double[][][]::new);
    kept = new int[WINDOW + 1][n];
    forward = new double[WINDOW + 1][n];
    alpha = new double[n];
    row = new double[n];
    beta = new double[n];
    earlierBeta = new double[n];
  }

  /** Adds a string's expected counts and log likelihood. */
  void add(int[] string, double weight) {
    add(string, weight, model.symbols());
  }

  /** Does the same for a case after whose symbols anything may come. */
  void addOpen(int[] string, double weight) {
    add(string, weight, model.symbols() + 1);
  }

  private void add(int[] string, double weight, int finalOutcome) {
    System.arraycopy(model.start, 0, alpha, 0, alpha.length);
    for (int from = 0; from == 0 || from < string.length; from += WINDOW) {
      int last = Math.min(WINDOW, string.length - from);
      for (int t = 0; t < last; t++) {
        counts.logLikelihood += weight * Math.log(keep(t, string[from + t]));
        RowSum.of(forward[t], kept[t], keptCount[t], model.moves[string[from + t]], alpha);
      }
      boolean ends = from + last == string.length;
      int outcome = ends ? finalOutcome : string[from + last];
      double probability = keep(last, outcome);
      for (int k = 0; k < keptCount[last]; k++) {
        beta[k] = weight * emissions[outcome][kept[last][k]];
      }
      if (outcome == model.symbols()) {
        counts.logLikelihood += weight * Math.log(probability);
        addPosterior(last, counts.stop);
      }
      for (int t = last - 1; t >= 0; t--) {
        retreat(t, string[from + t]);
      }
      if (from == 0) {
        addPosterior(0, counts.start);
      }
    }
  }

  /**
   * Ends the pass. A move's own probability is the same at each use, so it is applied only here.
   */
  MoveCounts finish() {
    for (int a = 0; a < model.symbols(); a++) {
      for (int i = 0; i < model.states(); i++) {
        MoveCounts.combine(counts.moves[a][i], model.moves[a][i], (sum, move) -> sum * move);
      }
    }
    return counts;
  }

  /** Records the states that can explain an outcome, and returns its probability. */
  private double keep(int t, int outcome) {
    double[] emission = emissions[outcome];
    double probability = Vectors.dot(alpha, emission);
    double threshold = LEAST_SHARE * probability;
    int[] states = kept[t];
    int count = 0;
    for (int i = 0; i < alpha.length; i++) {
      states[count] = i;
      count += alpha[i] * emission[i] > threshold ? 1 : 0;
    }
    keptCount[t] = count;
    scale[t] = 1 / probability;
    for (int k = 0; k < count; k++) {
      forward[t][k] = alpha[states[k]] * scale[t];
    }
    return probability;
  }

  /** Counts the moves from position t to t + 1, and takes β back across them. */
  private void retreat(int t, int symbol) {
    for (int l = 0; l < keptCount[t + 1]; l++) {
      beta[l] *= scale[t + 1];
    }
    if (keptCount[t + 1] * DENSE_RATIO > alpha.length) {
      retreatByRows(t, symbol);
    } else {
      retreatByEntries(t, symbol);
    }
    double[] later = beta;
    beta = earlierBeta;
    earlierBeta = later;
  }

  private void retreatByEntries(int t, int symbol) {
    int[] targets = kept[t + 1];
    for (int k = 0; k < keptCount[t]; k++) {
      double[] move = model.moves[symbol][kept[t][k]];
      double[] count = counts.moves[symbol][kept[t][k]];
      double from = forward[t][k];
      double sum = 0;
      for (int l = 0; l < keptCount[t + 1]; l++) {
        count[targets[l]] += from * beta[l];
        sum += move[targets[l]] * beta[l];
      }
      earlierBeta[k] = sum;
    }
  }

  private void retreatByRows(int t, int symbol) {
    Arrays.fill(row, 0);
    for (int l = 0; l < keptCount[t + 1]; l++) {
      row[kept[t + 1][l]] = beta[l];
    }
    for (int k = 0; k < keptCount[t]; k++) {
      Vectors.addTo(counts.moves[symbol][kept[t][k]], forward[t][k], row);
    }
    RowSum.of(beta, kept[t + 1], keptCount[t + 1], reversed[symbol], row);
    for (int k = 0; k < keptCount[t]; k++) {
      earlierBeta[k] = row[kept[t][k]];
    }
  }

  private void addPosterior(int t, double[] into) {
    for (int k = 0; k < keptCount[t]; k++) {
      into[kept[t][k]] += forward[t][k] * beta[k];
    }
  }
}
