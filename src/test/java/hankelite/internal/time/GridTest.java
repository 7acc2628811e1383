package hankelite.internal.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GridTest {
  private static Grid dated(String width, String zone) {
    return Grid.of(Width.parse(width), Clock.in(ZoneId.of(zone)), null);
  }

  @ParameterizedTest
  @CsvSource({
    "1min, UTC, 1969-12-31T23:59:59Z, 1969-12-31T23:59:00Z",
    "1h, Asia/Kolkata, 2024-03-01T00:00:00Z, 2024-03-01T05:00:00+05:30",
    "1h, Europe/Berlin, 2024-10-27T01:30:00Z, 2024-10-27T02:00:00+01:00",
    "1d, Europe/Berlin, 2024-10-27T22:59:59Z, 2024-10-27T00:00:00+02:00",
    "1w, UTC, 2024-03-03T12:00:00Z, 2024-02-26T00:00:00Z",
    "3mo, America/New_York, 2024-07-01T03:00:00Z, 2024-04-01T00:00:00-04:00",
    "1y, UTC, 2024-12-31T23:59:59Z, 2024-01-01T00:00:00Z"
  })
  void stampsATimeWithTheStartOfItsInterval(String width, String zone, String time, String start) {
    Grid grid = dated(width, zone);
    long slot = grid.slot(Moment.of(Instant.parse(time).getEpochSecond(), 0));

    assertThat(grid.start(slot).format(DateTimeFormatter.ISO_OFFSET_DATE_TIME)).isEqualTo(start);
  }

  @ParameterizedTest
  @ValueSource(strings = {"100ms", "7min", "1h", "90min", "140min", "2h", "8h", "1d", "2w", "1mo"})
  void aTimeLiesBetweenItsStartAndTheNextAcrossChangesOfTheClocks(String width) {
    Grid grid = dated(width, "Europe/Berlin");
    for (String change : List.of("2024-03-31T01:00:00Z", "2024-10-27T01:00:00Z")) {
      for (long tenths = -100_000; tenths < 100_000; tenths += 997) {
        Instant time = Instant.parse(change).plusMillis(100 * tenths);
        long slot = grid.slot(Moment.of(time.getEpochSecond(), time.getNano() / 1e9));

        assertThat(time)
            .isAfterOrEqualTo(grid.start(slot).toInstant())
            .isBefore(grid.start(slot + 1).toInstant());
      }
    }
  }

  @Test
  void decimalTimesStartTheirOwnIntervals() {
    Grid grid = Grid.of(Width.parse("0.1"), Clock.PLAIN, null);
    for (int tenths = -50; tenths < 50; tenths++) {
      assertThat(grid.slot(Moment.of(tenths / 10.0))).isEqualTo(tenths);
      assertThat(grid.slot(Moment.of(tenths * 0.1))).isEqualTo(tenths);
    }
    assertThat(TimeWriter.ofNumbers(0.0).cells(grid, 3)).containsExactly(0.3);
  }
}
