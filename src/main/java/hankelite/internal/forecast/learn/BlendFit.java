package hankelite.internal.forecast.learn;

import com.google.common.collect.Lists;
import com.google.common.primitives.Doubles;
import hankelite.internal.exec.LocalEngine;
import hankelite.internal.exec.Mapper;
import hankelite.internal.exec.Parallel;
import hankelite.internal.forecast.model.Blend;
import hankelite.internal.forecast.proposals.Proposals;
import hankelite.internal.linalg.Cholesky;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Fits one domain's blend to a sample of origins, with a ridge toward the prior. */
final class BlendFit {
  /** The origins in a block, and the parts that threads share the blocks in. */
  private static final int BLOCK = 1024;

  private static final int PARTS = 4;

  /** How many rows the prior counts for. It holds the weights of the term 1 less firmly. */
  private static final double RIDGE = 600;

  private static final double RIDGE_OF_MEANS = 40;
  private static final double RIDGE_OF_SPREAD = 100;

  /** A sample worth so many rows gets twice the ridge, since chance fits a small one too well. */
  private static final double FEW = 250;

  /** The curvature is summed once, and each of these rounds then sums only the slope. */
  private static final int ROUNDS = 4;

  private static final int ROUNDS_OF_SPREAD = 6;

  /** The curvature only guides the steps, so it is estimated from about so many rows. */
  private static final int CURVATURE_ROWS = 10_000;

  /** A quantile with so many errors beyond it counts as much as the prior's. */
  private static final double ERRORS_TO_TRUST = 5;

  /** No tail reaches much over so many times as far as the prior's. */
  private static final double HEAVIEST = 3;

  /** A trait that hardly varies in training is not magnified. */
  private static final double LEAST_SCALE = 0.05;

  /** Errors past so many spreads do not widen it further. */
  private static final double WILD = 6;

  /** Weights, and the rows with their errors. */
  private record Fit(Matrix weights, List<BlendRows> rows) {}

  private final Blend prior;
  private final List<BlendRows> blocks;

  /** The share of an independent row that each is, on average. */
  private final double worth;

  private final double[] ridge;
  private final Cholesky curvature;

  BlendFit(List<OriginSample.Origin> origins, Blend usual, int steps) {
    prior = centered(usual, origins);
    blocks =
        Parallel.map(Lists.partition(origins, BLOCK), block -> BlendRows.of(block, prior, steps));
    worth = origins.stream().mapToDouble(OriginSample.Origin::worth).average().orElse(1);
    double[] stakes = all(blocks, BlendRows::stakes);
    double rows = Math.max(1, stakes.length) * worth;
    double row = (Vectors.sum(stakes) + 1e-9) / rows * (1 + FEW / rows);
    int size = prior.weights().data().length;
    ridge =
        IntStream.range(0, size)
            .mapToDouble(k -> row * (k % Blend.TERMS == 0 ? RIDGE_OF_MEANS : RIDGE))
            .toArray();
    int stride = 1 + stakes.length / CURVATURE_ROWS;
    curvature = Cholesky.of(sum(blocks, block -> block.curvature(stride), size, size), ridge);
  }

  /** Returns a blend that measures traits by their means and deviations at some origins. */
  private static Blend centered(Blend blend, List<OriginSample.Origin> origins) {
    var center = new double[Proposals.TRAITS];
    var squares = new double[Proposals.TRAITS];
    for (OriginSample.Origin origin : origins) {
      Vectors.addTo(center, 1.0 / origins.size(), origin.traits());
      Vectors.addProductTo(squares, origin.traits(), origin.traits());
    }
    var scale = new double[center.length];
    Arrays.setAll(
        scale,
        k ->
            Math.sqrt(
                squares[k] / Math.max(1, origins.size())
                    - center[k] * center[k]
                    + LEAST_SCALE * LEAST_SCALE));
    return new Blend(center, scale, blend.weights(), blend.spread(), blend.shapes());
  }

  private static double[] all(List<BlendRows> rows, Function<BlendRows, double[]> column) {
    return Doubles.concat(rows.stream().map(column).toArray(double[][]::new));
  }

  private static Matrix sum(
      List<BlendRows> some, Mapper<BlendRows, Matrix> of, int rows, int columns) {
    return new LocalEngine()
        .split(some, PARTS)
        .fold("summing", new BlendRows.Sum(of, rows, columns));
  }

  /** Returns the blend of the rows before the held-out ones, which has the prior's spread. */
  Blend early() {
    Matrix weights = fit(blocks.stream().map(BlendRows::withoutHeldOut).toList()).weights;
    return new Blend(prior.center(), prior.scale(), weights, prior.spread(), prior.shapes());
  }

  Blend whole() {
    if (blocks.isEmpty()) {
      return prior;
    }
    Fit fit = fit(blocks);
    double[] errors = all(fit.rows, BlendRows::errors);
    Matrix terms = Matrix.above(blocks.stream().map(BlendRows::spreadTerms).toList());
    double[] spread = spread(terms, errors);
    double[] sizes = terms.times(Matrix.columnOf(spread)).data();
    List<DoubleStream.Builder> scaled = List.of(DoubleStream.builder(), DoubleStream.builder());
    int row = 0;
    for (BlendRows block : blocks) {
      for (boolean rare : block.rare()) {
        scaled.get(rare ? 1 : 0).add(errors[row] / Math.exp(sizes[row]));
        row++;
      }
    }
    Matrix shapes = Matrix.of(shape(scaled.get(0)), shape(scaled.get(1)));
    return new Blend(prior.center(), prior.scale(), fit.weights, spread, shapes);
  }

  /** Minimizes the absolute errors by reweighted least squares. */
  private Fit fit(List<BlendRows> rows) {
    var fit = new Fit(prior.weights(), rows);
    for (int round = 0; round < ROUNDS; round++) {
      fit = improved(fit.weights, fit.rows);
    }
    return fit;
  }

  private Fit improved(Matrix weights, List<BlendRows> rows) {
    double[] slope = sum(rows, BlendRows::slope, weights.rows(), weights.columns()).data();
    Vectors.addProductTo(slope, ridge, prior.weights().plus(-1, weights).data());
    double[] step = curvature.solve(Matrix.columnOf(slope)).data();
    var change = new Matrix(weights.rows(), weights.columns(), step);
    List<double[]> moves = Parallel.map(rows, block -> block.moves(change));
    // The curvature was summed for other errors, so the step is scaled to that of today's.
    double bend =
        IntStream.range(0, rows.size())
                .mapToDouble(k -> rows.get(k).curvatureAlong(moves.get(k)))
                .sum()
            + IntStream.range(0, step.length).mapToDouble(k -> ridge[k] * step[k] * step[k]).sum();
    double length = bend > 0 ? Vectors.dot(step, slope) / bend : 0;
    return new Fit(
        weights.plus(length, change),
        IntStream.range(0, rows.size())
            .mapToObj(k -> rows.get(k).after(length, moves.get(k)))
            .toList());
  }

  /** Fits the mean absolute error as the exponential of the terms. */
  private double[] spread(Matrix terms, double[] errors) {
    double[] pull = Vectors.filled(terms.columns(), RIDGE_OF_SPREAD / worth);
    pull[0] /= 4;
    Cholesky solver = Cholesky.of(terms.gram(), pull);
    Matrix byTerm = terms.transpose();
    double[] spread = prior.spread().clone();
    for (int round = 0; round < ROUNDS_OF_SPREAD; round++) {
      double[] excess = terms.times(Matrix.columnOf(spread)).data();
      for (int row = 0; row < excess.length; row++) {
        excess[row] = Math.min(WILD, Math.abs(errors[row]) / Math.exp(excess[row])) - 1;
      }
      double[] slope = byTerm.times(Matrix.columnOf(excess)).data();
      Vectors.addProductTo(slope, pull, Vectors.plus(prior.spread(), -1, spread));
      Vectors.addTo(spread, 0.8, solver.solve(Matrix.columnOf(slope)).data());
    }
    return spread;
  }

  /** Returns the quantiles of some errors, drawn toward the prior's where few lie beyond them. */
  private double[] shape(DoubleStream.Builder errors) {
    double[] sorted = errors.build().sorted().toArray();

    double[] shape = prior.shapes().row(0);
    for (int k = 0; k < shape.length && sorted.length > 0; k++) {
      double probability = 1 / (1 + Math.exp(-Blend.logOdds(k)));
      double beyond = worth * sorted.length * Math.min(probability, 1 - probability);
      // One jump spoils many forecasts, and says little of the next ones.
      double reach = 2 + HEAVIEST * Math.abs(shape[k]);
      double seen = Math.max(-reach, Math.min(reach, sorted[(int) (probability * sorted.length)]));
      shape[k] += beyond / (beyond + ERRORS_TO_TRUST) * (seen - shape[k]);
    }
    Arrays.sort(shape);
    return shape;
  }
}
