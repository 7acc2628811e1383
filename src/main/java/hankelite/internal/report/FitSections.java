package hankelite.internal.report;

import hankelite.FitReport;
import hankelite.FitReport.Candidate;
import hankelite.internal.quality.Evaluation;
import hankelite.internal.schema.Counted;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** What a model file says about how the model was chosen, and from what data. */
final class FitSections {
  private static final int MAX_VALUES = 300;
  private static final int MAX_CANDIDATES = 200;
  private static final int MAX_FAMILIES = 6;
  private static final int MAX_FACTS = 40;
  private static final int MAX_WARNINGS = 20;
  private static final int HEIGHT = 220;

  private FitSections() {}

  static Html candidates(FitReport report) {
    String title = "Held-out error by candidate";
    List<Candidate> ranked =
        report.candidates().stream()
            .filter(candidate -> !Double.isNaN(candidate.score()))
            .sorted(
                Comparator.comparing((Candidate c) -> !c.chosen())
                    .thenComparingDouble(Candidate::score))
            .toList();
    if (ranked.isEmpty()) {
      return Html.EMPTY;
    }
    double[] states =
        ranked.stream()
            .mapToDouble(Candidate::states)
            .distinct()
            .limit(MAX_VALUES)
            .sorted()
            .toArray();
    var chart = new Chart("states", Chart.Scale.COUNT, states);
    Map<String, List<Candidate>> families =
        ranked.stream()
            .collect(
                Collectors.groupingBy(
                    c -> c.description().split(",", 2)[0],
                    LinkedHashMap::new,
                    Collectors.toList()));
    families.entrySet().stream()
        .limit(MAX_FAMILIES)
        .forEach(
            family ->
                chart.with(family.getKey(), Chart.Style.MARKS, best(family.getValue(), states)));
    chart.with(
        "chosen",
        Chart.Style.RING,
        best(ranked.stream().filter(Candidate::chosen).toList(), states));
    List<List<String>> rows =
        ranked.stream()
            .map(
                c ->
                    List.of(
                        Evaluation.show(c.score()),
                        String.valueOf(c.states()),
                        (c.chosen() ? "Chosen: " : "") + c.description()))
            .toList();
    return Html.section(
        "candidates",
        title,
        Html.note("The best of each kind at each size. Lower is better."),
        chart.html(report.metric(), Chart.Scale.LOG, HEIGHT),
        Html.folded(
            "List the candidates",
            Html.table(List.of(report.metric(), "States", "Candidate"), rows, MAX_CANDIDATES)));
  }

  private static double[] best(List<Candidate> candidates, double[] states) {
    return Arrays.stream(states)
        .map(
            size ->
                candidates.stream()
                    .filter(candidate -> candidate.states() == size)
                    .mapToDouble(Candidate::score)
                    .min()
                    .orElse(Double.NaN))
        .toArray();
  }

  static Html data(FitReport report, Map<String, Object> measured) {
    return Html.section(
        "data",
        "Data used and skipped",
        facts("In the fit", report.counts()),
        facts("In the input", measured));
  }

  static Html settings(FitReport report) {
    var outcomes = new LinkedHashMap<String, String>();
    for (FitReport.Convergence outcome : report.convergence()) {
      outcomes.put(
          outcome.method(),
          (outcome.converged() ? "converged" : "did not converge")
              + " in "
              + outcome.iterations()
              + " iterations");
    }
    // A bare rank misleads; the singular values show it where it has a meaning.
    var settings = new LinkedHashMap<>(report.settings());
    settings.remove("rank");
    return Html.section(
        "settings",
        "Settings",
        facts("Given or chosen", settings),
        facts("Iterative methods", outcomes));
  }

  private static Html facts(String title, Map<String, ?> facts) {
    List<List<String>> rows =
        facts.entrySet().stream()
            .filter(fact -> !(fact.getValue() instanceof Map || fact.getValue() instanceof List))
            .map(fact -> List.of(fact.getKey().replace('_', ' '), show(fact.getValue())))
            .toList();
    return rows.isEmpty()
        ? Html.EMPTY
        : Html.of(
            "<h3>%s</h3><div class=\"facts\">%s</div>",
            title, Html.table(List.of(), rows, MAX_FACTS));
  }

  private static String show(Object value) {
    if (value instanceof Double number) {
      return Evaluation.show(number);
    }
    return value instanceof Long count
        ? String.format(Locale.ROOT, "%,d", count)
        : value.toString();
  }

  /** Those of the fit are folded away if the input has its own, which they often resemble. */
  static Html warnings(List<String> ofInput, List<String> ofFit) {
    if (ofInput.isEmpty()) {
      return ofFit.isEmpty()
          ? Html.EMPTY
          : Html.section("warnings", "Warnings of the fit", list(ofFit));
    }
    return Html.section(
        "warnings",
        "Warnings on this data",
        list(ofInput),
        ofFit.isEmpty()
            ? Html.EMPTY
            : Html.folded("The fit gave " + Counted.of(ofFit.size(), "warning"), list(ofFit)));
  }

  private static Html list(List<String> warnings) {
    return Html.of(
        "<ul>%s</ul>%s",
        Html.join(warnings.stream().limit(MAX_WARNINGS).map(text -> Html.of("<li>%s</li>", text))),
        Html.omitted(warnings.size(), MAX_WARNINGS));
  }
}
