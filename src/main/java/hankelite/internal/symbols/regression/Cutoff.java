package hankelite.internal.symbols.regression;

import hankelite.internal.symbols.model.Endings;
import hankelite.model.CaseEvent;
import java.io.Serializable;
import java.util.List;

/**
 * Where a log stops.
 *
 * @param time up to which nothing more happened in its open cases
 */
public record Cutoff(Endings endings, double time) implements Serializable {
  /** Returns the time for an open case with events, and NaN for one that has ended. */
  double of(List<CaseEvent> events) {
    return endings.isOpen(events)
        ? Math.max(time, events.get(events.size() - 1).time())
        : Double.NaN;
  }
}
