package hankelite.ml;

import hankelite.internal.examples.model.FittedVectors;
import hankelite.internal.io.streams.RowWise;
import hankelite.internal.io.tables.FrameSteps;
import hankelite.model.VectorModel;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** Adds each sequence's last output: a double if the model has one output, or else an array. */
public final class ExampleRegressionModel
    extends HankeliteModel<ExampleRegressionModel, VectorModel>
    implements ExampleParams<ExampleRegressionModel>, InvalidRowParams<ExampleRegressionModel> {
  private static final long serialVersionUID = 1;

  /** For Spark Connect's own use: it lists only stages with such a constructor. */
  public ExampleRegressionModel() {
    this(Stages.uid(ExampleRegression.class));
  }

  /** For Spark's own use, when it loads or copies a stage. */
  public ExampleRegressionModel(String uid) {
    super(uid, VectorModel.class);
  }

  public static MLReader<ExampleRegressionModel> read() {
    return reader(ExampleRegressionModel.class, ExampleRegressionModel::new);
  }

  public static ExampleRegressionModel load(String path) {
    return read().load(path);
  }

  /** Returns a stage that runs a model file of the commands. */
  public static ExampleRegressionModel fromFile(String path) {
    return new ExampleRegressionModel().holdingFile(SparkSession.active(), path);
  }

  static StructType withPrediction(ExampleParams<?> stage, StructType schema, boolean scalar) {
    String features = stage.getOrDefault(stage.featuresCol());
    FrameSteps.check(features, Stages.typeOf(schema, features));
    return Stages.adding(schema, stage.getOrDefault(stage.predictionCol()), predictionType(scalar));
  }

  private static DataType predictionType(boolean scalar) {
    return scalar ? DataTypes.DoubleType : DataTypes.createArrayType(DataTypes.DoubleType, false);
  }

  private boolean isScalar() {
    return ((FittedVectors) fitted()).weights().outputSize() == 1;
  }

  @Override
  public StructType transformSchema(StructType schema) {
    return Monitoring.withReasons(this, withPrediction(this, schema, isScalar()));
  }

  @Override
  public Dataset<Row> transform(Dataset<?> dataset) {
    StructType schema = transformSchema(dataset.schema());
    String features = getOrDefault(featuresCol());
    var steps = new FrameSteps(features, Stages.typeOf(dataset.schema(), features));
    VectorModel model = fitted();
    boolean scalar = isScalar();
    RowWise.CellFunction predict =
        cell -> {
          if (cell == null) {
            return null;
          }
          double[] output = model.predict(steps.read(cell));
          return scalar ? (Object) output[0] : output;
        };
    return RowWise.adding(
        dataset,
        features,
        schema.apply(getOrDefault(predictionCol())),
        predict,
        Monitoring.policy(this, dataset));
  }
}
