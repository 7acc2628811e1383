package hankelite.internal.symbols.alarm;

import hankelite.internal.exec.Hashing;
import hankelite.internal.linalg.Vectors;
import java.io.Serializable;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * How often each symbol comes in the commonest normal cases. An automaton has too few states to
 * count, so it misses a case that opens three files and closes two.
 */
public final class UsualCounts implements Serializable {
  /** The most numbers that all rows together hold. It bounds the file, and the work of a case. */
  static final int MAX_NUMBERS = 40_000;

  /** Counts vary about as their root does, so one event more matters most where there are few. */
  static final double ROOT = 0.5;

  private static final long serialVersionUID = 1;

  /** Each row lists symbols' numbers in order, each followed by its count. Commonest first. */
  private final int[][] rows;

  /** Counts are compared after they are raised to this. */
  private final double power;

  /** The rows' counts so raised, and the sum of each row's. */
  private final double[][] sizes;

  private final double[] totals;

  /**
   * How a case differs from the nearest row.
   *
   * @param distance from 0 to 1
   * @param surplus the symbol with the most events too many, or −1 if more events are missing
   */
  record Gap(double distance, int surplus) {}

  UsualCounts(int[][] rows, double power) {
    this.rows = rows;
    this.power = power;
    sizes =
        Arrays.stream(rows)
            .map(
                row ->
                    IntStream.range(0, row.length / 2)
                        .mapToDouble(i -> size(row[2 * i + 1]))
                        .toArray())
            .toArray(double[][]::new);
    totals = Arrays.stream(sizes).mapToDouble(Vectors::sum).toArray();
  }

  private double size(long count) {
    return StrictMath.pow((double) count, power);
  }

  double power() {
    return power;
  }

  int[][] rows() {
    return rows;
  }

  /**
   * Finds the row b nearest to a case's raised counts a, by {@code Σ |a − b| / Σ max(a, b)}. An
   * open case may yet get what it lacks, so its distance is {@code Σ max(a − b, 0) / Σ a}.
   */
  Gap nearest(long[] counts, boolean open) {
    double[] own =
        Arrays.stream(counts).mapToDouble(count -> count == 0 ? 0 : size(count)).toArray();
    double total = Vectors.sum(own);
    double least = Double.POSITIVE_INFINITY;
    int nearest = -1;
    for (int r = 0; r < rows.length && least > 0; r++) {
      int[] row = rows[r];
      double shared = 0;
      for (int i = 0; i < row.length; i += 2) {
        shared += Math.min(own[row[i]], sizes[r][i / 2]);
      }
      double all = open ? total : total + (totals[r] - shared);
      double distance = (all - shared) / Math.max(1, all);
      if (distance < least) {
        least = distance;
        nearest = r;
      }
    }
    if (nearest < 0 || least == 0) {
      return new Gap(0, -1);
    }
    return new Gap(least, open || total >= totals[nearest] ? surplus(counts, rows[nearest]) : -1);
  }

  private static int surplus(long[] counts, int[] row) {
    long[] extra = counts.clone();
    for (int i = 0; i < row.length; i += 2) {
      extra[row[i]] -= row[i + 1];
    }
    return IntStream.range(0, extra.length).reduce(0, (a, b) -> extra[b] > extra[a] ? b : a);
  }

  /** Collects normal cases, on one thread. */
  public static final class Builder {
    private final int symbols;
    private final Map<IntBuffer, Double> weights = new HashMap<>();

    public Builder(int symbols) {
      this.symbols = symbols;
    }

    public void add(int[] string, double weight) {
      var counts = new TreeMap<Integer, Integer>();
      Arrays.stream(string).forEach(s -> counts.merge(Math.min(s, symbols), 1, Integer::sum));
      IntBuffer row = IntBuffer.allocate(2 * counts.size());
      counts.forEach((symbol, count) -> row.put(symbol).put(count));
      weights.merge(row.rewind(), weight, Double::sum);
    }

    public UsualCounts build() {
      var commonest = new ArrayList<>(weights.entrySet());
      // By hash, rows that are equally common are a fair sample of their kind.
      commonest.sort(
          Map.Entry.<IntBuffer, Double>comparingByValue()
              .reversed()
              .thenComparingLong(row -> Hashing.combine(0, Arrays.hashCode(row.getKey().array())))
              .thenComparing(Map.Entry::getKey));
      List<int[]> kept = new ArrayList<>();
      int numbers = 0;
      for (var row : commonest) {
        numbers += Math.max(1, row.getKey().capacity());
        if (numbers > MAX_NUMBERS) {
          break;
        }
        kept.add(row.getKey().array());
      }
      return new UsualCounts(kept.toArray(int[][]::new), ROOT);
    }
  }
}
