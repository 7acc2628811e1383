package hankelite.internal.series.learn;

import hankelite.internal.hankel.sums.LagSums;
import hankelite.internal.hankel.sums.MomentTable;
import hankelite.internal.series.model.SeriesModelJson;
import hankelite.internal.series.steps.SeriesCode;
import hankelite.internal.series.window.SeriesStatistics;
import hankelite.internal.store.JsonValue;
import hankelite.internal.store.SumsCodec;
import hankelite.internal.store.WeightsJson;
import java.util.Map;
import java.util.Set;

/** The sums of a series in a statistics file. */
public final class SeriesSumsJson {
  private SeriesSumsJson() {}

  static Map<String, Object> write(SeriesStatistics sums, SumsCodec codec) {
    Map<String, Object> json = SeriesModelJson.writeCode(sums.code());
    json.put("window", sums.lags().window());
    json.put("counts", sums.counts());
    json.put("ranges", sums.ranges());
    json.put("trainingLags", codec.write(sums.lags().training()));
    json.put("heldOutLags", codec.write(sums.lags().heldOut()));
    json.putAll(codec.write(sums.moments()));
    return json;
  }

  public static SeriesStatistics read(JsonValue json, SumsCodec codec) {
    SeriesCode code = SeriesModelJson.readCode(json);
    int window = SeriesModelJson.readWindow(json, code);
    int p = code.outputSize();
    int size = p + window * code.layout().size();
    var lags =
        new LagSums(
            p,
            code.layout().size(),
            window,
            codec.readScatter(json.get("trainingLags"), size),
            codec.readScatter(json.get("heldOutLags"), size));
    MomentTable moments = codec.readTable(json, code.inputSize(), p);
    json.require(
        moments.all().keySet().equals(Set.of(window))
            && moments.training().isEmpty() == (lags.training().count() == 0)
            && moments.heldOut().isEmpty() == (lags.heldOut().count() == 0),
        "the sums of its window");
    return new SeriesStatistics(
        code,
        lags,
        moments,
        json.get("counts").mapOf(Long.class),
        WeightsJson.readRanges(json, code.layout().columns().numeric().size()));
  }
}
