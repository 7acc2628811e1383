package hankelite.internal.kind;

import hankelite.internal.io.tables.InputFiles;
import hankelite.internal.io.tables.Table;
import hankelite.internal.schema.Interval;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.spark.Session;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An input for a fitted model, with what the user said about it. Whatever is null or unset is as
 * the model remembers it.
 *
 * @param solution a file of true probabilities to score against
 */
public record Request(
    Session session,
    InputFiles files,
    ReadOptions reading,
    Keys keys,
    Period period,
    boolean simulate,
    boolean perStep,
    @Nullable String solution,
    Forecasting forecasting,
    Timing timing) {
  /** The deadline of open cases, and the time to count from, as they were typed. */
  public record Timing(@Nullable String deadline, @Nullable String now) {
    public static final Timing NONE = new Timing(null, null);
  }

  /**
   * What only forecasts are asked.
   *
   * @param every the rows between the origins of a backtest
   * @param level the share of values that an interval should hold
   */
  public record Forecasting(@Nullable Integer every, double level, List<Double> quantiles) {
    public static final double USUAL_LEVEL = 0.95;
    public static final Forecasting USUAL = new Forecasting(null, USUAL_LEVEL, List.of());
  }

  /** How rows are gathered into records or sequences. */
  public record Keys(
      @Nullable String id,
      @Nullable String time,
      @Nullable String symbol,
      @Nullable String format,
      boolean keepEmpty) {
    public @Nullable String idOr(@Nullable String usual) {
      return id == null ? usual : id;
    }

    public @Nullable String timeOr(@Nullable String usual) {
      return time == null ? usual : time;
    }
  }

  /** The times to keep, which can be parsed only once it is known how the data writes them. */
  @FunctionalInterface
  public interface Period {
    Interval interval(@Nullable String timeColumn, ReadOptions reading);
  }

  /** Returns the same request of other files. */
  public Request withFiles(InputFiles other) {
    return new Request(
        session, other, reading, keys, period, simulate, perStep, solution, forecasting, timing);
  }

  /** Opens the input as the model's own was read, except where flags say otherwise. */
  public Table table(ReadOptions remembered, List<String> columns) {
    return Table.open(session, files, remembered.overriddenBy(reading), columns);
  }
}
