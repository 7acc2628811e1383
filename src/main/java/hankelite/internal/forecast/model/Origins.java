package hankelite.internal.forecast.model;

import hankelite.HankeliteException;
import hankelite.internal.forecast.history.History;
import hankelite.internal.time.OpenHours;
import hankelite.internal.time.Timetable;
import java.io.Serializable;
import java.util.function.IntToLongFunction;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The rows after which an id is forecast. Each has an output.
 *
 * @param every the rows between the forecasts of a backtest, or 0 for one after the last output
 * @param from the time of the first row that a backtest forecasts; without one, it covers the
 *     latest fifth of each id, and at least one horizon
 */
public record Origins(int every, double from) implements Serializable {
  public static final Origins LAST_ROW = new Origins(0, Double.NEGATIVE_INFINITY);

  /** Returns the origins of a backtest, which by default lie a horizon apart. */
  public static Origins rolling(@Nullable Integer every, double from, int steps) {
    if (every != null && every < 1) {
      throw HankeliteException.usage("--every takes a count of rows from 1, not %d.", every);
    }
    return new Origins(every == null ? steps : every, from);
  }

  int[] of(History history, Timetable timetable, int steps) {
    int last = history.origin();
    if (every == 0) {
      return new int[] {last};
    }
    int rows = last + 1;
    int first =
        from == Double.NEGATIVE_INFINITY
            ? rows - steps - Math.max(0, rows / 5 - steps) / every * every
            : history.rowAt(from);
    // Absent rows count toward the horizon that must remain.
    OpenHours hours = timetable.upTo(last);
    IntToLongFunction place = row -> hours.place(timetable.slot(row));
    return LongStream.iterate(first, row -> row < rows, row -> row + every)
        .filter(row -> row > 0)
        .mapToInt(row -> (int) row - 1)
        .filter(
            row -> last - row >= steps || place.applyAsLong(last) - place.applyAsLong(row) >= steps)
        .map(history::originAt)
        .filter(row -> row >= 0)
        .distinct()
        .toArray();
  }
}
