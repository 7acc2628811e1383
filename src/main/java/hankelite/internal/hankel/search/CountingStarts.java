package hankelite.internal.hankel.search;

import hankelite.internal.hankel.refine.Loss;
import hankelite.internal.hankel.spectral.Estimate;
import hankelite.internal.hankel.spectral.Origin;
import hankelite.internal.hankel.spectral.Rnn;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.schema.Settings;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;

/**
 * Starts that only add up their inputs: one state stays 1, and the others count. They need no short
 * sequences, and their state neither fades nor explodes along a long one. Input 0 is the constant.
 */
public record CountingStarts(Fit fit, int d, int p, Function<Rnn, Loss> loss) implements Starts {
  private static final Origin COUNTS = () -> Settings.of("start", "counts");

  /** Large enough that every weight has a gradient, and small enough to stay nearly additive. */
  private static final double NOISE = 0.01;

  @Override
  public List<Candidate> of(int n) {
    if (n == 1 && fit.options.states().isEmpty()) {
      return List.of();
    }
    var random = new Random(fit.options.seed() + n);
    var initial = new double[n];
    initial[0] = 1;
    var transitions = new Matrix(n, d * n);
    transitions.set(0, 0, Matrix.identity(n));
    for (int input = 0; input < d; input++) {
      transitions.set(0, input * n + 1, Matrix.gaussian(1, n - 1, random).scaled(NOISE));
    }
    Rnn model = Rnn.of(initial, transitions, Matrix.gaussian(n, p, random));
    var estimate = new Estimate(model, new double[0], List.of());
    return List.of(Candidate.asItIs(COUNTS, Map.of(), estimate, loss.apply(model)));
  }
}
