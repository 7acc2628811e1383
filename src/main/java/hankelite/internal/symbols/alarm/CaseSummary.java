package hankelite.internal.symbols.alarm;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/**
 * All that an alarm needs to know of a case's events: their surprises, and how often and where each
 * symbol last came. It grows with the distinct symbols, and not with the length. For one thread.
 */
public final class CaseSummary {
  private final List<String> symbols;

  /** By the symbol's number. Those that the model has never seen share the last. */
  private final long[] counts;

  private final long[] lastPositions;
  private Surprises surprises = Surprises.NONE;

  /** Takes the model's symbols, in the order of their numbers. */
  public CaseSummary(List<String> symbols) {
    this.symbols = symbols;
    counts = new long[symbols.size() + 1];
    lastPositions = new long[counts.length];
  }

  public void reset() {
    Arrays.fill(counts, 0);
    surprises = Surprises.NONE;
  }

  /** Adds an event, by its name and its number. */
  public void add(String symbol, int number, double probability) {
    surprises = surprises.after(symbol, -Math.log(probability));
    int place = Math.min(number, symbols.size());
    counts[place]++;
    lastPositions[place] = length();
  }

  public long length() {
    return surprises.steps();
  }

  /** Measures the case as one that goes on. */
  public CaseFeatures whileOpen(UsualCounts usual) {
    return features(surprises, usual.nearest(counts, /* open= */ true), /* ended= */ false);
  }

  /** Measures the case as one that ends here, which has this probability. */
  public CaseFeatures atEnd(UsualCounts usual, double probability) {
    return features(
        surprises.after(null, -Math.log(probability)),
        usual.nearest(counts, /* open= */ false),
        /* ended= */ true);
  }

  private CaseFeatures features(Surprises steps, UsualCounts.Gap gap, boolean ended) {
    int extra = gap.surplus();
    Event surplus =
        extra >= 0 && extra < symbols.size()
            ? new Event(symbols.get(extra), lastPositions[extra], 0)
            : steps.worst();
    return new CaseFeatures(length(), ended, steps, gap.distance(), surplus);
  }

  public int savedBytes() {
    return surprises.savedBytes() + Integer.BYTES + distinct() * (Integer.BYTES + 2 * Long.BYTES);
  }

  private int distinct() {
    return (int) Arrays.stream(counts).filter(count -> count > 0).count();
  }

  public void save(ByteBuffer into) {
    surprises.save(into);
    into.putInt(distinct());
    for (int place = 0; place < counts.length; place++) {
      if (counts[place] > 0) {
        into.putInt(place).putLong(counts[place]).putLong(lastPositions[place]);
      }
    }
  }

  public void restore(ByteBuffer from) {
    reset();
    surprises = Surprises.restore(from);
    for (int left = from.getInt(); left > 0; left--) {
      int place = from.getInt();
      counts[place] = from.getLong();
      lastPositions[place] = from.getLong();
    }
  }
}
