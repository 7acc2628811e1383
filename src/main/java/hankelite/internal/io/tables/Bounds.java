package hankelite.internal.io.tables;

import hankelite.HankeliteException;
import hankelite.internal.exec.Iterators;
import hankelite.internal.io.cells.Names;
import hankelite.internal.schema.Counted;
import hankelite.internal.schema.Interval;
import hankelite.internal.time.NumberedDates;
import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.DoublePredicate;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** Checks that the times and durations of flags are on the scale of a table's times. */
public final class Bounds {
  /** Numbers from here on may be counts since 1970, or dates without their dashes. */
  private static final double LARGE = 1e7;

  /** Times and bounds that are this many times apart are on different scales. */
  private static final double OTHER_SCALE = 20;

  private static final double LARGEST_SECONDS = 1e11;

  private Bounds() {}

  /** Refuses a bound that is on the scale of no time. Each partition stops at one that is. */
  public static void check(Table table, @Nullable String column, Interval interval) {
    if (column != null) {
      check(table, column, "--from", interval.from());
      check(table, column, "--until", interval.until());
    }
  }

  /** Does the same for the time of any flag. */
  public static void check(Table table, String column, String flag, double bound) {
    boolean date = NumberedDates.couldBe(bound);
    if (Double.isInfinite(bound)
        || bound == 0
        || (!date
            && Math.abs(bound) > 1e8
            && Math.abs(bound) < 1e10
            && table.timeline(null, column).clock().dated())
        || !firstTimes(table, column, time -> isAlike(time, bound, date)).isEmpty()) {
      return;
    }
    List<Double> times = firstTimes(table, column, any -> true);
    if (!times.isEmpty()) {
      throw HankeliteException.badData(
          "%s is read as %s, which is on another scale than the times in %s, such as %s. Dates"
              + " count as seconds since 1970. Write it as the column does, or explain the column"
              + " with --time-unit or --time-format.",
          flag, Counted.value(bound), Names.quote(column), Counted.value(times.get(0)));
    }
  }

  /** Returns a warning if a bound is on another scale than the first time of a pipe. */
  public static Optional<String> otherScale(Interval interval, double time) {
    return DoubleStream.of(interval.from(), interval.until())
        .filter(
            bound ->
                Double.isFinite(bound)
                    && bound != 0
                    && !isAlike(time, bound, NumberedDates.couldBe(bound)))
        .mapToObj(
            bound ->
                "--from or --until is read as %s, which is on another scale than the first time, %s. Write it as the column does."
                    .formatted(Counted.value(bound), Counted.value(time)))
        .findFirst();
  }

  /** Refuses a duration with a unit for plain numbers that are too large to count seconds. */
  public static void requireSeconds(Table table, String column, String flag) {
    requireSeconds(table, column, flag, ", or give the flag a number in the column's own unit");
  }

  /** Does the same, with the words of another remedy. */
  public static void requireSeconds(Table table, String column, String flag, String remedy) {
    List<Double> times = firstTimes(table, column, any -> true);
    if (!times.isEmpty() && times.stream().allMatch(time -> Math.abs(time) >= LARGEST_SECONDS)) {
      throw HankeliteException.badData(
          "%s counts in seconds, and %s has plain numbers such as %s, which cannot be seconds. Name"
              + " their unit with --time-unit or their pattern with --time-format%s.",
          flag, Names.quote(column), Counted.value(times.get(0)), remedy);
    }
    if (times.stream().anyMatch(time -> time < 1e8)) {
      table
          .engine()
          .progress()
          .note(
              "The times in %s are plain numbers, so %s takes them for seconds."
                  .formatted(Names.quote(column), flag));
    }
  }

  /** A date with its hour, such as 2024030714, is about as large as its seconds since 1970. */
  private static boolean isAlike(double time, double bound, boolean boundIsDate) {
    double larger = Math.max(Math.abs(time), Math.abs(bound));
    double ratio = larger / Math.min(Math.abs(time), Math.abs(bound));
    return larger < LARGE
        || ratio < 1.01
        || (ratio < OTHER_SCALE && (larger < 1e9 || NumberedDates.couldBe(time) == boundIsDate));
  }

  private interface Wanted extends DoublePredicate, Serializable {}

  /** Returns each partition's first time that is wanted, if it has one. */
  private static List<Double> firstTimes(Table table, String column, Wanted wanted) {
    return table
        .<Double>read(
            List.of(column),
            (partition, rows) -> {
              while (rows.nextFilled()) {
                double time = rows.time(0);
                if (!Double.isNaN(time) && wanted.test(time)) {
                  return Iterators.of(time);
                }
              }
              return Collections.emptyIterator();
            })
        .collect("reading");
  }
}
