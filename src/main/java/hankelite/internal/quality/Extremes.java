package hankelite.internal.quality;

import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Vectors;
import java.io.Serializable;
import java.util.Arrays;

/**
 * The lowest and the highest distinct values of each column, which give its range and show what
 * lies apart from the rest. No order or split of the data changes them.
 */
public final class Extremes implements Serializable {
  /** How many values are kept at each end. More than that are a part of the data, and no spikes. */
  static final int KEPT = 256;

  private final Lowest[] lows;
  private final Lowest[] negatedHighs;

  public Extremes(int columns) {
    lows = new Lowest[columns];
    negatedHighs = new Lowest[columns];
    Arrays.setAll(lows, c -> new Lowest());
    Arrays.setAll(negatedHighs, c -> new Lowest());
  }

  /** Returns what is known of columns from their ranges alone. */
  public static Extremes of(Ranges ranges) {
    var extremes = new Extremes(ranges.columns());
    extremes.add(Matrix.of(ranges.low(), ranges.high()).transpose().toRows());
    return extremes;
  }

  public int columns() {
    return lows.length;
  }

  /** Adds {@code [column][row]}, in which NaN is no value. */
  public void add(double[][] columns) {
    for (int c = 0; c < columns.length; c++) {
      lows[c].add(columns[c], 1);
      negatedHighs[c].add(columns[c], -1);
    }
  }

  public void addAll(Extremes other) {
    for (int c = 0; c < other.columns(); c++) {
      lows[c].add(other.lows[c].sorted(), 1);
      negatedHighs[c].add(other.negatedHighs[c].sorted(), 1);
    }
  }

  /** Returns the extremes of both, or of no column if their columns differ. */
  public Extremes union(Extremes other) {
    var both = new Extremes(columns() == other.columns() ? columns() : 0);
    if (both.columns() > 0) {
      both.addAll(this);
      both.addAll(other);
    }
    return both;
  }

  public Ranges ranges() {
    var ranges = new Ranges(new double[columns()], new double[columns()]);
    Arrays.setAll(ranges.low(), c -> Arrays.stream(lowest(c)).findFirst().orElse(0));
    Arrays.setAll(ranges.high(), c -> Arrays.stream(highest(c)).findFirst().orElse(0));
    return ranges;
  }

  /** Returns a column's lowest distinct values, from the lowest up. */
  public double[] lowest(int column) {
    return lows[column].sorted();
  }

  /** Returns a column's highest distinct values, from the highest down. */
  public double[] highest(int column) {
    return Vectors.scaled(negatedHighs[column].sorted(), -1);
  }

  /** The lowest distinct values. Most values cost one comparison, since sorting is put off. */
  private static final class Lowest implements Serializable {
    private final double[] values = new double[2 * KEPT];
    private int size;

    /** How many of the first values are in order. */
    private int ordered;

    private double bound = Double.POSITIVE_INFINITY;

    void add(double[] added, double sign) {
      // Of values in order, such as times, few have to be kept if the lowest come first.
      boolean falling = added.length > 0 && sign * added[0] > sign * added[added.length - 1];
      for (int i = 0; i < added.length; i++) {
        double value = sign * added[falling ? added.length - 1 - i : i];
        if (value < bound && (size == 0 || value != values[size - 1]) && !isKept(value)) {
          values[size++] = value;
          if (size == values.length) {
            compact();
          }
        }
      }
    }

    /** A few values that come again and again would otherwise be sorted without end. */
    private boolean isKept(double value) {
      return ordered < KEPT && Arrays.binarySearch(values, 0, ordered, value) >= 0;
    }

    synchronized double[] sorted() {
      compact();
      return Arrays.copyOf(values, size);
    }

    private void compact() {
      Arrays.sort(values, 0, size);
      int distinct = 0;
      for (int i = 0; i < size && distinct < KEPT; i++) {
        if (distinct == 0 || values[i] != values[distinct - 1]) {
          values[distinct++] = values[i];
        }
      }
      size = distinct;
      ordered = distinct;
      bound = size == KEPT ? values[KEPT - 1] : bound;
    }
  }
}
