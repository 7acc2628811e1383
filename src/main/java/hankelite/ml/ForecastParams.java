package hankelite.ml;

import hankelite.internal.kind.Request;
import org.apache.spark.ml.param.BooleanParam;
import org.apache.spark.ml.param.DoubleArrayParam;
import org.apache.spark.ml.param.DoubleParam;
import org.apache.spark.ml.param.IntParam;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.Params;

/**
 * The parameters of both {@link Forecaster} and its model.
 *
 * @param <S> the stage itself, which setters return
 */
public interface ForecastParams<S> extends Params {
  @Default("" + Request.Forecasting.USUAL_LEVEL)
  default DoubleParam level() {
    return new DoubleParam(this, "level", "share of the values that an interval should hold");
  }

  default S setLevel(double value) {
    return Stages.with(this, level(), value);
  }

  default IntParam every() {
    return new IntParam(this, "every", "rows between the forecasts of a backtest");
  }

  default S setEvery(int value) {
    return Stages.with(this, every(), value);
  }

  default Param<String> backtestFrom() {
    return new Param<>(this, "backtestFrom", "time of the first row that a backtest forecasts");
  }

  default S setBacktestFrom(String value) {
    return Stages.with(this, backtestFrom(), value);
  }

  default DoubleArrayParam quantiles() {
    return new DoubleArrayParam(this, "quantiles", "probabilities whose quantiles get columns");
  }

  default S setQuantiles(double... value) {
    return Stages.with(this, quantiles(), value.clone());
  }

  default BooleanParam actuals() {
    return new BooleanParam(this, "actuals", "whether to add the labels' actual values");
  }

  default S setActuals(boolean value) {
    return Stages.with(this, actuals(), value);
  }
}
