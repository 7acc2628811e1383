package hankelite.internal.series.model;

import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.series.alarm.ErrorRows;
import hankelite.internal.series.alarm.NormalErrors;
import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Follows how large one id's errors are, so that its bounds can be on its own scale. It serves
 * models whose ids were unlike each other in training. Not thread-safe.
 */
final class OwnBounds {
  private static final double WEIGHT = 5e-3;

  /** An error counts for at most so many times the usual one. */
  private static final double BOUND = 5;

  private static final double SMALLEST = 1e-3;

  /** Ids are unlike if the variances of their errors lie this far apart. */
  private static final double UNLIKE = 2;

  private final double[] units;
  private final double[] scales;
  private final double[] rows;

  /** Takes the mean absolute encoded error at which each output's bounds hold as they are. */
  OwnBounds(double[] units) {
    this.units = units;
    scales = Vectors.filled(units.length, 1);
    rows = new double[units.length];
  }

  /** Returns the units at which 95% of some errors lie within their bounds; none for like ids. */
  static double[] units(ErrorRows errors, NormalErrors usual, Intervals intervals) {
    int p = usual.outputs();
    if (IntStream.range(0, p).allMatch(o -> usual.most()[o] < UNLIKE * usual.least()[o])) {
      return new double[0];
    }
    double[] units = usual.sizes().clone();
    var own = new OwnBounds(units);
    List<Matrix> ids = errors.ids();
    for (int o = 0; o < p; o++) {
      DoubleStream.Builder reaches = DoubleStream.builder();
      for (Matrix id : ids) {
        own.restart();
        for (double error : id.column(o)) {
          double bound = error < 0 ? intervals.below(1, o) : intervals.above(1, o);
          reaches.add(bound == 0 ? 1 : error / (bound * own.scale(o)));
          own.follow(o, error);
        }
      }
      double[] sorted = reaches.build().sorted().toArray();
      units[o] /= Math.max(SMALLEST, sorted[(int) (0.95 * sorted.length)]);
    }
    return units;
  }

  /** Turns to a new id. */
  void restart() {
    Arrays.fill(scales, 1);
    Arrays.fill(rows, 0);
  }

  /** Returns by how much to widen an output's bounds. */
  double scale(int output) {
    return units.length == 0 ? 1 : scales[output];
  }

  /** Learns from an encoded error one step ahead, unless it is NaN. */
  void follow(int output, double error) {
    if (units.length > 0 && !Double.isNaN(error)) {
      double size = Math.min(BOUND * scales[output], Math.abs(error) / units[output]);
      double weight = Math.max(WEIGHT, 2 / (++rows[output] + 8));
      scales[output] = Math.max(SMALLEST, scales[output] + weight * (size - scales[output]));
    }
  }

  int stateSize() {
    return 2 * units.length;
  }

  void save(DoubleBuffer state) {
    state.put(scales).put(rows);
  }

  void restore(DoubleBuffer state) {
    state.get(scales).get(rows);
  }
}
