package hankelite.internal.series.io;

import hankelite.internal.io.cells.Column;
import hankelite.internal.quality.Incident;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The columns and cells in which every way of running a model gives alarms and incidents. */
final class AlarmCells {
  /** The columns that follow a row's own. */
  static final List<Column> OF_A_ROW =
      List.of(
          Column.number("score"), Column.whole("alarm"), Column.text("cause"), Column.text("kind"));

  private AlarmCells() {}

  /** Writes a row's cells into an array, from some place on. */
  static void put(
      @Nullable Object[] cells,
      int from,
      double score,
      Incident.@Nullable Kind kind,
      int cause,
      List<String> outputs) {
    cells[from] = number(score);
    cells[from + 1] = kind == null ? 0L : 1L;
    cells[from + 2] = kind == null ? null : outputs.get(cause);
    cells[from + 3] = kind == null ? null : kind.word;
  }

  static @Nullable Double number(double value) {
    return Double.isNaN(value) ? null : value;
  }

  /** Returns the columns of incidents, given those of the id and the one that holds a time. */
  static List<Column> ofIncidents(List<Column> id, Column time) {
    var columns = new ArrayList<>(id);
    Collections.addAll(
        columns,
        time.named("start"),
        time.named("end"),
        Column.text("kind"),
        Column.text("cause"),
        Column.whole("rows"),
        Column.number("peak_score"),
        Column.text("ending"));
    return columns;
  }

  /** Returns an incident's cells after those of its id, with its times as a function turns them. */
  static Object[] of(List<?> id, Incident incident, UnaryOperator<Object> time) {
    var cells = new ArrayList<@Nullable Object>(id);
    cells.add(time.apply(incident.start()));
    cells.add(Optional.ofNullable(incident.end()).map(time).orElse(null));
    cells.add(incident.kind().word);
    cells.add(incident.cause());
    cells.add(incident.rows());
    cells.add(number(incident.peakScore()));
    cells.add(Optional.ofNullable(incident.ending()).map(ending -> ending.word).orElse(null));
    return cells.toArray();
  }
}
