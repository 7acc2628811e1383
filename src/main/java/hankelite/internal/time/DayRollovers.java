package hankelite.internal.time;

import hankelite.HankeliteException;
import java.io.Serializable;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.LongFunction;

/** Counts the days of times that have no date: one passes where an id's clock steps far back. */
final class DayRollovers implements Serializable {
  private static final long serialVersionUID = 1;
  private static final double HOUR = 3600;
  private static final long NOWHERE = Long.MAX_VALUE;

  /** For each id, its steps of over half a day, by the position of the row after each. */
  private final Map<String, TreeMap<Long, Double>> leaps = new HashMap<>();

  /** The first rows after a step of an hour to half a day, in each direction. */
  private long firstRise = NOWHERE;

  private long firstFall = NOWHERE;

  /** Whether the hours go on past the day's end, and so are no clock's. */
  private boolean elapsed;

  /** Notes a step, and returns the shortest way round the dial that it may have taken. */
  double step(String id, double from, double to, long position) {
    double step = to - from;
    elapsed |= Math.max(from, to) > Clock.DAY;
    if (Math.abs(step) > Clock.DAY / 2) {
      leaps.computeIfAbsent(id, unused -> new TreeMap<>()).put(position, step);
    } else if (step >= HOUR) {
      firstRise = Math.min(firstRise, position);
    } else if (step <= -HOUR) {
      firstFall = Math.min(firstFall, position);
    }
    return Math.IEEEremainder(step, Clock.DAY);
  }

  void merge(DayRollovers later) {
    later.leaps.forEach(
        (id, own) -> leaps.computeIfAbsent(id, unused -> new TreeMap<>()).putAll(own));
    firstRise = Math.min(firstRise, later.firstRise);
    firstFall = Math.min(firstFall, later.firstFall);
    elapsed |= later.elapsed;
  }

  ClockResolver resolver(boolean newestFirst, LongFunction<String> describe) {
    if (elapsed) {
      return ClockResolver.FIRST;
    }
    long against = newestFirst ? firstRise : firstFall;
    if (against != NOWHERE) {
      throw HankeliteException.badData(
          "%s: the time has no date and steps back by hours, so the row is either out of order or"
              + " of another day. Name a column of dates too, as in --time date,clock; name the"
              + " column that separates records with --id; or leave out --time to keep the rows'"
              + " order.",
          describe.apply(against));
    }
    var days = new HashMap<String, NavigableMap<Long, Long>>();
    leaps.forEach((id, own) -> days.put(id, days(own, newestFirst ? -1 : 1)));
    return (id, time, position) ->
        days.containsKey(id) ? time.plusDays(days.get(id).floorEntry(position).getValue()) : time;
  }

  /** Returns the day, from 0, that holds from each position on. */
  private static NavigableMap<Long, Long> days(Map<Long, Double> leaps, int direction) {
    var days = new TreeMap<>(Map.of(Long.MIN_VALUE, 0L));
    // A leap with the rows' direction is a pause, unless it is a row just out of order.
    leaps.forEach(
        (position, step) -> {
          if (step * direction < 0 || Math.abs(step) > Clock.DAY - HOUR) {
            days.put(position, days.lastEntry().getValue() - (long) Math.signum(step));
          }
        });
    long earliest = Collections.min(days.values());
    days.replaceAll((position, day) -> day - earliest);
    return days;
  }
}
