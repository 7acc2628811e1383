package hankelite.internal.quality;

import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.schema.Counted;
import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The lowest and the highest value of each column. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
@JsonPropertyOrder({"high", "low"}) // As the fingerprints of models have them.
public record Ranges(double[] low, double[] high) implements Serializable {
  /** Stands for the ranges of a file that kept none. */
  public static final Ranges UNKNOWN = new Ranges(new double[0], new double[0]);

  /** New data may pass a range by this share of its width before that is worth a warning. */
  private static final double MARGIN = 0.5;

  public int columns() {
    return low.length;
  }

  public Ranges union(Ranges other) {
    if (columns() != other.columns()) {
      return UNKNOWN;
    }
    var both = new Ranges(low.clone(), high.clone());
    Arrays.setAll(both.low, c -> Math.min(low[c], other.low[c]));
    Arrays.setAll(both.high, c -> Math.max(high[c], other.high[c]));
    return both;
  }

  /** Returns the bounds beyond which a model that was fitted within these is far from its data. */
  public Ranges withMargin() {
    return widened(MARGIN);
  }

  /** Moves both ends of each range outward, by a share of its width. */
  public Ranges widened(double share) {
    return new Ranges(Vectors.plus(low, -share, widths()), Vectors.plus(high, share, widths()));
  }

  /** Returns the ranges of the last columns, as far as they are known. */
  public Ranges last(int count) {
    int from = Math.max(0, columns() - count);
    return new Ranges(
        Arrays.copyOfRange(low, from, columns()), Arrays.copyOfRange(high, from, columns()));
  }

  public double[] widths() {
    return Vectors.plus(high, -1, low);
  }

  /** Says whether any of these ranges is left by the other one of its column. */
  public boolean areLeftBy(Ranges other) {
    return IntStream.range(0, columns())
        .anyMatch(c -> other.low[c] < low[c] || other.high[c] > high[c]);
  }

  public String describe(int column) {
    return Counted.value(low[column]) + " to " + Counted.value(high[column]);
  }
}
