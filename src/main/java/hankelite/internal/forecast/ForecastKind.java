package hankelite.internal.forecast;

import hankelite.HankeliteException;
import hankelite.internal.forecast.io.ForecastJobs;
import hankelite.internal.forecast.model.BacktestSection;
import hankelite.internal.forecast.model.FittedForecast;
import hankelite.internal.forecast.model.ForecastJson;
import hankelite.internal.kind.Jobs;
import hankelite.internal.kind.ModelKind;
import hankelite.internal.kind.Request;
import hankelite.internal.report.Html;
import hankelite.internal.store.Blobs;
import hankelite.internal.store.JsonValue;
import hankelite.internal.store.Statistics;
import java.util.Map;
import java.util.Set;

/** Models of forecasts: whole horizons for any number of ids. */
public final class ForecastKind implements ModelKind<FittedForecast> {
  @Override
  public String name() {
    return FittedForecast.KIND;
  }

  @Override
  public Set<String> flags() {
    return Set.of("--every", "--level", "--quantiles", "--scores");
  }

  @Override
  public Map<String, Object> write(FittedForecast model) {
    return ForecastJson.write(model);
  }

  @Override
  public FittedForecast read(JsonValue json) {
    return ForecastJson.read(json);
  }

  @Override
  public Map<String, Object> describe(FittedForecast model) {
    return ForecastJson.describe(model);
  }

  @Override
  public Statistics readStatistics(JsonValue header, Blobs blobs) {
    throw HankeliteException.badData(
        "The file claims to hold statistics of forecasts, which have none. Restore it or make it"
            + " again.");
  }

  @Override
  public Html sections(FittedForecast model) {
    return BacktestSection.of(model.report());
  }

  @Override
  public Jobs jobs(FittedForecast model, Request request) {
    return ForecastJobs.open(model, request);
  }
}
