package hankelite;

import hankelite.internal.schema.Limits;
import java.time.ZoneId;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** What to forecast. It is immutable, and whatever is not set is chosen from the data. */
public final class ForecastOptions {
  /** What a row that is not there means. */
  public enum Absent {
    /** Its outputs are 0, from each id's first row to the last time with an output of any id. */
    ZERO,
    /** Its outputs are not known. */
    MISSING
  }

  private final int steps;
  private final OptionalInt season;
  private final @Nullable ZoneId zone;
  private final @Nullable String holidays;
  private final @Nullable Absent absent;

  private ForecastOptions(
      int steps,
      OptionalInt season,
      @Nullable ZoneId zone,
      @Nullable String holidays,
      @Nullable Absent absent) {
    this.steps = steps;
    this.season = season;
    this.zone = zone;
    this.holidays = holidays;
    this.absent = absent;
  }

  /** Returns the options for forecasts of so many rows. */
  public static ForecastOptions ofSteps(int steps) {
    return new ForecastOptions(
        checked("steps", steps, Limits.MAX_STEPS), OptionalInt.empty(), null, null, null);
  }

  /** Sets the rows in one season. 1 means that there is none. */
  public ForecastOptions withSeason(int rows) {
    return new ForecastOptions(
        steps, OptionalInt.of(checked("season", rows, Limits.MAX_SEASON)), zone, holidays, absent);
  }

  /** Says that the times of a series are seconds since 1970, and follow this zone's calendar. */
  public ForecastOptions withZone(ZoneId zone) {
    return new ForecastOptions(steps, season, zone, holidays, absent);
  }

  /** Makes inputs of the public holidays of a country or a region, such as US or DE-BY. */
  public ForecastOptions withHolidays(String code) {
    return new ForecastOptions(steps, season, zone, code, absent);
  }

  public ForecastOptions withAbsent(Absent meaning) {
    return new ForecastOptions(steps, season, zone, holidays, meaning);
  }

  public int steps() {
    return steps;
  }

  public OptionalInt season() {
    return season;
  }

  public Optional<ZoneId> zone() {
    return Optional.ofNullable(zone);
  }

  public Optional<String> holidays() {
    return Optional.ofNullable(holidays);
  }

  public Optional<Absent> absent() {
    return Optional.ofNullable(absent);
  }

  private static int checked(String name, int rows, int limit) {
    if (rows < 1) {
      throw HankeliteException.usage("--%s must be at least 1, not %d.", name, rows);
    }
    if (rows > limit) {
      throw HankeliteException.badData(
          "--%s %d is past the limit of %,d rows. Lower it, or average the rows over a longer"
              + " interval with 'hankelite prepare'.",
          name, rows, limit);
    }
    return rows;
  }
}
