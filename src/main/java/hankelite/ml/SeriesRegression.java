package hankelite.ml;

import hankelite.FitOptions;
import hankelite.HankeliteException;
import hankelite.internal.hankel.search.Fit;
import hankelite.internal.io.tables.RowInput;
import hankelite.internal.io.tables.Table;
import hankelite.internal.rows.SeriesColumns;
import hankelite.internal.schema.Interval;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.series.learn.SeriesLearner;
import hankelite.internal.spark.BreezeMinimizer;
import hankelite.internal.spark.Session;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.spark.ml.param.DoubleParam;
import org.apache.spark.ml.param.IntParam;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.StringArrayParam;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;

/** Learns to predict the rows of long records, as {@code fit series} does. */
public final class SeriesRegression
    extends HankeliteEstimator<SeriesRegression, SeriesRegressionModel>
    implements SeriesParams<SeriesRegression>,
        RecordParams<SeriesRegression>,
        RegressionParams<SeriesRegression> {
  private static final long serialVersionUID = 1;

  public SeriesRegression() {
    this(Stages.uid(SeriesRegression.class));
  }

  public SeriesRegression(String uid) {
    super(uid);
  }

  public static MLReader<SeriesRegression> read() {
    return new StageReader<>(SeriesRegression.class, SeriesRegression::new);
  }

  public static SeriesRegression load(String path) {
    return read().load(path);
  }

  public StringArrayParam inputCols() {
    return new StringArrayParam(this, "inputCols", "columns known at the time predicted");
  }

  public SeriesRegression setInputCols(String... value) {
    return Stages.with(this, inputCols(), value.clone());
  }

  public StringArrayParam pastCols() {
    return new StringArrayParam(this, "pastCols", "columns known only as far as the labels are");
  }

  public SeriesRegression setPastCols(String... value) {
    return Stages.with(this, pastCols(), value.clone());
  }

  public IntParam window() {
    return new IntParam(this, "window", "steps that a prediction reads");
  }

  public SeriesRegression setWindow(int value) {
    return Stages.with(this, window(), value);
  }

  @Default("1")
  public IntParam horizon() {
    return new IntParam(this, "horizon", "steps ahead to predict");
  }

  public SeriesRegression setHorizon(int value) {
    return Stages.with(this, horizon(), value);
  }

  public DoubleParam gamma() {
    return new DoubleParam(this, "gamma", "factor that shrinks each further degree of interaction");
  }

  public SeriesRegression setGamma(double value) {
    return Stages.with(this, gamma(), value);
  }

  public Param<String> family() {
    return new Param<>(this, "family", "kind of model: auto, linear, window or state-space");
  }

  public SeriesRegression setFamily(String value) {
    return Stages.with(this, family(), value);
  }

  private static FitOptions.Family familyNamed(String name) {
    return Arrays.stream(FitOptions.Family.values())
        .filter(family -> family.name().equalsIgnoreCase(name.replace('-', '_')))
        .findFirst()
        .orElseThrow(
            () ->
                HankeliteException.usage(
                    "The family '%s' is not one of auto, linear, window, state-space.", name));
  }

  private SeriesColumns columns() {
    if (!isDefined(timeCol())) {
      throw HankeliteException.usage(
          "The rows of a data frame have no fixed order. Set timeCol to a column of times or step"
              + " numbers.");
    }
    var columns =
        new SeriesColumns(
            Stages.names(this, labelCols()),
            Stages.names(this, inputCols()),
            Stages.names(this, pastCols()),
            Stages.text(this, idCol()),
            getOrDefault(timeCol()),
            List.of(),
            (Integer) getOrDefault(horizon()),
            Map.of(),
            List.of());
    columns.requireConsistent();
    return columns;
  }

  @Override
  public StructType transformSchema(StructType schema) {
    return SeriesRegressionModel.withPredictions(this, columns(), schema);
  }

  @Override
  SeriesRegressionModel learn(Session session, Dataset<Row> frame) {
    FitOptions.Builder options =
        Stages.options(this)
            .horizon((Integer) getOrDefault(horizon()))
            .simulate((Boolean) getOrDefault(simulate()));
    Stages.ifSet(this, family(), value -> options.family(familyNamed(value)));
    Stages.ifSet(this, window(), value -> options.window((Integer) value));
    Stages.ifSet(this, gamma(), value -> options.gamma((Double) value));
    ReadOptions reading = Stages.reading(this);
    Table table =
        Table.of(session, SeriesRegressionModel.valid(this, frame, columns(), reading), reading);
    SeriesColumns columns = RowInput.resolve(table, columns());
    // A schema leaves no doubt that a column of text holds levels, even if they look like numbers.
    try (var learner =
        SeriesLearner.open(
            new Fit(options.build(), table.engine(), new BreezeMinimizer()),
            RowInput.forFitting(table, columns, columns.categories()),
            columns,
            Interval.ALL,
            table::describe)) {
      session.progress().note(learner.plan());
      return new SeriesRegressionModel(uid()).holding(learner.learn(reading));
    }
  }
}
