package hankelite.internal.series.alarm;

import hankelite.internal.linalg.Matrix;
import java.io.Serializable;

/**
 * What a model's errors one step ahead are like on normal rows. Each array has an entry for each of
 * p outputs. All but the sizes are in units of those.
 *
 * @param sizes the root mean squares of the encoded errors
 * @param precision the inverse of the covariance of the errors, once each id's own are followed
 * @param meanPrecision the same for their running mean
 * @param least the variance of the quietest id, and 1 if there is one record
 * @param most that of the noisiest
 * @param offsets the variance among the ids' mean errors
 * @param largest the root mean square of the errors in the worst row, in their id's deviations
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record NormalErrors(
    double[] sizes,
    Matrix precision,
    Matrix meanPrecision,
    double[] least,
    double[] most,
    double[] offsets,
    double largest)
    implements Serializable {

  public int outputs() {
    return sizes.length;
  }

  NormalErrors with(Matrix otherPrecision, Matrix otherMeanPrecision) {
    return new NormalErrors(
        sizes, otherPrecision, otherMeanPrecision, least, most, offsets, largest);
  }

  NormalErrors withLargest(double size) {
    return new NormalErrors(sizes, precision, meanPrecision, least, most, offsets, size);
  }
}
