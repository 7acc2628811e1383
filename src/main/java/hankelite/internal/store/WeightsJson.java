package hankelite.internal.store;

import hankelite.FitOptions;
import hankelite.internal.hankel.spectral.Rnn;
import hankelite.internal.quality.Ranges;
import hankelite.model.LinearRnn;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Weights and ranges as nested lists, in the shapes that the method gives them. */
public final class WeightsJson {
  private WeightsJson() {}

  public static Map<String, Object> write(Rnn model) {
    LinearRnn rnn = model.toLinearRnn();
    var json = new LinkedHashMap<String, Object>();
    json.put("initial", rnn.initialState());
    json.put("transitions", rnn.transitions());
    json.put("output", rnn.outputWeights());
    return json;
  }

  public static Rnn readRnn(JsonValue json, int d, int p) {
    double[] initial = json.get("initial").as(double[].class);
    int n = initial.length;
    json.get("initial")
        .require(
            n >= 1 && n <= FitOptions.MAX_STATES,
            "from 1 to " + FitOptions.MAX_STATES + " numbers");
    List<double[][]> transitions = json.get("transitions").list(state -> state.matrix(d, n));
    json.get("transitions").require(transitions.size() == n, "a list of " + n + " matrices");
    return Rnn.of(
        LinearRnn.of(
            initial, transitions.toArray(double[][][]::new), json.get("output").matrix(n, p)));
  }

  /** Reads the ranges in an object, which a file of version 1 or a merge with one lacks. */
  public static Ranges readRanges(JsonValue holder, int columns) {
    Ranges ranges =
        holder.optional("ranges").map(json -> json.as(Ranges.class)).orElse(Ranges.UNKNOWN);
    if (ranges.columns() == 0) {
      return Ranges.UNKNOWN;
    }
    holder
        .get("ranges")
        .require(
            ranges.columns() == columns && ranges.high().length == columns,
            "those of " + columns + " columns");
    return ranges;
  }
}
