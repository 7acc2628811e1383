package hankelite.ml;

import hankelite.HankeliteException;
import hankelite.internal.exec.ProgressLines;
import hankelite.internal.io.tables.Table;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.spark.Session;
import java.util.Arrays;
import java.util.function.Consumer;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.Params;
import org.apache.spark.ml.util.Identifiable;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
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

  static ReadOptions reading(TimeParams<?> stage) {
    return ReadOptions.ofTimes(
        stage.isDefined(stage.timeFormat()) ? stage.getOrDefault(stage.timeFormat()) : null,
        stage.isDefined(stage.zone())
            ? ReadOptions.zoneNamed(stage.getOrDefault(stage.zone()))
            : null);
  }

  /** Refuses a stream, with one sentence that says why. */
  static void requireBatch(Dataset<?> frame, String refusal) {
    if (frame.isStreaming()) {
      throw HankeliteException.usage("%s", refusal);
    }
  }

  /** Refuses to learn from a stream. */
  static void requireBatchToFit(Dataset<?> frame) {
    requireBatch(frame, "A fit reads its data several times, so give it a table and not a stream.");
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
