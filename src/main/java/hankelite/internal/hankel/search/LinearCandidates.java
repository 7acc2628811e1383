package hankelite.internal.hankel.search;

import hankelite.internal.hankel.refine.Loss;
import hankelite.internal.hankel.refine.Refiner;
import hankelite.internal.hankel.spectral.Estimate;
import hankelite.internal.hankel.spectral.Factorization;
import hankelite.internal.hankel.spectral.Form;
import hankelite.internal.hankel.spectral.LinearModel;
import hankelite.internal.hankel.sums.LagSums;
import hankelite.internal.hankel.sums.NormalEquations;
import hankelite.internal.hankel.sums.Scatter;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.SvdMethod;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.schema.Settings;
import java.util.List;

/**
 * Exactly linear models of a window, from sums of lags.
 *
 * @param lags sums of standardized values. With nothing held out, both sides are the same
 */
public record LinearCandidates(LagSums lags, SearchSpace space) {

  /** A ridge must gain this share to be preferred to a weaker one. */
  private static final double CLEAR_GAIN = 2e-3;

  /** Returns the least-squares model of one window, from the training sums or from all. */
  public LinearModel plain(int window, boolean allData) {
    return solve(lags.equations(allData ? lags.all() : lags.training(), window), window, 0);
  }

  /** Returns the held-out mean squared error. */
  public double error(LinearModel model) {
    return error(lags.equations(lags.heldOut(), model.window()), model);
  }

  private double error(NormalEquations equations, LinearModel model) {
    return equations.squaredError(model.coefficients()) / (equations.count() * lags.outputSize());
  }

  /** Returns the mean of the outer products of a model's held-out residuals, shape [p, p]. */
  public Matrix residualCovariance(LinearModel model) {
    int p = lags.outputSize();
    Matrix weights = model.coefficients();
    var map = new Matrix(lags.heldOut().mean().length, p);
    map.set(0, 0, Matrix.identity(p));
    map.set(p, 0, weights.block(1, weights.rows(), 0, p).scaled(-1));
    Scatter residuals =
        lags.heldOut().mapped(new double[map.rows()], map, Vectors.scaled(weights.row(0), -1));
    return residuals.covariance().plus(1, Matrix.rowOf(residuals.mean()).gram());
  }

  /** Returns the model that repeats one input of the newest step as each output. */
  public LinearModel repeating(int[] inputs) {
    var coefficients = new Matrix(1 + lags.width(), lags.outputSize());
    for (int o = 0; o < inputs.length; o++) {
      coefficients.set(1 + inputs[o], o, 1);
    }
    return new LinearModel(1, coefficients);
  }

  /** Returns the ridge that held-out data prefers for one window. */
  public double ridgeAt(int window) {
    return ridgeFor(
        lags.equations(lags.training(), window), lags.equations(lags.heldOut(), window), window);
  }

  private double ridgeFor(NormalEquations training, NormalEquations heldOut, int window) {
    double least = Double.POSITIVE_INFINITY;
    double ridge = space.linearRidges().get(0);
    for (double candidate : space.linearRidges()) {
      double error = error(heldOut, solve(training, window, candidate));
      if (error + Refiner.EXACT_ERROR < (1 - CLEAR_GAIN) * least) {
        least = error;
        ridge = candidate;
      }
    }
    return ridge;
  }

  /** Returns the candidate of one window, at that ridge. */
  public Candidate at(int window) {
    NormalEquations training = lags.equations(lags.training(), window);
    NormalEquations heldOut = lags.equations(lags.heldOut(), window);
    double chosen = ridgeFor(training, heldOut, window);
    LinearModel model = solve(training, window, chosen);
    return new Candidate(
        Candidate.Method.LINEAR,
        new Form.Window(window),
        Settings.of("ridge", chosen),
        new Estimate(model.toRnn(), new double[0], List.of()),
        new Loss(error(training, model), error(heldOut, model)),
        new Candidate.Complexity(model.coefficients().data().length, 0),
        estimate ->
            estimate.withModel(solve(lags.equations(lags.all(), window), window, chosen).toRnn()));
  }

  /** Returns the factorization whose leading blocks are small versions of a linear model. */
  public Factorization realization(int window, double ridge, int states) {
    LinearModel model = solve(lags.equations(lags.training(), window), window, ridge);
    return new Factorization(model.blocks(), states, SvdMethod.LOCAL);
  }

  private static LinearModel solve(NormalEquations equations, int window, double ridge) {
    double[] penalty = Vectors.filled(equations.unknowns(), ridge * equations.count());
    penalty[0] = 0;
    return new LinearModel(window, equations.solve(penalty));
  }
}
