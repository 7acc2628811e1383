package hankelite.ml;

import hankelite.HankeliteException;
import hankelite.internal.Kinds;
import hankelite.internal.io.streams.ById;
import hankelite.internal.io.streams.InvalidRows.Policy;
import hankelite.internal.io.streams.RowWise;
import hankelite.internal.io.tables.Predictions;
import hankelite.internal.io.tables.RowInput;
import hankelite.internal.io.tables.Table;
import hankelite.internal.rows.IdOrder;
import hankelite.internal.rows.Records;
import hankelite.internal.rows.SeriesColumns;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.series.io.LiveSeries;
import hankelite.internal.series.io.SeriesPredictions;
import hankelite.internal.series.model.FittedSeries;
import hankelite.internal.spark.Session;
import hankelite.internal.time.TimeUse;
import hankelite.model.SeriesModel;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * Adds, for each label, its prediction and 95% interval: null where there is no full window. With
 * {@code falseAlarms} it also adds a score, an alarm and its cause. The data frame may be a stream.
 * For a table's predictions alone, {@link #transform} reads it once when it is called.
 */
public final class SeriesRegressionModel extends HankeliteModel<SeriesRegressionModel, SeriesModel>
    implements SeriesParams<SeriesRegressionModel> {
  private static final long serialVersionUID = 1;

  /** For Spark Connect's own use: it lists only stages with such a constructor. */
  public SeriesRegressionModel() {
    this(Stages.uid(SeriesRegression.class));
  }

  /** For Spark's own use, when it loads or copies a stage. */
  public SeriesRegressionModel(String uid) {
    super(uid, SeriesModel.class);
  }

  public static MLReader<SeriesRegressionModel> read() {
    return reader(SeriesRegressionModel.class, SeriesRegressionModel::new);
  }

  public static SeriesRegressionModel load(String path) {
    return read().load(path);
  }

  /** Returns a stage that runs a model file of the commands. */
  public static SeriesRegressionModel fromFile(String path) {
    return new SeriesRegressionModel().holdingFile(SparkSession.active(), path);
  }

  static StructType withPredictions(
      SeriesParams<?> stage, SeriesColumns columns, StructType schema) {
    Monitoring.check(stage);
    Table.places(schema, RowInput.names(columns));
    boolean alarms = Monitoring.alarms(stage) != null;
    StructType wider = schema;
    for (StructField added : LiveSeries.added(columns.outputs(), alarms).fields()) {
      wider = Stages.adding(wider, added.name(), added.dataType());
    }
    return Monitoring.withReasons(stage, wider);
  }

  /** Returns a table without its invalid rows, if the stage is set to pass over them. */
  static Dataset<Row> valid(
      SeriesParams<?> stage, Dataset<?> frame, SeriesColumns columns, ReadOptions reading) {
    return Monitoring.isLenient(stage)
        ? RowWise.valid(frame, LiveSeries.roles(columns, reading), LiveSeries.check(columns))
        : frame.toDF();
  }

  private FittedSeries series() {
    return (FittedSeries) fitted();
  }

  @Override
  public StructType transformSchema(StructType schema) {
    return withPredictions(this, series().columns(), schema);
  }

  @Override
  public Dataset<Row> transform(Dataset<?> dataset) {
    StructType schema = transformSchema(dataset.schema());
    Policy policy = Monitoring.policy(this, dataset);
    Dataset<Row> predicted =
        dataset.isStreaming() || Monitoring.alarms(this) != null || policy == Policy.KEEP
            ? byRow(dataset, policy)
            : byBlock(dataset, schema);
    if ((Boolean) getOrDefault(dropIncomplete())) {
      for (String label : fitted().outputs()) {
        var sum =
            Table.column(predicted, label)
                .plus(Table.column(predicted, label + SeriesPredictions.PREDICTED));
        predicted = predicted.filter(sum.isNotNull().and(functions.not(sum.isNaN())));
      }
    }
    return predicted;
  }

  private Dataset<Row> byRow(Dataset<?> dataset, Policy policy) {
    if ((Boolean) getOrDefault(simulate())) {
      throw HankeliteException.usage(
          "A free run cannot take a stream, raise alarms or keep invalid rows, so set simulate to"
              + " false on the model.");
    }
    var live =
        LiveSeries.ofFrame(series(), Kinds.FILES.fingerprint(series()), Monitoring.alarms(this));
    return ById.follow(
        dataset, live, live.added(), policy, Monitoring.timeout(this), /* newestFirst= */ false);
  }

  private Dataset<Row> byBlock(Dataset<?> dataset, StructType schema) {
    Session session = Stages.session(dataset.sparkSession());
    FittedSeries model = series();
    Table table =
        Table.of(session, valid(this, dataset, model.columns(), model.reading()), model.reading());
    Records records =
        Records.lasting(
                RowInput.forModel(table, model.columns(), true),
                model.columns(),
                IdOrder.COUNTED,
                model.lookBack())
            .withoutStrays(TimeUse.STEPS, table::describe, session.progress()::warn);
    Predictions predictions =
        SeriesPredictions.of(model, table, records, (Boolean) getOrDefault(simulate()));
    return Stages.frame(session, predictions, schema);
  }
}
