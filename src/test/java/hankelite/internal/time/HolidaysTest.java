package hankelite.internal.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import de.focus_shift.jollyday.core.HolidayManager;
import de.focus_shift.jollyday.core.HolidayType;
import de.focus_shift.jollyday.core.ManagerParameters;
import hankelite.HankeliteException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.time.LocalDate;
import java.time.Year;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HolidaysTest {
  @ParameterizedTest
  @CsvSource({
    "US, 2024-11-28, THANKSGIVING",
    "US, 2024-11-27, ''",
    // On a Saturday, and observed the day before, which may be in the year before.
    "US, 2020-07-04, INDEPENDENCE_DAY",
    "US, 2020-07-03, INDEPENDENCE_DAY",
    "US, 2021-12-31, NEW_YEAR",
    // Only an observance.
    "US-AK, 2024-10-18, ''",
    "DE, 2024-01-06, ''",
    "DE-BY, 2024-01-06, EPIPHANY",
    "DE-BY, 2024-10-03, UNIFICATION_GERMANY",
    "AU, 2024-11-05, ''",
    "AU-VIC, 2024-11-05, MELBOURNE_CUP",
    "JP, 2000-05-04, BRIDGING_HOLIDAY",
    "ZA, 1970-07-10, --07-10",
    // Beyond the Islamic calendar.
    "TR, 9999-01-01, NEW_YEAR"
  })
  void knownDays(String code, LocalDate day, String key) {
    assertThat(Holidays.of(code).on(day.toEpochDay())).isEqualTo(key);
  }

  @ParameterizedTest
  @CsvSource({
    "UK, Nearest: GB",
    "USA, Nearest: US",
    "Germany, Nearest: DE",
    "DE-BAY, Nearest: DE-BY",
    "DE-Bavaria, Nearest: DE-BY",
    "DE-, Nearest: DE",
    "'', such as US",
    "CN, (China). The countries are AD"
  })
  void anUnknownCodeIsRefusedWithTheNearest(String code, String remedy) {
    assertThatThrownBy(() -> Holidays.of(code))
        .isInstanceOf(HankeliteException.class)
        .message()
        .containsIgnoringCase('"' + code + '"')
        .contains(remedy);
  }

  @Test
  void aCopyIsEqualAndAnswersAlike() throws Exception {
    var bytes = new ByteArrayOutputStream();
    try (var out = new ObjectOutputStream(bytes)) {
      out.writeObject(Holidays.of("de_by"));
    }
    var copy =
        (Holidays)
            new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();

    assertThat(copy).isEqualTo(Holidays.of("DE-BY")).hasSameHashCodeAs(Holidays.of("DE-BY"));
    assertThat(copy.code()).isEqualTo("DE-BY");
    assertThat(copy.on(LocalDate.of(2024, 1, 6).toEpochDay())).isEqualTo("EPIPHANY");
  }

  @Test
  void everyCountryAnswersForAnyDay() {
    for (String country : HolidayRules.countries()) {
      Holidays holidays = Holidays.of(country);
      for (int year : List.of(1, 1582, 1882, 2174, 9999)) {
        assertThat(holidays.on(LocalDate.of(year, 12, 31).toEpochDay())).isNotNull();
      }
      assertThat(holidays.on(Long.MIN_VALUE) + holidays.on(Long.MAX_VALUE)).isEmpty();
    }
  }

  /** A later Jollyday may have a kind of rule that {@code HolidayRules} does not list. */
  @Test
  void everyCountryHasTheDaysOfJollydaysOwnManager() {
    for (String country : HolidayRules.countries()) {
      HolidayManager manager = HolidayManager.getInstance(ManagerParameters.create(country));
      List<LocalDate> expected =
          IntStream.rangeClosed(2023, 2025)
              .boxed()
              .flatMap(year -> manager.getHolidays(Year.of(year)).stream())
              .filter(holiday -> holiday.getType() != HolidayType.OBSERVANCE)
              .flatMap(holiday -> Stream.of(holiday.getActualDate(), holiday.getDate()))
              .filter(day -> day.getYear() == 2024)
              .toList();
      Holidays holidays = Holidays.of(country);

      assertThat(LocalDate.of(2024, 1, 1).datesUntil(LocalDate.of(2025, 1, 1)))
          .as(country)
          .filteredOn(day -> !holidays.on(day.toEpochDay()).isEmpty())
          .hasSameElementsAs(expected);
    }
  }
}
