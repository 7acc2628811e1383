package hankelite.internal.io.tables;

import hankelite.HankeliteException;
import hankelite.internal.exec.Iterators;
import hankelite.internal.io.cells.Cursor;
import hankelite.internal.io.cells.Names;
import hankelite.internal.io.cells.Times;
import hankelite.internal.time.Clock;
import hankelite.internal.time.Offsets;
import java.io.Serializable;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;

/**
 * Reads a column of instants to find the zone that they show, by their offsets or their midnights.
 */
final class ShownZone {
  /** An offset holds for months, so most rows need no look. */
  private static final int STRIDE = 64;

  private static final int OFFSET_LENGTH = "+01:00".length();

  /** Ids whose offsets differ get a clock each, up to so many. */
  private static final int MOST_IDS = 20_000;

  /** The offsets that times state, and those at which they are midnight. */
  private record Evidence(Offsets stated, Offsets midnights) implements Serializable {}

  private final Table table;

  /** The time, and then the id if there is one. */
  private final List<String> columns;

  private final Offsets stated = new Offsets();
  private final Offsets midnights = new Offsets();

  ShownZone(Table table, List<String> columns) {
    this.table = table;
    this.columns = columns;
  }

  /** Returns a clock in the zone that the times show, and says so if that is not plain to see. */
  Clock applyTo(Clock clock) {
    table
        .<Evidence>read(columns.subList(0, 1), (partition, rows) -> Iterators.of(evidence(rows)))
        .gather(
            "reading times",
            part -> {
              stated.merge(part.stated);
              midnights.merge(part.midnights);
            });
    boolean inUtc = !stated.change() && stated.latest().map(ZoneOffset.UTC::equals).orElse(true);
    Optional<ZoneId> region = inUtc ? midnights.region() : stated.region();
    if (region.isEmpty() && stated.change() && columns.size() > 1) {
      note("each id's days follow its own");
      return clock.withZones(zonesOfIds());
    }
    Optional<ZoneId> zone =
        region.or(stated::latest).filter(found -> !found.equals(ZoneOffset.UTC));
    if (region.isPresent() || stated.change()) {
      note(
          "days follow the clock of "
              + zone.map(ZoneId::getId).orElse("UTC")
              + (region.isPresent() ? ", which changes alike" : ", as no region's changes alike"));
    }
    return zone.map(clock::withZone).orElse(clock);
  }

  boolean offsetsChange() {
    return stated.change();
  }

  private void note(String consequence) {
    table
        .engine()
        .progress()
        .note(
            "The times in %s change their offset, and %s. --zone names another clock."
                .formatted(Names.quote(columns.get(0)), consequence));
  }

  /** Reads the first row of each offset, and a few between. */
  private static Evidence evidence(Cursor rows) {
    var found = new Evidence(new Offsets(), new Offsets());
    String ending = "";
    for (long count = 0; !found.stated.areTooMany() && rows.nextFilled(); count++) {
      boolean local = !found.midnights.areTooMany();
      String text = rows.text(0);
      double time =
          local || count % STRIDE == 0 || !text.endsWith(ending) ? rows.time(0) : Double.NaN;
      if (!Double.isNaN(time)) {
        Integer offset = Times.statedOffset(text);
        found.midnights.addMidnight(time);
        found.stated.add(time, offset == null ? 0 : offset);
        ending =
            offset == null ? "" : StringUtils.right(text, text.endsWith("Z") ? 1 : OFFSET_LENGTH);
        if (!local && (offset == null || !(rows.cells(0).get(0) instanceof String))) {
          break;
        }
      }
    }
    return found;
  }

  private Map<String, ZoneId> zonesOfIds() {
    var all = new TreeMap<String, Offsets>();
    table
        .<Map<String, Offsets>>read(columns, (partition, rows) -> Iterators.of(offsetsOfIds(rows)))
        .gather("reading times", part -> part.forEach((id, own) -> offsetsOf(id, all).merge(own)));
    var regions = new ArrayList<ZoneId>();
    var zones = new HashMap<String, ZoneId>();
    all.forEach(
        (id, own) -> {
          Optional<ZoneId> region =
              regions.stream()
                  .filter(known -> own.change() && own.fits(known))
                  .findFirst()
                  .or(own::region);
          region.filter(found -> !regions.contains(found)).ifPresent(regions::add);
          region.or(own::latest).ifPresent(zone -> zones.put(id, zone));
        });
    return zones;
  }

  private static Map<String, Offsets> offsetsOfIds(Cursor rows) {
    var all = new HashMap<String, Offsets>();
    while (rows.nextFilled()) {
      Integer offset = Times.statedOffset(rows.text(0));
      if (offset != null) {
        offsetsOf(rows.text(1), all).add(rows.time(0), offset);
      }
    }
    return all;
  }

  private static Offsets offsetsOf(String id, Map<String, Offsets> all) {
    if (all.size() == MOST_IDS && !all.containsKey(id)) {
      throw HankeliteException.badData(
          "The times' offsets are those of no one clock, and the limit of ids with a clock each is"
              + " %,d. Name one clock for all with --zone, or read one zone's ids at a time.",
          MOST_IDS);
    }
    return all.computeIfAbsent(id, unused -> new Offsets());
  }
}
