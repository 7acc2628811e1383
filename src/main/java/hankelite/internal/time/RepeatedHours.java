package hankelite.internal.time;

import hankelite.HankeliteException;
import java.io.Serializable;
import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;

/**
 * Tells apart the two showings of the hour that a zone repeats when daylight saving ends. Only the
 * order of an id's rows can: the second showing starts where its clock steps back.
 */
final class RepeatedHours implements Serializable {
  private static final long serialVersionUID = 1;

  /** One id's share of the hour that is repeated after a change of the clocks. */
  private record Hour(String id, long change) implements Serializable {}

  /** Steps in one direction between rows, and the position of the row after the first of them. */
  private record Steps(long count, long first) implements Serializable {
    static final Steps NONE = new Steps(0, 0);

    Steps then(Steps later) {
      return new Steps(count + later.count, count > 0 ? first : later.first);
    }
  }

  /** Consecutive rows of an {@link Hour}, by their first showings. */
  private record Run(
      long rows, double start, long startsAt, double end, long endsAt, Steps rises, Steps falls)
      implements Serializable {
    static Run of(double time, long position) {
      return new Run(1, time, position, time, position, Steps.NONE, Steps.NONE);
    }

    Run then(Run later) {
      var between = new Steps(1, later.startsAt);
      return new Run(
          rows + later.rows,
          start,
          startsAt,
          later.end,
          later.endsAt,
          rises.then(later.start > end ? between : Steps.NONE).then(later.rises),
          falls.then(later.start < end ? between : Steps.NONE).then(later.falls));
    }
  }

  private final ZoneId zone;
  private final Map<Hour, Run> runs = new LinkedHashMap<>();

  /** The times of the rows just before and just after each run. */
  private final Map<Hour, List<Double>> neighbors = new HashMap<>();

  RepeatedHours(ZoneId zone) {
    this.zone = zone;
  }

  void add(String id, Moment time, long position) {
    if (time.repeatsAfter() > 0) {
      runs.merge(hour(id, time, zone), Run.of(time.value(), position), Run::then);
    }
  }

  /** Notes a step that may lead into or out of a repeated hour. */
  void border(String id, Moment from, Moment to) {
    if (from.repeatsAfter() > 0 || to.repeatsAfter() > 0) {
      boolean into = to.repeatsAfter() > 0;
      neighbors
          .computeIfAbsent(hour(id, into ? to : from, zone), unused -> new ArrayList<>())
          .add(into ? from.value() : to.value());
    }
  }

  /** Says whether a lone row lies midway between its neighbors only at its second showing. */
  private boolean isMidwayLater(Hour hour, Run run) {
    List<Double> around = neighbors.getOrDefault(hour, List.of());
    if (run.rows > 1 || around.size() != 2) {
      return false;
    }
    long repeatsAfter =
        -zone.getRules()
            .nextTransition(Instant.ofEpochSecond(hour.change - 1))
            .getDuration()
            .toSeconds();
    return Math.abs((around.get(0) + around.get(1)) / 2 - run.start - repeatsAfter)
        < repeatsAfter / 4.0;
  }

  void merge(RepeatedHours later) {
    later.neighbors.forEach(
        (hour, times) ->
            neighbors.computeIfAbsent(hour, unused -> new ArrayList<>()).addAll(times));
    later.runs.forEach((hour, run) -> runs.merge(hour, run, Run::then));
  }

  ClockResolver resolver(boolean newestFirst, boolean orderly, LongFunction<String> describe) {
    // For each hour that shows twice, the position of the first row after the clock's jump.
    var jumps = new HashMap<Hour, Long>();
    runs.forEach(
        (hour, run) -> {
          Steps against = newestFirst ? run.rises : run.falls;
          if (against.count > 1 || (run.rows > 1 && !orderly)) {
            throw HankeliteException.badData(
                "%s: the time is in the hour that %s repeats when daylight saving ends, and the"
                    + " order of the rows does not show which of the two is meant. Write the times"
                    + " with their offsets, keep the rows in the order they were recorded, or if"
                    + " they are of several records, name their column with --id.",
                describe.apply(run.startsAt), zone);
          }
          if (against.count == 1) {
            jumps.put(hour, against.first);
          } else if (run.rows == 2 && run.start == run.end) {
            // Hourly rows show the same time twice, and no step back.
            jumps.put(hour, run.endsAt);
          } else if (isMidwayLater(hour, run)) {
            jumps.put(hour, newestFirst ? Long.MAX_VALUE : run.startsAt);
          }
        });
    ZoneId clock = zone;
    return (id, time, position) -> {
      Long jump = time.repeatsAfter() == 0 ? null : jumps.get(hour(id, time, clock));
      return jump != null && (position >= jump) != newestFirst ? time.repeated() : time;
    };
  }

  private static Hour hour(String id, Moment time, ZoneId zone) {
    ZoneOffsetTransition change =
        zone.getRules().nextTransition(Instant.ofEpochSecond((long) Math.floor(time.value())));
    return new Hour(id, change == null ? 0 : change.toEpochSecond());
  }
}
