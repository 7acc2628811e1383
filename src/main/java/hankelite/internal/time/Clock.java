package hankelite.internal.time;

import hankelite.internal.schema.Counted;
import hankelite.internal.schema.ReadOptions;
import java.io.Serializable;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the times of a series mean.
 *
 * @param dated whether they are known to be seconds since 1970, and not plain numbers
 * @param unexplained whether they are numbers of which nobody has said that they are plain ones
 * @param zone the clock that days, months and phases follow, if not UTC
 * @param ofIds the zones of single ids, where those differ
 * @param maxGap the longest step between consecutive rows, if the user gave one
 */
public record Clock(
    boolean dated,
    boolean unexplained,
    @Nullable ZoneId zone,
    Map<String, ZoneId> ofIds,
    @Nullable Double maxGap)
    implements Serializable {
  public static final Clock PLAIN = new Clock(false, false, null, Map.of(), null);

  public static final double DAY = 86_400;

  /** A step in time above this many usual steps is a gap. */
  private static final double GAP = 1.5;

  /** Returns the clock of seconds since 1970 in a zone. */
  public static Clock in(ZoneId zone) {
    return new Clock(true, false, zone, Map.of(), null);
  }

  /** Returns the clock of a time column, which {@code holdsDates} if it needs no flag to say so. */
  public static Clock of(ReadOptions reading, boolean holdsDates) {
    boolean dated = holdsDates || reading.timeUnit() != null || reading.timePattern() != null;
    return new Clock(
        dated, !dated && reading.timeFormat() == null, reading.zone(), Map.of(), reading.maxGap());
  }

  public Clock withZone(ZoneId other) {
    return new Clock(dated, unexplained, other, Map.of(), maxGap);
  }

  public Clock withZones(Map<String, ZoneId> zones) {
    return new Clock(dated, unexplained, zone, zones, maxGap);
  }

  /** Returns the clock of one id. */
  public Clock of(String id) {
    ZoneId own = ofIds.get(id);
    return own == null ? this : withZone(own);
  }

  /** Returns the same clock, whose numbers are plain ones however they look. */
  public Clock explained() {
    return new Clock(dated, false, zone, ofIds, maxGap);
  }

  public ZoneId zoneOrUtc() {
    return zone == null ? ZoneOffset.UTC : zone;
  }

  /** Returns the longest step in time that is no gap, given the usual one or else 0. */
  public double longestStep(double step) {
    if (maxGap == null) {
      return step > 0 ? GAP * step : Double.POSITIVE_INFINITY;
    }
    // Times are rounded, and a change of the clocks makes one day an hour longer.
    return maxGap * (1 + 1e-6) + (dated && maxGap >= DAY ? 3600 : 0);
  }

  /** Says whether two usual steps come from different sampling rates. */
  public static boolean areOtherRates(double step, double other) {
    return step > 0 && other > 0 && Math.max(step, other) > GAP * Math.min(step, other);
  }

  ZonedDateTime at(double time) {
    return instant(time).atZone(zoneOrUtc());
  }

  LocalDate date(double time) {
    return LocalDate.ofInstant(instant(time), zoneOrUtc());
  }

  /** Returns the seconds since 1970 that a wall clock in the zone shows at a time. */
  public double onTheWall(double time) {
    return zone == null ? time : time + zone.getRules().getOffset(instant(time)).getTotalSeconds();
  }

  /**
   * Returns a time, or if it is in an hour that the zone repeats, one time for all of that hour.
   */
  public Moment unordered(Moment time) {
    return time.repeatsAfter() == 0
        ? time
        : Moment.of(
            zoneOrUtc().getRules().nextTransition(instant(time.value())).toEpochSecond(), 0);
  }

  /**
   * Returns up to so many of the zone's offsets in a period, each after the time that it starts.
   */
  public List<List<Long>> offsets(double from, double until, int most) {
    ZoneRules rules = zoneOrUtc().getRules();
    Instant start = instant(Math.floor(from));
    return Stream.concat(
            Stream.of(start), changesAfter(start).map(ZoneOffsetTransition::getInstant))
        .takeWhile(time -> time.getEpochSecond() <= until)
        .limit(most)
        .map(time -> List.of(time.getEpochSecond(), (long) rules.getOffset(time).getTotalSeconds()))
        .toList();
  }

  /** Returns the zone's later changes of the clocks, which may have no end. */
  Stream<ZoneOffsetTransition> changesAfter(Instant time) {
    ZoneRules rules = zoneOrUtc().getRules();
    return Stream.iterate(
        rules.nextTransition(time),
        Objects::nonNull,
        change -> rules.nextTransition(change.getInstant()));
  }

  /** Returns a time as a user would type it. */
  public String show(double time) {
    return dated
        ? at(time).truncatedTo(ChronoUnit.MILLIS).toOffsetDateTime().toString()
        : Counted.value(time);
  }

  /** Returns a step in time as {@code --max-gap} takes it, rounded up. */
  public String showStep(double step) {
    if (!dated || step < 60) {
      return Counted.value((float) step == step ? step : Double.parseDouble("%.4g".formatted(step)))
          + (dated ? "s" : "");
    }
    double unit = step >= DAY ? DAY : step >= 3600 ? 3600 : 60;
    return (long) Math.ceil(step / unit) + (unit == DAY ? "d" : unit == 3600 ? "h" : "min");
  }

  /** Says whether some zone's clock shows this time twice, as UTC shows it or as the zone does. */
  public boolean isRepeatedSomewhere(double time) {
    LocalDateTime wall = LocalDateTime.ofInstant(instant(time), ZoneOffset.UTC);
    return dated
        && zone == null
        && ZoneId.getAvailableZoneIds().stream()
            .map(ZoneId::of)
            .anyMatch(
                other ->
                    Stream.of(wall, LocalDateTime.ofInstant(instant(time), other))
                        .anyMatch(shown -> other.getRules().getValidOffsets(shown).size() > 1));
  }

  /** Returns a time to the microsecond, or past the year 2242 to what a double holds of that. */
  static Instant instant(double time) {
    double second = Math.max(-1e16, Math.min(1e16, Math.floor(time)));
    return Instant.ofEpochSecond((long) second, 1000 * Math.round((time - Math.floor(time)) * 1e6));
  }
}
