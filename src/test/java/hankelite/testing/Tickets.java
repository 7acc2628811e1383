package hankelite.testing;

import hankelite.model.CaseEvent;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * A seeded help desk whose truth is known. A ticket is opened, goes by mail or by phone, is worked
 * on one or more times and checked, and is then surveyed if it came by phone, and closed. Waits are
 * exponential. Those for work are three times as long in the slow team.
 */
public final class Tickets {
  public static final double HOUR = 3600;
  public static final double START = 1_700_000_000;

  /** The flags that read {@link #csv}. */
  public static final String COLUMNS = " --id case --symbol event --time at ";

  private Tickets() {}

  /** Returns tickets that open at even steps over so many hours. */
  public static List<List<CaseEvent>> of(int count, double hours, Random random) {
    var tickets = new ArrayList<List<CaseEvent>>();
    for (int i = 0; i < count; i++) {
      String team = random.nextBoolean() ? "fast" : "slow";
      var events =
          new ArrayList<>(
              List.of(event("open", Math.rint(START + i * hours * HOUR / count), team, random)));
      finish(events, events.get(0).time(), random);
      tickets.add(events);
    }
    return tickets;
  }

  private static CaseEvent event(String symbol, double time, String team, Random random) {
    return new CaseEvent(
        symbol,
        time,
        Map.of(
            "team",
            team,
            "noise",
            "n" + random.nextInt(200),
            "size",
            Double.toString(random.nextInt(100_000) / 100.0)));
  }

  /** Adds the rest of a ticket's events, from a time up to which it has been idle. */
  public static void finish(List<CaseEvent> events, double from, Random random) {
    String team = events.get(0).inputs().get("team");
    for (double time = from; !last(events).symbol().equals("close"); ) {
      String last = last(events).symbol();
      String next =
          switch (last) {
            case "open" -> random.nextBoolean() ? "mail" : "phone";
            case "mail", "phone" -> "work";
            case "work" -> random.nextDouble() < 0.4 ? "work" : "check";
            case "check" -> events.get(1).symbol().equals("phone") ? "survey" : "close";
            default -> "close";
          };
      double hours =
          last.equals("work") ? (team.equals("slow") ? 12 : 4) : last.equals("open") ? 1 : 5;
      time += Math.rint(-hours * HOUR * Math.log(1 - random.nextDouble()));
      events.add(event(next, time, team, random));
    }
  }

  public static CaseEvent last(List<CaseEvent> events) {
    return events.get(events.size() - 1);
  }

  /** Returns the tickets as an export at some time has them. */
  public static List<List<CaseEvent>> until(List<List<CaseEvent>> tickets, double time) {
    return tickets.stream()
        .map(events -> events.stream().filter(event -> event.time() <= time).toList())
        .filter(events -> !events.isEmpty())
        .toList();
  }

  /** Returns each ticket cut after a random one of its events, other than the last. */
  public static List<List<CaseEvent>> prefixes(List<List<CaseEvent>> tickets, Random random) {
    return tickets.stream()
        .map(events -> events.subList(0, 1 + random.nextInt(events.size() - 1)))
        .toList();
  }

  public static String time(double seconds) {
    return Instant.ofEpochSecond((long) seconds).toString();
  }

  /** Returns a table of events, whose ids are c0, c1 and so on. */
  public static String csv(List<List<CaseEvent>> tickets) {
    var text = new StringBuilder("case,event,at,team,noise,size\n");
    for (int i = 0; i < tickets.size(); i++) {
      for (CaseEvent event : tickets.get(i)) {
        Map<String, String> inputs = event.inputs();
        text.append(
                String.join(
                    ",",
                    "c" + i,
                    event.symbol(),
                    time(event.time()),
                    inputs.get("team"),
                    inputs.get("noise"),
                    inputs.get("size")))
            .append('\n');
      }
    }
    return text.toString();
  }
}
