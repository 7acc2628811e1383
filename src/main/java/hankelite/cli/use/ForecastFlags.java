package hankelite.cli.use;

import hankelite.internal.kind.Request;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags for running a model of forecasts. */
final class ForecastFlags {
  @Option(
      names = "--every",
      paramLabel = "K",
      description = "For forecasts: backtest, from an origin every K rows.")
  private @Nullable Integer every;

  @Option(
      names = "--level",
      paramLabel = "P",
      description = "For forecasts and durations: the share that intervals hold. Default: 0.95.")
  private double level = Request.Forecasting.USUAL_LEVEL;

  Request.Forecasting forecasting() {
    return new Request.Forecasting(every, level, List.of());
  }
}
