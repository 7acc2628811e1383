package hankelite.ml;

import hankelite.FitOptions;
import hankelite.internal.examples.io.ExampleInput;
import hankelite.internal.examples.learn.ExampleLearner;
import hankelite.internal.examples.model.ExampleColumns;
import hankelite.internal.hankel.search.Fit;
import hankelite.internal.io.cells.TypedValues;
import hankelite.internal.io.tables.Table;
import hankelite.internal.schema.Interval;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.spark.BreezeMinimizer;
import hankelite.internal.spark.Session;
import java.util.Map;
import org.apache.spark.ml.param.BooleanParam;
import org.apache.spark.ml.param.IntParam;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

/** Learns a linear 2-RNN from one sequence in each row, as {@code fit examples} does. */
public final class ExampleRegression
    extends HankeliteEstimator<ExampleRegression, ExampleRegressionModel>
    implements ExampleParams<ExampleRegression>, RegressionParams<ExampleRegression> {
  private static final long serialVersionUID = 1;

  public ExampleRegression() {
    this(Stages.uid(ExampleRegression.class));
  }

  public ExampleRegression(String uid) {
    super(uid);
  }

  public static MLReader<ExampleRegression> read() {
    return new StageReader<>(ExampleRegression.class, ExampleRegression::new);
  }

  public static ExampleRegression load(String path) {
    return read().load(path);
  }

  @Default("label")
  public Param<String> labelCol() {
    return new Param<>(this, "labelCol", "column of outputs, for the last step or for each");
  }

  public ExampleRegression setLabelCol(String value) {
    return Stages.with(this, labelCol(), value);
  }

  public IntParam basisLength() {
    return new IntParam(this, "basisLength", "L: the spectral step reads lengths up to 2L+1");
  }

  public ExampleRegression setBasisLength(int value) {
    return Stages.with(this, basisLength(), value);
  }

  @Default("false")
  public BooleanParam constant() {
    return new BooleanParam(this, "constant", "whether each step also has the input 1");
  }

  public ExampleRegression setConstant(boolean value) {
    return Stages.with(this, constant(), value);
  }

  @Override
  public StructType transformSchema(StructType schema) {
    return ExampleRegressionModel.withPrediction(
        this, schema, !TypedValues.isList(labelType(schema)));
  }

  private DataType labelType(StructType schema) {
    return Stages.typeOf(schema, getOrDefault(labelCol()));
  }

  @Override
  ExampleRegressionModel learn(Session session, Dataset<Row> frame) {
    FitOptions.Builder options = Stages.options(this).constant((Boolean) getOrDefault(constant()));
    Stages.ifSet(this, basisLength(), value -> options.basisLength((Integer) value));
    boolean perStep =
        labelType(frame.schema()) instanceof ArrayType steps
            && TypedValues.isList(steps.elementType());
    Table table =
        Table.of(
            session,
            frame,
            Map.of(
                "x", getOrDefault(featuresCol()), perStep ? "ys" : "y", getOrDefault(labelCol())));
    try (var learner =
        ExampleLearner.open(
            new Fit(options.build(), table.engine(), new BreezeMinimizer()),
            new ExampleInput(table, ExampleColumns.LISTS).batches(Interval.ALL),
            ExampleColumns.LISTS,
            table::describe)) {
      session.progress().note(learner.plan());
      return new ExampleRegressionModel(uid()).holding(learner.learn(ReadOptions.DEFAULT));
    }
  }
}
