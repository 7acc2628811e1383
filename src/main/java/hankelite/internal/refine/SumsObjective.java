package hankelite.internal.refine;

import hankelite.internal.linalg.Cholesky;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.spectral.Rnn;
import hankelite.internal.stats.NormalEquations;
import hankelite.internal.stats.Shrinkage;
import hankelite.internal.stats.SplitEquations;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The squared error of a model, from the normal equations alone: its cost does not depend on the
 * number of examples. The training error is written {@code |R·H − z|²} plus a constant, with {@code
 * RᵀR = XᵀX}, which keeps its precision all the way to an exact fit.
 */
public final class SumsObjective implements Objective {
  /** The constant is a difference of sums, so below this share of ΣY² it is rounding. */
  private static final double EXACT = 1e-13;

  private record Root(int length, Matrix root, Matrix target) {}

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
        roots.add(new Root(entry.getKey(), factor.root(), target));
      }
      values += part.count() * part.cross().columns();
      double rest = part.squares() - target.dot(target);
      unexplained += rest > EXACT * part.squares() ? rest : 0;
    }
    observations = values;
    constant = unexplained;
  }

  @Override
  public Loss loss(Rnn model) {
    double training = constant;
    for (Root part : roots) {
      Matrix residual = residual(model, part);
      training += residual.dot(residual);
    }
    return new Loss(training / observations, equations.heldOutError(model::hankel));
  }

  private static Matrix residual(Rnn model, Root part) {
    return part.target.plus(-1, part.root.times(model.hankel(part.length)));
  }

  @Override
  public Linearization linearize(Rnn model) {
    int columns = model.weights().length + 1;
    var gram = new Matrix(columns, columns);
    for (Root part : roots) {
      Matrix jacobian = HankelJacobian.of(model, part.length).withRows(part.root.columns());
      Matrix rows = part.root.times(jacobian).withColumns(columns);
      rows.set(0, columns - 1, residual(model, part).withColumns(1));
      Vectors.addTo(gram.data(), 1, rows.gram().data());
    }
    return Linearization.of(gram, observations);
  }

  @Override
  public double observations() {
    return observations;
  }

  @Override
  public double work(Rnn model) {
    double weights = model.weights().length;
    double perRow = weights * model.outputSize();
    return roots.stream()
        .mapToDouble(part -> part.root.rows() * perRow * (2.0 * part.root.columns() + weights))
        .sum();
  }

  @Override
  public Objective onAllData() {
    return new SumsObjective(equations.onAllData(), shrinkage);
  }
}
