package hankelite.internal.symbols.regression;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import hankelite.CaseOptions;
import hankelite.FitReport;
import hankelite.internal.exec.Hashing;
import hankelite.internal.quality.SimilarLabels;
import hankelite.internal.schema.Limits;
import hankelite.internal.symbols.context.Coding;
import hankelite.internal.symbols.context.Input;
import hankelite.internal.symbols.context.Knots;
import hankelite.internal.symbols.model.FittedAutomaton;
import hankelite.model.CaseEvent;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the symbols, levels and knots that some cases call for. */
final class CodingSurvey {
  private static final int COMMON_SYMBOLS = 48;

  /** An input holds numbers if this share of its values are. The others are levels. */
  private static final double NUMERIC = 0.9;

  /** A number may be a code if so many cases have it. */
  private static final int REPEATS = 5;

  private CodingSurvey() {}

  static Coding of(List<List<CaseEvent>> cases, FittedAutomaton model, FitReport.Builder report) {
    CaseOptions asked = model.columns().options();
    int[] common =
        commonest(counts(cases, events -> events.stream().map(CaseEvent::symbol)), COMMON_SYMBOLS)
            .stream()
            .mapToInt(model.alphabet()::code)
            .sorted()
            .toArray();
    return new Coding(
        common,
        asked.inputs().stream().map(name -> input(name, cases, report)).toList(),
        asked.durations() ? knots(cases, t -> Math.max(0, t - 1)) : Knots.NONE,
        asked.durations() ? knots(cases, t -> 0) : Knots.NONE,
        Objects.requireNonNullElse(model.columns().reading().zone(), ZoneOffset.UTC));
  }

  /** Returns knots for the time since an earlier event. */
  private static Knots knots(List<List<CaseEvent>> cases, IntUnaryOperator earlier) {
    return Knots.of(
        cases.stream()
            .flatMapToDouble(
                events ->
                    IntStream.range(0, events.size())
                        .mapToDouble(
                            t ->
                                Math.log1p(
                                    events.get(t).time()
                                        - events.get(earlier.applyAsInt(t)).time()))));
  }

  private static Map<String, Long> counts(
      List<List<CaseEvent>> cases, Function<List<CaseEvent>, Stream<String>> labels) {
    return cases.stream()
        .flatMap(labels)
        .collect(groupingBy(label -> label, HashMap::new, counting()));
  }

  private static Stream<String> values(List<CaseEvent> events, String input) {
    return events.stream()
        .map(event -> Input.level(event, input))
        .filter(level -> !level.isEmpty());
  }

  private static List<String> commonest(Map<String, Long> counts, int most) {
    return counts.entrySet().stream()
        .sorted(
            Map.Entry.<String, Long>comparingByValue()
                .reversed()
                .thenComparingLong(level -> Hashing.of(level.getKey()))
                .thenComparing(Map.Entry::getKey))
        .limit(most)
        .map(Map.Entry::getKey)
        .toList();
  }

  private static Input input(String name, List<List<CaseEvent>> cases, FitReport.Builder report) {
    // Counted by event, a case's own value would be kept because the case is long, and give that
    // away.
    Map<String, Long> counts = counts(cases, events -> values(events, name).distinct());
    double[] numbers =
        cases.stream().flatMap(events -> values(events, name)).mapToDouble(Input::number).toArray();
    double[] finite = Arrays.stream(numbers).filter(Double::isFinite).toArray();
    boolean numeric = finite.length > 0 && finite.length >= NUMERIC * numbers.length;
    if (counts.isEmpty()) {
      report.warning("The input '%s' is blank throughout, so it says nothing.".formatted(name));
    } else if (numeric) {
      counts.values().removeIf(count -> count < Math.min(REPEATS, cases.size()));
    }
    if (counts.size() > Limits.MAX_CATEGORIES) {
      report.warning(
          String.format(
              Locale.ROOT,
              "The input '%s' has %,d levels or more, and is cut to the commonest %,d. The others"
                  + " count as one.",
              name,
              counts.size(),
              Limits.MAX_CATEGORIES));
    }
    List<String> levels = commonest(counts, Limits.MAX_CATEGORIES);
    SimilarLabels.warning("levels of '" + name + "'", levels).ifPresent(report::warning);
    return new Input(name, levels, numeric ? Knots.of(Arrays.stream(finite)) : Knots.NONE);
  }
}
