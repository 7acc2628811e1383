package hankelite.internal.symbols.context;

import hankelite.internal.exec.Hashing;
import hankelite.internal.time.Clock;
import java.util.ArrayList;
import java.util.List;

/**
 * The features of a prefix: its state times its context. A feature's key is a hash of what it is
 * made of, and its low bits name its group. Model files hold keys, so none may ever change.
 */
public final class Features {
  private static final int GROUP_BITS = 14;

  /** Keeps keys within what any reader of JSON holds exactly. */
  private static final int KEY_BITS = 53;

  // The sides of the state, each a bit: none, the last 1, 2 and 3 symbols, the last with an earlier
  // one, and the automaton's own.
  private static final int PLAIN = 1;
  private static final int LAST = 2;
  private static final int PAIR = 4;
  private static final int TRIPLE = 8;
  private static final int EARLIER = 16;
  private static final int AUTOMATON = 32;
  private static final int SIDES = 6;

  // The parts of the context. Each input has the last four of its own.
  private static final int ONE = 0;
  private static final int COUNT = 1;
  private static final int PAUSE = 2;
  private static final int AGE = 3;
  private static final int HOUR = 4;
  private static final int DAY = 5;
  private static final int LEVEL = 6;
  private static final int CHANGED = 7;
  private static final int NUMBER = 8;
  private static final int CHANGES = 9;
  private static final int PARTS = 10;

  /** A smaller share of the automaton's state is left out. */
  private static final double LEAST_SHARE = 0.1;

  /** An input with more levels is multiplied by the last symbol alone. */
  private static final int FEW_LEVELS = 32;

  private static final int HOUR_KNOTS = 8;

  /** Receives the features that are not 0. */
  public interface Sink {
    void add(long key, double value);
  }

  private record Factor(int side, long id, double value) {}

  private final List<Factor> state = new ArrayList<>();
  private final Sink sink;

  private Features(Sink sink) {
    this.sink = sink;
  }

  /** Returns what the features that share a ridge have in common. */
  public static int group(long key) {
    return (int) (key & ((1 << GROUP_BITS) - 1));
  }

  /** Hands over the features of a known context, with an automaton's state in shares of 1. */
  public static void of(CaseContext context, double[] automaton, Sink sink) {
    var features = new Features(sink);
    features.addState(context.recent, automaton);
    features.times(PLAIN | LAST | PAIR | TRIPLE | EARLIER | AUTOMATON, ONE, 0, 1);
    for (int symbol = 0; symbol < context.counts.length; symbol++) {
      features.times(PLAIN | LAST, COUNT, symbol, Math.log1p((double) context.counts[symbol]));
    }
    if (context.coding.timed()) {
      features.addTimes(context);
    }
    for (int i = 0; i < context.values.length; i++) {
      features.addInput(i * PARTS, context.coding.inputs().get(i), context.values[i]);
    }
  }

  private void addState(int[] recent, double[] automaton) {
    long pair = Hashing.combine(Hashing.combine(0, recent[0]), recent[1]);
    state.add(new Factor(PLAIN, 0, 1));
    state.add(new Factor(LAST, recent[0], 1));
    state.add(new Factor(PAIR, pair, 1));
    state.add(new Factor(TRIPLE, Hashing.combine(pair, recent[2]), 1));
    for (int back = 2; back < recent.length; back++) {
      state.add(
          new Factor(
              EARLIER,
              Hashing.combine(Hashing.combine(Hashing.combine(0, back), recent[back]), recent[0]),
              1));
    }
    for (int i = 0; i < automaton.length; i++) {
      if (Math.abs(automaton[i]) >= LEAST_SHARE) {
        state.add(new Factor(AUTOMATON, i, automaton[i]));
      }
    }
  }

  private void addTimes(CaseContext context) {
    Coding coding = context.coding;
    between(PLAIN | LAST | PAIR, PAUSE, coding.pauses().place(Math.log1p(context.pause())));
    between(PLAIN | LAST, AGE, coding.ages().place(Math.log1p(context.age())));
    double days = Clock.in(coding.zone()).onTheWall(context.lastTime()) / Clock.DAY;
    double hour = (days - Math.floor(days)) * HOUR_KNOTS;
    long weekday = Math.floorMod((long) Math.floor(days), 7);
    times(PLAIN | LAST, HOUR, (int) hour, 1 - hour % 1);
    times(PLAIN | LAST, HOUR, ((int) hour + 1) % HOUR_KNOTS, hour % 1);
    times(PLAIN | LAST, DAY, weekday, 1);
  }

  private void addInput(int first, Input input, CaseContext.Value value) {
    int all = PLAIN | LAST | PAIR | EARLIER | AUTOMATON;
    times(input.levelCount() <= FEW_LEVELS ? all : PLAIN | LAST, first + LEVEL, value.code(), 1);
    // When it last changed, and whether that was a change back, or its first value.
    long change =
        Math.min(2, value.age()) + (value.returned() ? 3 : 0) + (value.changes() <= 1 ? 6 : 0);
    times(PLAIN | LAST | PAIR, first + CHANGED, change, 1);
    times(PLAIN | LAST, first + CHANGES, 0, Math.log((double) Math.max(1, value.changes())));
    if (!Double.isNaN(value.place())) {
      between(all, first + NUMBER, value.place());
    }
  }

  /** Shares a place out between the knots on either side. */
  private void between(int sides, int part, double place) {
    times(sides, part, (int) place, 1 - place % 1);
    times(sides, part, (int) place + 1, place % 1);
  }

  /** Multiplies one number of the context by some sides of the state. */
  private void times(int sides, int part, long index, double value) {
    if (value == 0) {
      return;
    }
    long own = Hashing.combine(0, index);
    for (Factor factor : state) {
      if ((sides & factor.side) != 0) {
        long hash = Hashing.combine(own, factor.id) >>> (Long.SIZE - KEY_BITS + GROUP_BITS);
        int group = part * SIDES + Integer.numberOfTrailingZeros(factor.side);
        sink.add(hash << GROUP_BITS | group, value * factor.value);
      }
    }
  }
}
