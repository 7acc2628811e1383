package hankelite.ml;

import hankelite.HankeliteException;
import hankelite.internal.forecast.history.Panel;
import hankelite.internal.forecast.io.ForecastJobs;
import hankelite.internal.forecast.io.ForecastTable;
import hankelite.internal.forecast.model.FittedForecast;
import hankelite.internal.forecast.model.ForecastRun;
import hankelite.internal.forecast.model.Origins;
import hankelite.internal.io.cells.Times;
import hankelite.internal.io.tables.Bounds;
import hankelite.internal.io.tables.IdCells;
import hankelite.internal.io.tables.Predictions;
import hankelite.internal.io.tables.RowInput;
import hankelite.internal.io.tables.Table;
import hankelite.internal.rows.IdOrder;
import hankelite.internal.rows.Records;
import hankelite.internal.rows.SeriesColumns;
import hankelite.internal.schema.Interval;
import hankelite.internal.schema.Limits;
import hankelite.internal.spark.Session;
import hankelite.internal.time.TimeUse;
import hankelite.model.ForecastModel;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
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
    Limits.requireLevel((Double) stage.getOrDefault(stage.level()));
    ForecastRun.requireQuantiles(quantilesOf(stage));
    if (stage.isDefined(stage.backtestFrom()) && !stage.isDefined(stage.every())) {
      throw HankeliteException.usage("backtestFrom starts a backtest. Set every too.");
    }
  }

  private static List<Double> quantilesOf(ForecastParams<?> stage) {
    return stage.isDefined(stage.quantiles())
        ? Arrays.stream(stage.getOrDefault(stage.quantiles())).boxed().toList()
        : List.of();
  }

  private static boolean addsActuals(ForecastParams<?> stage) {
    return stage.isDefined(stage.actuals()) && (Boolean) stage.getOrDefault(stage.actuals());
  }

  private static StructType idsOf(SeriesColumns columns, StructType history) {
    Table.places(history, RowInput.names(columns));
    var schema = new StructType();
    for (StructField id : fields(history, columns.id())) {
      schema =
          schema.add(
              id.name(), IdCells.isWhole(id.dataType()) ? id.dataType() : DataTypes.StringType);
    }
    return schema;
  }

  /** Returns the columns of a {@link ForecastTable}, which are known without reading any row. */
  static StructType forecastsOf(
      ForecastParams<?> stage, SeriesColumns columns, StructType history) {
    StructType schema = idsOf(columns, history);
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
    for (String name :
        ForecastTable.valueColumns(columns.outputs(), quantilesOf(stage), addsActuals(stage))) {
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
    return forecastsOf(this, ((FittedForecast) fitted()).columns(), schema);
  }

  @Override
  public Dataset<Row> transform(Dataset<?> dataset) {
    return run(
        dataset,
        isDefined(every()),
        this::transformSchema,
        (table, panel, run) ->
            ForecastTable.of(table, panel, run, quantilesOf(this), addsActuals(this)));
  }

  /**
   * Backtests a history, and returns what {@code evaluate --scores} writes: a row for each id and
   * label.
   */
  public Dataset<Row> scores(Dataset<?> dataset) {
    return run(dataset, true, this::scoresOf, ForecastTable::ofScores);
  }

  private StructType scoresOf(StructType history) {
    StructType schema =
        Stages.adding(
            idsOf(((FittedForecast) fitted()).columns(), history), "output", DataTypes.StringType);
    for (String name : ForecastTable.SCORES) {
      schema = Stages.adding(schema, name, DataTypes.DoubleType);
    }
    return schema;
  }

  private interface Job {
    Predictions on(Table table, Panel panel, ForecastRun run);
  }

  private Dataset<Row> run(
      Dataset<?> dataset, boolean rolling, UnaryOperator<StructType> answers, Job job) {
    Stages.requireBatch(
        dataset,
        "A forecast adapts to each id's whole history, so give it a table and not a stream.");
    StructType schema = answers.apply(dataset.schema());
    Session session = Stages.session(dataset.sparkSession());
    var model = (FittedForecast) fitted();
    Table table = Table.of(session, dataset.toDF(), model.reading());
    SeriesColumns columns =
        ForecastJobs.columnsIn(table, model, model.columns().id(), model.columns().time());
    ForecastRun run =
        model.run(
            rolling ? origins(model, table) : Origins.LAST_ROW, (Double) getOrDefault(level()));
    Consumer<String> warn = session.progress()::warn;
    Records records =
        Records.lasting(
                RowInput.forModel(table, columns, false), columns, IdOrder.of(columns.id()), 1)
            .withoutStrays(TimeUse.GRID, table::describe, warn);
    Panel panel = model.panel(records, Double.POSITIVE_INFINITY, run.origins(), warn);
    return Stages.frame(session, job.on(table, panel, run), schema);
  }

  private Origins origins(FittedForecast model, Table table) {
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
    return Origins.rolling(
        isDefined(every()) ? (Integer) getOrDefault(every()) : null, period.from(), model.steps());
  }
}
