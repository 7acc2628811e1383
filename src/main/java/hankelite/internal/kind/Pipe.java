package hankelite.internal.kind;

import hankelite.internal.io.tables.InputFiles;
import hankelite.internal.schema.Interval;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.spark.Session;
import java.io.InputStream;
import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;

/**
 * Rows that arrive one at a time for a fitted model, with what the user said about them.
 *
 * @param rows where the answers go, if they are wanted
 * @param incidents the same for incidents. At least one of the two is wanted
 */
public record Pipe(
    Session session,
    ReadOptions reading,
    Request.Keys keys,
    Request.Period period,
    InputStream in,
    @Nullable Outlet rows,
    @Nullable Outlet incidents) {

  /** A place to write a table. */
  public record Outlet(PrintWriter out, Format format) {}

  /** Is told before any answer whether the input is JSON Lines, and may refuse it. */
  @FunctionalInterface
  public interface Format {
    /** Says whether to write JSON Lines, and not CSV. */
    boolean settle(boolean jsonInput);
  }

  /** Returns a request to read files as these rows are. */
  public Request request(InputFiles files) {
    return new Request(
        session,
        files,
        reading,
        keys,
        (time, options) -> Interval.ALL,
        false,
        false,
        null,
        Request.Forecasting.USUAL,
        Request.Timing.NONE);
  }
}
