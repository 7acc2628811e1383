package hankelite.internal.symbols.model;

import hankelite.HankeliteException;
import hankelite.internal.schema.Limits;
import hankelite.internal.schema.TimeUnits;
import hankelite.model.Durations;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The question of how long cases will take, as the commands and the stage put it.
 *
 * @param level the share of durations that an interval should hold
 * @param deadline in seconds from a case's first event, if there is one
 * @param now the time to count from, or null for each case's last event
 */
public record Remaining(double level, @Nullable Double deadline, @Nullable Double now)
    implements Serializable {
  public Remaining {
    Limits.requireLevel(level);
  }

  /** Returns the seconds of a deadline as a user wrote it under some name, or null for none. */
  public static @Nullable Double deadline(@Nullable String text, String name) {
    if (text == null) {
      return null;
    }
    double seconds = TimeUnits.seconds(text, null);
    if (!Double.isFinite(seconds)) {
      throw HankeliteException.usage(
          "%s takes a duration such as 90min, 12h or 30d, not '%s'.", name, text);
    }
    return seconds;
  }

  public List<String> names() {
    return Stream.concat(
            Stream.of("wait", "remaining")
                .flatMap(name -> Stream.of(name + "_predicted", name + "_lower", name + "_upper")),
            deadline == null ? Stream.empty() : Stream.of("late"))
        .toList();
  }

  /** Returns a number for each name. They are null for a case with no events, or without times. */
  public List<@Nullable Object> cells(OpenCase running) {
    if (!running.isTimed()) {
      return Collections.nCopies(names().size(), null);
    }
    Durations durations = now == null ? running.durations() : running.durations(now);
    double[] probabilities = {0.5, (1 - level) / 2, (1 + level) / 2};
    var cells = new ArrayList<@Nullable Object>();
    Arrays.stream(probabilities).forEach(p -> cells.add(durations.untilNext(p)));
    Arrays.stream(probabilities).forEach(p -> cells.add(durations.untilEnd(p)));
    if (deadline != null) {
      cells.add(durations.late(deadline));
    }
    return cells;
  }
}
