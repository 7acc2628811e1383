package hankelite.internal.hankel.recovery;

import hankelite.FitOptions.Recovery;
import hankelite.internal.hankel.sums.NormalEquations;
import hankelite.internal.hankel.sums.Shrinkage;
import hankelite.internal.hankel.sums.SplitEquations;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Tensors;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Estimates Hankel tensors from the normal equations: by least squares, or at low rank.
 *
 * @param pathSteps the nuclear penalty that held-out data chose for each length, kept for the last
 *     fit
 */
public record TensorsFromSums(
    SplitEquations equations, Recovery method, Map<Integer, Integer> pathSteps)
    implements TensorEstimator {

  public TensorsFromSums(SplitEquations equations, Recovery method) {
    this(equations, method, new HashMap<>());
  }

  @Override
  public Recovered<Matrix> estimate(int length, Shrinkage shrinkage, int rank) {
    int d = equations.inputSize();
    NormalEquations training = equations.training(length);
    if (!needsRank() && method != Recovery.NUCLEAR) {
      return new Recovered<>(
          training.solve(shrinkage.penalty(d, length, training.count())), List.of());
    }
    double[] scale = Tensors.powersByDegree(shrinkage.gamma(), d, length);
    NormalEquations scaled = training.scaled(scale, shrinkage.scaledRidge(training.count()));
    Recovered<Matrix> found =
        switch (method) {
          case IHT -> HardThresholding.matrix(scaled, d, length, rank);
          case TIHT -> HardThresholding.train(scaled, d, length, rank);
          default -> nuclear(new NuclearNorm(scaled, d, length), length, scale);
        };
    return new Recovered<>(found.value().scaleRows(scale), found.convergence());
  }

  private Recovered<Matrix> nuclear(NuclearNorm path, int length, double[] scale) {
    Optional<NormalEquations> heldOut = equations.heldOut(length);
    heldOut.ifPresent(
        test -> pathSteps.put(length, path.bestStep(h -> test.squaredError(h.scaleRows(scale)))));
    return path.at(pathSteps.getOrDefault(length, NuclearNorm.PATH_STEPS));
  }

  @Override
  public int inputSize() {
    return equations.inputSize();
  }

  @Override
  public int outputSize() {
    return equations.outputSize();
  }

  @Override
  public boolean needsRank() {
    return method == Recovery.IHT || method == Recovery.TIHT;
  }

  @Override
  public TensorEstimator onAllData() {
    return new TensorsFromSums(equations.onAllData(), method, pathSteps);
  }
}
