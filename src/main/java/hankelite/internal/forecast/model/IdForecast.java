package hankelite.internal.forecast.model;

import hankelite.HankeliteException;
import hankelite.model.Forecast;
import java.io.Serializable;
import java.util.List;

/**
 * The forecast of one id from one origin.
 *
 * @param row the last row that was read
 * @param origin that row's time
 * @param bands one for each output
 * @param actual {@code [output][lead]}, NaN where the history has no value
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record IdForecast(
    String id,
    int row,
    double origin,
    double[] times,
    List<String> outputs,
    List<Band> bands,
    double[][] actual,
    double level)
    implements Forecast, Serializable {
  @Override
  public double[] times() {
    return times.clone();
  }

  @Override
  public double[] predicted(String output) {
    return bands.get(placeOf(output)).predicted();
  }

  @Override
  public double[] lower(String output) {
    return bands.get(placeOf(output)).bound(level, -1);
  }

  @Override
  public double[] upper(String output) {
    return bands.get(placeOf(output)).bound(level, 1);
  }

  @Override
  public double[] quantile(String output, double probability) {
    ForecastRun.requireQuantiles(List.of(probability));
    return bands.get(placeOf(output)).quantile(probability);
  }

  @Override
  public double[] actual(String output) {
    return actual[placeOf(output)].clone();
  }

  private int placeOf(String output) {
    if (!outputs.contains(output)) {
      throw HankeliteException.usage("The model forecasts %s, and not '%s'.", outputs, output);
    }
    return outputs.indexOf(output);
  }
}
