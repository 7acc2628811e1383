package hankelite.internal.forecast.proposals;

import java.io.Serializable;
import java.util.Arrays;

/**
 * The way from a channel's values into a domain, where they are of about the size 1, and back.
 *
 * @param size the median of the values that are not 0, without their signs
 * @param least the smallest of those, as a share of that
 * @param zeros the share of the values that are 0
 */
public record Units(Domain domain, double size, double least, double zeros, boolean negative)
    implements Serializable {
  /**
   * Demand with a greater share of zeros is rare. Its median says little, so its mean is sought.
   */
  private static final double RARE = 0.2;

  private static final double OFFSET = 0.25;

  /** Returns the plain units of some values, in which NaN is a hole. */
  static Units of(double[] values) {
    var sizes = new double[values.length];
    int count = 0;
    int zeros = 0;
    boolean negative = false;
    for (double value : values) {
      zeros += value == 0 ? 1 : 0;
      negative |= value < 0;
      sizes[count] = Math.abs(value);
      count += sizes[count] > 0 ? 1 : 0;
    }
    Arrays.sort(sizes, 0, count);
    return new Units(
        Domain.PLAIN,
        count == 0 ? 1 : sizes[count / 2],
        count == 0 ? 1 : sizes[0] / sizes[count / 2],
        (double) zeros / (zeros + count),
        negative);
  }

  /** Returns what is added before a logarithm is taken. */
  double offset() {
    return zeros == 0 ? 0 : OFFSET;
  }

  public boolean isRare() {
    return zeros > RARE;
  }

  boolean allows(Domain other) {
    return other == Domain.PLAIN || !(negative || isRare());
  }

  Units in(Domain other) {
    return new Units(other, size, least, zeros, negative);
  }

  public double to(double value) {
    return domain == Domain.PLAIN
        ? value / size
        : Math.log(Math.max(value / size + offset(), 1e-12));
  }

  public double back(double value) {
    return size * (domain == Domain.PLAIN ? value : Math.exp(value) - offset());
  }
}
