package hankelite.internal.hankel.sums;

import hankelite.internal.linalg.Vectors;
import java.io.Serializable;
import java.util.Arrays;

/** How the outputs of examples are encoded while learning: {@code (y − offset) / scale}. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record OutputCoding(double[] offset, double[] scale) implements Serializable {

  /**
   * An output counts as if it were at least this share of the others' size, or it would be ignored.
   */
  private static final double LEAST_SHARE = 0.1;

  /** Past this many standard deviations, a mean would drown the variation in rounding error. */
  private static final double FAR_MEAN = 1e3;

  public static OutputCoding identity(int size) {
    return new OutputCoding(new double[size], Vectors.filled(size, 1));
  }

  /**
   * Returns a coding of about unit size. Outputs share one scale where they can, which keeps the
   * plain squared error, and keep their mean where they can, since taking it out costs a state.
   */
  public static OutputCoding of(Scatter outputs, boolean mayCenter, boolean mayBalance) {
    double[] mean = outputs.mean();
    double[] variance = outputs.covariance().diagonal();
    var offset = new double[mean.length];
    Arrays.setAll(
        offset,
        o ->
            mayCenter && variance[o] > 0 && Math.abs(mean[o]) > FAR_MEAN * Math.sqrt(variance[o])
                ? mean[o]
                : 0);
    var squares = new double[mean.length];
    Arrays.setAll(squares, o -> variance[o] + Math.pow(mean[o] - offset[o], 2));
    double pooled = Vectors.sum(squares) > 0 ? Math.sqrt(Vectors.sum(squares) / squares.length) : 1;
    return new OutputCoding(
        offset,
        Vectors.map(
            squares,
            square ->
                mayBalance && square > 0
                    ? Math.min(pooled, Math.sqrt(square) / LEAST_SHARE)
                    : pooled));
  }

  /** Returns the scale of the largest outputs. */
  public double unit() {
    return Arrays.stream(scale).max().orElse(1);
  }

  public double encode(int output, double value) {
    return (value - offset[output]) / scale[output];
  }

  /** Converts sums of raw outputs. */
  public Moments encode(Moments raw) {
    var shift = new double[scale.length];
    Arrays.setAll(shift, o -> encode(o, 0));
    return raw.withOutputs(Vectors.map(scale, size -> 1 / size), shift);
  }

  double[] encode(int output, double[] values) {
    var encoded = new double[values.length];
    for (int i = 0; i < values.length; i++) {
      encoded[i] = encode(output, values[i]);
    }
    return encoded;
  }
}
