package hankelite.internal.quality;

import hankelite.internal.schema.Counted;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.LongFunction;

/** The values of each column that lie outside some bounds: how many there are, and the first. */
public final class Outliers implements Serializable {
  /** Past this share of a column, far values are a part of the data. */
  private static final double RARE = 0.01;

  /** One or two values that stand again and again are codes for a missing one, up to this share. */
  private static final double CODED = 0.25;

  /** So few different values are faults in a short table too, up to the share below. */
  private static final int FEW = 10;

  private static final double FEW_SHARE = 0.05;

  /** {@code kinds} holds the different values, until they are more than a few. */
  private record Found(long count, long position, double value, Set<Double> kinds)
      implements Serializable {
    Found plus(Found other) {
      Found first = position <= other.position ? this : other;
      Set<Double> both = kinds;
      if (kinds.size() <= FEW && !kinds.containsAll(other.kinds)) {
        both = new HashSet<>(kinds);
        both.addAll(other.kinds);
      }
      return new Found(count + other.count, first.position, first.value, both);
    }

    double largestShare() {
      return kinds.size() <= 2 ? CODED : kinds.size() <= FEW ? FEW_SHARE : RARE;
    }
  }

  private final Ranges bounds;
  private final long[] seen;
  private final TreeMap<Integer, Found> found = new TreeMap<>();

  public Outliers(Ranges bounds) {
    this.bounds = bounds;
    seen = new long[bounds.columns()];
  }

  /** Looks at {@code [column][row]}, given where each row stood in the input. */
  public void add(double[][] columns, long[] positions) {
    for (int c = 0; c < Math.min(seen.length, columns.length); c++) {
      for (int row = 0; row < columns[c].length; row++) {
        add(c, columns[c][row], positions[row]);
      }
    }
  }

  public void add(int column, double value, long position) {
    seen[column] += Double.isNaN(value) ? 0 : 1;
    if (value < bounds.low()[column] || value > bounds.high()[column]) {
      found.merge(column, new Found(1, position, value, Set.of(value)), Found::plus);
    }
  }

  /** Adds another partition's outliers, and returns this. */
  public Outliers merge(Outliers other) {
    Arrays.setAll(seen, c -> seen[c] + other.seen[c]);
    other.found.forEach((column, more) -> found.merge(column, more, Found::plus));
    return this;
  }

  /**
   * A column's rare values outside the range from {@code low} to {@code high}.
   *
   * @param position where the first of them stood in the input
   * @param value that one
   */
  public record Spike(int column, long count, long position, double value, double low, double high)
      implements Serializable {

    public boolean isFar(double other) {
      return other < low || other > high;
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

  /** Returns the outliers of each column that has too few for them to be a part of the data. */
  public List<Spike> spikes() {
    var spikes = new ArrayList<Spike>();
    found.forEach(
        (c, far) -> {
          if (far.count <= Math.max(1, far.largestShare() * seen[c])) {
            spikes.add(
                new Spike(
                    c, far.count, far.position, far.value, bounds.low()[c], bounds.high()[c]));
          }
        });
    return spikes;
  }

  /** Warns of each column that has spikes. */
  public List<String> asSpikes(IntFunction<String> name, LongFunction<String> describe) {
    return spikes().stream()
        .map(
            spike ->
                spike.describe(name.apply(spike.column), describe)
                    + ", which can ruin the fit and its held-out scores. Correct or remove such"
                    + " values.")
        .toList();
  }

  /** Puts a column's outliers into words, given their number and the first of them. */
  @FunctionalInterface
  public interface Wording {
    String of(int column, long count, double first);
  }

  /** Returns a sentence for each column that has outliers. */
  public List<String> each(Wording wording) {
    return found.entrySet().stream()
        .map(far -> wording.of(far.getKey(), far.getValue().count, far.getValue().value))
        .toList();
  }

  /** Warns of each column that lies far outside the range that a model was fitted in. */
  public List<String> asUnfamiliar(IntFunction<String> name, Ranges fitted, String unit) {
    return each(
        (column, count, first) ->
            "In %s, %s lies far outside the range that the model was fitted in, %s; the first such value is %s. Predictions and intervals do not hold there. Check the units, or fit again on data that covers these values."
                .formatted(
                    Counted.of(count, unit),
                    name.apply(column),
                    fitted.describe(column),
                    Counted.value(first)));
  }
}
