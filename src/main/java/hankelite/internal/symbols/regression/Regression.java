package hankelite.internal.symbols.regression;

import hankelite.internal.exec.Partitioned;
import hankelite.internal.symbols.context.ContextModel;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The losses of a model's weights on some prefixes. Each target has its own array of weights, laid
 * out a feature at a time, and its own run of the descent.
 */
record Regression(ContextModel shape, Partitioned<Prefixes> prefixes) {
  Gradient.Sums at(double[][] weights) {
    return prefixes.fold(
        "weighing times and inputs", new Gradient(shape.with(weights), /* curvature= */ false));
  }

  List<QuasiNewton> start(double[][] weights, double[][] ridges) {
    Gradient.Sums here = at(weights);
    double[][] curvature =
        prefixes
            .fold("scaling the features", new Gradient(shape.with(weights), /* curvature= */ true))
            .slopes();
    return IntStream.range(0, weights.length)
        .mapToObj(
            t ->
                new QuasiNewton(
                    weights[t], here.losses()[t], here.slopes()[t], curvature[t], ridges[t]))
        .toList();
  }

  /** Takes a step in every run with one pass, and returns what they were expected to gain. */
  double step(List<QuasiNewton> runs) {
    Gradient.Sums there = at(runs.stream().map(QuasiNewton::ask).toArray(double[][]::new));
    for (int t = 0; t < runs.size(); t++) {
      runs.get(t).tell(there.losses()[t], there.slopes()[t]);
    }
    return runs.stream().mapToDouble(QuasiNewton::promised).sum();
  }

  static double[][] weights(List<QuasiNewton> runs) {
    return runs.stream().map(QuasiNewton::weights).toArray(double[][]::new);
  }
}
