package hankelite.cli;

import java.util.Arrays;
import java.util.Locale;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Small records for tests of the command line. */
final class Plants {
  private Plants() {}

  /** Returns a table with a header and a line for each row from 0. */
  static String of(String header, int rows, IntFunction<String> line) {
    return header + "\n" + lines(rows, line);
  }

  static String lines(int count, IntFunction<String> line) {
    return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining("\n", "", "\n"));
  }

  /** Returns {@code t,u,y}, in which y follows u with a noise of 0.01. */
  static String lagging(Random random, int rows) {
    return lagging(random, rows, (t, line) -> line);
  }

  /** Returns the same, after a change to some lines. */
  static String lagging(Random random, int rows, BiFunction<Integer, String, String> change) {
    var y = new double[1];
    return of(
        "t,u,y",
        rows,
        t -> {
          double u = random.nextGaussian();
          y[0] = 0.5 * y[0] + 0.1 * u;
          return change.apply(t, t + "," + u + "," + (1 + y[0] + 0.01 * random.nextGaussian()));
        });
  }

  /** Returns 400 rows of {@code t,id,event,u,y} with the given times and outputs. */
  static String timed(Random random, IntFunction<Object> time, IntFunction<Object> y) {
    return of(
        "t,id,event,u,y",
        400,
        t ->
            "%s,r%s,e%s,%s,%s"
                .formatted(time.apply(t), t / 3, t % 2, random.nextDouble(), y.apply(t)));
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

  /**
   * Returns {@code run,t,u,v,gear,y,z} of three records of a saturating plant, measured with a
   * noise of 0.02. Each has a gap in time, a missing input and many missing outputs.
   */
  static String flawed(int rowsEach, long seed) {
    var random = new Random(seed);
    var x = new double[2];
    return of(
        "run,t,u,v,gear,y,z",
        3 * rowsEach,
        row -> {
          int t = row % rowsEach;
          if (t == 0 || t == 200) {
            Arrays.setAll(x, k -> random.nextGaussian());
          }
          double u = random.nextGaussian();
          double v = random.nextGaussian();
          int gear = t / 17 % 3;
          String line =
              String.join(
                  ",",
                  "r" + row / rowsEach,
                  "" + (t < 200 ? t : t + 50),
                  t == 100 ? "" : "" + u,
                  "" + v,
                  "g" + gear,
                  measured(Math.tanh(x[0]), random),
                  measured(x[1], random));
          x[1] = 0.5 * x[1] + 0.3 * x[0] + 0.5 * v;
          x[0] = 0.9 * x[0] + 0.5 * u + 0.1 * (gear - 1);
          return line;
        });
  }

  /** Returns {@code u,y}: the position of a shaken piston, and the force of its friction damper. */
  static String damper(int rows, long seed) {
    var random = new Random(seed);
    var x = new double[3];
    return of(
        "u,y",
        rows,
        t -> {
          x[0] = 0.9 * x[0] + 0.4 * random.nextGaussian();
          double speed = x[0] - 0.1 * x[1];
          x[1] += speed;
          x[2] += (Math.signum(speed) - x[2]) * (1 - Math.exp(-4 * Math.abs(speed)));
          return x[1] + "," + (x[2] + 0.4 * speed + 0.02 * random.nextGaussian());
        });
  }

  private static String measured(double value, Random random) {
    return random.nextInt(30) == 0 ? "" : "" + (value + 0.02 * random.nextGaussian());
  }

  /**
   * Returns {@code u,y} of a plant with a gain of 2.5 and time constants of 100 and 12 rows, driven
   * by steps.
   */
  static String slow(int rows, long seed) {
    var random = new Random(seed);
    var x = new double[3];
    return of(
        "u,y",
        rows,
        t -> {
          if (random.nextInt(100) == 0) {
            x[0] = random.nextDouble(-10, 10);
          }
          String line = (50 + x[0]) + "," + (20 + 2.5 * x[2] + 0.3 * random.nextGaussian());
          x[2] += (1 - Math.exp(-1.0 / 12)) * (x[1] - x[2]);
          x[1] += (1 - Math.exp(-1.0 / 100)) * (x[0] - x[1]);
          return line;
        });
  }
}
