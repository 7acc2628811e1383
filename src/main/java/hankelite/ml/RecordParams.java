package hankelite.ml;

import org.apache.spark.ml.param.StringArrayParam;

/**
 * The parameters of the estimators that learn from records, with one row for each time step.
 *
 * @param <S> the stage itself, which setters return
 */
public interface RecordParams<S> extends KeyParams<S>, TimeParams<S> {
  default StringArrayParam labelCols() {
    return new StringArrayParam(this, "labelCols", "columns to predict");
  }

  default S setLabelCols(String... value) {
    return Stages.with(this, labelCols(), value.clone());
  }
}
