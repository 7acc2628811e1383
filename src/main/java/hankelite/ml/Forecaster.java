package hankelite.ml;

import hankelite.ForecastOptions;
import hankelite.HankeliteException;
import hankelite.internal.forecast.learn.ForecastLearner;
import hankelite.internal.forecast.model.FittedForecast;
import hankelite.internal.io.tables.RowInput;
import hankelite.internal.io.tables.Table;
import hankelite.internal.rows.SeriesColumns;
import hankelite.internal.schema.Interval;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.spark.Session;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.ml.param.IntParam;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.StringArrayParam;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;

/** Learns to forecast a whole horizon for each id, as {@code fit forecast} does. */
public final class Forecaster extends HankeliteEstimator<Forecaster, ForecasterModel>
    implements ForecastParams<Forecaster>, RecordParams<Forecaster> {
  private static final long serialVersionUID = 1;

  public Forecaster() {
    this(Stages.uid(Forecaster.class));
  }

  public Forecaster(String uid) {
    super(uid);
  }

  public static MLReader<Forecaster> read() {
    return new StageReader<>(Forecaster.class, Forecaster::new);
  }

  public static Forecaster load(String path) {
    return read().load(path);
  }

  public IntParam steps() {
    return new IntParam(this, "steps", "rows in one forecast");
  }

  public Forecaster setSteps(int value) {
    return Stages.with(this, steps(), value);
  }

  public IntParam season() {
    return new IntParam(this, "season", "rows in one season; 1 means that there is none");
  }

  public Forecaster setSeason(int value) {
    return Stages.with(this, season(), value);
  }

  public StringArrayParam inputCols() {
    return new StringArrayParam(this, "inputCols", "columns that are known ahead");
  }

  public Forecaster setInputCols(String... value) {
    return Stages.with(this, inputCols(), value.clone());
  }

  public Param<String> holidays() {
    return new Param<>(this, "holidays", "country or region of public holidays, such as DE-BY");
  }

  public Forecaster setHolidays(String value) {
    return Stages.with(this, holidays(), value);
  }

  public Param<String> absent() {
    return new Param<>(this, "absent", "what a row that is not there means: zero or missing");
  }

  public Forecaster setAbsent(String value) {
    return Stages.with(this, absent(), value);
  }

  private SeriesColumns columns() {
    for (Param<?> needed : List.of(labelCols(), timeCol(), steps())) {
      if (!isDefined(needed)) {
        throw HankeliteException.usage("Set %s, the %s.", needed.name(), needed.doc());
      }
    }
    SeriesColumns columns =
        FittedForecast.roles(
            Stages.names(this, labelCols()),
            Stages.names(this, inputCols()),
            List.of(),
            Stages.text(this, idCol()),
            getOrDefault(timeCol()));
    columns.requireConsistent();
    return columns;
  }

  private ForecastOptions options() {
    ForecastOptions options = ForecastOptions.ofSteps((Integer) getOrDefault(steps()));
    options = isDefined(season()) ? options.withSeason((Integer) getOrDefault(season())) : options;
    options = isDefined(holidays()) ? options.withHolidays(getOrDefault(holidays())) : options;
    return isDefined(absent()) ? options.withAbsent(absentNamed(getOrDefault(absent()))) : options;
  }

  private static ForecastOptions.Absent absentNamed(String name) {
    return Arrays.stream(ForecastOptions.Absent.values())
        .filter(each -> each.name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(
            () -> HankeliteException.usage("absent is zero or missing, and not '%s'.", name));
  }

  @Override
  public StructType transformSchema(StructType schema) {
    ForecasterModel.check(this);
    return ForecasterModel.forecastsOf(this, columns(), schema);
  }

  @Override
  ForecasterModel learn(Session session, Dataset<Row> frame) {
    ForecastOptions options = options();
    ReadOptions reading = Stages.reading(this);
    Table table = Table.of(session, frame, reading);
    SeriesColumns columns = RowInput.onLocalClock(table, RowInput.resolve(table, columns()));
    try (var learner =
        ForecastLearner.open(
            RowInput.forFitting(table, columns, columns.categories()),
            columns,
            options,
            Interval.ALL,
            table::describe)) {
      session.progress().note(learner.plan());
      return new ForecasterModel(uid()).holding(learner.learn(reading));
    }
  }
}
