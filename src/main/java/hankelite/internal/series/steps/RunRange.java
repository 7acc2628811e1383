package hankelite.internal.series.steps;

import java.util.List;
import java.util.stream.IntStream;

/**
 * The rows of one free run within a block: from {@code first} they start it, and from {@code free}
 * up to {@code end} it is on its own.
 *
 * @param fold which fifth of the blocks the free rows lie in
 */
public record RunRange(int first, int free, int end, int fold) {
  /** Returns how many rows some runs are on their own. */
  public static int freeRows(List<RunRange> spans) {
    return spans.stream().mapToInt(span -> span.end - span.free).sum();
  }

  /** Returns its rows, from so many before its free ones if the block has them. */
  IntStream rows(int startRows) {
    return IntStream.range(Math.max(0, free - startRows), end);
  }
}
