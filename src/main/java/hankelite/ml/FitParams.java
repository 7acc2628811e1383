package hankelite.ml;

import org.apache.spark.ml.param.BooleanParam;
import org.apache.spark.ml.param.IntParam;
import org.apache.spark.ml.param.LongParam;
import org.apache.spark.ml.param.Params;

/**
 * The parameters of the estimators whose models have states.
 *
 * @param <S> the stage itself, which setters return
 */
public interface FitParams<S> extends Params {
  default IntParam states() {
    return new IntParam(this, "states", "number of states");
  }

  default S setStates(int value) {
    return Stages.with(this, states(), value);
  }

  @Default("true")
  default BooleanParam refine() {
    return new BooleanParam(this, "refine", "whether the spectral model is refined");
  }

  default S setRefine(boolean value) {
    return Stages.with(this, refine(), value);
  }

  @Default("0")
  default LongParam seed() {
    return new LongParam(this, "seed", "seed of random starts");
  }

  default S setSeed(long value) {
    return Stages.with(this, seed(), value);
  }
}
