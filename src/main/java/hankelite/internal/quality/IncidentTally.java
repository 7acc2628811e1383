package hankelite.internal.quality;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Counts incidents, keeps the first few, and sets them against labelled faults. Its size is
 * bounded.
 */
public final class IncidentTally implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int LISTED = 10;
  private static final long CAUGHT = -1;

  /** An incident of an id, as it was last seen. */
  public record Listed(String id, Incident incident) implements Serializable {}

  private final EnumMap<Incident.Kind, Long> kinds = new EnumMap<>(Incident.Kind.class);
  private final ArrayList<Listed> first = new ArrayList<>();
  private long closed;
  private long falseOnes;
  private long faults;
  private long caught;
  private long delays;

  /** Counts an incident that has opened, on a row with that label. */
  public void opened(String id, Incident incident, Truth truth) {
    kinds.merge(incident.kind(), 1L, Long::sum);
    falseOnes += truth == Truth.NORMAL && incident.kind() != Incident.Kind.SILENT ? 1 : 0;
    if (first.size() < LISTED) {
      first.add(new Listed(id, incident));
    }
  }

  /** Notes what has become of one that was counted. */
  public void changed(String id, Incident incident) {
    closed += incident.isOpen() ? 0 : 1;
    first.replaceAll(
        listed ->
            listed.id.equals(id) && isSame(listed.incident, incident)
                ? new Listed(id, incident)
                : listed);
  }

  /**
   * An id has one open incident of unusual rows, whose cause may change, and one of each sensor.
   */
  private static boolean isSame(Incident earlier, Incident later) {
    return earlier.isOpen()
        && earlier.kind() == later.kind()
        && (later.kind() == Incident.Kind.UNUSUAL || earlier.cause().equals(later.cause()));
  }

  /**
   * Follows an id's faults, each of which is a run of faulty rows.
   *
   * @param waited 0 at the id's first row, and later what the call for its last row returned
   */
  public long follow(long waited, Truth truth, boolean alarm) {
    if (truth != Truth.FAULTY) {
      return truth == Truth.NORMAL ? 0 : waited;
    }
    faults += waited == 0 ? 1 : 0;
    if (alarm && waited != CAUGHT) {
      caught++;
      delays += waited;
    }
    return alarm || waited == CAUGHT ? CAUGHT : waited + 1;
  }

  /** Adds the counts of later ids to these, and returns this. */
  public IncidentTally merge(IncidentTally later) {
    later.kinds.forEach((kind, count) -> kinds.merge(kind, count, Long::sum));
    later.first.stream().limit(LISTED - first.size()).forEach(first::add);
    closed += later.closed;
    falseOnes += later.falseOnes;
    faults += later.faults;
    caught += later.caught;
    delays += later.delays;
    return this;
  }

  public long count() {
    return kinds.values().stream().mapToLong(Long::longValue).sum();
  }

  public long open() {
    return count() - closed;
  }

  /** Returns how many there are of each kind that has any. */
  public Map<Incident.Kind, Long> kinds() {
    return Collections.unmodifiableMap(kinds);
  }

  public List<Listed> first() {
    return List.copyOf(first);
  }

  /** Returns the figures against the labels. The delay is in rows. */
  public Map<String, Object> figures() {
    var figures = new LinkedHashMap<String, Object>();
    figures.put("faults", faults);
    figures.put("faultsCaught", caught);
    if (caught > 0) {
      figures.put("meanDelay", (double) delays / caught);
    }
    figures.put("falseIncidents", falseOnes);
    return figures;
  }
}
