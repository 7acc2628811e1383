package hankelite.internal.forecast.history;

import hankelite.internal.exec.Fold;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.time.Cadence;
import hankelite.internal.time.Clock;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;

/** The pass that finds the time step of most ids. Each id has one vote, and rows break a tie. */
record CadenceVote(Clock clock) implements Fold<RowBlock, Map<Cadence, long[]>> {
  /** Returns the winner, unless no id has two times. */
  Optional<Cadence> run(Partitioned<RowBlock> ids) {
    return ids.fold("finding the time step", this).entrySet().stream()
        .max(
            Map.Entry.<Cadence, long[]>comparingByValue(Arrays::compare)
                .thenComparingDouble(vote -> vote.getKey().size())
                .thenComparing(vote -> vote.getKey().unit()))
        .map(Map.Entry::getKey);
  }

  @Override
  public Map<Cadence, long[]> over(Iterator<RowBlock> ids) {
    var votes = new HashMap<Cadence, long[]>();
    ids.forEachRemaining(
        rows ->
            Cadence.of(rows.times(), clock)
                .ifPresent(own -> votes.merge(own, new long[] {1, rows.size()}, CadenceVote::sum)));
    return votes;
  }

  @Override
  public Map<Cadence, long[]> merge(Map<Cadence, long[]> earlier, Map<Cadence, long[]> later) {
    later.forEach((cadence, votes) -> earlier.merge(cadence, votes, CadenceVote::sum));
    return earlier;
  }

  private static long[] sum(long[] a, long[] b) {
    return new long[] {a[0] + b[0], a[1] + b[1]};
  }
}
