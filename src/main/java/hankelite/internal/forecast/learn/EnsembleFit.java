package hankelite.internal.forecast.learn;

import com.google.common.math.IntMath;
import hankelite.FitReport;
import hankelite.internal.exec.Progress;
import hankelite.internal.exec.Step;
import hankelite.internal.exec.Tasks;
import hankelite.internal.forecast.history.Horizon;
import hankelite.internal.forecast.history.Panel;
import hankelite.internal.forecast.model.Backtest;
import hankelite.internal.forecast.model.Blend;
import hankelite.internal.forecast.model.Ensemble;
import hankelite.internal.forecast.model.FittedForecast;
import hankelite.internal.forecast.model.ForecastRun;
import hankelite.internal.forecast.model.Origins;
import hankelite.internal.forecast.model.ScaledErrors;
import hankelite.internal.forecast.proposals.Common;
import hankelite.internal.forecast.proposals.Domain;
import hankelite.internal.forecast.proposals.EffectPrior;
import hankelite.internal.forecast.proposals.Inputs;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Learns what all ids share. Each part is fitted twice: early, without the latest rows, so that its
 * errors on those are honest, and then to all rows, to forecast with.
 */
record EnsembleFit(Panel panel, Horizon horizon, Inputs inputs, FitReport.Builder report) {
  /** No pass reads more than about so many channels. */
  static final double CHANNELS = 4_000;

  /** The common maps are summed over about so many. */
  private static final double MAPPED = 1_000;

  /** The held-out score rests on about so many forecasts. */
  private static final double FORECASTS = 300;

  private static final Step MAPPING = new Step("learning what the ids share", "passes");
  private static final Step BLENDING = new Step("weighing simple forecasts");
  private static final Step TESTING = new Step("forecasting held-out rows");
  static final List<Step> STEPS = List.of(Step.READING, MAPPING, BLENDING, TESTING);

  Ensemble run() {
    Progress progress = panel.histories().engine().progress();
    progress.begin(MAPPING);
    Tasks passes = progress.tasks();
    passes.expect(1 + Domain.values().length);
    List<EffectPrior> earlyEffects = EffectSearch.run(panel, inputs, horizon, true);
    List<EffectPrior> effects = EffectSearch.run(panel, inputs, horizon, false);
    passes.done();
    List<Integer> contexts = MapSearch.contexts(panel.survey(), horizon);
    var early = new ArrayList<Common>();
    var whole = new ArrayList<Common>();
    for (Domain domain : Domain.values()) {
      EffectPrior prior = effects.get(whole.size());
      var pass = new WindowPass(domain, horizon, inputs, prior, contexts, panel.shareOf(MAPPED));
      var search = new MapSearch(panel.histories(), pass);
      early.add(search.fit(true, earlyEffects.get(early.size()), report));
      whole.add(search.fit(false, prior, report));
      passes.done();
    }

    progress.begin(BLENDING);
    List<BlendFit> blends = blends(early);

    progress.begin(TESTING);
    test(new Ensemble(horizon, inputs, early, blends.stream().map(BlendFit::early).toList()));
    return new Ensemble(horizon, inputs, whole, blends.stream().map(BlendFit::whole).toList());
  }

  private List<BlendFit> blends(List<Common> early) {
    OriginSample pass = OriginSample.of(new Ensemble(horizon, inputs, early, List.of()), panel);
    List<OriginSample.Origin> sample = panel.histories().fold("sampling origins", pass);
    Blend prior = Blend.prior(horizon.steps(), panel.survey().usualLength(), 0);
    return Stream.of(Domain.values())
        .map(domain -> sample.stream().filter(origin -> origin.domain() == domain).toList())
        .map(origins -> new BlendFit(origins, prior, horizon.steps()))
        .toList();
  }

  /** Backtests the early model on the held-out rows, with the inputs and without them. */
  private void test(Ensemble early) {
    report.metric(ScaledErrors.METRIC);
    ScaledErrors errors = heldOut(early);
    if (errors.count() > 0) {
      report.heldOut(FitReport.MODEL, errors.mase());
      errors.baselines().forEach((baseline, score) -> report.heldOut(baseline.label, score));
      if (inputs.areNamed()) {
        List<Common> blind =
            early.commons().stream()
                .map(each -> each.withoutFeatures(inputs.namedFeatures()))
                .toList();
        double without = heldOut(new Ensemble(horizon, inputs, blind, early.blends())).mase();
        double gain = without > 0 ? 1 - errors.mase() / without : 0;
        report.heldOut(FittedForecast.WITHOUT_INPUTS, without);
        report.setting("gain from inputs", Math.round(1000 * gain) / 10.0 + "%");
      }
    }
  }

  private ScaledErrors heldOut(Ensemble early) {
    double share = Math.min(1, panel.shareOf(FORECASTS));
    List<String> outputs = panel.columns().outputs();
    int every = (int) Math.max(1, share * panel.survey().rows() * outputs.size() / 5 / FORECASTS);
    // The origins should fall on all phases of the season.
    while (IntMath.gcd(every, horizon.season()) > 1) {
      every++;
    }
    var run = new ForecastRun(early, outputs, new Origins(every, Double.NEGATIVE_INFINITY), 0.5);
    return panel
        .histories()
        .filter(history -> history.isAmong(share))
        .fold("forecasting held-out rows", new Backtest(run))
        .errors();
  }
}
