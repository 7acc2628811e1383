package hankelite.internal.time;

import java.io.Serializable;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** The offsets from UTC that some times have, and the zone that they point to. */
public final class Offsets implements Serializable {
  private static final long serialVersionUID = 1;

  /** A region has two offsets in a year, and few in all. */
  private static final int MOST = 4;

  /** Of regions whose clocks agree, messages name one of these if they can. */
  private static final Set<String> FAMILIAR =
      Set.of(
          "Europe/London",
          "Europe/Berlin",
          "Europe/Athens",
          "America/New_York",
          "America/Chicago",
          "America/Denver",
          "America/Los_Angeles",
          "Australia/Sydney",
          "Pacific/Auckland");

  private static final long FORTNIGHT = 14 * 86_400;

  /** For each offset in seconds, the first and the last time that has it in each fortnight. */
  private final Map<Integer, Map<Long, long[]>> seen = new HashMap<>();

  public void add(double time, int offset) {
    if (!Placeholders.holds(time)) {
      add(offset, (long) Math.floor(time));
    }
  }

  private void add(int offset, long time) {
    long[] ends =
        seen.computeIfAbsent(offset, unused -> new HashMap<>())
            .computeIfAbsent(Math.floorDiv(time, FORTNIGHT), unused -> new long[] {time, time});
    ends[0] = Math.min(ends[0], time);
    ends[1] = Math.max(ends[1], time);
  }

  /** Adds an instant with the offset at which it is midnight, as the start of a local day is. */
  public void addMidnight(double time) {
    int ahead = (int) Math.floorMod(-(long) Math.floor(time), 86_400L);
    add(time, ahead > 13 * 3600 ? ahead - 86_400 : ahead);
  }

  public void merge(Offsets other) {
    other.seen.keySet().forEach(offset -> other.times(offset).forEach(time -> add(offset, time)));
  }

  private LongStream times(int offset) {
    return seen.getOrDefault(offset, Map.of()).values().stream().flatMapToLong(Arrays::stream);
  }

  /** Says whether no one clock has so many offsets, whatever else is added. */
  public boolean areTooMany() {
    return seen.size() > MOST;
  }

  public boolean change() {
    return seen.size() > 1;
  }

  /** Returns the offset of the latest time. */
  public Optional<ZoneId> latest() {
    return seen.keySet().stream()
        .filter(offset -> !areTooMany())
        .max(
            Comparator.<Integer>comparingLong(offset -> times(offset).max().orElse(0))
                .thenComparing(offset -> offset))
        .map(ZoneOffset::ofTotalSeconds);
  }

  /**
   * Returns a region whose clocks change just as these offsets do. Of several, it is one of the
   * largest group that change alike in the following year too.
   */
  public Optional<ZoneId> region() {
    if (!change() || areTooMany()) {
      return Optional.empty();
    }
    var end =
        Instant.ofEpochSecond(seen.keySet().stream().flatMapToLong(this::times).max().orElse(0));
    Function<ZoneId, Object> nextChanges =
        zone -> Clock.in(zone).changesAfter(end).limit(2).toList();
    return ZoneId.getAvailableZoneIds().stream()
        .filter(name -> name.contains("/") && !name.startsWith("SystemV"))
        .sorted()
        .map(ZoneId::of)
        .filter(this::fits)
        .collect(Collectors.groupingBy(nextChanges, LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream()
        .max(Comparator.comparingInt(List::size))
        .flatMap(
            alike ->
                alike.stream().min(Comparator.comparing(zone -> !FAMILIAR.contains(zone.getId()))));
  }

  public boolean fits(ZoneId zone) {
    ZoneRules rules = zone.getRules();
    return seen.keySet().stream()
        .allMatch(
            offset ->
                times(offset)
                    .allMatch(
                        time ->
                            rules.getOffset(Instant.ofEpochSecond(time)).getTotalSeconds()
                                == offset));
  }
}
