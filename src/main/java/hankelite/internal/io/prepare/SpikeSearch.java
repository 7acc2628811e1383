package hankelite.internal.io.prepare;

import java.util.stream.LongStream;

/** Finds the spikes of one series as it streams by, holding only the numbers within reach. */
final class SpikeSearch {
  private final LongStream.Builder found = LongStream.builder();
  private final double[] window = new double[4 * HampelFilter.REACH];
  private int size;

  /** How many numbers have left the window. */
  private long passed;

  void add(double number) {
    if (size == window.length) {
      size = 2 * HampelFilter.REACH;
      passed += window.length - size;
      System.arraycopy(window, window.length - size, window, 0, size);
    }
    window[size++] = number;
    if (size > HampelFilter.REACH) {
      judge(size - 1 - HampelFilter.REACH);
    }
  }

  /** Ends the series, and returns the places of its spikes in order, counted from 0. */
  long[] end() {
    for (int at = Math.max(0, size - HampelFilter.REACH); at < size; at++) {
      judge(at);
    }
    return found.build().toArray();
  }

  private void judge(int at) {
    if (HampelFilter.isSpike(window, size, at)) {
      found.add(passed + at);
    }
  }
}
