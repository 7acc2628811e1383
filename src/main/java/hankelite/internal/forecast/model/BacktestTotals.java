package hankelite.internal.forecast.model;

import hankelite.internal.forecast.history.Horizon;
import hankelite.internal.forecast.history.Named;
import hankelite.internal.forecast.history.Panel;
import hankelite.internal.quality.Baseline;
import hankelite.internal.quality.Evaluation;
import hankelite.internal.quality.Gate;
import hankelite.internal.schema.Counted;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** What a backtest found. Of single ids it keeps only the few worst, and those to be drawn. */
public final class BacktestTotals implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int WORST = 10;

  /** An id with this many times the MASE of the others can hide them in the mean. */
  private static final double SWAMPING = 20;

  record Scored(String id, double mase, ScaledErrors errors) implements Serializable {
    Map<Baseline, Double> baselines() {
      return errors.baselines();
    }
  }

  private final List<String> outputs;
  private final double level;

  private final Horizon horizon;

  /** The errors of the ids that are not among the worst. */
  private final ScaledErrors rest;

  private long ids;
  final ScaledErrors errors;
  final List<Scored> worst = new ArrayList<>();
  final TraceSample traces;
  final List<OutputErrors> byOutput;

  long forecasts;

  BacktestTotals(Horizon horizon, List<String> outputs, double level) {
    this.outputs = outputs;
    this.level = level;
    this.horizon = horizon;
    traces = new TraceSample(horizon.steps(), outputs.size());
    rest = new ScaledErrors(horizon);
    errors = new ScaledErrors(horizon);
    byOutput = outputs.stream().map(name -> new OutputErrors()).toList();
  }

  void addId(String id, ScaledErrors own) {
    ids++;
    errors.merge(own);
    keep(List.of(new Scored(id, own.mase(), own)));
  }

  private void keep(List<Scored> later) {

    worst.addAll(later);
    worst.sort(Comparator.comparingDouble(Scored::mase).reversed());
    while (worst.size() > WORST) {
      rest.merge(worst.remove(WORST).errors());
    }
  }

  BacktestTotals merge(BacktestTotals later) {
    ids += later.ids;
    forecasts += later.forecasts;
    errors.merge(later.errors);
    rest.merge(later.rest);
    for (int output = 0; output < outputs.size(); output++) {
      byOutput.get(output).merge(later.byOutput.get(output));
    }

    traces.merge(later.traces);
    keep(later.worst);
    return this;
  }

  /** Returns how many ids were scored. */
  public long ids() {
    return ids;
  }

  public ScaledErrors errors() {
    return errors;
  }

  /** Returns the figures and the gate, which judges the MASE. */
  public Evaluation evaluation(Panel panel) {
    var figures = new LinkedHashMap<String, Object>();
    figures.put("ids", ids);
    figures.put("ids_skipped", panel.survey().skipped() + panel.survey().ids() - ids);
    figures.put("forecasts", forecasts);
    figures.put("values", errors.count());
    figures.putAll(scores(errors.mase(), errors.baselines()));
    OutputErrors all = byOutput.stream().reduce(new OutputErrors(), OutputErrors::merge);
    figures.put("rmse", all.rmse());
    figures.put("smape", all.smape());
    figures.put("level", level);
    figures.put("coverage", all.coverage());
    figures.put("mase_by_lead", Arrays.stream(errors.byLead()).boxed().toList());
    var ofOutputs = new LinkedHashMap<String, Object>();
    var gates = new LinkedHashMap<String, Gate>();
    for (int output = 0; output < outputs.size(); output++) {
      OutputErrors own = byOutput.get(output);
      if (!own.isEmpty()) {
        ofOutputs.put(outputs.get(output), figures(own));
        gates.put(outputs.get(output), own.gate(horizon.season() > 1));
      }
    }
    figures.put("outputs", ofOutputs);
    if (panel.columns().id() != null) {
      var named = new LinkedHashMap<String, Object>();
      worst.forEach(each -> named.put(each.id(), scores(each.mase(), each.baselines())));
      figures.put("worst_ids", named);
    }
    return new Evaluation(figures, gate(errors), "", gates);
  }

  private static Gate gate(ScaledErrors errors) {
    return Gate.of(ScaledErrors.METRIC, errors.mase(), errors.baselines(), Gate.ROUNDING);
  }

  /** Warns if a few ids make up most of the MASE, and tells how the others do. */
  public Optional<String> swamping() {
    ScaledErrors others = new ScaledErrors(horizon).merge(rest);
    for (int few = worst.size(); few > 0; few--) {
      if (2L * few <= ids
          && worst.get(few - 1).mase() > SWAMPING * others.mase() + 1
          && errors.mase() > 2 * others.mase()) {
        return Optional.of(
            "Most of the MASE comes from %s, so the gate says little of the other %s. Look there for spikes or a change of units. For the others alone: %s"
                .formatted(
                    worst.subList(0, few).stream()
                        .map(each -> Named.id(each.id()))
                        .collect(Collectors.joining(", ")),
                    Counted.of(ids - few, "id"),
                    gate(others).sentence()));
      }
      others.merge(worst.get(few - 1).errors());
    }
    return Optional.empty();
  }

  private static Map<String, Object> scores(double mase, Map<Baseline, Double> baselines) {
    var scores = new LinkedHashMap<String, Object>(Map.of("mase", mase));
    baselines.forEach(
        (baseline, score) ->
            scores.put(baseline == Baseline.NAIVE ? "last_value_mase" : "last_season_mase", score));
    return scores;
  }

  private static Map<String, Object> figures(OutputErrors own) {
    var figures = new LinkedHashMap<String, Object>();
    figures.put("rmse", own.rmse());
    figures.put("mae", own.mae());
    figures.put("coverage", own.coverage());
    return figures;
  }
}
