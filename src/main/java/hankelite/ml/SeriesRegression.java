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
    implements SeriesParams<SeriesRegression>, TimeParams<SeriesRegression> {
  private static final long serialVersionUID = 1;

  public SeriesRegression() {
    this(Stages.uid(SeriesRegression.class));
  }

  public SeriesRegression(String uid) {
    super(uid);
    SeriesRegressionModel.setDefaults(this);
    setDefault(horizon(), 1);
  }

  public static MLReader<SeriesRegression> read() {
    return new StageReader<>(SeriesRegression.class, SeriesRegression::new);
  }

  public static SeriesRegression load(String path) {
    return read().load(path);
  }

  public StringArrayParam labelCols() {
    return new StringArrayParam(this, "labelCols", "columns to predict");
  }

  public StringArrayParam inputCols() {
    return new StringArrayParam(this, "inputCols", "columns known at the time predicted");
  }

  public StringArrayParam pastCols() {
    return new StringArrayParam(this, "pastCols", "columns known only as far as the labels are");
  }

  public Param<String> timeCol() {
    return new Param<>(this, "timeCol", "column that orders rows and shows gaps");
  }

  public Param<String> idCol() {
    return new Param<>(this, "idCol", "column that separates records, or several, as in a,b");
  }

  public IntParam window() {
    return new IntParam(this, "window", "steps that a prediction reads");
  }

  public IntParam horizon() {
    return new IntParam(this, "horizon", "steps ahead to predict");
  }

  public DoubleParam ridge() {
    return new DoubleParam(this, "ridge", "penalty for each window; 0 is plain least squares");
  }

  public DoubleParam gamma() {
    return new DoubleParam(this, "gamma", "factor that shrinks each further degree of interaction");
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

  public SeriesRegression setLabelCols(String... value) {
    return Stages.with(this, labelCols(), value.clone());
  }

  public SeriesRegression setInputCols(String... value) {
    return Stages.with(this, inputCols(), value.clone());
  }

  public SeriesRegression setPastCols(String... value) {
    return Stages.with(this, pastCols(), value.clone());
  }

  public SeriesRegression setTimeCol(String value) {
    return Stages.with(this, timeCol(), value);
  }

  public SeriesRegression setIdCol(String value) {
    return Stages.with(this, idCol(), value);
  }

  public SeriesRegression setWindow(int value) {
    return Stages.with(this, window(), value);
  }

  public SeriesRegression setHorizon(int value) {
    return Stages.with(this, horizon(), value);
  }

  public SeriesRegression setRidge(double value) {
    return Stages.with(this, ridge(), value);
  }

  public SeriesRegression setGamma(double value) {
    return Stages.with(this, gamma(), value);
  }

  private List<String> names(StringArrayParam param) {
    return isDefined(param) ? List.of(getOrDefault(param)) : List.of();
  }

  private SeriesColumns columns() {
    if (!isDefined(timeCol())) {
      throw HankeliteException.usage(
          "The rows of a data frame have no fixed order. Set timeCol to a column of times or step"
              + " numbers.");
    }
    var columns =
        new SeriesColumns(
            names(labelCols()),
            names(inputCols()),
            names(pastCols()),
            isDefined(idCol()) ? getOrDefault(idCol()) : null,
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
  SeriesRegressionModel learn(Session session, Dataset<Row> frame, FitOptions.Builder options) {
    options.horizon((Integer) getOrDefault(horizon())).simulate((Boolean) getOrDefault(simulate()));
    Stages.ifSet(this, family(), value -> options.family(familyNamed(value)));
    Stages.ifSet(this, window(), value -> options.window((Integer) value));
    Stages.ifSet(this, ridge(), value -> options.ridge((Double) value));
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
