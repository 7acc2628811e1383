package hankelite.internal.forecast.history;

import hankelite.internal.exec.Fold;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.time.Cadence;
import hankelite.internal.time.Clock;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;

/**
 * The pass that finds the time step of most ids, and the last time with an output. Each id has one
 * vote, and rows break a tie.
 */
record CadenceVote(Placement placement, int outputs) implements Fold<RowBlock, CadenceVote.Votes> {
  record Votes(Map<Cadence, long[]> counts, double latest) implements Serializable {
    /** Returns the winner, unless no id has two times. */
    Optional<Cadence> winner() {
      return counts.entrySet().stream()
          .max(
              Map.Entry.<Cadence, long[]>comparingByValue(Arrays::compare)
                  .thenComparingDouble(vote -> vote.getKey().size())
                  .thenComparing(vote -> vote.getKey().unit()))
          .map(Map.Entry::getKey);
    }
  }

  @Override
  public Votes over(Iterator<RowBlock> ids) {
    var counts = new HashMap<Cadence, long[]>();
    double latest = Double.NEGATIVE_INFINITY;
    while (ids.hasNext()) {
      RowBlock rows = ids.next();
      double[] times = placement.measuredTimes(rows, outputs);
      latest = times.length == 0 ? latest : Math.max(latest, times[times.length - 1]);
      vote(rows, times)
          .ifPresent(own -> counts.merge(own, new long[] {1, times.length}, CadenceVote::sum));
    }
    return new Votes(counts, latest);
  }

  private Optional<Cadence> vote(RowBlock rows, double[] times) {
    Clock clock = placement.clock().of(rows.id(0));
    return Cadence.of(times, clock)
        .map(
            usual ->
                !usual.isKeptBy(times, clock, false) && placement.maySkipRows(rows, outputs)
                    ? Cadence.dividing(times, clock).orElse(usual)
                    : usual);
  }

  @Override
  public Votes merge(Votes earlier, Votes later) {
    later.counts.forEach(
        (cadence, votes) -> earlier.counts.merge(cadence, votes, CadenceVote::sum));
    return new Votes(earlier.counts, Math.max(earlier.latest, later.latest));
  }

  private static long[] sum(long[] a, long[] b) {
    return new long[] {a[0] + b[0], a[1] + b[1]};
  }
}
