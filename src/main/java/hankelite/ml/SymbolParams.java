package hankelite.ml;

import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.Params;

/**
 * The parameters of both {@link SymbolDistribution} and its model.
 *
 * @param <S> the stage itself, which setters return
 */
public interface SymbolParams<S> extends Params {
  default Param<String> inputCol() {
    return new Param<>(this, "inputCol", "column of sequences: arrays of strings");
  }

  default Param<String> scoreCol() {
    return new Param<>(this, "scoreCol", "column for each sequence's scores, as a struct");
  }

  default S setInputCol(String value) {
    return Stages.with(this, inputCol(), value);
  }

  default S setScoreCol(String value) {
    return Stages.with(this, scoreCol(), value);
  }
}
