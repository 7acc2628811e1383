package hankelite.bench;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;

/**
 * Seeded plants of the kinds that trouble a search: each is split in half, to train and to test.
 */
final class SyntheticPlants {
  private SyntheticPlants() {}

  /** Moves a state, which starts at zero, by one input, and returns the output without noise. */
  private interface Step {
    double apply(double[] x, double u, Random random);
  }

  static Map<String, Supplier<PlantRecord>> all() {
    var all = new LinkedHashMap<String, Supplier<PlantRecord>>();
    all.put("Synthetic: slow", () -> run(4000, 150, 0.03, SyntheticPlants::slow));
    all.put("Synthetic: delayed", () -> run(3000, 4, 0.05, SyntheticPlants::delayed));
    all.put("Synthetic: noisy", () -> run(3000, 5, 0.4, SyntheticPlants::wiener));
    all.put("Synthetic: resonant", () -> run(5000, 1, 0.02, SyntheticPlants::resonant));
    all.put("Synthetic: saturating", () -> run(2000, 12, 0.02, SyntheticPlants::saturating));
    all.put("Synthetic: drifting", () -> run(2000, 6, 0.03, SyntheticPlants::drifting));
    all.put("Synthetic: bilinear", () -> run(1500, 3, 0.02, SyntheticPlants::bilinear));
    all.put("Synthetic: dead zone", () -> run(12000, 8, 0.02, SyntheticPlants::deadZone));
    all.put("Synthetic: short", () -> run(400, 4, 0.1, SyntheticPlants::wiener));
    all.put("Synthetic: damper", () -> run(2000, 15, 0.02, SyntheticPlants::damper));
    all.put("Synthetic: shaken damper", SyntheticPlants::shakenDamper);
    all.put("Synthetic: hysteretic spring", () -> run(3000, 6, 0.01, SyntheticPlants::boucWen));
    all.put("Synthetic: backlash", () -> run(2500, 10, 0.01, SyntheticPlants::backlash));
    all.put("Synthetic: sticking", () -> run(3000, 12, 0.01, SyntheticPlants::sticking));
    return all;
  }

  /** Inputs are uniform in ±1.5, and held for {@code hold} rows on average. */
  private static PlantRecord run(int rows, int hold, double noise, Step step) {
    var random = new Random(rows + hold);
    var x = new double[16];
    var record = new ArrayList<double[]>();
    double u = 0;
    while (record.size() < 2 * rows) {
      u = random.nextInt(hold) == 0 ? random.nextDouble(-1.5, 1.5) : u;
      record.add(new double[] {u, step.apply(x, u, random) + noise * random.nextGaussian()});
    }
    return PlantRecord.split(record, 1, rows, 1);
  }

  private static double slow(double[] x, double u, Random random) {
    x[1] += (x[0] - x[1]) / 12;
    x[0] += (2 * u - x[0]) / 100;
    return x[1];
  }

  private static double delayed(double[] x, double u, Random random) {
    x[0] += (2 * Math.tanh(x[12]) - x[0]) / 6;
    System.arraycopy(x, 1, x, 2, 11);
    x[1] = u;
    return x[0];
  }

  private static double wiener(double[] x, double u, Random random) {
    x[1] += (x[0] - x[1]) / 3;
    x[0] += (1.5 * u - x[0]) / 5;
    return x[1] + 0.3 * x[1] * x[1];
  }

  private static double resonant(double[] x, double u, Random random) {
    x[1] += 0.1 * u - 0.02 * x[1] - 0.09 * x[0] - 0.01 * x[0] * x[0] * x[0];
    x[0] += x[1];
    return x[0];
  }

  private static double saturating(double[] x, double u, Random random) {
    x[1] += (x[0] - x[1]) / 4;
    x[0] = Math.max(-1, Math.min(1, 0.95 * x[0] + 0.12 * u));
    return x[1];
  }

  private static double drifting(double[] x, double u, Random random) {
    x[2] += 0.004 * random.nextGaussian();
    x[1] += (x[0] - x[1]) / 2;
    x[0] += (1.5 * u - x[0]) / 8;
    return x[1] + x[2];
  }

  private static double bilinear(double[] x, double u, Random random) {
    x[0] = 0.7 * x[0] + 0.15 * x[1] * x[0] + 0.4 * x[1];
    x[1] = u;
    return x[0];
  }

  private static double deadZone(double[] x, double u, Random random) {
    x[1] += 0.15 * (Math.signum(u) * Math.max(0, Math.abs(u) - 0.4) - x[0]) - 0.2 * x[1];
    x[0] += x[1];
    return x[0];
  }

  /** The force of a friction damper, after Dahl, whose piston follows the input. */
  private static double damper(double[] x, double u, Random random) {
    x[0] += (u - x[0]) / 4;
    double speed = (x[0] - x[1]) / 4;
    x[1] += speed;
    x[2] += (Math.signum(speed) - x[2]) * (1 - Math.exp(-8 * Math.abs(speed)));
    return x[2] + 2 * speed + 0.2 * x[1];
  }

  /** The same damper, whose input is the position of a piston that never rests. */
  private static PlantRecord shakenDamper() {
    var random = new Random(0);
    var record = new ArrayList<double[]>();
    double push = 0;
    double position = 0;
    double friction = 0;
    while (record.size() < 1600) {
      push = 0.9 * push + 0.4 * random.nextGaussian();
      double speed = push - 0.1 * position;
      position += speed;
      friction += (Math.signum(speed) - friction) * (1 - Math.exp(-4 * Math.abs(speed)));
      record.add(new double[] {position, friction + 0.4 * speed + 0.02 * random.nextGaussian()});
    }
    return PlantRecord.split(record, 1, 800, 1);
  }

  /** A mass on a spring whose force has the hysteresis of Bouc and Wen. */
  private static double boucWen(double[] x, double u, Random random) {
    for (int part = 0; part < 10; part++) {
      x[1] += 0.04 * (u - 0.2 * x[1] - 0.5 * x[0] - x[2]);
      x[2] += 0.04 * (x[1] - 1.5 * Math.abs(x[1]) * x[2] + 0.5 * x[1] * Math.abs(x[2]));
      x[0] += 0.04 * x[1];
    }
    return x[0];
  }

  private static double backlash(double[] x, double u, Random random) {
    x[0] += (u - x[0]) / 4;
    x[1] = Math.max(x[0] - 0.3, Math.min(x[0] + 0.3, x[1]));
    x[2] += (x[1] - x[2]) / 3;
    return x[2];
  }

  /** A mass on a spring, which dry friction holds until the force is large enough. */
  private static double sticking(double[] x, double u, Random random) {
    double free = 0.85 * x[1] + 0.1 * (u - x[0]);
    x[1] = Math.signum(free) * Math.max(0, Math.abs(free) - 0.04);
    x[0] += x[1];
    return x[0];
  }
}
