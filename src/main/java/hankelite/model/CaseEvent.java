package hankelite.model;

import hankelite.HankeliteException;
import java.io.Serializable;
import java.time.Instant;
import java.util.Map;

/**
 * One event of a case.
 *
 * @param time in seconds since 1970, or on the scale of the model's own times; NaN if not known
 * @param inputs by name. One that is absent or empty keeps the case's latest value
 */
public record CaseEvent(String symbol, double time, Map<String, String> inputs)
    implements Serializable {
  public CaseEvent {
    inputs = Map.copyOf(inputs);
    if (Double.isInfinite(time)) {
      throw HankeliteException.badData("The time of '%s' is infinite. Correct it.", symbol);
    }
  }

  /** Returns an event of which only the symbol is known. */
  public static CaseEvent of(String symbol) {
    return new CaseEvent(symbol, Double.NaN, Map.of());
  }

  public static CaseEvent of(String symbol, Instant time, Map<String, String> inputs) {
    return new CaseEvent(symbol, time.getEpochSecond() + time.getNano() / 1e9, inputs);
  }
}
