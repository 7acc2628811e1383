package hankelite.internal.symbols.context;

import java.io.Serializable;

/**
 * The two durations after a prefix, which add up to its remaining time.
 *
 * @param waiting to the next event. Its situations are the classes of the last symbol
 * @param rest from that event to the last. Each class has a situation for each band of waits
 * @param medianWaits the baseline: by the last symbol's number, and then for any other symbol
 * @param medianRemaining the same for the remaining time
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Timing(
    DurationScale waiting, DurationScale rest, double[] medianWaits, double[] medianRemaining)
    implements Serializable {

  /** Returns the situation of the rest, among so many for each class, after a wait in some bin. */
  public static int situation(int symbolClass, int bands, Bins waits, int bin) {
    return symbolClass * bands + bin * bands / waits.count();
  }

  public int situation(int symbolClass, int waitBin) {
    return situation(
        symbolClass, rest.usual().length / waiting.usual().length, waiting.bins(), waitBin);
  }

  /** Returns how many sums of weights the two take. */
  public int width() {
    return waiting.width() + rest.width();
  }

  public double medianWait(int symbol) {
    return medianWaits[Math.min(symbol, medianWaits.length - 1)];
  }

  public double medianRemaining(int symbol) {
    return medianRemaining[Math.min(symbol, medianRemaining.length - 1)];
  }
}
