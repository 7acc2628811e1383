package hankelite.internal.series.statespace;

import hankelite.internal.exec.Fold;
import hankelite.internal.hankel.sums.Scatter;
import java.util.Iterator;

/** The pass that summarizes the states and then the inputs along a network's free runs. */
record VisitedStates(Network network) implements Fold<PackedRun, Scatter> {
  @Override
  public Scatter over(Iterator<PackedRun> runs) {
    Scatter visited = Scatter.EMPTY;
    while (runs.hasNext()) {
      visited = visited.merge(Scatter.of(new RecordedRun(network, runs.next()).statesAndInputs()));
    }
    return visited;
  }

  @Override
  public Scatter merge(Scatter earlier, Scatter later) {
    return earlier.merge(later);
  }
}
