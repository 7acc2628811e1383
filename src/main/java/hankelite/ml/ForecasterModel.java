package hankelite.ml;

import hankelite.HankeliteException;
import hankelite.internal.forecast.history.Fleet;
import hankelite.internal.forecast.io.ForecastJobs;
import hankelite.internal.forecast.io.ForecastTable;
import hankelite.internal.forecast.model.Backtest;
import hankelite.internal.forecast.model.FittedForecast;
import hankelite.internal.forecast.model.Origins;
import hankelite.internal.forecast.model.Quantiles;
import hankelite.internal.io.cells.Times;
import hankelite.internal.io.tables.Bounds;
import hankelite.internal.io.tables.IdCells;
import hankelite.internal.io.tables.Predictions;
import hankelite.internal.io.tables.RowInput;
import hankelite.internal.io.tables.Table;
import hankelite.internal.rows.IdOrder;
import hankelite.internal.rows.Records;
import hankelite.internal.rows.SeriesColumns;
import hankelite.internal.schema.Counted;
import hankelite.internal.schema.Interval;
import hankelite.internal.series.io.SeriesPredictions;
import hankelite.internal.spark.Session;
import hankelite.internal.time.TimeUse;
import hankelite.model.ForecastModel;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Turns a history into its forecasts: the table that {@code predict} writes, with one row for each
 * id, origin and lead. {@link #transform} reads the data frame when it is called.
 */
public final class ForecasterModel extends HankeliteModel<ForecasterModel, ForecastModel>
    implements ForecastParams<ForecasterModel> {
  private static final long serialVersionUID = 1;

  /** For Spark Connect's own use: it lists only stages with such a constructor. */
  public ForecasterModel() {
    this(Stages.uid(Forecaster.class));
  }

  /** For Spark's own use, when it loads or copies a stage. */
  public ForecasterModel(String uid) {
    super(uid, ForecastModel.class);
  }

  public static MLReader<ForecasterModel> read() {
    return reader(ForecasterModel.class, ForecasterModel::new);
  }

  public static ForecasterModel load(String path) {
    return read().load(path);
  }

  /** Returns a stage that runs a model file of the commands. */
  public static ForecasterModel fromFile(String path) {
    return new ForecasterModel().holdingFile(SparkSession.active(), path);
  }

  static void check(ForecastParams<?> stage) {
    Quantiles.requireLevel((Double) stage.getOrDefault(stage.level()));
    if (stage.isDefined(stage.backtestFrom()) && !stage.isDefined(stage.every())) {
      throw HankeliteException.usage("backtestFrom starts a backtest. Set every too.");
    }
  }

  /** Returns the columns of a {@link ForecastTable}, which are known without reading any row. */
  static StructType forecastsOf(SeriesColumns columns, StructType history) {
    Table.places(history, RowInput.names(columns));
    var schema = new StructType();
    for (StructField id : fields(history, columns.id())) {
      schema =
          schema.add(
              id.name(), IdCells.isWhole(id.dataType()) ? id.dataType() : DataTypes.StringType);
    }
    List<StructField> times =
        columns.time() == null
            ? List.of(DataTypes.createStructField("time", DataTypes.LongType, true))
            : fields(history, columns.time());
    for (StructField time : times) {
      schema =
          Stages.adding(
              schema,
              time.name(),
              ForecastTable.isFraction(time.dataType()) ? DataTypes.DoubleType : time.dataType());
    }
    schema =
        Stages.adding(
            schema,
            "origin",
            times.size() == 1
                ? schema.fields()[schema.size() - 1].dataType()
                : DataTypes.StringType);
    schema = Stages.adding(schema, "lead", DataTypes.LongType);
    for (String name : SeriesPredictions.addedTo(columns.outputs())) {
      schema = Stages.adding(schema, name, DataTypes.DoubleType);
    }
    return schema;
  }

  private static List<StructField> fields(StructType schema, @Nullable String key) {
    return Arrays.stream(Table.places(schema, Stream.ofNullable(key).toList()))
        .mapToObj(place -> schema.fields()[place])
        .toList();
  }

  @Override
  public StructType transformSchema(StructType schema) {
    check(this);
    return forecastsOf(((FittedForecast) fitted()).columns(), schema);
  }

  @Override
  public Dataset<Row> transform(Dataset<?> dataset) {
    Stages.requireBatch(
        dataset,
        "A forecast adapts to each id's whole history, so give it a table and not a stream.");
    StructType schema = transformSchema(dataset.schema());
    Session session = Stages.session(dataset.sparkSession());
    var model = (FittedForecast) fitted();
    Table table = Table.of(session, dataset.toDF(), model.reading());
    SeriesColumns columns =
        ForecastJobs.columnsIn(table, model, model.columns().id(), model.columns().time());
    Origins origins = origins(model, table);
    Fleet fleet =
        model.fleet(
            Records.lasting(
                    RowInput.forModel(table, columns, false), columns, IdOrder.of(columns.id()), 1)
                .withoutStrays(TimeUse.GRID, table::describe, session.progress()::warn),
            Double.POSITIVE_INFINITY);
    if (isDefined(every())) {
      long without = Backtest.idsWithoutOrigin(fleet, origins, model.steps());
      if (without == fleet.survey().ids()) {
        throw Backtest.nothingToTest(model);
      } else if (without > 0) {
        session
            .progress()
            .warn("Left out " + Counted.of(without, "id") + " too short to backtest.");
      }
    }
    Predictions forecasts =
        ForecastTable.of(model, table, fleet, origins, (Double) getOrDefault(level()));
    return Stages.frame(session, forecasts, schema);
  }

  private Origins origins(FittedForecast model, Table table) {
    if (!isDefined(every())) {
      return Origins.LAST_ROW;
    }
    Interval period = Interval.ALL;
    if (isDefined(backtestFrom())) {
      String from = getOrDefault(backtestFrom());
      period =
          new Interval(
              Times.parse(from, RowInput.localReading(table, model.columns())),
              Double.POSITIVE_INFINITY);
      if (Double.isNaN(period.from())) {
        throw HankeliteException.usage(
            "backtestFrom takes a number or a time such as 2026-03-02T06:00, not '%s'.", from);
      }
      Bounds.check(table, model.columns().time(), period);
    }
    return Origins.rolling((Integer) getOrDefault(every()), period.from(), model.steps());
  }
}
