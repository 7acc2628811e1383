package hankelite.internal.quality;

import hankelite.internal.exec.Partitioned;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.schema.Counted;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.function.LongFunction;
import java.util.stream.IntStream;

/**
 * A column's wild values, by the one rule that every kind of fit uses: they lie far from all the
 * others, and they are rare. No order or split of the data changes which they are.
 *
 * @param position where the first of them stood in the input
 * @param value that one
 * @param low the lowest of the other values
 * @param high the highest of the other values
 */
public record Spike(int column, long count, long position, double value, double low, double high)
    implements Serializable {
  /** A spike lies this many times the range of the other values beyond them. */
  private static final double GAP = 5;

  /** Spikes of every size leave no gap. The farthest then lies this many ranges out. */
  private static final double LADDER_REACH = 100;

  /** Past this share of a column, far values are a part of the data. */
  private static final double RARE = 0.01;

  /** A few different values are faults in a short table too, up to this share. */
  private static final double FEW_SHARE = 0.05;

  /** One or two values that stand again and again are codes for a missing one, up to this share. */
  private static final double CODED = 0.25;

  /** Finds the spikes of some blocks, with no pass unless their extremes show a far value. */
  public static <T> List<Spike> in(Partitioned<T> blocks, Extremes values, Outliers.Scan<T> scan) {
    return rare(new Outliers.Pass<>(withoutFarValues(values), scan).run(blocks, values.ranges()));
  }

  /** Finds the spike of one column, in which NaN is no value. A position is a place in it. */
  public static Optional<Spike> in(double[] column) {
    // Spikes are never in the middle half, so most columns are cleared by its range alone.
    double[] sorted = column.clone();
    Arrays.sort(sorted);
    int last = sorted.length - 1;
    while (last >= 0 && Double.isNaN(sorted[last])) {
      last--;
    }
    int quarter = (last + 4) / 4;
    if (last < 0
        || (last > 3
            && sorted[last] - sorted[0] < GAP * (sorted[last - quarter] - sorted[quarter]))) {
      return Optional.empty();
    }
    var values = new Extremes(1);
    values.add(new double[][] {column});
    var far = new Outliers(withoutFarValues(values));
    for (int row = 0; row < column.length; row++) {
      far.add(0, column[row], row);
    }
    return rare(far).stream().findFirst();
  }

  /** Returns each column's range without its far values, or an unbounded one if it has none. */
  private static Ranges withoutFarValues(Extremes values) {
    var usual = new Ranges(new double[values.columns()], new double[values.columns()]);
    for (int c = 0; c < values.columns(); c++) {
      double[] low = values.lowest(c);
      double[] high = values.highest(c);
      int most = low.length < Extremes.KEPT ? low.length / 2 : Extremes.KEPT - 1;
      double[] ends = bulk(low, high, most, false);
      ends = Double.isFinite(ends[0]) ? ends : bulk(low, high, low.length / 8, true);
      usual.low()[c] = ends[0];
      usual.high()[c] = ends[1];
    }
    return usual;
  }

  /** Leaves out as few values as will open a gap, at one end or at both. */
  private static double[] bulk(double[] low, double[] high, int most, boolean ladder) {
    double ranges = ladder ? LADDER_REACH : GAP;
    IntToDoubleFunction gapBelow =
        below -> below == 0 ? Double.POSITIVE_INFINITY : low[below] - low[ladder ? 0 : below - 1];
    IntToDoubleFunction gapAbove =
        above -> above == 0 ? Double.POSITIVE_INFINITY : high[ladder ? 0 : above - 1] - high[above];
    // Few gaps at the low end are wide even beside the narrowest range that could be left.
    int[] cuts =
        IntStream.range(0, Math.min(most + 1, low.length))
            .filter(
                below -> gapBelow.applyAsDouble(below) > ranges * (high[most - below] - low[below]))
            .toArray();
    for (int dropped = 1; dropped <= most; dropped++) {
      for (int k = 0; k < cuts.length && cuts[k] <= dropped; k++) {
        int below = cuts[k];
        int above = dropped - below;
        double gap = ranges * (high[above] - low[below]);
        if (gap > 0 && gapBelow.applyAsDouble(below) > gap && gapAbove.applyAsDouble(above) > gap) {
          return new double[] {low[below], high[above]};
        }
      }
    }
    return new double[] {Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY};
  }

  private static List<Spike> rare(Outliers outliers) {
    double[] low = outliers.bounds.low();
    double[] high = outliers.bounds.high();
    return outliers.found().stream()
        .filter(far -> far.count() <= Math.max(1, largestShare(far) * outliers.seen[far.column()]))
        .map(
            far ->
                new Spike(
                    far.column(),
                    far.count(),
                    far.position(),
                    far.first(),
                    low[far.column()],
                    high[far.column()]))
        .toList();
  }

  private static double largestShare(Outliers.Found far) {
    return far.kinds().size() <= 2 ? CODED : far.kinds().size() <= Outliers.FEW ? FEW_SHARE : RARE;
  }

  public boolean isFar(double other) {
    return other < low || other > high;
  }

  /** Returns a column's values with NaN in place of the far ones. */
  public double[] leftOutOf(double[] values) {
    return Vectors.map(values, each -> isFar(each) ? Double.NaN : each);
  }

  /** Returns what is known of them, with no full stop. */
  public String describe(String name, LongFunction<String> place) {
    return "%s: %s is %s, and its other values lie from %s to %s. It has %s that far out"
        .formatted(
            place.apply(position),
            name,
            Counted.value(value),
            Counted.value(low),
            Counted.value(high),
            Counted.of(count, "value"));
  }
}
