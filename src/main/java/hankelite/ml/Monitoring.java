package hankelite.ml;

import hankelite.HankeliteException;
import hankelite.internal.io.streams.InvalidRows;
import hankelite.internal.io.streams.InvalidRows.Policy;
import hankelite.internal.quality.AlarmRule;
import hankelite.internal.schema.TimeUnits;
import java.time.Duration;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Reads and checks the values of {@link MonitorParams}. */
final class Monitoring {
  /** A thousand years, which is never, and far from overflowing a count of milliseconds. */
  private static final double LONGEST_SECONDS = 3.2e10;

  private Monitoring() {}

  /** Refuses values out of range before any work is done. */
  static void check(MonitorParams<?> stage) {
    alarms(stage);
    timeout(stage);
  }

  static Policy policy(InvalidRowParams<?> stage, Dataset<?> frame) {
    return policy(stage, frame.isStreaming() ? Policy.SKIP : Policy.ERROR);
  }

  private static Policy policy(InvalidRowParams<?> stage, Policy usual) {
    return stage.isDefined(stage.handleInvalid())
        ? Policy.named(stage.getOrDefault(stage.handleInvalid()))
        : usual;
  }

  /** Says whether the user has asked for invalid rows to be passed over. */
  static boolean isLenient(InvalidRowParams<?> stage) {
    return policy(stage, Policy.ERROR) != Policy.ERROR;
  }

  /** Adds the column of reasons, if invalid rows are kept. */
  static StructType withReasons(InvalidRowParams<?> stage, StructType schema) {
    return policy(stage, Policy.ERROR) == Policy.KEEP
        ? Stages.adding(schema, InvalidRows.COLUMN, DataTypes.StringType)
        : schema;
  }

  /** Returns null if the stage is to raise no alarms. */
  static @Nullable AlarmRule alarms(MonitorParams<?> stage) {
    if (stage.isDefined(stage.threshold())) {
      double threshold = (Double) stage.getOrDefault(stage.threshold());
      if (!(threshold >= 0 && Double.isFinite(threshold))) {
        throw HankeliteException.usage(
            "threshold takes a score of 0 or more, as detect prints it, not %s.", threshold);
      }
      return new AlarmRule.Above(threshold);
    }
    if (!stage.isDefined(stage.falseAlarms())) {
      return null;
    }
    double rate = (Double) stage.getOrDefault(stage.falseAlarms());
    if (!(rate > 0 && rate < 1)) {
      throw HankeliteException.usage(
          "falseAlarms takes a share above 0 and below 1, such as 0.01, not %s.", rate);
    }
    return new AlarmRule.AtRate(rate);
  }

  static Duration timeout(MonitorParams<?> stage) {
    String text = stage.getOrDefault(stage.stateTimeout());
    double seconds = TimeUnits.seconds(text, null);
    if (!(seconds >= 1e-3) || !text.strip().matches(".*\\p{Alpha}")) {
      throw HankeliteException.usage(
          "stateTimeout takes a duration with its unit, such as 90s, 30min, 12h or 7d, not '%s'.",
          text);
    }
    return Duration.ofMillis(Math.round(1000 * Math.min(seconds, LONGEST_SECONDS)));
  }
}
