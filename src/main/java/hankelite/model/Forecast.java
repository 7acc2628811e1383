package hankelite.model;

/**
 * The forecast of one id from one origin. Each array has one value for each lead. An output that
 * had no value up to the origin is NaN. Only Hankelite implements this interface.
 */
public interface Forecast {
  /** Returns the id, which is empty for a series without ids. */
  String id();

  /** Returns the time of the last output that was read. Without times, rows are numbered from 0. */
  double origin();

  double[] times();

  double[] predicted(String output);

  double[] lower(String output);

  double[] upper(String output);

  /** Returns a quantile, for a probability from 0.0005 to 0.9995. Quantiles never cross. */
  double[] quantile(String output, double probability);

  /** Returns the values that followed in a backtest, with NaN where the history has none. */
  double[] actual(String output);
}
