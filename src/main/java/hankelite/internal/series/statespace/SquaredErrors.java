package hankelite.internal.series.statespace;

import hankelite.internal.exec.Fold;
import hankelite.internal.linalg.Vectors;
import java.util.Iterator;
import java.util.List;

/** The pass that sums the squared errors of the mean of some networks' runs, and counts them. */
record SquaredErrors(List<Network> members) implements Fold<PackedRun, double[]> {
  @Override
  public double[] over(Iterator<PackedRun> runs) {
    var sums = new double[2];
    while (runs.hasNext()) {
      PackedRun run = runs.next();
      double[] errors = run.outputs().clone();
      members.forEach(
          member -> Vectors.addTo(errors, -1.0 / members.size(), run.predictions(member)));
      for (int k = run.warm() * (errors.length / run.rows()); k < errors.length; k++) {
        if (!Double.isNaN(run.outputs()[k])) {
          sums[0] += errors[k] * errors[k];
          sums[1]++;
        }
      }
    }
    return sums;
  }

  @Override
  public double[] merge(double[] earlier, double[] later) {
    return Vectors.plus(earlier, 1, later);
  }
}
