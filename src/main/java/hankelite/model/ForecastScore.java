package hankelite.model;

/** How the forecasts of one output of one id did in a backtest. Only Hankelite implements this. */
public interface ForecastScore {
  /** Returns the id, which is empty for a series without ids. */
  String id();

  String output();

  /** Returns the mean absolute error, in units of the mean absolute change over a season. */
  double mase();

  /** Returns the same for repeating the last value or the last season, whichever did better. */
  double baselineMase();

  /** Returns the mean of the forecast less the actual value, in the output's own units. */
  double bias();

  /** Returns the share of the values that lay in their interval. */
  double coverage();
}
