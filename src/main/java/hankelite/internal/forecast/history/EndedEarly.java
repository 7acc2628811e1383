package hankelite.internal.forecast.history;

import hankelite.internal.exec.Fold;
import hankelite.internal.time.Cadence;
import hankelite.internal.time.Clock;
import java.util.Iterator;

/** The pass that names the ids whose whole forecast lies at or before the latest row of any id. */
record EndedEarly(Cadence cadence, Clock clock, double latest, int steps)
    implements Fold<History, Named> {

  /** Says whether a history that ends at this time is one of them. */
  boolean includes(double end) {
    return Math.round(cadence.between(end, latest, clock)) >= steps;
  }

  @Override
  public Named over(Iterator<History> histories) {
    var ended = new Named();
    histories.forEachRemaining(
        history -> {
          if (includes(history.end())) {
            ended.add(FleetSurvey.name(history.id()));
          }
        });
    return ended;
  }

  @Override
  public Named merge(Named earlier, Named later) {
    return earlier.merge(later);
  }
}
