package hankelite.internal.symbols.context;

import hankelite.HankeliteException;
import hankelite.internal.exec.Hashing;
import hankelite.model.CaseEvent;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * What is known of a case besides an automaton's state, in memory that does not grow with its
 * length. For one thread.
 */
public final class CaseContext {
  /** How many of the latest symbols are kept. */
  static final int RECENT = 4;

  private static final int START = -1;

  final Coding coding;

  /** The latest first. */
  final int[] recent = new int[RECENT];

  /** By the symbol's class. */
  final long[] counts;

  final Value[] values;

  private double first;
  private double before;
  private double last;

  /**
   * An input's latest value.
   *
   * @param hash tells apart the levels that share a code
   * @param earlier the hash of the value that this one replaced
   * @param place among the knots, or NaN
   * @param age how many events ago it changed
   * @param returned whether it changed back to the value before
   */
  record Value(
      long hash, long earlier, int code, double place, long changes, long age, boolean returned) {
    static final Value BLANK = new Value(0, 0, Input.BLANK, Double.NaN, 0, 0, false);
    static final int BYTES = 5 * Long.BYTES + Integer.BYTES + 1;

    Value after(Input input, String level) {
      long next = level.isEmpty() ? hash : Hashing.of(level);
      return next == hash
          ? new Value(hash, earlier, code, place, changes, age + 1, returned)
          : new Value(
              next, hash, input.code(level), input.place(level), changes + 1, 0, next == earlier);
    }
  }

  public CaseContext(Coding coding) {
    this.coding = coding;
    counts = new long[coding.classes()];
    values = new Value[coding.inputs().size()];
    reset();
  }

  public Coding coding() {
    return coding;
  }

  public void reset() {
    Arrays.fill(recent, START);
    Arrays.fill(counts, 0);
    Arrays.fill(values, Value.BLANK);
    first = 0;
    before = 0;
    last = 0;
  }

  /** Takes an event, with the number of its symbol. It changes nothing if it refuses. */
  public void add(int symbol, CaseEvent event) {
    double time = coding.timed() ? event.time() : 0;
    if (recent[0] == START) {
      first = time;
      last = time;
    } else if (time < last) {
      throw HankeliteException.badData(
          "The event '%s' is earlier than the one before it. Pass a case's events in order of"
              + " time.",
          event.symbol());
    }
    // One unknown time leaves the case without a start, and so without durations.
    first = Double.isNaN(time) ? time : first;
    before = last;
    last = time;
    System.arraycopy(recent, 0, recent, 1, RECENT - 1);
    recent[0] = symbol;
    counts[coding.classOf(symbol)]++;
    for (int i = 0; i < values.length; i++) {
      Input input = coding.inputs().get(i);
      values[i] = values[i].after(input, Input.level(event, input.name()));
    }
  }

  /** Says whether there are features: there is an event, and no time is lacking. */
  public boolean isKnown() {
    return recent[0] != START && !Double.isNaN(first);
  }

  public int lastSymbol() {
    return recent[0];
  }

  public double lastTime() {
    return last;
  }

  /** Returns the time from the event before the last to the last. */
  double pause() {
    return last - before;
  }

  /** Returns the time from the first event to the last. */
  public double age() {
    return last - first;
  }

  public int savedBytes() {
    return RECENT * Integer.BYTES + (3 + counts.length) * Long.BYTES + values.length * Value.BYTES;
  }

  public void save(ByteBuffer into) {
    Arrays.stream(recent).forEach(into::putInt);
    Arrays.stream(counts).forEach(into::putLong);
    into.putDouble(first).putDouble(before).putDouble(last);
    for (Value value : values) {
      into.putLong(value.hash).putLong(value.earlier).putInt(value.code).putDouble(value.place);
      into.putLong(value.changes).putLong(value.age).put((byte) (value.returned ? 1 : 0));
    }
  }

  public void restore(ByteBuffer from) {
    Arrays.setAll(recent, i -> from.getInt());
    Arrays.setAll(counts, i -> from.getLong());
    first = from.getDouble();
    before = from.getDouble();
    last = from.getDouble();
    Arrays.setAll(
        values,
        i ->
            new Value(
                from.getLong(),
                from.getLong(),
                from.getInt(),
                from.getDouble(),
                from.getLong(),
                from.getLong(),
                from.get() == 1));
  }
}
