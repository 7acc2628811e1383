package hankelite.internal.quality;

import hankelite.internal.exec.Fold;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.schema.Counted;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;

/** The values of each column that lie outside some bounds: how many there are, and the first. */
public final class Outliers implements Serializable {
  /** Different values are told apart up to so many. */
  static final int FEW = 10;

  /**
   * The outliers of one column.
   *
   * @param position where the first of them stood in the input
   * @param kinds the different values, until they are more than {@link #FEW}
   */
  public record Found(int column, long count, long position, double first, Set<Double> kinds)
      implements Serializable {
    Found plus(Found other) {
      Found earlier = position <= other.position ? this : other;
      Set<Double> both = kinds;
      if (kinds.size() <= FEW && !kinds.containsAll(other.kinds)) {
        both = new HashSet<>(kinds);
        both.addAll(other.kinds);
      }
      return new Found(column, count + other.count, earlier.position, earlier.first, both);
    }
  }

  final Ranges bounds;

  /** How many values each column has. */
  final long[] seen;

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
      found.merge(column, new Found(column, 1, position, value, Set.of(value)), Found::plus);
    }
  }

  /** Adds another partition's outliers, and returns this. */
  public Outliers merge(Outliers other) {
    Arrays.setAll(seen, c -> seen[c] + other.seen[c]);
    other.found.forEach((column, more) -> found.merge(column, more, Found::plus));
    return this;
  }

  /** Returns the outliers of each column that has any. */
  public List<Found> found() {
    return List.copyOf(found.values());
  }

  /** Warns of each column that lies far outside the range that a model was fitted in. */
  public List<String> asUnfamiliar(IntFunction<String> name, Ranges fitted, String unit) {
    return found().stream()
        .map(
            far ->
                "In %s, %s lies far outside the range that the model was fitted in, %s; the first such value is %s. Predictions and intervals do not hold there. Check the units, or fit again on data that covers these values."
                    .formatted(
                        Counted.of(far.count, unit),
                        name.apply(far.column),
                        fitted.describe(far.column),
                        Counted.value(far.first)))
        .toList();
  }

  /** Shows a block's values to the outliers. */
  @FunctionalInterface
  public interface Scan<T> extends Serializable {
    void show(T block, Outliers outliers);
  }

  /** The pass that finds the values outside some bounds, in blocks that {@code scan} can read. */
  public record Pass<T>(Ranges bounds, Scan<T> scan) implements Fold<T, Outliers> {
    /** Runs the pass, unless the data's own ranges show that it would find nothing. */
    public Outliers run(Partitioned<T> blocks, Ranges present) {
      return bounds.areLeftBy(present)
          ? blocks.fold("checking values", this)
          : new Outliers(bounds);
    }

    @Override
    public Outliers over(Iterator<T> blocks) {
      var outliers = new Outliers(bounds);
      blocks.forEachRemaining(block -> scan.show(block, outliers));
      return outliers;
    }

    @Override
    public Outliers merge(Outliers earlier, Outliers later) {
      return earlier.merge(later);
    }
  }
}
