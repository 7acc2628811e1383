package hankelite.model;

import hankelite.Series;
import java.util.List;
import java.util.Map;

/** A model of a series, which predicts each row from the window of rows that ends there. */
public interface SeriesModel extends FittedModel {
  /** Returns how many steps a prediction reads. */
  int window();

  List<String> outputs();

  /**
   * Returns each output's predictions, row by row, with NaN where there is no full window. Rows at
   * the end of a record whose outputs are missing are forecast.
   */
  Map<String, double[]> predict(Series series);

  /** The same, from only the first measured outputs of each record and its own afterwards. */
  Map<String, double[]> simulate(Series series);
}
