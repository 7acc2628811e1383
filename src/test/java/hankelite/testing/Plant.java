package hankelite.testing;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;

/** A linear plant with one input and the sensors a, b and c, whose rows a test may spoil. */
public final class Plant {
  public static final double NOISE = 0.05;
  public static final String HEADER = "t,u,a,b,c";

  /** The places of a row's cells. */
  public static final int U = 1;

  public static final int A = 2;
  public static final int B = 3;
  public static final int C = 4;

  private Plant() {}

  /** Returns rows of a time, the input and the sensors, whose noise is so many times the usual. */
  public static double[][] rows(long seed, int count, double noise) {
    var random = new Random(seed);
    var rows = new double[count][];
    double fast = 0;
    double slow = 0;
    for (int t = -50; t < count; t++) {
      double u = random.nextGaussian();
      fast = 0.5 * fast + 0.6 * u;
      slow = 0.8 * slow + 0.3 * fast;
      double[] row = {t, u, fast, slow, fast - slow};
      for (int c = A; c <= C; c++) {
        row[c] += noise * NOISE * random.nextGaussian();
      }
      rows[Math.max(0, t)] = row;
    }
    return rows;
  }

  /** Changes one cell of each row from {@code from} and before {@code to}. */
  public static double[][] with(
      double[][] rows, int cell, int from, int to, DoubleUnaryOperator change) {
    Arrays.stream(rows, from, to).forEach(row -> row[cell] = change.applyAsDouble(row[cell]));
    return rows;
  }

  public static String line(double[] row) {
    return (long) row[0]
        + Arrays.stream(row, 1, row.length)
            .mapToObj(value -> Double.isNaN(value) ? "," : "," + value)
            .collect(Collectors.joining());
  }

  public static String csv(double[][] rows) {
    return Arrays.stream(rows)
        .map(Plant::line)
        .collect(Collectors.joining("\n", HEADER + "\n", "\n"));
  }

  /**
   * Returns the table of several plants, numbered in a first column {@code id}, in order of time.
   */
  public static String csv(List<double[][]> plants) {
    var text = new StringBuilder("id," + HEADER + "\n");
    for (int t = 0; t < plants.get(0).length; t++) {
      for (int id = 0; id < plants.size(); id++) {
        text.append(id).append(',').append(line(plants.get(id)[t])).append('\n');
      }
    }
    return text.toString();
  }
}
