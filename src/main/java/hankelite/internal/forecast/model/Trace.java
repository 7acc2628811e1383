package hankelite.internal.forecast.model;

import hankelite.internal.forecast.history.History;
import java.io.Serializable;
import java.util.Arrays;

/**
 * An id's last forecast in a backtest, with the rows around it, for a report to draw.
 *
 * @param values {@code [output][row]}, for the first few outputs
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Trace(IdForecast forecast, double[] times, double[][] values) implements Serializable {
  static final int MAX_OUTPUTS = 3;

  static Trace of(History history, IdForecast forecast) {
    int steps = forecast.times().length;
    int from = Math.max(0, forecast.row() - Math.max(48, Math.min(3 * steps, 1000)));
    int to = Math.min(history.times().length, forecast.row() + 1 + steps);
    return new Trace(
        forecast,
        Arrays.copyOfRange(history.times(), from, to),
        Arrays.stream(history.values())
            .limit(MAX_OUTPUTS)
            .map(values -> Arrays.copyOfRange(values, from, to))
            .toArray(double[][]::new));
  }
}
