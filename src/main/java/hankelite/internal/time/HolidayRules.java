package hankelite.internal.time;

import de.focus_shift.jollyday.core.Holiday;
import de.focus_shift.jollyday.core.HolidayCalendar;
import de.focus_shift.jollyday.core.HolidayType;
import de.focus_shift.jollyday.core.parser.HolidayParser;
import de.focus_shift.jollyday.core.parser.impl.ChristianHolidayParser;
import de.focus_shift.jollyday.core.parser.impl.EthiopianOrthodoxHolidayParser;
import de.focus_shift.jollyday.core.parser.impl.FixedParser;
import de.focus_shift.jollyday.core.parser.impl.FixedWeekdayBetweenFixedParser;
import de.focus_shift.jollyday.core.parser.impl.FixedWeekdayInMonthParser;
import de.focus_shift.jollyday.core.parser.impl.FixedWeekdayRelativeToFixedParser;
import de.focus_shift.jollyday.core.parser.impl.IslamicHolidayParser;
import de.focus_shift.jollyday.core.parser.impl.RelativeToEasterSundayParser;
import de.focus_shift.jollyday.core.parser.impl.RelativeToFixedParser;
import de.focus_shift.jollyday.core.parser.impl.RelativeToWeekdayInMonthParser;
import de.focus_shift.jollyday.core.spi.Configuration;
import de.focus_shift.jollyday.jackson.JacksonConfiguration;
import de.focus_shift.jollyday.jackson.JacksonXMLMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.MonthDay;
import java.time.Year;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Jollyday's rules for one country or region.
 *
 * <p>Its {@code HolidayManager} is left out: that needs SLF4J, which only Spark brings, and finds
 * its parts through the thread's class loader, by names that the jar changes.
 */
final class HolidayRules {
  private static final List<HolidayParser> PARSERS =
      List.of(
          new ChristianHolidayParser(),
          new EthiopianOrthodoxHolidayParser(),
          new FixedParser(),
          new FixedWeekdayBetweenFixedParser(),
          new FixedWeekdayInMonthParser(),
          new FixedWeekdayRelativeToFixedParser(),
          new IslamicHolidayParser(),
          new RelativeToEasterSundayParser(),
          new RelativeToFixedParser(),
          new RelativeToWeekdayInMonthParser());

  /** The country, and then each region down to the one asked for. */
  private final List<Configuration> levels;

  private HolidayRules(List<Configuration> levels) {
    this.levels = levels;
  }

  /** Returns the rules for a code in upper case, or refuses it. */
  static HolidayRules of(String code) {
    String country = code.split("-", -1)[0];
    if (!countries().contains(country)) {
      throw HolidayCodes.unknownCountry(code, country, countries());
    }
    Map<String, List<Configuration>> places = new TreeMap<>();
    addPlaces(country, List.of(), read(country), places);
    List<Configuration> levels = places.get(code);
    if (levels == null) {
      Map<String, String> names = new TreeMap<>();
      places.forEach((place, path) -> names.put(place, path.get(path.size() - 1).description()));
      throw HolidayCodes.unknownRegion(code, country, names);
    }
    return new HolidayRules(levels);
  }

  /** Returns the codes of the countries. Jollyday's longer codes are stock exchanges. */
  static List<String> countries() {
    return HolidayCalendar.getSupportedCalendarCodes().stream()
        .filter(code -> code.length() == 2)
        .map(code -> code.toUpperCase(Locale.ROOT))
        .sorted()
        .toList();
  }

  private static Configuration read(String country) {
    String file = "holidays/Holidays_%s.xml".formatted(country.toLowerCase(Locale.ROOT));
    try (InputStream xml = HolidayCalendar.class.getClassLoader().getResourceAsStream(file)) {
      return new JacksonConfiguration(new JacksonXMLMapper().unmarshallConfiguration(xml));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void addPlaces(
      String code,
      List<Configuration> above,
      Configuration place,
      Map<String, List<Configuration>> places) {
    List<Configuration> path = new ArrayList<>(above);
    path.add(place);
    places.put(code, path);
    for (Configuration region : place.subConfigurations().toList()) {
      addPlaces(code + "-" + region.hierarchy().toUpperCase(Locale.ROOT), path, region, places);
    }
  }

  /** Returns the key of each day of a year from January 1, with "" for an ordinary day. */
  String[] keysByDay(int year) {
    // A holiday may be observed in the year before or after its own.
    List<Holiday> holidays =
        IntStream.rangeClosed(year - 1, year + 1)
            .boxed()
            .flatMap(y -> holidays(Year.of(y)).stream())
            .filter(holiday -> holiday.getType() != HolidayType.OBSERVANCE)
            .sorted(Comparator.comparing(HolidayRules::key))
            .toList();
    // A day goes to its own holiday before one that was moved there, and then to the first key.
    Map<LocalDate, String> keys = new HashMap<>();
    holidays.forEach(holiday -> keys.putIfAbsent(holiday.getActualDate(), key(holiday)));
    holidays.forEach(holiday -> keys.putIfAbsent(holiday.getDate(), key(holiday)));
    if (levels.get(0).hierarchy().equalsIgnoreCase("JP")) {
      addBridges(keys);
    }
    return IntStream.rangeClosed(1, Year.of(year).length())
        .mapToObj(day -> keys.getOrDefault(LocalDate.ofYearDay(year, day), ""))
        .toArray(String[]::new);
  }

  private List<Holiday> holidays(Year year) {
    List<Holiday> holidays = new ArrayList<>();
    for (Configuration level : levels) {
      for (HolidayParser parser : PARSERS) {
        holidays.addAll(parse(parser, year, level));
      }
    }
    return holidays;
  }

  private static List<Holiday> parse(HolidayParser parser, Year year, Configuration level) {
    try {
      return parser.parse(year, level.holidays());
    } catch (DateTimeException outOfRange) {
      // Java's Islamic calendar covers only 1882 to 2174. The other holidays still count.
      return List.of();
    }
  }

  /** In Japan, a day between two holidays is one too. */
  private static void addBridges(Map<LocalDate, String> keys) {
    Set<LocalDate> days = Set.copyOf(keys.keySet());
    for (LocalDate day : days) {
      if (days.contains(day.plusDays(2))) {
        keys.putIfAbsent(day.plusDays(1), "BRIDGING_HOLIDAY");
      }
    }
  }

  /** The few holidays without a name all have a fixed date, which gives a key such as --04-14. */
  private static String key(Holiday holiday) {
    String name = holiday.getPropertiesKey();
    return name.isEmpty() ? MonthDay.from(holiday.getActualDate()).toString() : name;
  }
}
