package hankelite.local;

import hankelite.CaseOptions;
import hankelite.FitOptions;
import hankelite.HankeliteException;
import hankelite.internal.exec.LocalEngine;
import hankelite.internal.schema.Labels;
import hankelite.internal.schema.ReadOptions.Rules;
import hankelite.internal.symbols.learn.CaseLearner;
import hankelite.internal.symbols.learn.SymbolLearner;
import hankelite.internal.symbols.model.Sequences;
import hankelite.internal.symbols.model.StringCounts;
import hankelite.internal.symbols.model.SymbolColumns;
import hankelite.internal.symbols.spectral.FunctionHankel;
import hankelite.model.CaseEvent;
import hankelite.model.SymbolModel;
import hankelite.model.WeightedAutomaton;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Learns weighted automata in this process, with no Spark on the class path. */
public final class LocalAutomata {
  private LocalAutomata() {}

  /** Learns the distribution that the sequences were drawn from, as {@code fit symbols} does. */
  public static SymbolModel fit(List<? extends List<String>> sequences, FitOptions options) {
    Iterable<List<String>> labeled =
        () ->
            sequences.stream().map(symbols -> Labels.ofSymbols(symbols, Rules.CURRENT)).iterator();
    return SymbolLearner.fit(
        new LocalEngine().distribute(List.of(StringCounts.of(labeled))),
        "the sequences",
        SymbolColumns.NONE,
        options);
  }

  /**
   * Learns from cases whose events have times or inputs, or that may still be open. Each case's
   * events are in order. Hours and weekdays are those of UTC.
   */
  public static SymbolModel fit(
      List<? extends List<CaseEvent>> cases, CaseOptions learned, FitOptions options) {
    List<Sequences> blocks =
        Sequences.of(cases.stream().map(events -> checked(events, learned)).toList());
    return CaseLearner.fit(
        new LocalEngine().distribute(blocks),
        "the cases",
        SymbolColumns.NONE.with(learned),
        options);
  }

  private static List<CaseEvent> checked(List<CaseEvent> events, CaseOptions learned) {
    for (int t = 0; t < events.size() && learned.durations(); t++) {
      if (!(events.get(t).time() >= events.get(Math.max(0, t - 1)).time())) {
        throw HankeliteException.badData(
            "The event '%s' has no time, or is earlier than the one before it. Durations need each"
                + " case's events in order of time.",
            events.get(t).symbol());
      }
    }
    return events.stream()
        .map(event -> new CaseEvent(Labels.ofSymbol(event.symbol()), event.time(), event.inputs()))
        .toList();
  }

  /**
   * Learns any function on strings from its values on a basis, by classical spectral learning. If
   * the Hankel block of the basis has the rank of the whole Hankel matrix, the result is a minimal
   * automaton for the function. The empty string is always part of the basis.
   *
   * @param maxStates the rank is cut to this, which smooths a noisy function
   */
  public static WeightedAutomaton learn(
      ToDoubleFunction<List<String>> function,
      List<String> symbols,
      List<List<String>> prefixes,
      List<List<String>> suffixes,
      int maxStates) {
    return new FunctionHankel(function, prefixes, suffixes).learn(symbols, maxStates);
  }
}
