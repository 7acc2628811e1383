package hankelite.internal.synth;

import hankelite.internal.exec.Hashing;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Rows of t, u and y from a damped oscillator whose stiffness depends on its drive: {@code y_t =
 * 1.2·y_{t−1} − 0.6·y_{t−2} + 0.4·u_t + 0.25·u_{t−1}·y_{t−1} − 0.2·u_t·u_{t−1}}.
 *
 * @param noise the standard deviation of the error with which y is measured
 */
public record Oscillator(long rows, double noise, long seed) implements Generator {
  /** The state forgets its start within this many steps, so a block can begin anywhere. */
  private static final int RUN_UP = 300;

  @Override
  public double width() {
    return 3;
  }

  @Override
  public List<Object[]> block(long from, int count, Random random) {
    var block = new ArrayList<Object[]>();
    double last = 0;
    double beforeLast = 0;
    for (long t = from - RUN_UP; t < from + count; t++) {
      double u = drive(t);
      double lastU = drive(t - 1);
      double y = 1.2 * last - 0.6 * beforeLast + 0.4 * u + 0.25 * lastU * last - 0.2 * u * lastU;
      beforeLast = last;
      last = y;
      if (t >= from) {
        block.add(new Object[] {t, u, y + noise * random.nextGaussian()});
      }
    }
    return block;
  }

  /** Returns a value from −1 to 1 that depends on the time alone. */
  private double drive(long time) {
    return Hashing.combine(Hashing.combine(2, seed), time) * 0x1p-63;
  }
}
