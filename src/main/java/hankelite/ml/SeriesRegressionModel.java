package hankelite.ml;

import hankelite.HankeliteException;
import hankelite.internal.Kinds;
import hankelite.internal.io.follow.LiveModel;
import hankelite.internal.io.streams.ById;
import hankelite.internal.io.streams.InvalidRows.Policy;
import hankelite.internal.io.streams.RowWise;
import hankelite.internal.io.tables.Predictions;
import hankelite.internal.io.tables.RowInput;
import hankelite.internal.io.tables.Table;
import hankelite.internal.kind.Detection;
import hankelite.internal.quality.AlarmRule;
import hankelite.internal.rows.IdOrder;
import hankelite.internal.rows.Records;
import hankelite.internal.rows.SeriesColumns;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.series.io.LiveIncidents;
import hankelite.internal.series.io.LiveSeries;
import hankelite.internal.series.io.SeriesPredictions;
import hankelite.internal.series.model.FittedSeries;
import hankelite.internal.spark.Session;
import hankelite.internal.time.TimeUse;
import hankelite.model.SeriesModel;
import java.util.Objects;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Adds, for each label, its prediction and 95% interval: null where there is no full window. With
 * {@code falseAlarms} it also adds a score, an alarm, its cause and its kind; with {@code
 * incidents} it gives those instead. The data frame may be a stream. For a table's predictions
 * alone, {@link #transform} reads it once when it is called.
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
    if ((Boolean) stage.getOrDefault(stage.incidents())) {
      return LiveIncidents.schema(columns, schema);
    }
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
    if ((Boolean) getOrDefault(incidents())) {
      AlarmRule rule =
          Objects.requireNonNullElse(
              Monitoring.alarms(this), new AlarmRule.AtRate(Detection.USUAL_RATE));
      var live = new LiveIncidents(live(rule), dataset.isStreaming());
      return LiveIncidents.of(
          follow(dataset, live, LiveIncidents.ADDED, policy == Policy.KEEP ? Policy.SKIP : policy),
          schema);
    }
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
    LiveSeries live = live(Monitoring.alarms(this));
    return follow(dataset, live, live.added(), policy);
  }

  private LiveSeries live(@Nullable AlarmRule rule) {
    if ((Boolean) getOrDefault(simulate())) {
      throw HankeliteException.usage(
          "A free run cannot take a stream, raise alarms or keep invalid rows, so set simulate to"
              + " false on the model.");
    }
    return LiveSeries.of(series(), Kinds.FILES.fingerprint(series()), rule);
  }

  private Dataset<Row> follow(Dataset<?> dataset, LiveModel live, StructType added, Policy policy) {
    return ById.follow(
        dataset, live, added, policy, Monitoring.timeout(this), /* newestFirst= */ false);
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
