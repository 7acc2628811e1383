package hankelite.internal.io.prepare;

import hankelite.internal.schema.Interval;
import hankelite.internal.time.Width;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What to make of a table. A <em>channel</em> is a tag, or without tags an input column, and
 * becomes one column of the output.
 *
 * @param tag with {@code value}, the columns of a table that has one reading in each row
 * @param categories the channels, or patterns of them, whose numbers are levels
 * @param aggregates how each channel's values in one interval combine
 * @param fill how many empty intervals a value is held over
 * @param period the times to keep
 */
public record PrepareOptions(
    String time,
    @Nullable String id,
    @Nullable String tag,
    @Nullable String value,
    List<String> categories,
    Width width,
    Aggregate.Choice aggregates,
    int fill,
    boolean dropSpikes,
    Interval period) {

  /** Returns the columns that tell one series from another. */
  List<String> keys() {
    return Stream.of(id, tag).filter(Objects::nonNull).toList();
  }
}
