package hankelite.internal.series.statespace;

import hankelite.internal.exec.Fold;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Vectors;
import java.util.Iterator;

/**
 * The pass for geodesic acceleration. It sums Jᵀb, where b is the second derivative of the errors
 * along a step, by a backward recursion that costs about as much as a run and never forms J.
 */
record AccelerationPass(Network network, Matrix step) implements Fold<PackedRun, double[]> {
  /** The share of the step at which the second difference is taken. */
  private static final double PROBE = 0.1;

  @Override
  public double[] over(Iterator<PackedRun> runs) {
    var sum = new double[network.weights().length];
    Network ahead = network.moved(PROBE, step.data());
    Network behind = network.moved(-PROBE, step.data());
    while (runs.hasNext()) {
      PackedRun packed = runs.next();
      var run = new RecordedRun(network, packed);
      double[] bend = Vectors.scaled(run.predictions, 2 / (PROBE * PROBE));
      Vectors.addTo(bend, -1 / (PROBE * PROBE), packed.predictions(ahead));
      Vectors.addTo(bend, -1 / (PROBE * PROBE), packed.predictions(behind));
      run.addTransposedJacobianTimes(bend, sum);
    }
    return sum;
  }

  @Override
  public double[] merge(double[] earlier, double[] later) {
    return Vectors.plus(earlier, 1, later);
  }
}
