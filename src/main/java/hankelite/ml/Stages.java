package hankelite.ml;

import hankelite.FitOptions;
import hankelite.HankeliteException;
import hankelite.internal.exec.ProgressLines;
import hankelite.internal.io.tables.Predictions;
import hankelite.internal.io.tables.Table;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.spark.Session;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.Params;
import org.apache.spark.ml.param.StringArrayParam;
import org.apache.spark.ml.util.Identifiable;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Small steps that all stages take. */
final class Stages {
  private static final Logger LOG = LoggerFactory.getLogger(Stages.class.getPackageName());

  private Stages() {}

  /** Returns a session on the caller's Spark, whose notes and progress go to its log. */
  static Session session(SparkSession spark) {
    return new Session(spark, new ProgressLines(LOG::info, LOG::warn, System::nanoTime));
  }

  static String uid(Class<?> stage) {
    return Identifiable.randomUID(stage.getSimpleName());
  }

  /** Sets a parameter, and returns the stage as the type that its setters promise. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  static <S, T> S with(Params stage, Param<T> param, T value) {
    return (S) stage.set(param, value);
  }

  static <T> void ifSet(Params stage, Param<T> param, Consumer<T> use) {
    if (stage.isDefined(param)) {
      use.accept(stage.getOrDefault(param));
    }
  }

  /** Gives each parameter the {@link Default} that stands at its declaration. */
  static void setDefaults(Params stage) {
    for (Method method : stage.getClass().getMethods()) {
      Default usual = method.getAnnotation(Default.class);
      if (usual != null) {
        Param<Object> param = stage.getParam(method.getName());
        boolean isText = method.getReturnType() == Param.class;
        stage.setDefault(param, isText ? usual.value() : param.jsonDecode(usual.value()));
      }
    }
  }

  /** Returns null if the parameter is not set. */
  static @Nullable String text(Params stage, Param<String> param) {
    return stage.isDefined(param) ? stage.getOrDefault(param) : null;
  }

  static List<String> names(Params stage, StringArrayParam param) {
    return stage.isDefined(param) ? List.of(stage.getOrDefault(param)) : List.of();
  }

  /** Returns the options that the shared parameters set, for an estimator to add its own to. */
  static FitOptions.Builder options(FitParams<?> stage) {
    FitOptions.Builder options =
        FitOptions.builder()
            .refine((Boolean) stage.getOrDefault(stage.refine()))
            .seed((Long) stage.getOrDefault(stage.seed()));
    ifSet(stage, stage.states(), value -> options.states((Integer) value));
    if (stage instanceof RegressionParams<?> regression) {
      ifSet(stage, regression.ridge(), value -> options.ridge((Double) value));
    }
    return options;
  }

  static ReadOptions reading(TimeParams<?> stage) {
    String zone = text(stage, stage.zone());
    return ReadOptions.ofTimes(
        text(stage, stage.timeFormat()), zone == null ? null : ReadOptions.zoneNamed(zone));
  }

  /** Refuses a stream, with one sentence that says why. */
  static void requireBatch(Dataset<?> frame, String refusal) {
    if (frame.isStreaming()) {
      throw HankeliteException.usage("%s", refusal);
    }
  }

  /** Returns predictions as a data frame. */
  static Dataset<Row> frame(Session session, Predictions predictions, StructType schema) {
    JavaRDD<Row> rows =
        session
            .sparkEngine()
            .unwrap(predictions.rows())
            .flatMap(List::iterator)
            .map(RowFactory::create);
    return session.spark().createDataFrame(rows, schema);
  }

  /** Returns the type of a column that must be there. */
  static DataType typeOf(StructType schema, String column) {
    return schema.fields()[Table.place(schema, column)].dataType();
  }

  /** Adds a column that must not be there. */
  static StructType adding(StructType schema, String column, DataType type) {
    if (Arrays.stream(schema.fieldNames()).anyMatch(column::equalsIgnoreCase)) {
      throw HankeliteException.usage(
          "The data frame already has a column '%s'. Drop or rename it.", column);
    }
    return schema.add(column, type);
  }
}
