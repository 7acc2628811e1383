package hankelite.internal.forecast.model;

import com.google.common.collect.Sets;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** The traces that a report offers: the largest, the worst, and the first of the others. */
final class TraceSample implements Serializable {
  private static final long serialVersionUID = 1;

  private static final int MOST_IDS = 450;

  /** More points than this would not fit on a page. */
  private static final int MOST_POINTS = 100_000;

  static final long BYTES = 40L * MOST_POINTS;

  private final int capacity;

  /** In the order of the ids, which settles ties whatever the partitions are. */
  private final ArrayList<Trace> traces = new ArrayList<>();

  TraceSample(int steps, int outputs) {
    int points = (Trace.context(steps) + steps) * Math.min(outputs, Trace.MAX_OUTPUTS);
    capacity = Math.min(MOST_IDS, MOST_POINTS / points);
  }

  void add(Trace trace) {
    traces.add(trace);
    if (traces.size() > 3 * capacity) {
      prune();
    }
  }

  void merge(TraceSample later) {
    later.traces.forEach(this::add);
  }

  /** Drops the traces that no later one can bring back among the chosen. */
  void prune() {
    Set<Trace> kept = Sets.newIdentityHashSet();
    Stream.of(largest(), worst(), first()).forEach(kept::addAll);
    traces.removeIf(trace -> !kept.contains(trace));
  }

  List<Trace> largest() {
    return top(Trace::size);
  }

  List<Trace> worst() {
    return top(Trace::mase);
  }

  List<Trace> first() {
    return traces.stream().limit(capacity).toList();
  }

  private List<Trace> top(ToDoubleFunction<Trace> key) {
    return traces.stream()
        .sorted(Comparator.comparingDouble(key).reversed())
        .limit(Math.max(1, capacity / 6))
        .toList();
  }
}
