package hankelite.internal.series.statespace;

import hankelite.internal.exec.Fold;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.OuterProductSum;
import java.util.Iterator;

/**
 * The pass that sums the Gram matrix of {@code [J, e]}, which holds JᵀJ, Jᵀe and eᵀe. A row of J
 * comes from the forward recursion {@code S' = F S + ∂/∂θ} with the filter's gains held constant,
 * and is added to a block for {@code dsyrk} and forgotten. With P weights, a row of data costs p·P²
 * flops in the BLAS and 2·(n + p)·n·P in the recursion.
 */
record JacobianPass(Network network) implements Fold<PackedRun, Matrix> {
  @Override
  public Matrix over(Iterator<PackedRun> runs) {
    int n = network.states();
    int p = network.outputs();
    int size = network.weights().length;
    var gram = new OuterProductSum(size + 1);
    var state = new NetworkState(network, NetworkState.STARTING_DRIFT);
    var sensitivity = new Sensitivity(network, state);
    while (runs.hasNext()) {
      PackedRun run = runs.next();
      sensitivity.restart();
      run.run(
          state,
          row -> {
            boolean filtered = row < run.warm();
            sensitivity.step(filtered);
            for (int o = 0; !filtered && o < p; o++) {
              double measured = run.outputs()[row * p + o];
              if (!Double.isNaN(measured)) {
                double[] derivatives = sensitivity.ofResult(n + o);
                derivatives[size] = measured - state.results[n + o];
                gram.addOne(derivatives);
              }
            }
          });
    }
    return gram.sum();
  }

  @Override
  public Matrix merge(Matrix earlier, Matrix later) {
    return earlier.plus(1, later);
  }

  @Override
  public long resultBytes() {
    long size = network.weights().length + 1L;
    return Double.BYTES * size * size;
  }
}
