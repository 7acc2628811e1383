package hankelite.ml;

import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.Params;

/**
 * The columns that group rows and put them in order.
 *
 * @param <S> the stage itself, which setters return
 */
public interface KeyParams<S> extends Params {
  default Param<String> idCol() {
    return new Param<>(
        this, "idCol", "column that separates records or cases, or several, as in a,b");
  }

  default S setIdCol(String value) {
    return Stages.with(this, idCol(), value);
  }

  default Param<String> timeCol() {
    return new Param<>(this, "timeCol", "column of times or step numbers, which orders the rows");
  }

  default S setTimeCol(String value) {
    return Stages.with(this, timeCol(), value);
  }
}
