package hankelite.internal.symbols.context;

import hankelite.model.Durations;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The durations of one case after some idle time. That time rules out shorter waits, and bears on
 * the rest of the case only through the wait. For one thread.
 */
public final class Outlook implements Durations {
  /** The sum of the two durations is taken at the points of a Fibonacci lattice. */
  private static final int POINTS = 377;

  private static final int STRIDE = 233;

  /** The tail of each duration at which the sum is taken to be at its highest. */
  private static final double FARTHEST = 1e-4;

  /** How far a case has come. */
  public enum Stage {
    OPEN,
    /** Hardly any case goes on from here, but its durations are those if it does. */
    ENDED,
    /** Its last symbol is one that closes a case, so nothing is left of it. */
    CLOSED
  }

  private final Timing timing;
  private final int symbolClass;
  private final double[] sums;
  private final double age;
  private final double idle;
  private final Stage stage;
  private final Distribution wait;
  private final double stillWaiting;

  /** The remaining time at each point in order, between its lowest and its highest. */
  private double @Nullable [] remaining;

  Outlook(Timing timing, CaseContext context, double[] sums, double idle, Stage stage) {
    this.timing = timing;
    this.sums = sums;
    this.idle = idle;
    this.stage = stage;
    symbolClass = context.coding.classOf(context.lastSymbol());
    age = context.age();
    wait = timing.waiting().distribution(symbolClass, sums, sums.length - timing.width());
    stillWaiting = wait.atLeast(idle);
  }

  /** Returns the probability of a wait as long as the idle time, or 1 if the case has ended. */
  public double chanceOfIdling() {
    return stage != Stage.OPEN ? 1 : Math.min(1, stillWaiting);
  }

  @Override
  public double untilNext(double probability) {
    if (!(probability > 0 && probability < 1)) {
      throw new IllegalArgumentException(
          "The probability must lie between 0 and 1, and is " + probability);
    }
    return stage == Stage.CLOSED ? 0 : waitReachedWith(1 - probability);
  }

  private double waitReachedWith(double tail) {
    return Math.max(0, wait.reachedWith(tail * stillWaiting) - idle);
  }

  @Override
  public double untilEnd(double probability) {
    double least = untilNext(probability);
    if (stage == Stage.CLOSED) {
      return 0;
    }
    double[] times = remaining();
    int point = (int) (probability * POINTS + 0.5);
    double along = (probability - level(point)) / (level(point + 1) - level(point));
    return Math.max(least, times[point] + along * (times[point + 1] - times[point]));
  }

  @Override
  public double late(double deadline) {
    if (!(deadline >= 0)) {
      throw new IllegalArgumentException("The deadline must be 0 or more, and is " + deadline);
    }
    if (stage != Stage.OPEN) {
      return age > deadline ? 1 : 0;
    }
    double left = deadline - age - idle;
    double[] times = remaining();
    int later = Bins.below(times, Math.nextUp(left));
    if (later == 0 || later == times.length) {
      return later == 0 ? 1 : 0;
    }
    double along = (left - times[later - 1]) / (times[later] - times[later - 1]);
    return 1 - level(later - 1) - along * (level(later) - level(later - 1));
  }

  private static double level(int point) {
    return Math.max(0, Math.min(1, (point - 0.5) / POINTS));
  }

  private double[] remaining() {
    if (remaining == null) {
      var rests = new HashMap<Integer, Distribution>();
      var times = new double[POINTS + 2];
      times[0] = sum(1 - FARTHEST, 1 - FARTHEST, rests);
      for (int i = 0; i < POINTS; i++) {
        times[i + 1] = sum(level(i + 1), level(i * STRIDE % POINTS + 1), rests);
      }
      times[POINTS + 1] = sum(FARTHEST, FARTHEST, rests);
      Arrays.sort(times);
      remaining = times;
    }
    return remaining;
  }

  private double sum(double waitTail, double restTail, Map<Integer, Distribution> rests) {
    DurationScale scale = timing.rest();
    Distribution rest =
        rests.computeIfAbsent(
            timing.situation(symbolClass, wait.bin(waitTail * stillWaiting)),
            situation -> scale.distribution(situation, sums, sums.length - scale.width()));
    return waitReachedWith(waitTail) + rest.reachedWith(restTail);
  }
}
