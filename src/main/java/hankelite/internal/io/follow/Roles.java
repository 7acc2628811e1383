package hankelite.internal.io.follow;

import hankelite.internal.io.cells.Cursor;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.time.Moment;
import hankelite.internal.time.Scale;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The columns that a model reads. A {@link Cursor} has the values first, then the id and the time.
 *
 * @param id null if all rows are of one record
 * @param time null if rows count in the order of their arrival
 */
public record Roles(
    List<String> values, @Nullable String id, @Nullable String time, ReadOptions reading)
    implements Serializable {

  public List<String> keys() {
    return Stream.of(id, time).filter(Objects::nonNull).toList();
  }

  public List<String> names() {
    return Stream.concat(values.stream(), keys().stream()).toList();
  }

  public String id(Cursor row) {
    return id == null ? "" : row.key(values.size(), "id");
  }

  public int timePlace() {
    return values.size() + (id == null ? 0 : 1);
  }

  public Scale scale(Cursor row) {
    return time == null ? Scale.NUMBER : row.scale(timePlace());
  }

  public Moment time(Cursor row) {
    return time == null ? Moment.of(0) : row.requireTime(timePlace(), row.moment(timePlace()));
  }
}
