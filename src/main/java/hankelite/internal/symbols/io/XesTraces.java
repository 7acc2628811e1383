package hankelite.internal.symbols.io;

import hankelite.internal.exec.Progress;
import hankelite.internal.exec.SideResults;
import hankelite.internal.io.cells.Cursor;
import hankelite.internal.io.files.Source;
import hankelite.internal.io.xes.XesHead;
import java.io.Serializable;
import java.util.List;

/** Tells the traces of XES logs apart, whatever their names, while their events are read. */
final class XesTraces {
  /**
   * What a user should know of some traces.
   *
   * @param unfinished events whose lifecycle transition is not "complete"
   */
  record Oddities(long nameless, long empty, long completed, long unfinished)
      implements Serializable {
    static final Oddities NONE = new Oddities(0, 0, 0, 0);

    Oddities plus(Oddities other) {
      return new Oddities(
          nameless + other.nameless,
          empty + other.empty,
          completed + other.completed,
          unfinished + other.unfinished);
    }

    void tell(Progress progress) {
      if (nameless > 0) {
        progress.note("Traces with no id, which go by their number: " + nameless + ".");
      }
      if (empty > 0) {
        progress.note(
            "Traces with no events: "
                + empty
                + ". Each is an empty sequence, which --from leaves out.");
      }
      if (completed > 0 && unfinished > 0) {
        progress.note(
            ("Events that start an activity, or otherwise do not complete it: %d. Each is a step"
                    + " under the activity's name. To tell them apart, fit with --symbol %s.")
                .formatted(unfinished, XesHead.NAME_AND_LIFECYCLE));
      }
    }
  }

  /**
   * What is asked of the traces.
   *
   * @param files what messages call each file
   * @param first the place of the first of {@link #columns} among those that are read
   * @param learning whether the names only serve to hold sequences out
   */
  record Query(
      List<String> files,
      int first,
      boolean lifecycle,
      boolean learning,
      SideResults<Oddities> oddities)
      implements Serializable {
    List<String> columns() {
      return lifecycle
          ? List.of(XesHead.TRACE_NUMBER, XesHead.LIFECYCLE)
          : List.of(XesHead.TRACE_NUMBER);
    }

    /** Tells the user of the oddities, once the logs have been read. */
    void tell(Progress progress) {
      oddities.results().stream().reduce(Oddities.NONE, Oddities::plus).tell(progress);
    }
  }

  private final int partition;
  private final Cursor rows;
  private final Query query;
  private int file = -1;
  private String number = "";
  private String writtenName = "";
  private String key = "";
  private String name = "";
  private Oddities found = Oddities.NONE;

  XesTraces(int partition, Cursor rows, Query query) {
    this.partition = partition;
    this.rows = rows;
    this.query = query;
  }

  /** Moves to the next row, and says whether there is one. */
  boolean next() {
    if (!rows.next()) {
      query.oddities.put(partition, found);
      return false;
    }
    int rowFile = (int) (rows.position() >>> Source.OFFSET_BITS);
    if (rowFile != file || !rows.text(query.first).equals(number)) {
      begin(rowFile);
    }
    String transition = query.lifecycle && !rows.isBlank() ? rows.text(query.first + 1) : "";
    if (!transition.isEmpty()) {
      boolean completes = transition.equalsIgnoreCase("complete");
      found = found.plus(new Oddities(0, 0, completes ? 1 : 0, completes ? 0 : 1));
    }
    return true;
  }

  private void begin(int rowFile) {
    number = rows.text(query.first);
    if (number.isEmpty()) {
      throw rows.error(
          EventRows.ID,
          "this event lies in no trace. Name the attribute that holds its case with --id.");
    }
    String written = rows.text(EventRows.ID);
    // Some tools give every trace one name, which would hold out all of them or none.
    boolean repeated = query.learning && rowFile == file && written.equals(writtenName);
    boolean bare = query.learning || query.files.size() == 1;
    String byNumber = bare ? number : query.files.get(rowFile) + ":" + number;
    name = written.isEmpty() || repeated ? byNumber : written;
    key = Long.toString(rows.position());
    file = rowFile;
    writtenName = written;
    found = found.plus(new Oddities(written.isEmpty() ? 1 : 0, rows.isBlank() ? 1 : 0, 0, 0));
  }

  /** Returns an id of the row's trace alone. Such ids count up, so a log needs no sort by them. */
  String key() {
    return key;
  }

  /** Returns what outputs call the row's trace. */
  String name() {
    return name;
  }
}
