package hankelite.internal.report;

import hankelite.FitReport;
import hankelite.internal.quality.Evaluation;
import hankelite.internal.quality.Gate;
import hankelite.internal.schema.Counted;
import hankelite.model.FittedModel;
import hankelite.model.ForecastModel;
import hankelite.model.SeriesModel;
import hankelite.model.VectorModel;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The opening of a report: how the model compares with its baselines. */
final class VerdictSection {
  private static final int MAX_OUTPUTS = 60;

  private VerdictSection() {}

  /** Judges a model by the data that its fit held out. */
  static Html of(FittedModel model) {
    FitReport report = model.report();
    return Gate.of(report)
        .map(
            gate ->
                html(
                    List.of(gate),
                    0,
                    Html.of(
                        "<p>Measured on held-out data, which also chose the model. %s</p>",
                        gate.sentence()),
                    outputs(model) > 1
                        ? Html.note("This pools the outputs. Pass --input to see each alone.")
                        : Html.EMPTY))
        .orElseGet(
            () ->
                Html.section(
                    "verdict",
                    "No verdict yet",
                    Html.note(
                        "No data was held out. Pass --input to measure the model on other data.")));
  }

  private static int outputs(FittedModel model) {
    if (model instanceof SeriesModel series) {
      return series.outputs().size();
    }
    if (model instanceof ForecastModel forecast) {
      return forecast.outputs().size();
    }
    return model instanceof VectorModel vectors ? vectors.rnn().outputSize() : 1;
  }

  /** Judges a model by the figures that {@code evaluate} would print. */
  static Html of(Evaluation evaluation, String source) {
    return html(
        evaluation.gates(),
        evaluation.laggards().size(),
        Html.of("<p>Measured on %s. %s</p>", source, evaluation.verdict()),
        evaluation.outputs().size() > 1 ? eachOutput(evaluation) : Html.EMPTY);
  }

  private static Html html(List<Gate> gates, int laggards, Html explanation, Html outputs) {
    boolean passed = gates.stream().allMatch(Gate::passed);
    boolean clear = laggards == 0 && gates.stream().allMatch(VerdictSection::beatsAll);
    return Html.of(
        "<section id=\"verdict\" class=\"%s\"><h2>The model %s%s</h2>%s%s%s%s</section>",
        !passed ? "bad" : clear ? "good" : "even",
        gates.size() == 1
            ? gates.get(0).summary()
            : gates.stream()
                .map(gate -> gate.summary() + " in " + gate.metric())
                .collect(Collectors.joining(", ")),
        laggards > 0 && passed ? " overall, but trails on " + Counted.of(laggards, "output") : "",
        explanation,
        Html.join(
            gates.stream()
                .map(
                    gate ->
                        gates.size() == 1
                            ? bars(gate)
                            : Html.of(
                                "<h3>%s</h3>%s",
                                gate.metric() + (gate.units().isEmpty() ? "" : "," + gate.units()),
                                bars(gate)))),
        Html.note(
            "Lower is better. The model " + (passed ? "passes" : "fails") + " the quality gate."),
        outputs);
  }

  private static boolean beatsAll(Gate gate) {
    return !gate.baselines().isEmpty()
        && gate.baselines().keySet().stream()
            .allMatch(baseline -> gate.standing(baseline) == Gate.Standing.BEATS);
  }

  private static Html bars(Gate gate) {
    var scores = new LinkedHashMap<String, Double>(Map.of(FitReport.MODEL, gate.own()));
    gate.baselines().forEach((baseline, score) -> scores.put(baseline.label, score));
    return Html.bars(scores);
  }

  /** Lists the outputs that trail first, so that a long table cannot cut them off. */
  private static Html eachOutput(Evaluation evaluation) {
    var ordered = new LinkedHashMap<String, Gate>();
    evaluation.laggards().forEach(output -> ordered.put(output.getKey(), output.getValue()));
    int laggards = ordered.size();
    ordered.putAll(evaluation.outputs());
    Gate first = ordered.values().iterator().next();
    var headings = new ArrayList<>(List.of("Output", FitReport.MODEL));
    first.baselines().keySet().forEach(baseline -> headings.add(baseline.label));
    var rows = new ArrayList<List<Object>>();
    ordered.forEach(
        (name, gate) -> {
          String own = Evaluation.show(gate.own());
          var cells =
              new ArrayList<Object>(
                  List.of(name, rows.size() < laggards ? Html.of("<mark>%s</mark>", own) : own));
          gate.baselines().values().forEach(score -> cells.add(Evaluation.show(score)));
          rows.add(cells);
        });
    return Html.of(
        "<h3>%s of each output, in its own units</h3>%s",
        first.metric(), Html.table(headings, rows, MAX_OUTPUTS));
  }
}
