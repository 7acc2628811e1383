package hankelite.internal.symbols.learn;

import hankelite.HankeliteException;
import hankelite.internal.exec.Progress;
import hankelite.internal.schema.Labels;
import hankelite.internal.symbols.model.Alphabet;
import hankelite.internal.symbols.model.Endings;
import hankelite.internal.symbols.regression.CaseSurvey;
import hankelite.model.CaseEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Settles which cases of a log are still open. */
public final class OpenCases {

  /** A symbol may leave a case open if fewer than this share of old cases stopped at it. */
  private static final double SELDOM = 0.25;

  /** Recent cases must stop at it so many times as often. */
  private static final double MORE_OFTEN = 3;

  /** The log likelihood ratio past which that is no luck. */
  private static final double CERTAIN = 9;

  /** A smaller share of open cases hardly moves a probability. */
  private static final double LEAST_SHARE = 0.02;

  private OpenCases() {}

  /** When a symbol came, and whether its case stopped there. */
  private record Visit(double time, boolean last) {}

  /** How often some symbols came long ago and lately, and how often they came last. */
  private record Stops(long oldSeen, long oldLast, long recentSeen, long recentLast) {
    /** In a short log all visits are recent, so its first quarter is set against its last. */
    static Stops of(List<Visit> visits, double since) {
      double[] times = visits.stream().mapToDouble(Visit::time).sorted().toArray();
      List<Visit> old =
          visits.stream()
              .filter(visit -> visit.time < Math.max(since, times[times.length / 4]))
              .toList();
      List<Visit> recent =
          visits.stream()
              .filter(
                  visit ->
                      visit.time >= Math.max(since, times[times.length - 1 - times.length / 4]))
              .toList();
      return new Stops(
          old.size(),
          old.stream().filter(Visit::last).count(),
          recent.size(),
          recent.stream().filter(Visit::last).count());
    }

    Stops plus(Stops other) {
      return new Stops(
          oldSeen + other.oldSeen,
          oldLast + other.oldLast,
          recentSeen + other.recentSeen,
          recentLast + other.recentLast);
    }

    boolean seldomStoppedOld() {
      return oldLast < SELDOM * oldSeen;
    }

    boolean stopsMoreOften() {
      return recentLast > 0 && (double) recentLast * oldSeen >= MORE_OFTEN * oldLast * recentSeen;
    }

    boolean certainlyStopsMoreOften() {
      double apart = fit(oldLast, oldSeen) + fit(recentLast, recentSeen);
      return stopsMoreOften() && apart - fit(oldLast + recentLast, oldSeen + recentSeen) > CERTAIN;
    }

    private static double fit(long stops, long seen) {
      return stops == 0 ? 0 : stops * Math.log((double) stops / seen);
    }
  }

  /**
   * Returns the symbols of {@code --end}, as the log spells them.
   *
   * @param lists each as it was typed
   * @param lenient for a batch, which may lack a rare ending as long as it has another
   */
  public static List<String> named(
      List<String> lists, CaseSurvey log, String source, boolean lenient, Progress progress) {
    Set<String> known = log.lasts().keySet();
    List<String> ends =
        Alphabet.split(lists, known::contains).stream()
            .map(Labels::ofSymbol)
            .distinct()
            .sorted()
            .toList();
    for (String end : ends) {
      if (!known.contains(end) && !known.isEmpty()) {
        String message =
            "The end symbol '%s' never occurs in %s. The nearest are '%s'."
                .formatted(end, source, String.join("', '", Alphabet.nearest(known, end)));
        if (!lenient || ends.stream().noneMatch(known::contains)) {
          throw HankeliteException.badData("%s", message);
        }
        progress.warn(message);
      }
    }
    if (!lenient
        && !known.isEmpty()
        && ends.stream().allMatch(end -> log.lasts().getOrDefault(end, 0L) == 0)) {
      throw HankeliteException.badData(
          "No case of %s stops at '%s', so all would be open. Name the symbols that come last with"
              + " --end.",
          source, String.join("' or '", ends));
    }
    return ends;
  }

  /**
   * Finds the symbols at which recent cases stop and older ones went on. A case is recent if it has
   * not been idle for far longer than any case ever was.
   */
  static Endings found(CaseSurvey log) {
    var visits = new TreeMap<String, List<Visit>>();
    double longestWait = 0;
    for (List<CaseEvent> events : log.sampledCases()) {
      longestWait = Math.max(longestWait, longestWait(events));
      for (int t = 0; t < events.size(); t++) {
        CaseEvent event = events.get(t);
        if (!Double.isNaN(event.time())) {
          visits
              .computeIfAbsent(event.symbol(), symbol -> new ArrayList<>())
              .add(new Visit(event.time(), t == events.size() - 1));
        }
      }
    }
    double since = log.cutoff() - 2 * longestWait;
    var stops = new TreeMap<String, Stops>();
    visits.forEach((symbol, own) -> stops.put(symbol, Stops.of(own, since)));
    stops.values().removeIf(symbol -> !symbol.seldomStoppedOld());
    if (Stream.concat(stops.values().stream(), stops.values().stream().reduce(Stops::plus).stream())
        .noneMatch(Stops::certainlyStopsMoreOften)) {
      return Endings.ALL_ENDED;
    }
    stops.values().removeIf(symbol -> !symbol.stopsMoreOften());
    var endings = new Endings(new TreeSet<>(stops.keySet()), /* closing= */ false, since);
    return isLive(log.sampledCases(), endings) ? endings : Endings.ALL_ENDED;
  }

  /**
   * Where times count from each case's start, long cases look recent. A live log also has symbols
   * of its own at which cases end.
   */
  private static boolean isLive(List<List<CaseEvent>> cases, Endings endings) {
    long open = cases.stream().filter(endings::isOpen).count();
    long closed =
        cases.stream()
            .filter(
                events ->
                    !events.isEmpty()
                        && !endings.symbols().contains(events.get(events.size() - 1).symbol()))
            .count();
    long starts =
        cases.stream()
            .filter(events -> !events.isEmpty())
            .mapToDouble(events -> events.get(0).time())
            .distinct()
            .count();
    return open >= LEAST_SHARE * cases.size()
        && closed > (1 - SELDOM) * (cases.size() - open)
        && starts > 1;
  }

  private static double longestWait(List<CaseEvent> events) {
    return IntStream.range(1, events.size())
        .mapToDouble(t -> events.get(t).time() - events.get(t - 1).time())
        .filter(Double::isFinite)
        .max()
        .orElse(0);
  }
}
