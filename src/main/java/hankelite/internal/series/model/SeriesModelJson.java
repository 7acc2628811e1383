package hankelite.internal.series.model;

import hankelite.FitReport;
import hankelite.internal.hankel.spectral.LinearModel;
import hankelite.internal.hankel.sums.Encoding;
import hankelite.internal.hankel.sums.LagSums;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.rows.SeriesColumns;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.series.alarm.CalibrationJson;
import hankelite.internal.series.statespace.StateSpaceModel;
import hankelite.internal.series.steps.Dynamics;
import hankelite.internal.series.steps.SeriesCode;
import hankelite.internal.series.steps.SeriesLayout;
import hankelite.internal.series.window.Fallback;
import hankelite.internal.series.window.WindowModel;
import hankelite.internal.store.JsonValue;
import hankelite.internal.store.WeightsJson;
import hankelite.internal.time.Clock;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;

/** The body of a model file for a series. */
public final class SeriesModelJson {
  private static final int MAX_HORIZON = 10_000;

  private SeriesModelJson() {}

  public static Map<String, Object> write(FittedSeries model) {
    var json = new LinkedHashMap<String, Object>();
    json.put("window", model.window());
    json.put("reading", model.reading());
    json.put("report", model.report());
    json.putAll(writeCode(model.code()));
    json.putAll(model.dynamics().write());
    json.put("linear", model.baseline().coefficients());
    json.put("ranges", model.ranges());
    json.putAll(IntervalsJson.write(model.intervals()));
    Optional.ofNullable(model.calibration())
        .ifPresent(kept -> json.put("alarms", CalibrationJson.write(kept)));
    return json;
  }

  public static FittedSeries read(JsonValue json) {
    SeriesCode code = readCode(json);
    int p = code.outputSize();
    Dynamics dynamics =
        json.optional(StateSpaceModel.FIELD).isPresent()
            ? StateSpaceModel.read(json, code)
            : readWindowed(json, code);
    int window = (json.get("linear").as(Matrix.class).rows() - 1) / code.layout().size();
    json.get("linear")
        .require(
            window >= 1 && window <= dynamics.window() && LinearModel.fits(window, p),
            "of a window no longer than the model's");
    return new FittedSeries(
        dynamics,
        code,
        new LinearModel(
            window, Matrix.of(json.get("linear").matrix(1 + window * code.layout().size(), p))),
        IntervalsJson.read(json, p),
        WeightsJson.readRanges(json, code.layout().columns().numeric().size()),
        json.get("reading").as(ReadOptions.class),
        json.get("report").as(FitReport.class),
        json.optional("alarms")
            .map(kept -> CalibrationJson.read(kept, p, code.horizon()))
            .orElse(null));
  }

  private static WindowModel readWindowed(JsonValue json, SeriesCode code) {
    int window = readWindow(json, code);
    return new WindowModel(
        WeightsJson.readRnn(json.get("weights"), code.inputSize(), code.outputSize()),
        window,
        json.optional(Fallback.FIELD).map(kept -> Fallback.read(kept, code, window)).orElse(null));
  }

  public static int readWindow(JsonValue json, SeriesCode code) {
    int window = json.get("window").integer(1, LagSums.MAX_LAGS / code.layout().size());
    json.get("window").require(LinearModel.fits(window, code.outputSize()), "a shorter window");
    return window;
  }

  public static Map<String, Object> writeCode(SeriesCode code) {
    var json = new LinkedHashMap<String, Object>();
    json.put("columns", code.layout().columns());
    json.put("levels", code.layout().levels());
    json.put("timeStep", code.step());
    json.put("dated", code.layout().columns().clock().dated());
    json.put("encoding", code.encoding());
    return json;
  }

  public static SeriesCode readCode(JsonValue json) {
    boolean dated = json.optional("dated").map(flag -> flag.as(boolean.class)).orElse(false);
    Clock clock = Clock.of(json.get("reading").as(ReadOptions.class), dated).explained();
    SeriesColumns columns = readColumns(json.get("columns"), clock);
    List<List<String>> levels = json.get("levels").list(names -> names.listOf(String.class));
    json.get("levels")
        .require(
            levels.size() == columns.categories().size()
                && levels.stream()
                    .allMatch(names -> names.equals(List.copyOf(new TreeSet<>(names)))),
            "the sorted levels of each category");
    var layout = new SeriesLayout(columns, levels);
    Encoding encoding = json.get("encoding").as(Encoding.class);
    json.get("encoding")
        .require(
            encoding.constant()
                && encoding.rawSize() == layout.size()
                && encoding.size() == 1 + layout.size()
                && Arrays.stream(layout.outputFeatures())
                    .allMatch(k -> encoding.map().get(k, k) > 0),
            "a constant and a scale for each of " + layout.size() + " features");
    json.get("timeStep").require(json.get("timeStep").number() >= 0, "0 or more");
    return new SeriesCode(layout, encoding, json.get("timeStep").number());
  }

  private static SeriesColumns readColumns(JsonValue json, Clock clock) {
    SeriesColumns columns = json.as(SeriesColumns.class);
    json.get("horizon")
        .require(
            columns.horizon() >= 1 && columns.horizon() <= MAX_HORIZON, "from 1 to " + MAX_HORIZON);
    json.require(
        columns.values().size() <= LagSums.MAX_LAGS && columns.problem().isEmpty(),
        "columns with one role each");
    return columns.keyedBy(columns.id(), columns.time(), clock);
  }
}
