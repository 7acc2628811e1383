package hankelite.cli.flags;

import hankelite.HankeliteException;
import hankelite.internal.io.cells.Times;
import hankelite.internal.io.tables.Bounds;
import hankelite.internal.io.tables.Table;
import hankelite.internal.schema.Interval;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.time.Clock;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that keep only what ends within an interval of time. */
public final class IntervalFlags {
  @Option(
      names = "--from",
      paramLabel = "TIME",
      description = "Keep what ends at or after this time; earlier rows are read as context.")
  private @Nullable String from;

  @Option(names = "--until", paramLabel = "TIME", description = "Keep what ends before this time.")
  private @Nullable String until;

  public boolean given() {
    return from != null || until != null;
  }

  /** Returns the interval, for data that has the given time column, if any. */
  public Interval interval(@Nullable String timeColumn, ReadOptions reading) {
    if (timeColumn == null && (from != null || until != null)) {
      throw HankeliteException.usage("--from and --until need the data to have a --time column.");
    }
    return interval(reading);
  }

  /** Returns the same, and refuses a bound that does not suit the table's times. */
  public Interval within(Table table, @Nullable String timeColumn) {
    Interval interval = interval(timeColumn, table.reading());
    Bounds.check(table, timeColumn, interval);
    return interval;
  }

  public Interval interval(ReadOptions reading) {
    var interval =
        new Interval(
            from == null ? Double.NEGATIVE_INFINITY : Times.require("--from", from, reading),
            until == null ? Double.POSITIVE_INFINITY : Times.require("--until", until, reading));
    if (!(interval.from() < interval.until())) {
      throw HankeliteException.badData(
          "The interval from %s until %s is empty. Make --from the earlier time.",
          String.valueOf(from), String.valueOf(until));
    }
    return interval;
  }

  /** Returns " from … until …", with dates in full and on their clock; empty with no bound. */
  public String describe(ReadOptions reading) {
    return bound("from", from, reading) + bound("until", until, reading);
  }

  private static String bound(String word, @Nullable String text, ReadOptions reading) {
    if (text == null) {
      return "";
    }
    Clock clock = Clock.of(reading, !text.strip().matches("[-+]?[\\d.,]+([eE][-+]?\\d+)?"));
    return " " + word + " " + clock.show(Times.require("--" + word, text, reading));
  }

  /** Returns the flags of a command that describes these two in its own words. */
  public static IntervalFlags of(@Nullable String from, @Nullable String until) {
    var flags = new IntervalFlags();
    flags.from = from;
    flags.until = until;
    return flags;
  }
}
