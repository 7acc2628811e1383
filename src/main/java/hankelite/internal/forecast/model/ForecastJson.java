package hankelite.internal.forecast.model;

import com.google.common.collect.Comparators;
import com.google.common.primitives.Doubles;
import hankelite.FitReport;
import hankelite.ForecastOptions.Absent;
import hankelite.HankeliteException;
import hankelite.internal.forecast.history.Horizon;
import hankelite.internal.forecast.proposals.Common;
import hankelite.internal.forecast.proposals.DirectMap;
import hankelite.internal.forecast.proposals.Domain;
import hankelite.internal.forecast.proposals.EffectPrior;
import hankelite.internal.forecast.proposals.Inputs;
import hankelite.internal.forecast.proposals.Proposals;
import hankelite.internal.forecast.proposals.Recursion;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.rows.SeriesColumns;
import hankelite.internal.schema.Limits;
import hankelite.internal.schema.Omissible;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.store.JsonValue;
import hankelite.internal.time.Cadence;
import hankelite.internal.time.Clock;
import hankelite.internal.time.Holidays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The body of a model file for forecasts. */
public final class ForecastJson {
  /** No weight comes near this. */
  private static final double LARGEST = 1e30;

  private record Columns(
      List<String> outputs,
      @Omissible @Nullable List<String> inputs,
      @Omissible @Nullable List<String> categories,
      @Omissible @Nullable String id,
      @Omissible @Nullable String time) {}

  private record Whole<T>(T whole) {}

  /** What one domain has learned. A file of version 2 has only its maps. */
  private record Maps(
      Domain domain,
      List<Whole<DirectMap>> direct,
      List<Whole<Recursion>> recursions,
      @Omissible @Nullable EffectPrior effects,
      @Omissible @Nullable Blend blend) {}

  private ForecastJson() {}

  /** Returns the fields that say what is forecast. */
  public static Map<String, Object> describe(FittedForecast model) {
    SeriesColumns columns = model.columns();
    var json = new LinkedHashMap<String, Object>();
    json.put("steps", model.steps());
    json.put("season", model.season());
    json.put("seasonByCalendar", model.ensemble().horizon().byCalendar());
    json.put(
        "columns",
        new Columns(
            columns.outputs(),
            columns.inputs(),
            columns.categories(),
            columns.id(),
            columns.time()));
    json.put("timeStep", model.cadence().size());
    json.put("timeStepUnit", model.cadence().unit());
    Optional.ofNullable(model.absent()).ifPresent(absent -> json.put("absent", absent));
    json.put("usualLength", model.usualLength());
    json.put("known", model.ensemble().inputs());
    return json;
  }

  public static Map<String, Object> write(FittedForecast model) {
    Map<String, Object> json = describe(model);
    json.put("reading", model.reading());
    json.put("report", model.report());
    var maps = new ArrayList<Maps>();
    for (Common each : model.ensemble().commons()) {
      maps.add(
          new Maps(
              each.domain(),
              each.direct().stream().map(Whole::new).toList(),
              each.recursions().stream().map(Whole::new).toList(),
              each.effects(),
              model.ensemble().blends().get(maps.size())));
    }
    json.put("maps", maps);
    return json;
  }

  public static FittedForecast read(JsonValue json) {
    // A file with a favor is of version 2, which held a contest where there is now a blend.
    boolean migrated = json.optional("favor").isPresent();
    FitReport report = json.get("report").as(FitReport.class);
    int steps = json.get("steps").integer(1, Limits.MAX_STEPS);
    int season = json.get("season").integer(1, Limits.MAX_SEASON);
    // Version 2 had a unit for weekdays, which are now days whose weekends are closed.
    boolean weekdays = migrated && json.get("timeStepUnit").as(String.class).equals("weekday");
    Cadence cadence = weekdays ? new Cadence(Cadence.Unit.DAY, 1) : readCadence(json);
    boolean byCalendar =
        migrated
            ? (weekdays ? 5 : cadence.season().orElse(0)) == season
            : json.get("seasonByCalendar").as(boolean.class);
    ReadOptions reading = json.get("reading").as(ReadOptions.class);
    SeriesColumns columns =
        readColumns(json.get("columns"), Clock.of(reading, cadence.unit() != Cadence.Unit.NUMBER));
    Inputs inputs = migrated ? Inputs.NONE : readInputs(json.get("known"), columns);
    List<Common> commons =
        json.get("maps").list(each -> readCommon(each, steps, migrated ? -1 : inputs.features()));
    json.get("maps")
        .require(
            !commons.isEmpty()
                && commons.stream()
                    .map(Common::domain)
                    .toList()
                    .equals(Stream.of(Domain.values()).limit(commons.size()).toList()),
            "a list that begins with the plain domain");
    int usualLength =
        migrated
            ? (int)
                (report.counts().getOrDefault("rows", 0L)
                    / Math.max(1, report.counts().getOrDefault("ids", 1L)))
            : json.get("usualLength").integer(0, Integer.MAX_VALUE);

    List<Blend> blends =
        migrated
            ? commons.stream()
                .map(each -> Blend.prior(steps, usualLength, trust(json.get("favor"))))
                .toList()
            : json.get("maps").list(each -> readBlend(each.get("blend")));
    return new FittedForecast(
        columns,
        cadence,
        json.optional("absent").map(absent -> absent.as(Absent.class)).orElse(null),
        usualLength,
        new Ensemble(new Horizon(steps, season, byCalendar), inputs, commons, blends),
        reading,
        report);
  }

  /** Version 2 favored its maps 2, 8 or 32 times, which gives them none, 42 or 83% of the prior. */
  private static double trust(JsonValue favor) {
    favor.require(favor.number() >= 2 && favor.number() <= 32, "from 2 to 32");
    return 0.3 * Math.log(favor.number() / 2);
  }

  private static Cadence readCadence(JsonValue json) {
    var cadence =
        new Cadence(json.get("timeStepUnit").as(Cadence.Unit.class), json.get("timeStep").number());
    boolean calendar = cadence.unit().compareTo(Cadence.Unit.DAY) >= 0;
    json.get("timeStep")
        .require(
            cadence.size() > 0 && (!calendar || (cadence.size() % 1 == 0 && cadence.size() < 1e5)),
            "a positive step");
    return cadence;
  }

  private static SeriesColumns readColumns(JsonValue json, Clock clock) {
    Columns names = json.as(Columns.class);
    SeriesColumns columns =
        FittedForecast.roles(
            names.outputs,
            Objects.requireNonNullElse(names.inputs, List.of()),
            Objects.requireNonNullElse(names.categories, List.of()),
            names.id,
            names.time);
    json.require(columns.problem().isEmpty(), "columns with one role each");
    return columns.keyedBy(names.id, names.time, names.time == null ? Clock.PLAIN : clock);
  }

  private static Inputs readInputs(JsonValue json, SeriesColumns columns) {
    Inputs inputs = json.as(Inputs.class);
    json.require(
        inputs.levels().size() == columns.categories().size()
            && inputs.numbers() + inputs.levels().size() == columns.inputs().size()
            && inputs.day() >= 0
            && Double.isFinite(inputs.day()),
        "what the columns' inputs hold");
    try {
      Optional.ofNullable(inputs.holidays()).ifPresent(Holidays::of);
    } catch (HankeliteException unknown) {
      json.get("holidays").require(false, "a code that this release knows");
    }
    return inputs;
  }

  /** Reads one domain, which has effects unless {@code features} is negative. */
  private static Common readCommon(JsonValue json, int steps, int features) {
    Maps maps = json.as(Maps.class);
    List<DirectMap> direct = maps.direct.stream().map(Whole::whole).toList();
    List<Recursion> recursions = maps.recursions.stream().map(Whole::whole).toList();
    IntPredicate fits = context -> context >= 1 && context <= Limits.MAX_SEASON + 1;
    json.get("direct")
        .require(
            direct.stream()
                .allMatch(
                    map ->
                        fits.test(map.context())
                            && map.future().rows() == steps
                            && map.future().columns() == map.past().rows()),
            "maps from one context to " + steps + " steps");
    json.get("recursions")
        .require(
            recursions.stream().mapToInt(Recursion::context).allMatch(fits),
            "weights for one context");
    if (features < 0) {
      return new Common(maps.domain, direct, recursions, EffectPrior.vague(0));
    }
    JsonValue effects = json.get("effects");
    return new Common(
        maps.domain,
        direct,
        recursions,
        new EffectPrior(
            within(effects.get("mean"), features, -LARGEST),
            within(effects.get("variance"), features, 1 / LARGEST)));
  }

  private static Blend readBlend(JsonValue json) {
    double[][] shapes = json.get("shapes").matrix(2, Blend.KNOTS);
    json.get("shapes")
        .require(
            Stream.of(shapes)
                .allMatch(
                    shape ->
                        Comparators.isInOrder(
                            Doubles.asList(shape), (a, b) -> (int) Math.signum(a - b))),
            "in rising order");
    return new Blend(
        json.get("center").vector(Proposals.TRAITS),
        within(json.get("scale"), Proposals.TRAITS, 1 / LARGEST),
        Matrix.of(json.get("weights").matrix(Proposals.COUNT, Blend.TERMS)),
        json.get("spread").vector(Blend.SPREAD_TERMS),
        Matrix.of(shapes));
  }

  private static double[] within(JsonValue json, int length, double least) {
    double[] values = json.vector(length);
    json.require(
        Arrays.stream(values).allMatch(value -> value >= least && value <= LARGEST),
        "from " + least + " to " + LARGEST);
    return values;
  }
}
