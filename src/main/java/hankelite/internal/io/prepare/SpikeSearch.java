package hankelite.internal.io.prepare;

import hankelite.internal.quality.Spikes;
import java.util.stream.LongStream;

/** Finds the spikes of one series as it streams by, holding only the numbers within reach. */
final class SpikeSearch {
  private final LongStream.Builder found = LongStream.builder();
  private final double[] window = new double[4 * Spikes.REACH];
  private int size;

  /** How many numbers have left the window. */
  private long passed;

  void add(double number) {
    if (size == window.length) {
      size = 2 * Spikes.REACH;
      passed += window.length - size;
      System.arraycopy(window, window.length - size, window, 0, size);
    }
    window[size++] = number;
    if (size > Spikes.REACH) {
      judge(size - 1 - Spikes.REACH);
    }
  }

  /** Ends the series, and returns the places of its spikes in order, counted from 0. */
  long[] end() {
    for (int at = Math.max(0, size - Spikes.REACH); at < size; at++) {
      judge(at);
    }
    return found.build().toArray();
  }

  private void judge(int at) {
    if (Spikes.isSpike(window, size, at)) {
      found.add(passed + at);
    }
  }
}
