package hankelite.internal.series.statespace;

import hankelite.internal.exec.Fold;
import hankelite.internal.hankel.sums.Scatter;
import java.util.Iterator;

/** The pass that summarizes the states and then the inputs along a network's free runs. */
record VisitedStates(Network network) implements Fold<Episode, Scatter> {
  @Override
  public Scatter over(Iterator<Episode> episodes) {
    Scatter visited = Scatter.EMPTY;
    while (episodes.hasNext()) {
      visited =
          visited.merge(Scatter.of(new RecordedRun(network, episodes.next()).statesAndInputs()));
    }
    return visited;
  }

  @Override
  public Scatter merge(Scatter earlier, Scatter later) {
    return earlier.merge(later);
  }
}
