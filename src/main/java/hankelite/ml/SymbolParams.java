package hankelite.ml;

import hankelite.internal.kind.Request;
import org.apache.spark.ml.param.BooleanParam;
import org.apache.spark.ml.param.DoubleParam;
import org.apache.spark.ml.param.IntParam;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.StringArrayParam;

/**
 * The parameters of both {@link SymbolDistribution} and its model.
 *
 * @param <S> the stage itself, which setters return
 */
public interface SymbolParams<S> extends KeyParams<S>, ScoreParams<S>, MonitorParams<S> {
  @Default("symbols")
  default Param<String> inputCol() {
    return new Param<>(this, "inputCol", "column of sequences: arrays of strings");
  }

  default S setInputCol(String value) {
    return Stages.with(this, inputCol(), value);
  }

  default Param<String> symbolCol() {
    return new Param<>(this, "symbolCol", "column of single events, in place of inputCol");
  }

  default S setSymbolCol(String value) {
    return Stages.with(this, symbolCol(), value);
  }

  @Default("false")
  default BooleanParam open() {
    return new BooleanParam(this, "open", "whether cases are still running, and so have no end");
  }

  default S setOpen(boolean value) {
    return Stages.with(this, open(), value);
  }

  @Default("false")
  default BooleanParam perStep() {
    return new BooleanParam(this, "perStep", "whether a sequence's scores list its steps");
  }

  default S setPerStep(boolean value) {
    return Stages.with(this, perStep(), value);
  }

  default IntParam next() {
    return new IntParam(this, "next", "how many of the likeliest next events to list");
  }

  default S setNext(int value) {
    return Stages.with(this, next(), value);
  }

  default StringArrayParam reach() {
    return new StringArrayParam(
        this, "reach", "symbols; adds the probability that one is still to come");
  }

  default S setReach(String... value) {
    return Stages.with(this, reach(), value.clone());
  }

  @Default("false")
  default BooleanParam remaining() {
    return new BooleanParam(
        this, "remaining", "whether to add the seconds to the next event and to the end");
  }

  default S setRemaining(boolean value) {
    return Stages.with(this, remaining(), value);
  }

  @Default("" + Request.Forecasting.USUAL_LEVEL)
  default DoubleParam level() {
    return new DoubleParam(this, "level", "share of the durations that an interval should hold");
  }

  default S setLevel(double value) {
    return Stages.with(this, level(), value);
  }

  default Param<String> deadline() {
    return new Param<>(
        this, "deadline", "duration, such as 30d; adds the chance that a case takes longer");
  }

  default S setDeadline(String value) {
    return Stages.with(this, deadline(), value);
  }

  default Param<String> now() {
    return new Param<>(
        this, "now", "time from which durations count, and by which a case may have stalled");
  }

  default S setNow(String value) {
    return Stages.with(this, now(), value);
  }
}
