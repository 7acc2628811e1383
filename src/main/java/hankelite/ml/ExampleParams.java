package hankelite.ml;

import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.Params;

/**
 * The parameters of both {@link ExampleRegression} and its model.
 *
 * @param <S> the stage itself, which setters return
 */
public interface ExampleParams<S> extends Params {
  @Default("features")
  default Param<String> featuresCol() {
    return new Param<>(
        this,
        "featuresCol",
        "column of sequences: arrays of steps, each an array of numbers or a vector");
  }

  default S setFeaturesCol(String value) {
    return Stages.with(this, featuresCol(), value);
  }

  @Default("prediction")
  default Param<String> predictionCol() {
    return new Param<>(this, "predictionCol", "column for the output after the last step");
  }

  default S setPredictionCol(String value) {
    return Stages.with(this, predictionCol(), value);
  }
}
