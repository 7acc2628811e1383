package hankelite.internal.forecast.learn;

import hankelite.internal.exec.Fold;
import hankelite.internal.exec.Mapper;
import hankelite.internal.forecast.model.Blend;
import hankelite.internal.forecast.proposals.Proposals;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Vectors;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/**
 * A block of the rows that a blend is fitted to, each one lead of one origin.
 *
 * @param proposals shape [rows, proposals]
 * @param terms those of the weights, shape [rows, terms]
 * @param spreadTerms those of the spread
 * @param errors those of the weights so far
 * @param earlyStakes the stakes, which are 0 for a channel's held-out values
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record BlendRows(
    Matrix proposals,
    Matrix terms,
    Matrix spreadTerms,
    double[] errors,
    double[] stakes,
    double[] earlyStakes,
    boolean[] rare)
    implements Serializable {
  /** Errors below so many units count as their squares do, so that the loss is smooth. */
  private static final double SMOOTH = 0.3;

  /** So do those of rare demand up to here, since its mean is sought. */
  private static final double SMOOTH_IF_RARE = 9;

  /** Proposals that depart by more units than this would outweigh all other rows. */
  private static final double FAR = 10;

  /** Returns the rows of some origins, with the errors of a blend. */
  static BlendRows of(List<OriginSample.Origin> origins, Blend blend, int steps) {
    int count = origins.stream().mapToInt(origin -> origin.leads().length).sum();
    var proposals = new double[count][];
    var terms = new double[count][];
    var targets = new double[count];

    var stakes = new double[count];
    var early = new double[count];
    var rare = new boolean[count];
    int row = 0;
    for (OriginSample.Origin origin : origins) {
      for (int k = 0; k < origin.leads().length; k++, row++) {
        double[] own = origin.proposals()[k];
        int lead = origin.leads()[k];
        proposals[row] = own;
        terms[row] = blend.terms(origin.traits(), own, origin.misses()[k], lead, steps);
        targets[row] = origin.targets()[k];

        double leverage = Math.sqrt(Vectors.dot(own, own) / own.length) / FAR;
        stakes[row] = origin.stakes()[k] / Math.max(1, leverage);
        early[row] = lead < origin.heldOut() ? stakes[row] : 0;
        rare[row] = origin.rare();
      }
    }
    Matrix all = Matrix.of(terms);
    var rows =
        new BlendRows(
            Matrix.of(proposals),
            all.block(0, count, 0, Blend.TERMS),
            all,
            targets,
            stakes,
            early,
            rare);
    return rows.after(1, rows.moves(blend.weights()));
  }

  BlendRows withoutHeldOut() {
    return new BlendRows(proposals, terms, spreadTerms, errors, earlyStakes, earlyStakes, rare);
  }

  /** Returns how far a change of the weights moves each row's forecast. */
  double[] moves(Matrix change) {
    double[] weighed = proposals.times(change).data();
    var moves = new double[errors.length];
    for (int row = 0, at = 0; row < moves.length; row++, at += Blend.TERMS) {
      moves[row] = Vectors.dot(weighed, at, terms.data(), at, Blend.TERMS);
    }
    return moves;
  }

  /** Returns the rows after a multiple of such moves. */
  BlendRows after(double multiple, double[] moves) {
    double[] left = Vectors.plus(errors, -multiple, moves);
    return new BlendRows(proposals, terms, spreadTerms, left, stakes, earlyStakes, rare);
  }

  /** Returns a row's weight in a least-squares fit that has the slope of the absolute loss. */
  private double weight(int row) {
    double miss = Math.abs(errors[row]);
    return stakes[row] / (rare[row] ? Math.max(1, miss / SMOOTH_IF_RARE) : Math.max(miss, SMOOTH));
  }

  /**
   * Estimates, from every so many rows, the weighted sum of {@code z zᵀ} over the Kronecker
   * features {@code z = p ⊗ g}.
   */
  Matrix curvature(int stride) {
    var features = new Matrix((errors.length - 1) / stride + 1, Proposals.COUNT * Blend.TERMS);
    double[] cells = features.data();
    for (int row = 0, at = 0; row < errors.length; row += stride) {
      double root = Math.sqrt(stride * weight(row));
      double[] own = terms.row(row);
      for (int p = 0; p < Proposals.COUNT; p++) {
        double factor = root * proposals.get(row, p);
        for (double term : own) {
          cells[at++] = factor * term;
        }
      }
    }
    return features.gram();
  }

  /** Returns that sum's quadratic form for the change that makes some moves. */
  double curvatureAlong(double[] moves) {
    double sum = 0;
    for (int row = 0; row < moves.length; row++) {
      sum += weight(row) * moves[row] * moves[row];
    }
    return sum;
  }

  /** Returns how fast the loss falls with each weight, in their shape. */
  Matrix slope() {
    var pulls = new double[errors.length];
    Arrays.setAll(pulls, row -> weight(row) * errors[row]);
    return proposals.transposeTimes(terms.scaleRows(pulls));
  }

  /** The pass that adds up a matrix of each block. */
  record Sum(Mapper<BlendRows, Matrix> of, int rows, int columns)
      implements Fold<BlendRows, Matrix> {
    @Override
    public Matrix over(Iterator<BlendRows> blocks) {
      var sum = new Matrix(rows, columns);
      blocks.forEachRemaining(block -> Vectors.addTo(sum.data(), 1, of.apply(block).data()));
      return sum;
    }

    @Override
    public Matrix merge(Matrix earlier, Matrix later) {
      return earlier.plus(1, later);
    }
  }
}
