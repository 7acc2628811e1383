package hankelite.internal.symbols.model;

import hankelite.internal.exec.Partitioned;
import hankelite.model.CaseEvent;
import java.io.Serializable;
import java.util.List;
import java.util.Set;

/**
 * Tells the cases that are still open from those that have ended.
 *
 * @param closing whether the symbols close a case. Otherwise they leave a recent one open
 * @param since the time from which a case's last event is recent
 */
public record Endings(Set<String> symbols, boolean closing, double since) implements Serializable {
  /** What reports and statistics call their count of open cases. */
  public static final String OPEN_COUNT = "still open";

  public static final Endings ALL_ENDED = new Endings(Set.of(), false, 0);

  /** Returns the rule of some end symbols. With none, every case has ended. */
  public static Endings closedBy(List<String> ends) {
    return ends.isEmpty() ? ALL_ENDED : new Endings(Set.copyOf(ends), true, 0);
  }

  public boolean isOpen(List<CaseEvent> events) {
    if (events.isEmpty() || symbols.isEmpty()) {
      return closing;
    }
    CaseEvent last = events.get(events.size() - 1);
    return closing
        ? !symbols.contains(last.symbol())
        : symbols.contains(last.symbol()) && last.time() >= since;
  }

  /** Counts the distinct sequences of each block, with the open ones marked. */
  public Partitioned<StringCounts> counts(Partitioned<Sequences> cases) {
    return cases.map(block -> block.counts(this));
  }
}
