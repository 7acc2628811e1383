package hankelite.ml;

import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.Params;

/**
 * The parameters that say how an estimator reads its times. Its model remembers them.
 *
 * @param <S> the stage itself, which setters return
 */
public interface TimeParams<S> extends Params {
  default Param<String> zone() {
    return new Param<>(
        this, "zone", "clock of days and of times without an offset, such as Europe/Berlin");
  }

  default S setZone(String value) {
    return Stages.with(this, zone(), value);
  }

  default Param<String> timeFormat() {
    return new Param<>(this, "timeFormat", "pattern of times in text or numbers, such as yyyyMM");
  }

  default S setTimeFormat(String value) {
    return Stages.with(this, timeFormat(), value);
  }
}
