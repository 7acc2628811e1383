package hankelite.internal.examples.learn;

import hankelite.internal.examples.model.VectorModelJson;
import hankelite.internal.hankel.sums.Encoding;
import hankelite.internal.hankel.sums.ExampleSurvey;
import hankelite.internal.hankel.sums.MomentTable;
import hankelite.internal.quality.Extremes;
import hankelite.internal.store.JsonValue;
import hankelite.internal.store.SumsCodec;
import hankelite.internal.store.WeightsJson;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The sums of examples in a statistics file. */
public final class ExampleSumsJson {
  private static final int MAX_BASIS_LENGTH = 64;

  private ExampleSumsJson() {}

  static Map<String, Object> write(ExampleStatistics sums, SumsCodec codec) {
    var json = new LinkedHashMap<String, Object>();
    json.put("columns", sums.columns());
    json.put("basisLength", sums.basisLength());
    json.put("encoding", sums.encoding());
    json.put("outputSize", sums.survey().outputSize());
    json.put("examples", List.copyOf(sums.survey().counts().values()));
    json.put("heldOutExamples", sums.survey().heldOut());
    json.put("skipped", sums.skipped());
    json.put("ranges", sums.survey().inputRanges());
    json.put("inputs", codec.write(sums.survey().inputs()));
    json.put("outputs", codec.write(sums.survey().outputs()));
    json.putAll(codec.write(sums.moments()));
    return json;
  }

  public static ExampleStatistics read(JsonValue json, SumsCodec codec) {
    Encoding encoding = json.get("encoding").as(Encoding.class);
    json.get("encoding").require(encoding.map().columns() == encoding.rawSize(), "invertible");
    int p = json.get("outputSize").integer(1, ExampleSurvey.MAX_WIDTH);
    MomentTable moments = codec.readTable(json, encoding.size(), p);
    List<Long> examples = json.get("examples").listOf(Long.class);
    var counts = new TreeMap<Integer, Long>();
    json.get("examples")
        .require(
            !examples.isEmpty() && examples.size() == moments.all().size(),
            "one count for each length");
    moments.all().keySet().forEach(length -> counts.put(length, examples.get(counts.size())));
    var survey =
        new ExampleSurvey(
            Map.of(),
            Map.of(),
            counts,
            json.get("heldOutExamples").as(long.class),
            codec.readScatter(json.get("inputs"), encoding.rawSize()),
            codec.readScatter(json.get("outputs"), p),
            Extremes.of(WeightsJson.readRanges(json, encoding.rawSize())),
            new Extremes(0));
    json.require(
        survey.inputs().count() > 0 && survey.outputs().count() > 0, "sums of some examples");
    return new ExampleStatistics(
        VectorModelJson.readColumns(json.get("columns"), encoding.rawSize(), p),
        json.get("basisLength").integer(1, MAX_BASIS_LENGTH),
        survey,
        encoding,
        moments,
        json.get("skipped").as(long.class));
  }
}
