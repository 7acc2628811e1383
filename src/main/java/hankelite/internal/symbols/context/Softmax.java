package hankelite.internal.symbols.context;

/** Moves a distribution by a score for each of its outcomes. */
public final class Softmax {
  /** No outcome falls further behind than this, so none becomes impossible. */
  private static final double LEAST_SCORE = -40;

  private Softmax() {}

  /** Overwrites scores with probabilities in proportion to {@code usual · exp(score)}. */
  public static void tilt(double[] usual, double[] scores) {
    double top = Double.NEGATIVE_INFINITY;
    for (double score : scores) {
      top = score > top ? score : top;
    }
    double total = 0;
    for (int i = 0; i < scores.length; i++) {
      double behind = scores[i] - top;
      scores[i] = usual[i] * Math.exp(behind > LEAST_SCORE ? behind : LEAST_SCORE);
      total += scores[i];
    }
    for (int i = 0; i < scores.length; i++) {
      scores[i] /= total;
    }
  }
}
