package hankelite.internal.symbols.regression;

import hankelite.internal.exec.Fold;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.symbols.context.ContextModel;
import hankelite.internal.symbols.context.DurationScale;
import hankelite.internal.symbols.context.Softmax;
import hankelite.internal.symbols.context.Timing;
import hankelite.internal.symbols.model.RowSum;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Iterator;

/**
 * The pass that gives the loss of some weights, in nats, and its gradient. The loss has a part for
 * each target: the next step, the wait and the rest.
 *
 * @param curvature whether to give the diagonal of the Hessian in the gradient's place
 */
record Gradient(ContextModel model, boolean curvature) implements Fold<Prefixes, Gradient.Sums> {
  static final int STEP = 0;
  static final int WAIT = 1;
  static final int REST = 2;

  /** Keeps the loss finite where a probability is too small for a float. */
  private static final double LEAST_PROBABILITY = 1e-30;

  /**
   * What a pass adds up.
   *
   * @param slopes by target, a feature at a time
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Sums(double[] losses, double[][] slopes) implements Serializable {}

  @Override
  public Sums over(Iterator<Prefixes> blocks) {
    var pass = new Pass();
    blocks.forEachRemaining(
        block -> {
          for (int row = 0; row < block.size(); row++) {
            pass.add(block, row);
          }
        });
    return new Sums(pass.losses, model.byTarget(pass.slopes));
  }

  @Override
  public Sums merge(Sums earlier, Sums later) {
    Vectors.addTo(earlier.losses, 1, later.losses);
    for (int target = 0; target < earlier.slopes.length; target++) {
      Vectors.addTo(earlier.slopes[target], 1, later.slopes[target]);
    }
    return earlier;
  }

  @Override
  public long resultBytes() {
    return (long) Double.BYTES * (model.keys().length + 1) * model.width();
  }

  private final class Pass {
    private final double[] losses = new double[model.widths().length];

    private final double[] sums = new double[model.width()];
    private final double[] errors = new double[sums.length];
    private final double[][] slopes = new double[model.keys().length][sums.length];
    private final double[] usual = new double[model.coding().classes() + 1];
    private int[] features = {};
    private double[] values = {};

    void add(Prefixes block, int row) {
      int count = block.starts()[row + 1] - block.starts()[row];
      if (count > features.length) {
        features = new int[2 * count];
        values = new double[2 * count];
      }
      for (int i = 0; i < count; i++) {
        int packed = block.features()[block.starts()[row] + i];
        features[i] = Prefixes.feature(packed);
        values[i] = Prefixes.value(packed);
      }
      RowSum.of(values, features, count, model.weights(), sums);
      Arrays.fill(errors, 0);
      addStep(block, row);
      Timing timing = model.timing();
      if (timing != null) {
        addDuration(WAIT, timing.waiting(), block, 2 * row, usual.length);
        addDuration(REST, timing.rest(), block, 2 * row + 1, sums.length - timing.rest().width());
      }
      for (int i = 0; i < count && curvature; i++) {
        values[i] *= values[i];
      }
      RowSum.addTo(slopes, values, features, count, errors);
    }

    private void addStep(Prefixes block, int row) {
      int outcome = block.outcomes()[row];
      if (outcome == Prefixes.UNKNOWN) {
        return;
      }
      for (int k = 0; k < usual.length; k++) {
        usual[k] = block.byOrder()[row * usual.length + k] + LEAST_PROBABILITY;
      }
      double[] chances = Arrays.copyOf(sums, usual.length);
      Softmax.tilt(usual, chances);
      losses[STEP] -= Math.log(chances[outcome]);

      for (int k = 0; k < chances.length; k++) {
        errors[k] = curvature ? chances[k] * (1 - chances[k]) : chances[k] - (k == outcome ? 1 : 0);
      }
    }

    private void addDuration(int target, DurationScale scale, Prefixes block, int at, int from) {
      if (block.situations()[at] == Prefixes.UNKNOWN) {
        return;
      }
      boolean running = block.places()[at] < 0;
      double place = running ? -1 - block.places()[at] : block.places()[at];
      int last = Math.min((int) place, scale.curves().length - 1);

      for (int bin = 0; bin <= last; bin++) {
        double hazard = scale.hazard(block.situations()[at], bin, sums, from);
        double slope = hazard;
        if (bin < (int) place) {
          losses[target] += hazard;
        } else {
          double ending = -Math.expm1(-hazard);
          double likelihood = running ? 1 - (place - bin) * ending : ending;
          losses[target] -= Math.log(likelihood);
          slope = (running ? place - bin : -1) * hazard * (1 - ending) / likelihood;
        }
        double[] curve = scale.curves()[bin];
        double factor =
            curvature
                ? hazard * hazard / Math.expm1(hazard)
                : hazard < DurationScale.MOST_HAZARD ? slope : 0;
        for (int k = 0; k < curve.length; k++) {
          errors[from + k] += factor * (curvature ? curve[k] * curve[k] : curve[k]);
        }
      }
    }
  }
}
