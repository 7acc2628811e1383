package hankelite.internal.series.model;

import hankelite.internal.quality.AlarmTally;
import hankelite.internal.quality.Incident;
import hankelite.internal.quality.IncidentTally;
import hankelite.internal.quality.Truth;
import hankelite.internal.series.alarm.Incidents;
import java.io.Serializable;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Consumer;

/** What {@code detect} has found so far, in the rows of a period. Not thread-safe. */
public final class Findings implements Serializable {
  private static final long serialVersionUID = 1;

  public final AlarmTally rows = new AlarmTally();
  public final IncidentTally incidents = new IncidentTally();

  /** The columns that had a value too wild to read. */
  public final TreeSet<String> wildColumns = new TreeSet<>();

  /**
   * Counts the row that a runner has just read, and hands over the incidents that it opened or
   * closed.
   *
   * @param first whether it is the id's first in the period, which tells of those already under way
   * @param waited what {@link IncidentTally#follow} takes and returns
   */
  public long add(
      String id,
      RowRunner runner,
      Truth truth,
      boolean first,
      long waited,
      Consumer<Incidents.Change> told) {
    // A frozen sensor is an alarm at any threshold.
    boolean frozen = runner.kind() == Incident.Kind.FROZEN;
    rows.add(frozen ? Double.POSITIVE_INFINITY : runner.score(), runner.alarm(), truth);
    String wild = runner.wildColumn();
    if (wild != null) {
      wildColumns.add(wild);
    }
    if (first || !runner.changes().isEmpty()) {
      count(id, runner, truth, first, told);
    }
    return incidents.follow(waited, truth, runner.alarm());
  }

  private void count(
      String id, RowRunner runner, Truth truth, boolean first, Consumer<Incidents.Change> told) {
    for (Incidents.Change change : first ? runner.open(null) : List.<Incidents.Change>of()) {
      if (!runner.changes().contains(change)) {
        incidents.opened(id, change.incident(), Truth.UNKNOWN);
        told.accept(change);
      }
    }
    for (Incidents.Change change : runner.changes()) {
      Incident incident = change.incident();
      if (incident.isOpen() || first) {
        incidents.opened(id, incident, incident.isOpen() ? truth : Truth.UNKNOWN);
      }
      if (!incident.isOpen()) {
        incidents.changed(id, incident);
      }
      told.accept(change);
    }
  }

  /** Adds those of later ids to these, and returns this. */
  public Findings merge(Findings later) {
    rows.merge(later.rows);
    incidents.merge(later.incidents);
    wildColumns.addAll(later.wildColumns);
    return this;
  }
}
