package hankelite.internal.time;

import java.io.Serializable;
import java.time.LocalDate;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The public holidays of a country or region, in the years 1 to 9999. Safe for many threads. */
public final class Holidays implements Serializable {
  private static final long serialVersionUID = 1;

  // The range bounds the cache, at about 15 MB for a code.
  private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();
  private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

  // Static, since each task on an executor deserializes its own instance.
  private static final Map<String, Years> BY_CODE = new ConcurrentHashMap<>();

  private record Years(HolidayRules rules, Map<Integer, String[]> keys) {}

  private final String code;

  private Holidays(String code) {
    this.code = code;
  }

  /** A country or region such as US or DE-BY, in any letter case; '_' counts as '-'. */
  public static Holidays of(String code) {
    var holidays = new Holidays(code.strip().toUpperCase(Locale.ROOT).replace('_', '-'));
    holidays.years(); // Refuses an unknown code now, and not in the middle of a pass.
    return holidays;
  }

  /** Returns the code in upper case, with '-'. */
  public String code() {
    return code;
  }

  /** A stable key for the public holiday on a day (days since 1970), or "" if there is none. */
  public String on(long epochDay) {
    if (epochDay < FIRST_DAY || epochDay > LAST_DAY) {
      return "";
    }
    LocalDate day = LocalDate.ofEpochDay(epochDay);
    Years years = years();
    // Unlike computeIfAbsent, get never takes a lock.
    String[] keys = years.keys().get(day.getYear());
    if (keys == null) {
      keys = years.keys().computeIfAbsent(day.getYear(), years.rules()::keysByDay);
    }
    return keys[day.getDayOfYear() - 1];
  }

  private Years years() {
    Years years = BY_CODE.get(code);
    return years != null
        ? years
        : BY_CODE.computeIfAbsent(
            code, c -> new Years(HolidayRules.of(c), new ConcurrentHashMap<>()));
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Holidays that && code.equals(that.code);
  }

  @Override
  public int hashCode() {
    return code.hashCode();
  }

  @Override
  public String toString() {
    return code;
  }
}
