package hankelite.internal.symbols.context;

import static hankelite.internal.store.JsonValue.expect;

import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Rising values, between two of which a number is shared out. So its effect can be any curve. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Knots(double[] places) implements Serializable {
  public static final Knots NONE = new Knots(new double[0]);

  private static final int COUNT = 8;

  public Knots {
    expect(IntStream.range(1, places.length).allMatch(i -> places[i] > places[i - 1]), "rising");
  }

  /** Returns knots at the quantiles of some values. */
  public static Knots of(DoubleStream values) {
    double[] sorted = values.map(value -> value + 0.0).sorted().toArray();
    return new Knots(
        IntStream.range(0, sorted.length == 0 ? 0 : COUNT)
            .mapToDouble(i -> sorted[(int) ((sorted.length - 1L) * i / (COUNT - 1))])
            .distinct()
            .toArray());
  }

  public boolean isEmpty() {
    return places.length == 0;
  }

  /** Returns where a value lies, from 0 at the first knot to the number of the last. */
  double place(double value) {
    int found = Arrays.binarySearch(places, value + 0.0);
    int above = -found - 1;
    if (found >= 0 || above == 0 || above == places.length) {
      return found >= 0 ? found : Math.max(0, above - 1);
    }
    // Halves, since the whole of a difference could overflow.
    double below = places[above - 1] / 2;
    double share = (value / 2 - below) / (places[above] / 2 - below);
    return above - 1 + (Double.isNaN(share) ? 0 : share);
  }
}
