package hankelite.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Bounds, durations and phases follow the unit and the zone of the times. */
final class TimeScalesTest {
  private static final String FIT = "fit series --input @train.csv --model @m.json --outputs y ";
  private static final String QUICK_FIT = FIT + "--window 2 --no-refine ";
  private static final long NEW_YEAR = 1_704_067_200;

  private final Workspace work;
  private final Random random = new Random(0);

  TimeScalesTest(@TempDir Path folder) {
    work = new Workspace(folder);
  }

  private void writeHours(String form) throws IOException {
    work.write(
        "train.csv",
        Plants.timed(
            random,
            hour -> {
              long seconds = NEW_YEAR + 3600L * hour;
              return switch (form) {
                case "iso" -> Instant.ofEpochSecond(seconds);
                case "s" -> seconds;
                case "ms" -> 1000 * seconds;
                case "compact" ->
                    Instant.ofEpochSecond(seconds)
                        .toString()
                        .replaceAll("\\D", "")
                        .substring(0, 10);
                default -> hour;
              };
            },
            t -> random.nextDouble()));
  }

  private String berlin(int hours, Function<ZonedDateTime, Object> written) {
    ZonedDateTime start = LocalDateTime.of(2024, 9, 25, 0, 0).atZone(ZoneId.of("Europe/Berlin"));
    return Plants.of(
        "t,y",
        hours,
        hour -> {
          ZonedDateTime time = start.plusHours(hour);
          return written.apply(time)
              + ","
              + (10 * Math.sin(time.getHour() * Math.PI / 12) + 0.3 * random.nextGaussian());
        });
  }

  @ParameterizedTest
  @CsvSource({
    "iso, --from 20240110, true", "iso, --from 2025, true", "iso, --until 2024011000, true",
    "ms, --from 2024-01-10, true", "compact, --from 2024-01-10, true",
        "count, --until 2024-01-10, true",
    "iso, --from 1704844800, false", "s, --from 2024-01-10, false",
        "iso, --from 0 --until 2100-01-01, false",
    "ms, --from 2024-01-10 --time-unit ms, false",
        "compact, --until 2025000000 --time-format number, false",
        "count, --from 100 --until 100000, false"
  })
  void aBoundOnAnotherScaleIsRefused(String form, String bound, boolean refused)
      throws IOException {
    writeHours(form);
    work.said(QUICK_FIT + "--time t" + (form.equals("compact") ? " --time-format number" : ""));
    String stats = " --input @train.csv --time t --batch a --output @a.stats ";
    for (String command :
        List.of(
            QUICK_FIT + "--time t ",
            "evaluate --model @m.json --input @train.csv ",
            "stats symbols --id id --symbol event" + stats,
            "stats examples --id id --inputs u --outputs y --basis-length 1" + stats)) {
      work.assertExits(refused ? 3 : 0, command + bound, refused ? "another scale" : "");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "count, 4h, 0, true",
    "ms, 4h, 3, true",
    "count, 4, 0, false",
    "count, none, 0, false",
    "s, 4h, 0, false",
    "iso, 4h, 0, false"
  })
  void aDurationOnPlainNumbersCountsSecondsUnlessTheyCannotBe(
      String form, String gap, int exitCode, boolean told) throws IOException {
    writeHours(form);
    Workspace.Result result = work.attempt(QUICK_FIT + "--time t --max-gap " + gap);
    assertThat(result.exitCode()).isEqualTo(exitCode);
    assertThat(result.err().contains("plain numbers")).isEqualTo(told);
  }

  @ParameterizedTest
  @CsvSource({"ms, --time-unit ms", "compact, --time-format yyyyMMddHH"})
  void numbersThatAreNoSecondsHaveNoPhaseUntilTheyAreExplained(String form, String flag)
      throws IOException {
    IntFunction<String> line =
        hour -> {
          var time = LocalDateTime.of(2024, 3, 7, 0, 0).plusHours(hour);
          return (form.equals("ms")
                  ? time.toEpochSecond(ZoneOffset.UTC) + "000"
                  : time.format(DateTimeFormatter.ofPattern("yyyyMMddHH")))
              + ","
              + (Math.sin(hour * Math.PI / 12) + 0.1 * random.nextGaussian());
        };
    work.write("train.csv", Plants.of("t,y", 600, line));
    String fit = FIT + "--time t --phase day --window 1 --horizon 6 ";

    work.assertExits(3, fit, flag);
    assertThat(work.said(fit + flag)).doesNotContain("gap");
    assertThat(work.rmse("train.csv")).isLessThan(0.11);
  }

  @Test
  void aWrongUnitDoesNotHideThatThePhaseIsWrong() throws IOException {
    String fit = QUICK_FIT + "--time t --phase day --time-unit ";
    writeHours("ms");
    work.assertExits(3, fit + "s", "smaller unit");
    assertThat(work.said(fit + "ms")).doesNotContain("--time-unit");
    writeHours("s");
    assertThat(work.said(fit + "ms")).contains("1970-01-20", "larger unit");
    writeHours("compact");
    assertThat(work.said(fit + "s")).contains("--time-format in place");
  }

  @Test
  void thePhaseFollowsTheZonesClock() throws IOException {
    work.write("train.csv", berlin(1500, ZonedDateTime::toOffsetDateTime));
    String fit = FIT + "--time t --phase day --window 1 --horizon 6 ";

    assertThat(work.said(fit)).contains("--zone");
    assertThat(work.said(fit + "--zone Europe/Berlin")).doesNotContain("Warning");
    assertThat(work.rmse("train.csv")).isLessThan(0.33);
  }

  @Test
  void theRepeatedAutumnHourIsNotBlamedOnIds() throws IOException {
    work.write("train.csv", berlin(900, ZonedDateTime::toLocalDateTime));

    assertThat(work.said(FIT + "--time t --window 1"))
        .contains("1 row,", "2024-10-27T02:00", "--zone")
        .doesNotContain("--id");
  }

  @Test
  void anHourRepeatedUnderAZonesAbbreviationNamesTheFlagThatPartsIt() throws IOException {
    var clock =
        DateTimeFormatter.ofPattern("yyyyMMdd/HHz", Locale.US)
            .withZone(ZoneId.of("America/Chicago"));
    work.write(
        "train.csv",
        Plants.timed(
            random,
            hour -> clock.format(Instant.parse("2024-10-30T00:00:00Z").plusSeconds(3600L * hour)),
            t -> random.nextDouble()));
    String fit = QUICK_FIT + "--time t --time-format yyyyMMdd/HHz ";
    assertThat(work.said(fit)).contains("--zone");
    assertThat(work.said(fit + "--zone America/Chicago")).doesNotContain("repeated");
  }
}
