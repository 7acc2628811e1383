package hankelite.internal.forecast.model;

import hankelite.FitReport;
import hankelite.internal.rows.SeriesColumns;
import hankelite.internal.schema.Limits;
import hankelite.internal.schema.Omissible;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.store.JsonValue;
import hankelite.internal.time.Cadence;
import hankelite.internal.time.Clock;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The body of a model file for forecasts. */
public final class ForecastJson {
  private record Columns(
      List<String> outputs, @Omissible @Nullable String id, @Omissible @Nullable String time) {}

  private ForecastJson() {}

  /** Returns the fields that say what is forecast. */
  public static Map<String, Object> describe(FittedForecast model) {

    var json = new LinkedHashMap<String, Object>();
    json.put("steps", model.steps());
    json.put("season", model.season());
    json.put("columns", new Columns(model.outputs(), model.columns().id(), model.columns().time()));
    json.put("timeStep", model.cadence().size());
    json.put("timeStepUnit", model.cadence().unit());
    return json;
  }

  public static Map<String, Object> write(FittedForecast model) {
    Map<String, Object> json = describe(model);
    json.put("reading", model.reading());
    json.put("report", model.report());
    json.put("favor", model.favor());
    json.put("widths", model.quantiles().widths());
    json.put("maps", model.maps());
    return json;
  }

  public static FittedForecast read(JsonValue json) {
    var horizon =
        new Horizon(
            json.get("steps").integer(1, Limits.MAX_STEPS),
            json.get("season").integer(1, Limits.MAX_SEASON));
    var cadence =
        new Cadence(json.get("timeStepUnit").as(Cadence.Unit.class), json.get("timeStep").number());
    boolean calendar = cadence.unit().compareTo(Cadence.Unit.DAY) >= 0;
    json.get("timeStep")
        .require(
            cadence.size() > 0 && (!calendar || (cadence.size() % 1 == 0 && cadence.size() < 1e5)),
            "a positive step");
    ReadOptions reading = json.get("reading").as(ReadOptions.class);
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
        json.get("report").as(FitReport.class));
  }

  private static SeriesColumns readColumns(JsonValue json, Clock clock) {
    Columns names = json.as(Columns.class);
    SeriesColumns columns = FittedForecast.roles(names.outputs, names.id, names.time);
    json.require(columns.problem().isEmpty(), "columns with one role each");
    return columns.keyedBy(names.id, names.time, names.time == null ? Clock.PLAIN : clock);
  }

  private static CommonMaps readMaps(JsonValue json, int steps) {
    CommonMaps maps = json.as(CommonMaps.class);
    json.get("direct")
        .require(
            areSound(
                maps.direct(),
                map -> map.future().rows() == steps && map.future().columns() == map.past().rows()),
            "maps from one context to " + steps + " steps");
    json.get("recursions")
        .require(areSound(maps.recursions(), any -> true), "weights for one context");
    return maps;
  }

  private static <P extends Extrapolator> boolean areSound(
      List<Refitted<P>> all, Predicate<P> fits) {
    return !all.isEmpty()
        && all.stream()
            .allMatch(
                each ->
                    each.early().context() == each.whole().context()
                        && each.whole().context() >= 1
                        && each.whole().context() <= Limits.MAX_SEASON + 1
                        && fits.test(each.early())
                        && fits.test(each.whole()));
  }
}
