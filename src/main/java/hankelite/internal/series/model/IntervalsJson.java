package hankelite.internal.series.model;

import hankelite.internal.linalg.Matrix;
import hankelite.internal.quality.Ranges;
import hankelite.internal.store.JsonValue;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The fields of a model file that its bounds come from. */
final class IntervalsJson {
  private IntervalsJson() {}

  static Map<String, Object> write(Intervals intervals) {
    var json = new LinkedHashMap<String, Object>();
    json.put("below", intervals.below());
    json.put("above", intervals.above());
    Optional.ofNullable(intervals.seen())
        .ifPresent(seen -> json.put("seen", List.of(seen.low(), seen.high())));
    List<Matrix> starts = intervals.shortStarts().deviations();
    if (!starts.isEmpty()) {
      json.put("shortStarts", starts);
    }
    if (intervals.units().length > 0) {
      json.put("units", List.of(intervals.units()));
    }
    return json;
  }

  static Intervals read(JsonValue json, int outputs) {
    Matrix below = readBands(json.get("below"), outputs);
    return new Intervals(
        below,
        Matrix.of(json.get("above").matrix(below.rows(), outputs)),
        json.optional("seen")
            .map(seen -> seen.matrix(2, outputs))
            .map(ends -> new Ranges(ends[0], ends[1]))
            .orElse(null),
        json.optional("shortStarts")
            .map(starts -> new ShortStarts(starts.list(each -> readBands(each, outputs))))
            .orElse(ShortStarts.UNKNOWN),
        json.optional("units").map(units -> readUnits(units, outputs)).orElse(new double[0]));
  }

  private static Matrix readBands(JsonValue json, int outputs) {
    Matrix bands = json.as(Matrix.class);
    json.require(bands.columns() == outputs, "one column for each output");
    return bands;
  }

  private static double[] readUnits(JsonValue json, int outputs) {
    double[] units = json.matrix(1, outputs)[0];
    json.require(Arrays.stream(units).allMatch(unit -> unit > 0), "above 0");
    return units;
  }
}
