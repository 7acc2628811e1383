package hankelite.internal.forecast.proposals;

import hankelite.internal.linalg.Cholesky;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Vectors;
import java.io.Serializable;

/**
 * What all ids say of the weights of the inputs' features, as shares of a channel's size.
 *
 * @param mean the weights that an id has before its own rows are read
 * @param variance how far ids differ in each
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record EffectPrior(double[] mean, double[] variance) implements Serializable {
  /** The variance of a weight of which nothing is known. */
  public static final double VAGUE = 0.25;

  public static final double LEAST_VARIANCE = 1e-10;

  public static EffectPrior vague(int features) {
    return new EffectPrior(new double[features], Vectors.filled(features, VAGUE));
  }

  /** Returns the likeliest weights of a channel. */
  public double[] given(Effects.Evidence evidence) {
    Matrix common = Matrix.columnOf(mean);
    Matrix rest = evidence.cross().plus(-1, evidence.gram().times(common));
    return Cholesky.of(evidence.gram(), Vectors.map(variance, each -> 1 / each))
        .solve(rest)
        .plus(1, common)
        .data();
  }
}
