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
import java.util.List;
import org.apache.spark.ml.Estimator;
import org.apache.spark.ml.param.IntParam;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.param.StringArrayParam;
import org.apache.spark.ml.util.DefaultParamsWritable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.types.StructType;

/**
 * Learns to forecast a whole horizon for each id, as {@code fit forecast} does. It has none of the
 * settings that the other estimators share.
 */
public final class Forecaster extends Estimator<ForecasterModel>
    implements ForecastParams<Forecaster>, TimeParams<Forecaster>, DefaultParamsWritable {
  private static final long serialVersionUID = 1;

  private final String uid;

  public Forecaster() {
    this(Stages.uid(Forecaster.class));
  }

  public Forecaster(String uid) {
    this.uid = uid;
    ForecasterModel.setDefaults(this);
  }

  public static MLReader<Forecaster> read() {
    return new StageReader<>(Forecaster.class, Forecaster::new);
  }

  public static Forecaster load(String path) {
    return read().load(path);
  }

  @Override
  public String uid() {
    return uid;
  }

  public StringArrayParam labelCols() {
    return new StringArrayParam(this, "labelCols", "columns to forecast");
  }

  public Param<String> timeCol() {
    return new Param<>(this, "timeCol", "column of times or step numbers");
  }

  public Param<String> idCol() {
    return new Param<>(this, "idCol", "column that separates series, or several, as in a,b");
  }

  public IntParam steps() {
    return new IntParam(this, "steps", "rows in one forecast");
  }

  public IntParam season() {
    return new IntParam(this, "season", "rows in one season; 1 means that there is none");
  }

  public Forecaster setLabelCols(String... value) {
    return Stages.with(this, labelCols(), value.clone());
  }

  public Forecaster setTimeCol(String value) {
    return Stages.with(this, timeCol(), value);
  }

  public Forecaster setIdCol(String value) {
    return Stages.with(this, idCol(), value);
  }

  public Forecaster setSteps(int value) {
    return Stages.with(this, steps(), value);
  }

  public Forecaster setSeason(int value) {
    return Stages.with(this, season(), value);
  }

  @Override
  public Forecaster setZone(String value) {
    return Stages.with(this, zone(), value);
  }

  private SeriesColumns columns() {
    for (Param<?> needed : List.of(labelCols(), timeCol(), steps())) {
      if (!isDefined(needed)) {
        throw HankeliteException.usage("Set %s, the %s.", needed.name(), needed.doc());
      }
    }
    SeriesColumns columns =
        FittedForecast.roles(
            List.of(getOrDefault(labelCols())),
            isDefined(idCol()) ? getOrDefault(idCol()) : null,
            getOrDefault(timeCol()));
    columns.requireConsistent();
    return columns;
  }

  private ForecastOptions options() {
    ForecastOptions options = ForecastOptions.ofSteps((Integer) getOrDefault(steps()));
    return isDefined(season()) ? options.withSeason((Integer) getOrDefault(season())) : options;
  }

  @Override
  public StructType transformSchema(StructType schema) {
    ForecasterModel.check(this);
    return ForecasterModel.forecastsOf(columns(), schema);
  }

  @Override
  public ForecasterModel fit(Dataset<?> dataset) {
    Stages.requireBatchToFit(dataset);
    transformSchema(dataset.schema());
    ForecastOptions options = options();
    ReadOptions reading = Stages.reading(this);
    Session session = Stages.session(dataset.sparkSession());
    Table table = Table.of(session, dataset.toDF(), reading);
    SeriesColumns columns = RowInput.onLocalClock(table, RowInput.resolve(table, columns()));
    try (var learner =
        ForecastLearner.open(
            RowInput.forFitting(table, columns, List.of()),
            columns,
            options,
            Interval.ALL,
            table::describe)) {
      session.progress().note(learner.plan());
      FittedForecast fitted = learner.learn(reading);
      fitted.report().warnings().forEach(session.progress()::warn);
      return copyValues(new ForecasterModel(uid).holding(fitted), ParamMap.empty()).setParent(this);
    }
  }

  @Override
  public Forecaster copy(ParamMap extra) {
    return defaultCopy(extra);
  }
}
