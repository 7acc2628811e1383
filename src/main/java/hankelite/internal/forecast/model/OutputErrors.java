package hankelite.internal.forecast.model;

import hankelite.internal.quality.Baseline;
import hankelite.internal.quality.Gate;
import java.io.Serializable;
import java.util.EnumMap;
import java.util.Map;

/** Sums of the errors of one output, in its own units. */
final class OutputErrors implements Serializable {
  private static final long serialVersionUID = 1;

  private double count;
  private double signed;
  private double absolute;
  private double relative;
  private double covered;
  private double lastValue;
  private double lastSeason;

  /** A norm stays finite where a sum of squares would overflow. */
  private double norm;

  void add(
      double actual,
      double predicted,
      double lower,
      double upper,
      double ofLastValue,
      double ofLastSeason) {
    double miss = Math.abs(predicted - actual);
    double slack = Gate.ROUNDING * Gate.ROUNDING * Math.abs(actual);
    count++;
    signed += predicted - actual;
    absolute += miss;
    relative += miss == 0 ? 0 : 200 * miss / (Math.abs(actual) + Math.abs(predicted));
    covered += lower <= actual + slack && actual - slack <= upper ? 1 : 0;
    lastValue += ofLastValue;
    lastSeason += ofLastSeason;
    norm = Math.hypot(norm, miss);
  }

  /** Adds other sums, and returns this. */
  OutputErrors merge(OutputErrors other) {
    count += other.count;
    signed += other.signed;
    absolute += other.absolute;
    relative += other.relative;
    covered += other.covered;
    lastValue += other.lastValue;
    lastSeason += other.lastSeason;
    norm = Math.hypot(norm, other.norm);
    return this;
  }

  boolean isEmpty() {
    return count == 0;
  }

  double rmse() {
    return norm / Math.sqrt(count);
  }

  double mae() {
    return absolute / count;
  }

  double bias() {
    return signed / count;
  }

  double smape() {
    return relative / count;
  }

  double coverage() {
    return covered / count;
  }

  /** Judges the output by its mean absolute error. */
  Gate gate(boolean seasonal) {
    var baselines = new EnumMap<>(Map.of(Baseline.NAIVE, lastValue / count));
    if (seasonal) {
      baselines.put(Baseline.SEASONAL_NAIVE, lastSeason / count);
    }
    return Gate.of("MAE", mae(), baselines, Gate.ROUNDING * lastValue / count);
  }
}
