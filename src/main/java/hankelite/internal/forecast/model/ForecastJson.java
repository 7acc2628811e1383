package hankelite.internal.forecast.model;

import hankelite.internal.linalg.Matrix;
import hankelite.internal.rows.SeriesColumns;
import hankelite.internal.schema.Limits;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.store.JsonValue;
import hankelite.internal.store.ReadOptionsJson;
import hankelite.internal.store.ReportJson;
import hankelite.internal.store.WeightsJson;
import hankelite.internal.time.Cadence;
import hankelite.internal.time.Clock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/** The body of a model file for forecasts. */
public final class ForecastJson {
  private ForecastJson() {}

  /** Returns the fields that say what is forecast. */
  public static Map<String, Object> describe(FittedForecast model) {
    var columns = new LinkedHashMap<String, Object>();
    columns.put("outputs", model.outputs());
    Optional.ofNullable(model.columns().id()).ifPresent(name -> columns.put("id", name));
    Optional.ofNullable(model.columns().time()).ifPresent(name -> columns.put("time", name));
    var json = new LinkedHashMap<String, Object>();
    json.put("steps", model.steps());
    json.put("season", model.season());
    json.put("columns", columns);
    json.put("timeStep", model.cadence().size());
    json.put("timeStepUnit", model.cadence().unit().name().toLowerCase(Locale.ROOT));
    return json;
  }

  public static Map<String, Object> write(FittedForecast model) {
    Map<String, Object> json = describe(model);
    json.put("reading", ReadOptionsJson.write(model.reading()));
    json.put("report", ReportJson.write(model.report()));
    json.put("favor", model.favor());
    json.put("widths", model.quantiles().widths());
    json.put("maps", model.maps().stream().map(ForecastJson::write).toList());
    return json;
  }

  private static Map<String, Object> write(CommonMaps maps) {
    var json = new LinkedHashMap<String, Object>();
    json.put("domain", maps.domain().name().toLowerCase(Locale.ROOT));
    json.put(
        "direct",
        write(
            maps.direct(),
            map ->
                new TreeMap<>(
                    Map.of("past", map.past().toRows(), "future", map.future().toRows()))));
    json.put("recursions", write(maps.recursions(), Recursion::weights));
    return json;
  }

  private static <P extends Extrapolator> List<Map<String, Object>> write(
      List<Refitted<P>> all, Function<P, Object> weights) {
    var entries = new ArrayList<Map<String, Object>>();
    for (Refitted<P> each : all) {
      var json = new LinkedHashMap<String, Object>();
      json.put("whole", weights.apply(each.whole()));
      if (!each.early().equals(each.whole())) {
        json.put("early", weights.apply(each.early()));
      }
      entries.add(json);
    }
    return entries;
  }

  public static FittedForecast read(JsonValue json) {
    var horizon =
        new Horizon(
            json.get("steps").integer(1, Limits.MAX_STEPS),
            json.get("season").integer(1, Limits.MAX_SEASON));
    var cadence =
        new Cadence(
            json.get("timeStepUnit").constant(Cadence.Unit.class), json.get("timeStep").number());
    boolean calendar = cadence.unit().compareTo(Cadence.Unit.DAY) >= 0;
    json.get("timeStep")
        .require(
            cadence.size() > 0 && (!calendar || (cadence.size() % 1 == 0 && cadence.size() < 1e5)),
            "a positive step");
    ReadOptions reading = ReadOptionsJson.read(json.get("reading"));
    List<CommonMaps> maps = json.get("maps").list(each -> readMaps(each, horizon.steps()));
    json.get("maps")
        .require(
            !maps.isEmpty() && maps.get(0).domain() == Domain.PLAIN,
            "a list that begins with the plain domain");
    double favor = json.get("favor").number();
    json.get("favor").require(favor > 0 && favor < 1e6, "a positive weight");
    double[] widths = json.get("widths").vector(Quantiles.LEVELS.size());
    json.get("widths").require(Arrays.stream(widths).allMatch(width -> width >= 0), "0 or more");
    return new FittedForecast(
        readColumns(json.get("columns"), Clock.of(reading, cadence.unit() != Cadence.Unit.NUMBER)),
        cadence,
        horizon,
        maps,
        favor,
        new Quantiles(widths),
        reading,
        ReportJson.read(json.get("report")));
  }

  private static SeriesColumns readColumns(JsonValue json, Clock clock) {
    String id = json.optional("id").map(JsonValue::text).orElse(null);
    String time = json.optional("time").map(JsonValue::text).orElse(null);
    SeriesColumns columns =
        FittedForecast.roles(json.get("outputs").list(JsonValue::text), id, time);
    json.require(columns.problem().isEmpty(), "columns with one role each");
    return columns.keyedBy(id, time, time == null ? Clock.PLAIN : clock);
  }

  private static CommonMaps readMaps(JsonValue json, int steps) {
    return new CommonMaps(
        json.get("domain").constant(Domain.class),
        read(
            json.get("direct"),
            map -> {
              Matrix past = WeightsJson.readMatrix(map.get("past"));
              return new DirectMap(past, Matrix.of(map.get("future").matrix(steps, past.rows())));
            }),
        read(json.get("recursions"), weights -> new Recursion(weights.vector())));
  }

  private static <P extends Extrapolator> List<Refitted<P>> read(
      JsonValue json, Function<JsonValue, P> weights) {
    List<Refitted<P>> all =
        json.list(
            each -> {
              P whole = weights.apply(each.get("whole"));
              P early = each.optional("early").map(weights).orElse(whole);
              each.require(
                  early.context() == whole.context()
                      && whole.context() >= 1
                      && whole.context() <= Limits.MAX_SEASON + 1,
                  "weights for one context");
              return new Refitted<>(early, whole);
            });
    json.require(!all.isEmpty(), "a list of weights");
    return all;
  }
}
