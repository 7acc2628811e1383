package hankelite.internal.series.io;

import hankelite.internal.exec.Fold;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.schema.Counted;
import hankelite.internal.schema.Interval;
import hankelite.internal.series.model.SeriesScores;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The pass that gathers the scores of some ranges of rows, for a report to draw. */
record ScoreTraces(Interval interval, List<Range> ranges)
    implements Fold<RowBlock, List<ScoreTraces.Trace>> {
  /**
   * The rows of an id between two places, both included.
   *
   * @param column the number to keep beside the score, or −1
   * @param points the most rows to keep
   */
  record Range(String id, long first, long last, int column, int points) implements Serializable {}

  /** A row's score and value, either of which may be NaN. */
  record Peak(long ordinal, double time, double score, double value) implements Serializable {
    Peak orLater(Peak later) {
      return later.score > score || (Double.isNaN(score) && !Double.isNaN(later.score))
          ? later
          : this;
    }
  }

  /** The highest score of every 2^bits rows of a range, with as few bits as its points allow. */
  static final class Trace implements Serializable {
    private static final long serialVersionUID = 1;

    private final TreeMap<Long, Peak> peaks = new TreeMap<>();
    private final int points;
    private int bits;

    Trace(int points) {
      this.points = points;
    }

    List<Peak> peaks() {
      return List.copyOf(peaks.values());
    }

    /** Returns a sentence and a space if a point stands for several rows, and else nothing. */
    String thinning() {
      return bits == 0
          ? ""
          : "Each point is the highest-scoring of " + Counted.of(1L << bits, "row") + ". ";
    }

    private void add(Peak peak) {
      peaks.merge(peak.ordinal >> bits, peak, Peak::orLater);
      while (peaks.size() > points) {
        coarsen(bits + 1);
      }
    }

    private void coarsen(int toBits) {
      List<Peak> fine = peaks();
      peaks.clear();
      bits = toBits;
      fine.forEach(peak -> peaks.merge(peak.ordinal >> bits, peak, Peak::orLater));
    }
  }

  /** Takes blocks whose numbers are those of {@link SeriesScores}, and then the rows' own. */
  @Override
  public List<Trace> over(Iterator<RowBlock> blocks) {
    List<Trace> traces = ranges.stream().map(range -> new Trace(range.points)).toList();
    Map<String, List<Integer>> byId =
        IntStream.range(0, ranges.size())
            .boxed()
            .collect(Collectors.groupingBy(k -> ranges.get(k).id));
    blocks.forEachRemaining(
        block -> {
          for (int row = 0; row < block.size(); row++) {
            if (interval.contains(block.time(row))) {
              for (int k : byId.getOrDefault(block.id(row), List.of())) {
                add(block, row, ranges.get(k), traces.get(k));
              }
            }
          }
        });
    return traces;
  }

  private static void add(RowBlock block, int row, Range range, Trace trace) {
    double[][] numbers = block.numbers();
    long ordinal = (long) numbers[SeriesScores.ORDINAL][row];
    if (range.first <= ordinal && ordinal <= range.last) {
      trace.add(
          new Peak(
              ordinal,
              block.time(row),
              numbers[SeriesScores.SCORE][row],
              range.column < 0
                  ? Double.NaN
                  : numbers[SeriesScores.ORDINAL + 1 + range.column][row]));
    }
  }

  @Override
  public List<Trace> merge(List<Trace> earlier, List<Trace> later) {
    for (int k = 0; k < earlier.size(); k++) {
      Trace trace = earlier.get(k);
      trace.coarsen(Math.max(trace.bits, later.get(k).bits));
      later.get(k).peaks().forEach(trace::add);
    }
    return earlier;
  }

  @Override
  public long resultBytes() {
    return 80L * ranges.stream().mapToLong(Range::points).sum();
  }
}
