package hankelite.ml;

import org.apache.spark.ml.param.BooleanParam;

/**
 * The parameters of both {@link SeriesRegression} and its model.
 *
 * @param <S> the stage itself, which setters return
 */
public interface SeriesParams<S> extends MonitorParams<S> {
  @Default("false")
  default BooleanParam simulate() {
    return new BooleanParam(
        this, "simulate", "whether the model is tuned for, and makes, free runs");
  }

  default S setSimulate(boolean value) {
    return Stages.with(this, simulate(), value);
  }

  @Default("false")
  default BooleanParam dropIncomplete() {
    return new BooleanParam(
        this,
        "dropIncomplete",
        "whether rows without a prediction or a label are left out, as Spark's evaluators need");
  }

  default S setDropIncomplete(boolean value) {
    return Stages.with(this, dropIncomplete(), value);
  }

  @Default("false")
  default BooleanParam incidents() {
    return new BooleanParam(
        this, "incidents", "whether to give one row for each incident, in place of the rows");
  }

  default S setIncidents(boolean value) {
    return Stages.with(this, incidents(), value);
  }
}
