package hankelite.internal.series.alarm;

import hankelite.internal.quality.Incident;
import hankelite.internal.rows.SeriesColumns;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gathers one id's rows into incidents: one at a time of unusual rows, and one for each sensor that
 * is frozen or silent. Not thread-safe.
 */
public final class Incidents {
  static final int QUIET_ROWS = 30;

  /** A column is silent once it has been blank for so many rows running. */
  private static final int SILENT_ROWS = 10;

  /** An incident that has just opened or closed, and the place of its first row in the record. */
  public record Change(Incident incident, long ordinal) {}

  /** The numeric columns, of which the outputs come last, and then the categories. */
  private final List<String> columns;

  private final int firstOutput;
  private final int p;

  /** The unusual one, those of frozen outputs, and those of silent columns. */
  private final @Nullable OpenIncident[] open;

  private final List<Change> changes = new ArrayList<>();
  private long ordinal;
  private Supplier<Object> when = () -> ordinal;

  public Incidents(SeriesColumns roles) {
    columns = Stream.concat(roles.numeric().stream(), roles.categories().stream()).toList();
    p = roles.outputs().size();
    firstOutput = roles.numeric().size() - p;
    open = new OpenIncident[1 + p + columns.size()];
  }

  /** Turns to a new id. */
  public void restart() {
    Arrays.fill(open, null);
    changes.clear();
  }

  /** Begins a row, whose time is asked for only if an incident needs it. */
  public void begin(long place, Supplier<Object> time) {
    ordinal = place;
    when = time;
    changes.clear();
  }

  /** Notes whether a column is blank, and says whether it is silent. */
  public boolean blank(int column, boolean blank) {
    int slot = 1 + p + column;
    if (!blank) {
      quiet(slot);
      return false;
    }
    OpenIncident silence = add(slot, Incident.Kind.SILENT, column, Double.NaN);
    if (silence.rows >= SILENT_ROWS) {
      tell(silence);
    }
    return silence.told;
  }

  /** Notes whether an output of a scored row is frozen. */
  public void frozen(int output, boolean frozen, double score) {
    if (frozen) {
      tell(add(1 + output, Incident.Kind.FROZEN, output, score));
    } else {
      quiet(1 + output);
    }
  }

  /** Notes whether a scored row is unusual. */
  public void unusual(boolean unusual, Scorer scorer) {
    if (unusual) {
      OpenIncident incident = add(0, Incident.Kind.UNUSUAL, 0, scorer.score());
      incident.blame(scorer);
      tell(incident);
    } else if (open[0] != null) {
      open[0].compare(scorer);
      quiet(0);
    }
  }

  private OpenIncident add(int slot, Incident.Kind kind, int column, double score) {
    Object time = when.get();
    OpenIncident incident = open[slot];
    if (incident == null) {
      incident = new OpenIncident(kind, column, ordinal, time, slot == 0 ? p : 0);
      open[slot] = incident;
    }
    incident.add(time, score);
    return incident;
  }

  private void tell(OpenIncident incident) {
    if (!incident.told) {
      incident.told = true;
      changes.add(change(incident, null));
    }
  }

  private void quiet(int slot) {
    OpenIncident incident = open[slot];
    if (incident != null && (!incident.told || ++incident.quietRows == QUIET_ROWS)) {
      open[slot] = null;
      if (incident.told) {
        changes.add(
            change(
                incident, hasFailed(incident) ? Incident.Ending.SENSOR_FAILED : incident.ending()));
      }
    }
  }

  private boolean hasFailed(OpenIncident closed) {
    return closed.kind != Incident.Kind.SILENT
        && (isAtFault(1 + closed.column) || isAtFault(1 + p + firstOutput + closed.column));
  }

  private boolean isAtFault(int slot) {
    OpenIncident incident = open[slot];
    return incident != null && incident.told;
  }

  private Change change(OpenIncident incident, Incident.@Nullable Ending ending) {
    int column = incident.column + (incident.kind == Incident.Kind.SILENT ? 0 : firstOutput);
    return new Change(incident.as(columns.get(column), ending), incident.ordinal);
  }

  /** Returns the incidents that the last row opened or closed, until the next row begins. */
  public List<Change> changes() {
    return changes;
  }

  /** Returns the open incidents as they stand, or as they would if they ended so. */
  public List<Change> open(Incident.@Nullable Ending ending) {
    var all = new ArrayList<Change>();
    for (OpenIncident incident : open) {
      if (incident != null && incident.told) {
        all.add(change(incident, ending));
      }
    }
    return all;
  }

  /** Returns no bytes unless an incident is open. */
  public byte[] save() {
    var bytes = new ByteArrayOutputStream(0);
    try (var out = new DataOutputStream(bytes)) {
      for (int slot = 0; slot < open.length; slot++) {
        OpenIncident incident = open[slot];
        if (incident != null) {
          out.writeInt(slot);
          incident.save(out);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  /** Goes on from what {@link #save} gave, which stands at the end of some bytes. */
  public void restore(byte[] saved, int from) {
    restart();
    try (var in = new DataInputStream(new ByteArrayInputStream(saved, from, saved.length - from))) {
      while (in.available() > 0) {
        open[in.readInt()] = OpenIncident.restore(in);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
