package hankelite.ml;

import org.apache.spark.ml.param.DoubleParam;
import org.apache.spark.ml.param.Param;

/**
 * The parameters of stages that raise alarms, and that follow each id of a stream.
 *
 * @param <S> the stage itself, which setters return
 */
public interface MonitorParams<S> extends InvalidRowParams<S> {
  default DoubleParam falseAlarms() {
    return new DoubleParam(
        this, "falseAlarms", "share of normal data that may alarm; adds score, alarm and cause");
  }

  default S setFalseAlarms(double value) {
    return Stages.with(this, falseAlarms(), value);
  }

  default DoubleParam threshold() {
    return new DoubleParam(
        this, "threshold", "score above which to alarm, in place of falseAlarms");
  }

  default S setThreshold(double value) {
    return Stages.with(this, threshold(), value);
  }

  @Default("7d")
  default Param<String> stateTimeout() {
    return new Param<>(
        this, "stateTimeout", "how long a stream remembers a silent id, such as 30min or 7d");
  }

  default S setStateTimeout(String value) {
    return Stages.with(this, stateTimeout(), value);
  }
}
