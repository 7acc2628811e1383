package hankelite.ml;

import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.Params;

/**
 * The parameter of the stages that write or read the scores of symbols.
 *
 * @param <S> the stage itself, which setters return
 */
public interface ScoreParams<S> extends Params {
  @Default("score")
  default Param<String> scoreCol() {
    return new Param<>(this, "scoreCol", "column of each row's scores, as a struct");
  }

  default S setScoreCol(String value) {
    return Stages.with(this, scoreCol(), value);
  }
}
