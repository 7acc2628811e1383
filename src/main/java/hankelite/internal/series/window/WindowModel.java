package hankelite.internal.series.window;

import hankelite.internal.hankel.spectral.Recurrence;
import hankelite.internal.hankel.spectral.Rnn;
import hankelite.internal.series.steps.Dynamics;
import hankelite.internal.series.steps.Runner;
import hankelite.internal.series.steps.SeriesCode;
import hankelite.internal.series.steps.StateMap;
import hankelite.internal.series.steps.Stepper;
import hankelite.internal.store.WeightsJson;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A linear 2-RNN that reads the last {@code window} steps from its initial state.
 *
 * @param fallback absent from a candidate, and from files before version 3
 */
public record WindowModel(Rnn weights, int window, @Nullable Fallback fallback)
    implements Dynamics {

  public WindowModel(Rnn weights, int window) {
    this(weights, window, null);
  }

  public WindowModel with(@Nullable Fallback other) {
    return new WindowModel(weights, window, other);
  }

  @Override
  public int states() {
    return weights.states();
  }

  @Override
  public int startRows(SeriesCode code) {
    return code.context(window);
  }

  @Override
  public Runner runner(Runner.Mode mode) {
    return new WindowRunner(this, mode, mode == Runner.Mode.SIMULATE);
  }

  @Override
  public Stepper stepper(SeriesCode code) {
    return new WindowStepper(this, code);
  }

  @Override
  public StateMap stateMap(SeriesCode code) {
    return new WindowMap(new Recurrence(weights), window, code);
  }

  @Override
  public Map<String, Object> write() {
    var json = new LinkedHashMap<String, Object>();
    json.put("weights", WeightsJson.write(weights));
    if (fallback != null) {
      json.put(Fallback.FIELD, fallback.write());
    }
    return json;
  }
}
