package hankelite.internal.time;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * The slots of a day or a week in which an id has rows. A slot is a time step on the wall clock,
 * and a place is the number of a slot among the open ones.
 */
public final class OpenHours {
  static final OpenHours ALWAYS = new OpenHours(new boolean[] {true});

  /** For each slot of the period, how many open ones come before it; and then their total. */
  private final int[] before;

  OpenHours(boolean[] open) {
    before = new int[open.length + 1];
    for (int slot = 0; slot < open.length; slot++) {
      before[slot + 1] = before[slot] + (open[slot] ? 1 : 0);
    }
  }

  int period() {
    return before.length - 1;
  }

  /** Returns the open slots of a period. */
  int count() {
    return before[period()];
  }

  public boolean isOpen(long slot) {
    int phase = Math.floorMod(slot, period());
    return before[phase + 1] > before[phase];
  }

  public long place(long slot) {
    return Math.floorDiv(slot, period()) * count() + before[Math.floorMod(slot, period())];
  }

  /** Returns the open slots of a week, which has so many slots in all. */
  public int inWeek(int week) {
    return week / period() * count();
  }

  /** Returns the open slots of a working day, or those of the week if its days differ in length. */
  public int inDay(int day) {
    var hours = new BitSet();
    IntStream.range(0, Math.max(day, period()))
        .filter(this::isOpen)
        .forEach(slot -> hours.set(slot % day));
    int week = inWeek(7 * day);
    return week % hours.cardinality() == 0 ? hours.cardinality() : week;
  }

  public boolean isSameAs(OpenHours other) {
    return Arrays.equals(before, other.before);
  }
}
