package hankelite.internal.symbols.report;

import hankelite.internal.exec.Partitioned;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.report.Html;
import hankelite.internal.schema.Counted;
import hankelite.internal.schema.TimeUnits;
import hankelite.internal.symbols.context.Timing;
import hankelite.internal.symbols.model.FittedAutomaton;
import hankelite.internal.symbols.model.Remaining;
import hankelite.internal.symbols.model.Sequences;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Where cases wait, and the open cases most at risk. */
public final class TimingSections {
  private static final String WAITS = "Where cases wait";
  private static final String RISK = "Open cases most at risk";
  private static final int SYMBOLS_SHOWN = 20;

  private TimingSections() {}

  /** Returns what a model with durations shows of them by itself. */
  public static Html of(FittedAutomaton model, Timing timing) {
    List<List<String>> rows =
        Arrays.stream(model.context().orElseThrow().coding().common())
            .boxed()
            .filter(symbol -> !model.columns().options().ends().contains(name(model, symbol)))
            .sorted(Comparator.comparingDouble(symbol -> -timing.medianWait(symbol)))
            .map(
                symbol ->
                    List.of(
                        name(model, symbol),
                        TimeUnits.show(timing.medianWait(symbol)),
                        TimeUnits.show(timing.medianRemaining(symbol))))
            .toList();
    return Html.join(
        Stream.of(
            Html.section(
                "waits",
                WAITS,
                Html.note(
                    "The medians in training, where another event followed. The longest wait comes"
                        + " first."),
                Html.table(List.of("After", "Wait", "Remaining"), rows, SYMBOLS_SHOWN)),
            Html.awaitingInput("risk", RISK)));
  }

  /**
   * Returns the sections for some cases, which are idle up to the log's last time unless one is
   * given.
   */
  public static Html of(FittedAutomaton model, Partitioned<Sequences> cases, Remaining asked) {
    WaitPass.Waits waits = cases.fold("adding up waits", new WaitPass(model));
    double now = Objects.requireNonNullElse(asked.now(), waits.latest());
    return Html.join(
        Stream.of(
            waits(model, waits),
            risk(
                cases.fold("ranking open cases", new RiskPass(model, now, asked.deadline())),
                asked)));
  }

  private static String name(FittedAutomaton model, int symbol) {
    return symbol < model.alphabet().size() ? model.alphabet().names().get(symbol) : "(unknown)";
  }

  private static Html waits(FittedAutomaton model, WaitPass.Waits waits) {
    double total = Vectors.sum(waits.seconds());
    List<List<Object>> rows =
        IntStream.range(0, waits.counts().length)
            .filter(symbol -> waits.counts()[symbol] > 0)
            .boxed()
            .sorted(Comparator.comparingDouble(symbol -> -waits.seconds()[symbol]))
            .map(
                symbol ->
                    List.<Object>of(
                        name(model, symbol),
                        percent(total > 0 ? waits.seconds()[symbol] / total : 0),
                        (long) waits.counts()[symbol],
                        TimeUnits.show(waits.seconds()[symbol] / waits.counts()[symbol]),
                        TimeUnits.show(model.timingOrRefuse().medianWait(symbol))))
            .toList();
    return Html.section(
        "waits",
        WAITS,
        Html.note("The time from each event to the next, by the event that it follows."),
        Html.table(
            List.of("After", "Share of all waiting", "Waits", "Mean", "Median in training"),
            rows,
            SYMBOLS_SHOWN));
  }

  private static Html risk(RiskPass.Found found, Remaining asked) {
    if (found.open() == 0) {
      return Html.section("risk", RISK, Html.note("Every case has ended."));
    }
    Double deadline = asked.deadline();
    String summary =
        "%s as of %s. %s"
            .formatted(
                Counted.of(found.open(), "open case"),
                asked.now() == null ? "the log's last event" : "--now",
                deadline == null
                    ? "Those whose idle time is rarest come first. Pass --deadline to rank by the"
                        + " chance of missing it."
                    : String.format(
                        Locale.ROOT,
                        "About %,.0f will take more than %s in all. The likeliest come first.",
                        found.late(),
                        TimeUnits.show(deadline)));
    List<String> headings =
        List.of("Id", "Last event", "Age", "Idle", "Chance of so long a wait", "Remaining", "Late");
    int columns = headings.size() - (deadline == null ? 1 : 0);
    List<List<String>> rows =
        found.worst().stream()
            .map(
                entry ->
                    List.of(
                            entry.id(),
                            entry.symbol(),
                            TimeUnits.show(entry.age()),
                            TimeUnits.show(entry.idle()),
                            percent(entry.chanceOfIdling()),
                            TimeUnits.show(entry.remaining()),
                            percent(entry.late()))
                        .subList(0, columns))
            .toList();
    return Html.section(
        "risk",
        RISK,
        Html.note(summary),
        Html.table(headings.subList(0, columns), rows, RiskPass.SHOWN));
  }

  private static String percent(double share) {
    return String.format(Locale.ROOT, "%.1f%%", 100 * share);
  }
}
