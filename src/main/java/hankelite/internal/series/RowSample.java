package hankelite.internal.series;

import hankelite.internal.exec.Hashing;
import hankelite.internal.exec.Iterators;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A bounded share of a table's rows, in long runs, brought to the driver for iterating on. */
public final class RowSample {
  private static final int MAX_ROWS = 1 << 17;
  private static final int MAX_VALUES = 1 << 22;
  private static final int RUN_ROWS = 2048;

  private RowSample() {}

  /**
   * Returns all rows if they are few. Otherwise a hash picks runs, the same on any partitioning.
   */
  public static Optional<Stretch> of(Records records, SeriesCode code, int window) {
    double share = Math.min(MAX_ROWS, MAX_VALUES / code.inputSize()) / (double) records.count();
    int runRows = Math.max(RUN_ROWS, 4 * code.context(window));
    List<Segment> parts =
        records
            .segments()
            .transform(
                (partition, segments) ->
                    Iterators.flatMap(segments, segment -> keep(segment, share, runRows)))
            .collect("sampling");
    return parts.isEmpty() ? Optional.empty() : Optional.of(new Stretch(Segment.join(parts), code));
  }

  private static Iterator<Segment> keep(Segment segment, double share, int runRows) {
    int[] rows =
        IntStream.range(segment.from(), segment.rows().size())
            .filter(
                row -> {
                  long hash =
                      Hashing.combine(
                          Hashing.of(segment.rows().id(row)), segment.ordinals()[row] / runRows);
                  return Hashing.fraction(hash) < share;
                })
            .toArray();
    return rows.length == 0 ? Collections.emptyIterator() : Iterators.of(segment.select(rows));
  }
}
