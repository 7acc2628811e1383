package hankelite.model;

import hankelite.Series;
import java.util.List;

/** A model that forecasts a whole horizon for any id, from that id's own history. */
public interface ForecastModel extends FittedModel {
  /** Returns how many rows a forecast has. */
  int steps();

  /** Returns the rows in one season, or 1 if there is none. */
  int season();

  List<String> outputs();

  /** Returns the columns that must be known ahead, in rows whose outputs are NaN. */
  List<String> inputs();

  /**
   * Returns the forecast after each id's last output, with intervals at a level such as 0.95. An id
   * with another time step than the model's, or with no values, has none and is named in the log.
   */
  List<Forecast> forecast(Series history, double level);

  /**
   * Returns a backtest, by id and then by origin. The first forecast is of the first row at or
   * after {@code from}, another starts every so many rows while a horizon remains, and none reads
   * an output past its origin.
   */
  List<Forecast> backtest(Series history, double level, double from, int every);

  /** Returns the scores of that backtest, by id and then by output. */
  List<ForecastScore> scores(Series history, double level, double from, int every);
}
