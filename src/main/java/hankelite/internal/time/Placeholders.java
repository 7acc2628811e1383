package hankelite.internal.time;

import java.time.LocalDate;
import java.util.stream.Stream;

/** The dates that programs write for a time that they do not know. */
public final class Placeholders {
  static final double YEAR = 366 * Clock.DAY;

  /** The zeros of .NET, Windows, SQL Server, Excel and Unix. */
  private static final double[] ZEROS =
      Stream.of("0001-01-01", "1601-01-01", "1753-01-01", "1899-12-30", "1900-01-01", "1970-01-01")
          .mapToDouble(Placeholders::start)
          .toArray();

  private static final double NEVER = start("9999-01-01");

  private Placeholders() {}

  private static double start(String date) {
    return LocalDate.parse(date).toEpochDay() * Clock.DAY;
  }

  /** Says whether a date stands for "never", which no real row has. */
  static boolean isNever(double time) {
    return time >= NEVER - Clock.DAY;
  }

  /** Says whether a date is one of them, in any zone. A real row may have one by chance. */
  public static boolean holds(double time) {
    for (double zero : ZEROS) {
      if (Math.abs(time - zero) <= Clock.DAY) {
        return true;
      }
    }
    return isNever(time);
  }

  /** Says whether a date is one of them and lies far from a real one, given the usual step. */
  public static boolean standsApart(double time, double real, double step) {
    return Math.abs(time - real) > Math.max(YEAR, 20 * step) && holds(time) && !holds(real);
  }
}
