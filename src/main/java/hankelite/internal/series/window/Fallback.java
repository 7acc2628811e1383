package hankelite.internal.series.window;

import hankelite.internal.hankel.spectral.LinearModel;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.quality.Ranges;
import hankelite.internal.series.steps.EncodedRows;
import hankelite.internal.series.steps.SeriesCode;
import hankelite.internal.store.JsonValue;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * What keeps a windowed model sound when it reads its own predictions. A polynomial grows without
 * limit outside the values that it has seen, so there a linear model predicts in its place.
 *
 * @param linear reads no powers of an output
 * @param leads the longest lead that the windowed model predicts itself
 * @param trusted the encoded outputs among which it does so
 * @param reach for each output, how far a forecast may go beyond those and its own start
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Fallback(LinearModel linear, int leads, Ranges trusted, double[] reach)
    implements Serializable {

  public static final String FIELD = "fallback";

  static final int EVERY_LEAD = Integer.MAX_VALUE;

  /** Says whether some encoded outputs all lie where the windowed model is trusted. */
  public boolean trusts(double[] outputs) {
    for (int o = 0; o < outputs.length; o++) {
      if (!trusts(o, outputs[o])) {
        return false;
      }
    }
    return true;
  }

  private boolean trusts(int output, double value) {
    return value >= trusted.low()[output] && value <= trusted.high()[output];
  }

  /** The same for the outputs that a row's window reads, in a run that began at {@code start}. */
  boolean trustsWindow(EncodedRows rows, int end, int start) {
    for (int o = 0; o < reach.length; o++) {
      int component = rows.code().outputComponent(o);
      for (int row = end - linear.window() + 1; row <= end; row++) {
        if (!trusts(o, rows.valueFrom(start, component, row))) {
          return false;
        }
      }
    }
    return true;
  }

  /** Overwrites {@code predicted} with the linear model's outputs for a row. */
  void predict(EncodedRows rows, int end, int start, double[] predicted) {
    double[] weights = linear.coefficients().data();
    int p = predicted.length;
    System.arraycopy(weights, 0, predicted, 0, p);
    for (int row = end, at = p; row > end - linear.window(); row--) {
      for (int c = 1; c < rows.components.length; c++) {
        double value = rows.valueFrom(start, c, row);
        for (int o = 0; o < p; o++) {
          predicted[o] += weights[at++] * value;
        }
      }
    }
  }

  /** Returns the nearest value that a forecast which began at {@code first} may take. */
  double limited(int output, double value, double first) {
    double low = Math.min(first, trusted.low()[output]) - reach[output];
    double high = Math.max(first, trusted.high()[output]) + reach[output];
    return Math.max(low, Math.min(high, value));
  }

  Map<String, Object> write() {
    var json = new LinkedHashMap<String, Object>();
    json.put("linear", linear.coefficients());
    json.put("leads", leads);
    json.put("low", trusted.low());
    json.put("high", trusted.high());
    json.put("reach", reach);
    return json;
  }

  /** Reads the field of a model of the given window. */
  public static Fallback read(JsonValue json, SeriesCode code, int window) {
    int p = code.outputSize();
    return new Fallback(
        new LinearModel(
            window, Matrix.of(json.get("linear").matrix(1 + window * code.layout().size(), p))),
        json.get("leads").integer(1, EVERY_LEAD),
        new Ranges(json.get("low").vector(p), json.get("high").vector(p)),
        json.get("reach").vector(p));
  }
}
