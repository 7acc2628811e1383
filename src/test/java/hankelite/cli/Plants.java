package hankelite.cli;

import java.util.Locale;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Small records for tests of the command line. */
final class Plants {
  private Plants() {}

  /** Returns a table with a header and a line for each row from 0. */
  static String of(String header, int rows, IntFunction<String> line) {
    return IntStream.range(0, rows)
        .mapToObj(line)
        .collect(Collectors.joining("\n", header + "\n", "\n"));
  }

  /** Returns {@code t,run,event,u,v,y} of runs of three rows, which suits every kind of data. */
  static String runs(int rows) {
    var random = new Random(1);
    return of(
        "t,run,event,u,v,y",
        rows,
        t -> {
          double u = random.nextGaussian();
          return String.format(
              Locale.ROOT,
              "%d,r%d,e%d,%f,%f,%f",
              t,
              t / 3,
              random.nextInt(3),
              u,
              random.nextGaussian(),
              u + random.nextDouble());
        });
  }

  /** Returns {@code t,u,y} of a bilinear system, measured with the given noise. */
  static String bilinear(int rows, double noise, long seed) {
    var random = new Random(seed);
    var y = new double[2];
    return of(
        "t,u,y",
        rows,
        t -> {
          double u = random.nextDouble() * 2 - 1;
          y[0] = 0.6 * y[0] + u + 0.3 * y[1] * y[0];
          y[1] = u;
          return t + "," + (10 + 3 * u) + "," + (100 + y[0] + noise * random.nextGaussian());
        });
  }
}
