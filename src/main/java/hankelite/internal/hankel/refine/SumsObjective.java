package hankelite.internal.hankel.refine;

import hankelite.internal.hankel.spectral.Rnn;
import hankelite.internal.hankel.sums.NormalEquations;
import hankelite.internal.hankel.sums.Shrinkage;
import hankelite.internal.hankel.sums.SplitEquations;
import hankelite.internal.linalg.Cholesky;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The squared error of a model, from the normal equations alone: its cost does not depend on the
 * number of examples. The training error is written {@code |R·H − z|²} plus a constant, with {@code
 * RᵀR = XᵀX}, which keeps its precision all the way to an exact fit.
 */
public final class SumsObjective implements Objective {
  /** The constant is a difference of sums, so below this share of ΣY² it is rounding. */
  private static final double EXACT = 1e-13;

  /** Below this many unknowns the exact curvature is cheap. */
  private static final int FEW_UNKNOWNS = 500;

  /** How far, in mean square, the eigenvalues of XᵀX/N may lie from 1 for it to count as white. */
  private static final double NEARLY_WHITE = 0.15;

  private record Root(
      int length, Matrix root, Matrix target, NormalEquations equations, boolean white) {}

  private final SplitEquations equations;
  private final Shrinkage shrinkage;
  private final List<Root> roots = new ArrayList<>();
  private final double observations;
  private final double constant;

  /** Creates the objective whose training loss includes the given penalty on the Hankel tensors. */
  public SumsObjective(SplitEquations equations, Shrinkage shrinkage) {
    this.equations = equations;
    this.shrinkage = shrinkage;
    double values = 0;
    double unexplained = 0;
    for (Map.Entry<Integer, NormalEquations> entry : equations.training().entrySet()) {
      NormalEquations part = entry.getValue();
      double[] penalty = shrinkage.penalty(equations.inputSize(), entry.getKey(), part.count());
      Cholesky factor = Cholesky.of(part.gram(), penalty);
      Matrix target = factor.project(part.cross());
      if (factor.rank() > 0) {
        roots.add(
            new Root(
                entry.getKey(),
                factor.root(),
                target,
                part,
                shrinkage.ridge() == 0 && isWhite(part)));
      }
      values += part.count() * part.cross().columns();
      double rest = part.squares() - target.dot(target);
      unexplained += rest > EXACT * part.squares() ? rest : 0;
    }
    observations = values;
    constant = unexplained;
  }

  /** Returns whether XᵀX is large, and close to N·I. */
  private static boolean isWhite(NormalEquations part) {
    double count = part.count();
    double distance =
        Math.pow(part.gram().norm() / count, 2)
            - 2 * Vectors.sum(part.gram().diagonal()) / count
            + part.unknowns();
    return part.unknowns() > FEW_UNKNOWNS && distance < NEARLY_WHITE * part.unknowns();
  }

  @Override
  public Loss loss(Rnn model) {
    return new Loss(trainingLoss(model), equations.heldOutError(model::hankel));
  }

  @Override
  public Optional<Loss> lossBelow(Rnn model, double bound) {
    return Optional.of(trainingLoss(model))
        .filter(training -> training < bound)
        .map(training -> new Loss(training, equations.heldOutError(model::hankel)));
  }

  private double trainingLoss(Rnn model) {
    double training = constant;
    for (Root part : roots) {
      Matrix residual = residual(model, part);
      training += residual.dot(residual);
    }
    return training / observations;
  }

  private static Matrix residual(Rnn model, Root part) {
    return part.target.plus(-1, part.root.times(model.hankel(part.length)));
  }

  @Override
  public Linearization linearize(Rnn model) {
    int columns = model.weights().length + 1;
    var gram = new Matrix(columns, columns);
    for (Root part : roots) {
      Vectors.addTo(gram.data(), 1, gram(model, part).data());
    }
    return Linearization.of(gram, observations);
  }

  /**
   * Returns the Gram matrix of {@code [R·Jacobian, residual]}. Where XᵀX is white, N·I stands in
   * for it in the curvature, which saves nearly all the work. The slope stays exact, and so does
   * the minimum.
   */
  private static Matrix gram(Rnn model, Root part) {
    Matrix jacobian = HankelJacobian.of(model, part.length);
    int last = jacobian.columns() - 1;
    if (part.white) {
      NormalEquations sums = part.equations;
      Matrix downhill = sums.cross().plus(-1, sums.gram().times(model.hankel(part.length)));
      jacobian.set(0, last, downhill.withColumns(1).scaled(1 / sums.count()));
      return jacobian.gram().scaled(sums.count());
    }
    Matrix rows = part.root.times(jacobian.withRows(part.root.columns())).withColumns(last + 1);
    rows.set(0, last, residual(model, part).withColumns(1));
    return rows.gram();
  }

  @Override
  public double observations() {
    return observations;
  }

  @Override
  public double leastLoss() {
    return constant / observations;
  }

  @Override
  public double work(Rnn model) {
    double weights = model.weights().length;
    // White sums still take products of XᵀX with a vector, which memory bounds.
    double perRow = weights * model.outputSize();
    return roots.stream()
        .mapToDouble(
            part ->
                part.root.rows()
                    * perRow
                    * (weights + (part.white ? 0.2 : 2) * part.root.columns()))
        .sum();
  }

  @Override
  public Objective onAllData() {
    return new SumsObjective(equations.onAllData(), shrinkage);
  }
}
