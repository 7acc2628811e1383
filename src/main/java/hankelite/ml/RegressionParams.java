package hankelite.ml;

import org.apache.spark.ml.param.DoubleParam;

/**
 * The parameters of the estimators that fit by least squares.
 *
 * @param <S> the stage itself, which setters return
 */
public interface RegressionParams<S> extends FitParams<S> {
  default DoubleParam ridge() {
    return new DoubleParam(
        this, "ridge", "penalty for each example or window; 0 is plain least squares");
  }

  default S setRidge(double value) {
    return Stages.with(this, ridge(), value);
  }
}
