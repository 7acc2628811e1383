package hankelite.internal.time;

import hankelite.internal.exec.Partitioned;
import hankelite.internal.schema.Interval;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the {@link Strays} among a table's outermost times. A few times beyond a long gap are
 * suspects. One is wrong if the gap is vast, or if its row stands amid ordered rows of its id.
 */
record StraySearch(TimeColumn column, TimeUse use) {
  /** Each suspect needs so many other times to show what is usual. */
  private static final int WITNESSES = 8;

  /** The steps in a long gap. */
  private static final int LONG = 30;

  /** So many steps are too many to make rows for, unless the table is far longer still. */
  private static final int UNBRIDGED = 1_000;

  /** More times than this beyond such a gap are a record that went on after a pause. */
  private static final int LONE = 3;

  /** A mistyped year moves a time by at least this much. */
  private static final double MOST_OF_A_YEAR = 300 * Clock.DAY;

  /** The rows on each side of a suspect that must be in order. */
  private static final int NEIGHBORS = 2;

  Strays run() {
    double[] all = column.range().outermost();
    double[] real = column.clock().dated() ? withoutPlaceholders(all) : all;
    double[] usual = withoutSuspects(real);
    if (usual.length == all.length) {
      return Strays.NONE;
    }
    var lone = new HashMap<Double, Set<String>>();
    if (usual.length < real.length) {
      for (Suspect suspect : suspects(column.stamps(), spanOf(real), spanOf(usual))) {
        if (isVastlyApart(suspect.row.time(), real, usual) || suspect.interrupts(medianGap(real))) {
          lone.computeIfAbsent(suspect.row.time(), time -> new HashSet<>()).add(suspect.row.id());
        }
      }
    }
    return new Strays(real.length == all.length ? Interval.ALL : spanOf(real), lone);
  }

  private static Interval spanOf(double[] times) {
    return new Interval(times[0], Math.nextUp(times[times.length - 1]));
  }

  private double step(double[] times) {
    return Math.max(column.step(), medianGap(times));
  }

  private static double medianGap(double[] times) {
    double[] gaps = TimeSteps.between(times).toArray();
    return gaps.length == 0 ? 0 : gaps[(gaps.length - 1) / 2];
  }

  private double[] withoutPlaceholders(double[] times) {
    double[] others = Arrays.stream(times).filter(time -> !Placeholders.holds(time)).toArray();
    if (others.length == 0) {
      return times;
    }
    double step = step(others);
    return Arrays.stream(times)
        .filter(
            time ->
                !Placeholders.standsApart(
                    time, Math.max(others[0], Math.min(others[others.length - 1], time)), step))
        .toArray();
  }

  /** Cuts off as many of the outermost times as long gaps set apart. */
  private double[] withoutSuspects(double[] times) {
    double gap =
        Math.max(LONG * step(times), Objects.requireNonNullElse(column.clock().maxGap(), 0.0));
    if (use == TimeUse.ORDER) {
      gap = column.clock().dated() ? Math.max(gap, MOST_OF_A_YEAR) : Double.POSITIVE_INFINITY;
    }
    for (int cut = times.length / (WITNESSES + 1); cut > 0; cut--) {
      for (int from = 0; from <= cut; from++) {
        int to = times.length - (cut - from);
        if ((from == 0 || times[from] - times[from - 1] > gap)
            && (to == times.length || times[to] - times[to - 1] > gap)) {
          return Arrays.copyOfRange(times, from, to);
        }
      }
    }
    return times;
  }

  private boolean isVastlyApart(double time, double[] real, double[] usual) {
    double span = usual[usual.length - 1] - usual[0];
    double vast = column.clock().dated() ? Math.max(span, MOST_OF_A_YEAR) : 100 * span;
    if (use == TimeUse.ORDER) {
      vast = 10 * vast;
    }
    // Going outward, the time is wrong from the first gap on that is vast.
    int outward = time < usual[0] ? -1 : 1;
    int last = Arrays.binarySearch(real, time + 0.0);
    for (int at = Arrays.binarySearch(real, usual[outward < 0 ? 0 : usual.length - 1]);
        at != last;
        at += outward) {
      double gap = Math.abs(real[at + outward] - real[at]);
      int beyond = outward < 0 ? at : real.length - 1 - at;
      boolean unbridged =
          use == TimeUse.GRID
              && beyond <= LONE
              && gap > Math.max(UNBRIDGED * step(real), span / 20);
      if (unbridged
          || gap > Math.max(vast, Objects.requireNonNullElse(column.clock().maxGap(), 0.0))) {
        return true;
      }
    }
    return false;
  }

  /** The first row of an id with a suspect time, and the id's nearest usual rows in the input. */
  private record Suspect(
      Stamp row, NavigableMap<Long, Double> before, NavigableMap<Long, Double> after)
      implements Serializable {
    Suspect(Stamp row) {
      this(row, new TreeMap<>(), new TreeMap<>());
    }

    void see(long position, double time) {
      (position < row.position() ? before : after).put(position, time);
      if (before.size() > NEIGHBORS) {
        before.pollFirstEntry();
      }
      if (after.size() > NEIGHBORS) {
        after.pollLastEntry();
      }
    }

    Suspect merge(Suspect other) {
      other.before.forEach(this::see);
      other.after.forEach(this::see);
      return this;
    }

    /** Says whether the rows around it go on in order, at about the usual step. */
    boolean interrupts(double step) {
      double[] times =
          Stream.concat(before.values().stream(), after.values().stream())
              .mapToDouble(time -> time)
              .toArray();
      double span = times[times.length - 1] - times[0];
      return times.length == 2 * NEIGHBORS
          && Math.abs(span) <= 4 * NEIGHBORS * step
          && IntStream.range(1, times.length).allMatch(i -> (times[i] - times[i - 1]) * span > 0);
    }
  }

  /** Leaves out the ids that have no usual row, which are merely old or new. */
  private static Collection<Suspect> suspects(
      Partitioned<Stamp> stamps, Interval real, Interval usual) {
    var byId = new HashMap<String, Map<Double, Stamp>>();
    stamps
        .filter(row -> real.contains(row.time()) && !usual.contains(row.time()))
        .gather(
            "checking times",
            row ->
                byId.computeIfAbsent(row.id(), id -> new HashMap<>())
                    .merge(row.time(), row, (a, b) -> a.position() < b.position() ? a : b));
    var suspects = new HashMap<Stamp, Suspect>();
    stamps
        .<Suspect>transform((partition, rows) -> withNeighbors(rows, byId, usual))
        .gather("checking times", part -> suspects.merge(part.row, part, Suspect::merge));
    return suspects.values();
  }

  private static Iterator<Suspect> withNeighbors(
      Iterator<Stamp> rows, Map<String, Map<Double, Stamp>> byId, Interval usual) {
    var suspects = new HashMap<Stamp, Suspect>();
    rows.forEachRemaining(
        row -> {
          if (usual.contains(row.time())) {
            byId.getOrDefault(row.id(), Map.of())
                .values()
                .forEach(
                    suspect ->
                        suspects
                            .computeIfAbsent(suspect, Suspect::new)
                            .see(row.position(), row.time()));
          }
        });
    return suspects.values().iterator();
  }
}
