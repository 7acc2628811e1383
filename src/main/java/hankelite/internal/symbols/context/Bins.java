package hankelite.internal.symbols.context;

import static hankelite.internal.store.JsonValue.expect;
import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The scale of a duration. Each bin has the shape of the training values in it, so zeros and round
 * values stay exact. One more bin lies past them all, with a tail that falls as an inverse square.
 *
 * <p>A <i>place</i> is the number of a bin plus a share of that bin's values.
 *
 * @param shapes for each bin, rising values that cut it into equally likely parts
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Bins(double[][] shapes) implements Serializable {
  private static final int EVEN = 20;

  /** Where further bins begin, since stalls and deadlines are read off the tail. */
  private static final double[] HIGH = {0.975, 0.99, 0.997};

  private static final int PARTS = 8;

  /** Keeps the last bin's values finite. */
  private static final double LEAST_TAIL = 1e-12;

  public Bins {
    double[] all = Arrays.stream(shapes).flatMapToDouble(Arrays::stream).toArray();
    expect(
        shapes.length > 0
            && Arrays.stream(shapes).allMatch(shape -> shape.length > 1)
            && all[0] >= 0
            && IntStream.range(1, all.length).allMatch(i -> all[i] >= all[i - 1]),
        "lists of two or more durations, which never fall");
  }

  /** Cuts at least one duration into bins. A value that many share gets one to itself. */
  public static Bins of(double[] durations) {
    double[] sorted = Arrays.stream(durations).sorted().toArray();
    int n = sorted.length;
    var cuts = new TreeSet<>(List.of(0, n));
    DoubleStream.concat(
            IntStream.range(0, EVEN).mapToDouble(i -> (double) i / EVEN), Arrays.stream(HIGH))
        .forEach(
            share -> {
              double value = sorted[(int) (share * n)];
              int from = below(sorted, value);
              int to = below(sorted, Math.nextUp(value));
              cuts.addAll(2L * EVEN * (to - from) > n ? List.of(from, to) : List.of(from));
            });
    var shapes = new ArrayList<double[]>();
    for (int from : cuts.headSet(n)) {
      int last = requireNonNull(cuts.higher(from)) - 1 - from;
      shapes.add(
          IntStream.rangeClosed(0, PARTS)
              .mapToDouble(part -> sorted[from + (int) Math.round((double) last * part / PARTS)])
              .toArray());
    }
    return new Bins(shapes.toArray(double[][]::new));
  }

  /** Returns how many of some sorted values lie below one. */
  static int below(double[] sorted, double value) {
    int low = 0;
    for (int high = sorted.length; low < high; ) {
      int middle = (low + high) >>> 1;
      if (sorted[middle] < value) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** Returns the number of bins, with the one past the training values. */
  public int count() {
    return shapes.length + 1;
  }

  private double longest() {
    double[] last = shapes[shapes.length - 1];
    return last[last.length - 1];
  }

  private double tailScale() {
    return longest() > 0 ? longest() : 1;
  }

  /** Returns the place below which lie exactly the shorter durations. */
  public double place(double duration) {
    for (int bin = 0; bin < shapes.length; bin++) {
      double[] shape = shapes[bin];
      if (duration <= shape[shape.length - 1]) {
        int above = below(shape, duration);
        if (above == 0) {
          return bin;
        }
        double along = (duration - shape[above - 1]) / (shape[above] - shape[above - 1]);
        return Math.min(bin + (above - 1 + along) / (shape.length - 1), bin + 1 - LEAST_TAIL);
      }
    }
    double beyond = 1 + (duration - longest()) / tailScale();
    return count() - Math.max(LEAST_TAIL, 1 / (beyond * beyond));
  }

  /** Returns the duration at some share of a bin. */
  double duration(int bin, double share) {
    if (bin == shapes.length) {
      return longest() + tailScale() * (1 / Math.sqrt(Math.max(LEAST_TAIL, 1 - share)) - 1);
    }
    double[] shape = shapes[bin];
    double along = share * (shape.length - 1);
    int part = Math.min((int) along, shape.length - 2);
    return shape[part] + (along - part) * (shape[part + 1] - shape[part]);
  }
}
