package hankelite.internal.series.steps;

import hankelite.internal.exec.Hashing;
import hankelite.internal.hankel.sums.Sequence;
import hankelite.internal.rows.RowBlock;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How a record is cut into free runs. Cuts lie at fixed rows of each record and at its breaks, so
 * no partitioning moves them.
 *
 * @param warm how many measured rows start a run
 * @param length the most free rows of a run, which is the length of a held-out block too
 * @param byId whether ids shift the folds, which they need not do where there is one record
 */
public record RunPlan(int warm, int length, boolean byId) implements Serializable {
  public static final int MOST_WARM = 50;
  public static final int USUAL_LENGTH = 500;

  /** A search compares its candidates on training runs that hold about this many outputs. */
  public static final int SEARCHED_VALUES = 20_000;

  /** Plans for some rows: a short record gets ten runs, and short stretches short starts. */
  public static RunPlan of(EncodedRows sample, boolean byId) {
    int rows = sample.size();
    int warm =
        Math.min(
            Math.min(MOST_WARM, Math.max(8, rows / 40)), Math.max(1, typicalStretch(sample) / 4));
    return new RunPlan(warm, Math.min(USUAL_LENGTH, Math.max(10, (rows + 9) / 10)), byId);
  }

  /**
   * Returns the length of the unbroken stretch that the middle one of all rows lies in, by length.
   */
  public static int typicalStretch(EncodedRows rows) {
    int[] lengths =
        new RunPlan(0, Integer.MAX_VALUE, false)
            .spans(rows, true).stream()
                .mapToInt(span -> span.end() - span.first())
                .sorted()
                .toArray();
    int remaining = Arrays.stream(lengths).sum() / 2;
    for (int length : lengths) {
      remaining -= length;
      if (remaining < 0) {
        return length;
      }
    }
    return 0;
  }

  public RunPlan withLength(int rows) {
    return new RunPlan(warm, rows, byId);
  }

  /** Returns the fold of a row. */
  public int fold(RowBlock block, int row) {
    long shift = byId ? Hashing.of(block.id(row)) % Sequence.HELD_OUT_PERIOD : 0;
    return Math.floorMod(block.ordinals()[row] / length + shift, Sequence.HELD_OUT_PERIOD);
  }

  /** Keeps evenly spaced runs, until they hold about so many values. */
  public static <T> List<T> thinned(List<T> runs, double values, double wanted) {
    long stride = Math.max(1, Math.round(values / wanted));
    return IntStream.range(0, runs.size())
        .filter(k -> k % stride == 0)
        .mapToObj(runs::get)
        .toList();
  }

  /**
   * Returns the runs that are seen to end at one of a block's own rows, so its context must hold a
   * whole run. Only if the block is {@code last} does the run that reaches its end count too.
   */
  public List<RunRange> spans(EncodedRows rows, boolean last) {
    var spans = new ArrayList<RunRange>();
    long[] ordinals = rows.block().ordinals();
    int unbrokenFrom = 0;
    int blockFrom = 0;
    for (int row = 0; row < rows.size() + (last ? 1 : 0); row++) {
      boolean usable = row < rows.size() && rows.hasInputs(row);
      boolean broken = !usable || !rows.followsOn(row);
      if (broken || ordinals[row] % length == 0) {
        int free = Math.max(blockFrom, unbrokenFrom + warm);
        if (free < row && row >= rows.block().firstOwn()) {
          spans.add(new RunRange(free - warm, free, row, fold(rows.block(), free)));
        }
        blockFrom = usable ? row : row + 1;
        unbrokenFrom = broken ? blockFrom : unbrokenFrom;
      }
    }
    return spans;
  }
}
