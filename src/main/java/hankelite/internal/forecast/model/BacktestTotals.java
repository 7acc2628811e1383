package hankelite.internal.forecast.model;

import hankelite.internal.forecast.history.Channel;
import hankelite.internal.forecast.history.Fleet;
import hankelite.internal.forecast.history.FleetSurvey;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.quality.Baseline;
import hankelite.internal.quality.Evaluation;
import hankelite.internal.quality.Gate;
import hankelite.internal.schema.Counted;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a backtest found. Of single ids it keeps only the first and the few worst. */
public final class BacktestTotals implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int WORST = 10;

  /** An id with this many times the MASE of the others can hide them in the mean. */
  private static final double SWAMPING = 20;

  /** The places of an output's sums. */
  private static final int COUNT = 0;

  private static final int ABSOLUTE = 1;
  private static final int NORM = 2;
  private static final int RELATIVE = 3;
  private static final int COVERED = 4;
  private static final int LAST_VALUE = 5;
  private static final int LAST_SEASON = 6;

  record Scored(double mase, ScaledErrors errors, Trace trace) implements Serializable {
    Map<Baseline, Double> baselines() {
      return errors.baselines();
    }

    String id() {
      return trace.forecast().id();
    }
  }

  private final List<String> outputs;
  private final double level;
  private final Matrix sums;
  private final Horizon horizon;

  /** The errors of the ids that are not among the worst. */
  private final ScaledErrors rest;

  private long ids;
  final ScaledErrors errors;
  final List<Scored> worst = new ArrayList<>();
  @Nullable Scored first;
  long forecasts;

  BacktestTotals(Horizon horizon, List<String> outputs, double level) {
    this.outputs = outputs;
    this.level = level;
    this.horizon = horizon;
    rest = new ScaledErrors(horizon);
    errors = new ScaledErrors(horizon);
    sums = new Matrix(outputs.size(), LAST_SEASON + 1);
  }

  void add(int output, Channel channel, int end, Band band) {
    double[] repeated =
        SeasonalMean.lastSeason(horizon.season(), end)
            .forecast(channel.values(), end, horizon.steps());
    for (int lead = 0; lead < band.predicted().length; lead++) {
      if (channel.isMeasured(end + lead)) {
        double actual = channel.values()[end + lead];
        double predicted = band.predicted()[lead];
        double miss = Math.abs(predicted - actual);
        double slack = Gate.ROUNDING * Gate.ROUNDING * Math.abs(actual);
        sums.add(output, COUNT, 1);
        sums.add(output, ABSOLUTE, miss);
        sums.add(output, LAST_VALUE, Math.abs(channel.values()[end - 1] - actual));
        sums.add(output, LAST_SEASON, Math.abs(repeated[lead] - actual));
        // A norm stays finite where a sum of squares would overflow.
        sums.set(output, NORM, Math.hypot(sums.get(output, NORM), miss));
        sums.add(
            output,
            RELATIVE,
            miss == 0 ? 0 : 200 * miss / (Math.abs(actual) + Math.abs(predicted)));
        sums.add(
            output,
            COVERED,
            band.lower()[lead] <= actual + slack && actual - slack <= band.upper()[lead] ? 1 : 0);
      }
    }
  }

  void addId(ScaledErrors own, Trace trace) {
    ids++;
    errors.merge(own);
    keep(List.of(new Scored(own.mase(), own, trace)));
  }

  private void keep(List<Scored> later) {
    first = first == null && !later.isEmpty() ? later.get(0) : first;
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
      double norm = Math.hypot(sums.get(output, NORM), later.sums.get(output, NORM));
      for (int place = 0; place < sums.columns(); place++) {
        sums.add(output, place, later.sums.get(output, place));
      }
      sums.set(output, NORM, norm);
    }
    first = first == null ? later.first : first;
    keep(later.worst);
    return this;
  }

  /** Returns how many ids were scored. */
  public long ids() {
    return ids;
  }

  /** Returns the figures and the gate, which judges the MASE. */
  public Evaluation evaluation(Fleet fleet) {
    var figures = new LinkedHashMap<String, Object>();
    figures.put("ids", ids);
    figures.put("ids_skipped", fleet.survey().skipped() + fleet.survey().ids() - ids);
    figures.put("forecasts", forecasts);
    figures.put("values", errors.count());
    figures.putAll(scores(errors.mase(), errors.baselines()));
    double norm = Arrays.stream(sums.column(NORM)).reduce(0, Math::hypot);
    figures.put("rmse", norm / Math.sqrt((double) errors.count()));
    figures.put("smape", Vectors.sum(sums.column(RELATIVE)) / errors.count());
    figures.put("level", level);
    figures.put("coverage", Vectors.sum(sums.column(COVERED)) / errors.count());
    figures.put("mase_by_lead", Arrays.stream(errors.byLead()).boxed().toList());
    var byOutput = new LinkedHashMap<String, Object>();
    var gates = new LinkedHashMap<String, Gate>();
    for (int output = 0; output < outputs.size(); output++) {
      if (sums.get(output, COUNT) > 0) {
        byOutput.put(outputs.get(output), figures(sums.row(output)));
        gates.put(outputs.get(output), gate(sums.row(output)));
      }
    }
    figures.put("outputs", byOutput);
    if (fleet.columns().id() != null) {
      var named = new LinkedHashMap<String, Object>();
      worst.forEach(each -> named.put(each.id(), scores(each.mase(), each.baselines())));
      figures.put("worst_ids", named);
    }
    return new Evaluation(figures, gate(errors), "", gates);
  }

  /** Judges one output by its mean absolute error. */
  private Gate gate(double[] own) {
    double[] means = Vectors.scaled(own, 1 / own[COUNT]);
    var baselines = new EnumMap<>(Map.of(Baseline.NAIVE, means[LAST_VALUE]));
    if (horizon.season() > 1) {
      baselines.put(Baseline.SEASONAL_NAIVE, means[LAST_SEASON]);
    }
    double rounding = Gate.ROUNDING * means[LAST_VALUE];
    return Gate.of("MAE", means[ABSOLUTE], baselines, rounding);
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
                        .map(each -> FleetSurvey.name(each.id()))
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

  private static Map<String, Object> figures(double[] sums) {
    var figures = new LinkedHashMap<String, Object>();
    figures.put("rmse", sums[NORM] / Math.sqrt(sums[COUNT]));
    figures.put("mae", sums[ABSOLUTE] / sums[COUNT]);
    figures.put("coverage", sums[COVERED] / sums[COUNT]);
    return figures;
  }
}
