package hankelite.internal.symbols.alarm;

import static hankelite.internal.store.JsonValue.expect;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import hankelite.internal.quality.NormalScores;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Gives a value's rarity: −ln of the share of normal values that are at least as high. It is a line
 * through a few of the normal values, and goes on past the highest as an exponential tail would.
 */
final class Tail implements Serializable {
  private static final long serialVersionUID = 1;

  /** About how far apart in rarity the kept points are. */
  private static final double SPACING = 0.4;

  /** The slope past the highest value is that over this much rarity below it. */
  private static final double SLOPE_SPAN = 3;

  /** Past a value that many cases share, rarity rises by 1 over so many resolutions. */
  private static final double CLIMB = 3;

  /** Bounds a stored tail's numbers and its slope, so that every score is finite. */
  private static final double LARGEST = 1e15;

  /** Both rise. The last point lies past the data, and sets the slope from there on. */
  final double[] values;

  final double[] rarities;

  private record Point(double value, double rarity) {
    /** Returns where a climb from here reaches some rarity. */
    Point climbingTo(double higher, double resolution) {
      return new Point(value + CLIMB * resolution * (higher - rarity), higher);
    }
  }

  Tail(double[] values, double[] rarities) {
    this.values = values;
    this.rarities = rarities;
  }

  /** Returns the tail that a model file holds. */
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  private static Tail ofPoints(double[][] lists) {
    String expected = "two rising lists, as long as each other, of at least two numbers";
    expect(lists.length == 2, expected);
    double[] values = lists[0];
    double[] rarities = lists[1];
    int n = values.length;
    expect(
        n >= 2
            && rarities.length == n
            && Arrays.stream(lists)
                .flatMapToDouble(Arrays::stream)
                .allMatch(x -> Math.abs(x) <= LARGEST)
            && IntStream.range(1, n)
                .allMatch(i -> values[i] > values[i - 1] && rarities[i] >= rarities[i - 1])
            && values[n - 1] - values[n - 2] >= 1 / LARGEST,
        expected);
    return new Tail(values, rarities);
  }

  @JsonValue
  double[][] points() {
    return new double[][] {values, rarities};
  }

  /**
   * Summarizes at least one value.
   *
   * @param resolution rarity rises by at most 1 over this much. Where normal values hardly differ,
   *     a refitted model's slightly other value would otherwise rank above them all.
   */
  static Tail of(NormalScores normal, double resolution) {
    double[] descending = normal.scores();
    long[] counts = normal.counts();
    double all = normal.count() + 1.0;
    long above = normal.count();
    var points = new ArrayList<>(List.of(new Point(descending[counts.length - 1], 0)));
    for (int i = counts.length - 1; i >= 0; i--) {
      above -= counts[i];
      Point last = points.get(points.size() - 1);
      // A value in the gap is as rare as the next, however far off that one lies.
      Point gap = last.climbingTo(Math.log(all / (above + 1)), resolution);
      if (gap.value > last.value && (i == 0 || gap.value < descending[i - 1])) {
        points.add(gap);
      }
      if (i > 0) {
        double steepest = last.rarity + (descending[i - 1] - last.value) / resolution;
        points.add(new Point(descending[i - 1], Math.min(Math.log(all / above), steepest)));
      }
    }
    points.add(beyond(points, resolution));
    return thinned(points);
  }

  private static Point beyond(List<Point> points, double resolution) {
    Point top = points.get(points.size() - 1);
    Point from =
        points.stream()
            .filter(point -> point.rarity < top.rarity - SLOPE_SPAN)
            .reduce(points.get(0), (lower, higher) -> higher);
    double span = top.rarity - from.rarity;
    double scale = span > 0 ? (top.value - from.value) / span : 0;
    return new Point(top.value + Math.max(resolution, scale), top.rarity + 1);
  }

  private static Tail thinned(List<Point> points) {
    var kept = new ArrayList<>(points.subList(0, 1));
    for (int i = 1; i < points.size(); i++) {
      if (i >= points.size() - 2
          || points.get(i + 1).rarity - kept.get(kept.size() - 1).rarity > SPACING) {
        kept.add(points.get(i));
      }
    }
    return new Tail(
        kept.stream().mapToDouble(Point::value).toArray(),
        kept.stream().mapToDouble(Point::rarity).toArray());
  }

  double rarity(double value) {
    int found = Arrays.binarySearch(values, value);
    if (found >= 0) {
      return rarities[found];
    }
    int above = Math.min(-found - 1, values.length - 1);
    if (above == 0) {
      return 0;
    }
    double along = (value - values[above - 1]) / (values[above] - values[above - 1]);
    return rarities[above - 1] + along * (rarities[above] - rarities[above - 1]);
  }

  /** Returns a rarity that grows slowly past the highest value, as under a heavy tail. */
  double cautiousRarity(double value) {
    double rarity = rarity(value);
    double highest = rarities[rarities.length - 2];
    return rarity <= highest ? rarity : highest + Math.log1p(rarity - highest);
  }
}
