package hankelite.internal.examples.model;

import hankelite.FitReport;
import hankelite.internal.hankel.sums.Encoding;
import hankelite.internal.schema.Limits;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.store.JsonValue;
import hankelite.internal.store.WeightsJson;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** The body of a model file for examples. */
public final class VectorModelJson {
  private VectorModelJson() {}

  public static Map<String, Object> write(FittedVectors model) {
    var json = new LinkedHashMap<String, Object>();
    json.put("columns", model.columns());
    json.put("reading", model.reading());
    json.put("report", model.report());
    json.put("lengths", model.lengths());
    json.put("mean", model.mean());
    json.put("ranges", model.ranges());
    json.put("encoding", model.encoding());
    json.put("weights", WeightsJson.write(model.weights()));
    return json;
  }

  public static FittedVectors read(JsonValue json) {
    Encoding encoding = json.get("encoding").as(Encoding.class);
    double[] mean = json.get("mean").as(double[].class);
    json.get("mean").require(mean.length > 0, "one number for each output");
    return new FittedVectors(
        WeightsJson.readRnn(json.get("weights"), encoding.size(), mean.length),
        encoding,
        json.get("lengths").list(length -> length.integer(0, Limits.MAX_SEQUENCE_LENGTH)),
        mean,
        WeightsJson.readRanges(json, encoding.rawSize()),
        readColumns(json.get("columns"), encoding.rawSize(), mean.length),
        json.get("reading").as(ReadOptions.class),
        json.get("report").as(FitReport.class));
  }

  public static ExampleColumns readColumns(JsonValue json, int inputSize, int outputSize) {
    ExampleColumns columns = json.as(ExampleColumns.class);
    json.get("levels")
        .require(
            columns.sources().containsAll(columns.levels().keySet())
                && columns.levels().values().stream()
                    .allMatch(own -> Set.copyOf(own).size() == own.size()),
            "distinct texts of its inputs");
    json.require(
        (!(columns.isLongTable() || columns.hasText())
                || columns.sourceOfValues().size() == inputSize)
            && (!columns.isLongTable() || columns.outputs().size() == outputSize),
        "one name for each input and output");
    return columns;
  }
}
