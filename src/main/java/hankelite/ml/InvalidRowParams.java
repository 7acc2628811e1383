package hankelite.ml;

import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.Params;

/**
 * The parameter of stages that can go on past a row which they cannot read.
 *
 * @param <S> the stage itself, which setters return
 */
public interface InvalidRowParams<S> extends Params {
  default Param<String> handleInvalid() {
    return new Param<>(
        this, "handleInvalid", "error, skip or keep; if unset, a batch fails and a stream skips");
  }

  default S setHandleInvalid(String value) {
    return Stages.with(this, handleInvalid(), value);
  }
}
