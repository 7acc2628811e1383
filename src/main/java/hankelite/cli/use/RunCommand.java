package hankelite.cli.use;

import hankelite.internal.kind.Request;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command that can also let a model of a series run freely, and backtest forecasts. */
abstract class RunCommand extends ModelCommand {
  @Option(
      names = "--simulate",
      description = "For series: run freely, from only each record's first measured outputs.")
  boolean simulate;

  @Mixin private ForecastFlags forecasts;

  @Override
  Request.Forecasting forecasting() {
    return forecasts.forecasting();
  }

  @Override
  final boolean simulates() {
    return simulate;
  }
}
