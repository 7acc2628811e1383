package hankelite.internal.forecast.model;

import com.google.common.primitives.Doubles;
import hankelite.internal.forecast.history.History;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * An id's last forecast in a backtest, with the rows around it, for a report to draw.
 *
 * @param size the mean absolute value of the first output in those rows
 * @param times those of the rows before the forecast, and then of its leads
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Trace(String id, double mase, double size, double[] times, List<Output> outputs)
    implements Serializable {
  static final int MAX_OUTPUTS = 3;

  /** The actual values at all the times, and the forecast at the last ones. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Output(String name, double[] actual, double[] predicted, double[] lower, double[] upper)
      implements Serializable {}

  /** Returns how many rows before a forecast are drawn. */
  static int context(int steps) {
    return Math.max(48, Math.min(2 * steps, 1000));
  }

  static Trace of(History history, IdForecast forecast, double mase) {
    double[] future = forecast.times();
    int to = forecast.row() + 1;
    int from = Math.max(0, to - context(future.length));
    var outputs = new ArrayList<Output>();
    for (int o = 0; o < forecast.outputs().size() && outputs.size() < MAX_OUTPUTS; o++) {
      String name = forecast.outputs().get(o);
      if (!forecast.bands().get(o).isBlank()) {
        outputs.add(
            new Output(
                name,
                Doubles.concat(
                    Arrays.copyOfRange(history.values()[o], from, to), forecast.actual(name)),
                forecast.predicted(name),
                forecast.lower(name),
                forecast.upper(name)));
      }
    }
    double size =
        outputs.stream()
            .limit(1)
            .flatMapToDouble(first -> Arrays.stream(first.actual))
            .filter(Double::isFinite)
            .map(Math::abs)
            .average()
            .orElse(0);
    return new Trace(
        history.id(),
        mase,
        size,
        Doubles.concat(Arrays.copyOfRange(history.times(), from, to), future),
        outputs);
  }
}
