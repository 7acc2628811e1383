package hankelite.internal.symbols.regression;

import hankelite.internal.symbols.regression.Spans.Span;
import hankelite.model.CaseEvent;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What followed a prefix that an event was still to follow.
 *
 * @param rest null if the wait is still running
 */
record Future(Span waiting, @Nullable Span rest, Span remaining) {
  /**
   * Returns what followed so many of a case's events, or null if it ended with them.
   *
   * @param cutoff the time at which an open case was last known to be open; NaN if it has ended
   */
  static @Nullable Future of(List<CaseEvent> events, int length, double cutoff) {
    boolean open = !Double.isNaN(cutoff);
    double now = events.get(length - 1).time();
    double end = open ? cutoff : events.get(events.size() - 1).time();
    var remaining = new Span(end - now, open);
    if (length == events.size()) {
      return open ? new Future(remaining, null, remaining) : null;
    }
    double next = events.get(length).time();
    return new Future(new Span(next - now, false), new Span(end - next, open), remaining);
  }
}
