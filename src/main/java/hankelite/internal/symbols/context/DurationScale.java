package hankelite.internal.symbols.context;

import static hankelite.internal.store.JsonValue.expect;

import hankelite.internal.linalg.Vectors;
import java.io.Serializable;
import java.util.Arrays;

/**
 * What turns a few sums of weights into the distribution of a duration. A bin's <i>hazard</i> is
 * −ln of the share of durations that outlast it, of those that reach it. The sums scale some usual
 * hazards along smooth curves, so neighboring bins learn from each other.
 *
 * @param usual the hazard of each bin but the last, in each of some situations
 * @param curves for each of those bins, what each sum adds to the logarithm of its hazard
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record DurationScale(Bins bins, double[][] usual, double[][] curves)
    implements Serializable {
  /** These keep every bin possible, even after all the others. */
  public static final double MOST_HAZARD = 12;

  private static final double LEAST_HAZARD = 1e-12;
  private static final int MOST_BINS = 50;

  public DurationScale {
    expect(
        bins.count() <= MOST_BINS
            && curves.length == bins.count() - 1
            && Arrays.stream(usual).allMatch(row -> row.length == curves.length)
            && Arrays.stream(curves).allMatch(row -> row.length == curves[0].length)
            && Arrays.stream(usual).flatMapToDouble(Arrays::stream).allMatch(hazard -> hazard > 0)
            && Arrays.stream(curves)
                .flatMapToDouble(Arrays::stream)
                .allMatch(x -> Math.abs(x) <= 1),
        "made of a positive hazard, and curves within ±1, for each of a few bins");
  }

  /** Returns how many sums it takes. */
  public int width() {
    return curves[0].length;
  }

  /** Returns a bin's hazard, given sums of which this scale's start at some place. */
  public double hazard(int situation, int bin, double[] sums, int from) {
    double hazard =
        usual[situation][bin] * Math.exp(Vectors.dot(curves[bin], 0, sums, from, width()));
    return hazard > MOST_HAZARD ? MOST_HAZARD : hazard < LEAST_HAZARD ? LEAST_HAZARD : hazard;
  }

  Distribution distribution(int situation, double[] sums, int from) {
    var reaching = new double[bins.count() + 1];
    reaching[0] = 1;
    for (int bin = 0; bin < curves.length; bin++) {
      reaching[bin + 1] = reaching[bin] * Math.exp(-hazard(situation, bin, sums, from));
    }
    return new Distribution(bins, reaching);
  }
}
