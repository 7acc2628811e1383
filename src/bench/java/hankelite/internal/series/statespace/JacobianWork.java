package hankelite.internal.series.statespace;

import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.series.steps.RunPlan;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Lets a benchmark repeat the Jacobian pass of a random network over usual runs. */
public final class JacobianWork {
  private static final int RUNS = 16;

  private final Network network;
  private final List<PackedRun> episodes;

  public JacobianWork(int n, int d, int p, int m) {
    var random = new Random(0);
    network =
        Network.of(
            n,
            Matrix.gaussian(n + p, n + d + 1, random).scaled(0.5 / Math.sqrt(n)),
            Matrix.gaussian(n + p, m, random).scaled(0.05),
            Matrix.gaussian(m, n + d + 1, random).scaled(0.3),
            Network.FIRST_NOISE);
    int rows = RunPlan.MOST_WARM + RunPlan.USUAL_LENGTH;
    episodes =
        Stream.generate(
                () ->
                    new PackedRun(
                        Matrix.gaussian(rows, d, random).data(),
                        Matrix.gaussian(rows, p, random).data(),
                        RunPlan.MOST_WARM,
                        rows,
                        0))
            .limit(RUNS)
            .toList();
  }

  public int weights() {
    return network.weights().length;
  }

  /** Counts half of JᵀJ for each free row, and the recursion's F S for every row. */
  public double flops() {
    double size = weights();
    return RUNS
        * (RunPlan.USUAL_LENGTH * network.outputs() * size * size
            + 2 * episodes.get(0).rows() * size * network.results() * network.states());
  }

  public void run() {
    if (!Vectors.allFinite(new JacobianPass(network).over(episodes.iterator()).data())) {
      throw new IllegalStateException("The pass overflowed");
    }
  }
}
