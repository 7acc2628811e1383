package hankelite.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Flags and files that mean something else than their user thinks, and lookalikes that do not. */
final class MisreadRowsTest {
  private static final String FIT =
      "fit series --input @in.csv --model @m.json --outputs y --window 2 --no-refine ";
  private static final long NEW_YEAR = 1_704_067_200;

  private final Workspace work;
  private final Random random = new Random(0);

  MisreadRowsTest(@TempDir Path folder) {
    work = new Workspace(folder);
  }

  private String said(String command) {
    Workspace.Result result = work.attempt(command);
    assertThat(result.exitCode()).as(result.err()).isZero();
    return result.err();
  }

  private void write(IntFunction<Object> time, IntFunction<Object> y) throws IOException {
    work.write(
        "in.csv",
        Plants.of(
            "t,id,event,u,y",
            400,
            t ->
                time.apply(t)
                    + ",r"
                    + t / 3
                    + ",e"
                    + t % 2
                    + ","
                    + random.nextDouble()
                    + ","
                    + y.apply(t)));
  }

  private void writeHours(String form) throws IOException {
    write(
        hour -> {
          long seconds = NEW_YEAR + 3600L * hour;
          return switch (form) {
            case "iso" -> Instant.ofEpochSecond(seconds);
            case "s" -> seconds;
            case "ms" -> 1000 * seconds;
            case "compact" ->
                Instant.ofEpochSecond(seconds).toString().replaceAll("\\D", "").substring(0, 10);
            default -> hour;
          };
        },
        t -> random.nextDouble());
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
    said(FIT + "--time t" + (form.equals("compact") ? " --time-format number" : ""));
    String stats = " --input @in.csv --time t --batch a --output @a.stats ";
    for (String command :
        List.of(
            FIT + "--time t ",
            "evaluate --model @m.json --input @in.csv ",
            "stats symbols --id id --symbol event" + stats,
            "stats examples --id id --inputs u --outputs y --basis-length 1" + stats)) {
      work.assertExits(refused ? 3 : 0, command + bound, refused ? "another scale" : "");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1e6 2e6 3e6 4e6 5e6 6e6",
        "-9999 -9999 -9999 -9999 -9999 9999",
        "3 12 48 190 760 3000"
      })
  void spikesOfSeveralSizesAreNamed(String values) throws IOException {
    String[] spikes = values.split(" ");
    write(t -> t, t -> t % 70 == 20 ? spikes[t / 70] : random.nextDouble());
    assertThat(said(FIT)).contains("that far out");
  }

  @Test
  void aHeavyTailHasNoSpikes() throws IOException {
    write(t -> t, t -> random.nextInt(3) > 0 ? 0 : Math.exp(1.5 * random.nextGaussian()));
    assertThat(said(FIT)).doesNotContain("that far out");
  }

  @Test
  void onlyTheRowsThatAnIntervalReadsAreJudged() throws IOException {
    write(t -> t, t -> t == 50 ? 1e6 : random.nextDouble());
    String evaluate = "evaluate --model @m.json --input @in.csv --partitions 3 ";

    assertThat(said(FIT + "--time t --from 52 --partitions 7")).contains("1 value that far out");
    assertThat(said(FIT + "--time t --from 53")).doesNotContain("far out");
    assertThat(said(evaluate + "--from 100") + said(evaluate + "--until 50")).isEmpty();
    assertThat(said(evaluate)).contains("In 1 row,", "far outside");
  }

  @Test
  void aWrongUnitDoesNotHideThatThePhaseIsWrong() throws IOException {
    String fit = FIT + "--time t --phase day --time-unit ";
    writeHours("ms");
    work.assertExits(3, fit + "s", "smaller unit");
    assertThat(said(fit + "ms")).doesNotContain("--time-unit");
    writeHours("s");
    assertThat(said(fit + "ms")).contains("1970-01-20", "larger unit");
    writeHours("compact");
    assertThat(said(fit + "s")).contains("--time-format in place");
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
    Workspace.Result result = work.attempt(FIT + "--time t --max-gap " + gap);
    assertThat(result.exitCode()).isEqualTo(exitCode);
    assertThat(result.err().contains("plain numbers")).isEqualTo(told);
  }

  @ParameterizedTest
  @CsvSource({"15, 30, true", "5, 1000, true", "15, 1, false", "4, 1, false"})
  void shortRecordsAreUnlikeOnlyBeyondChance(int rows, double size, boolean warned)
      throws IOException {
    work.write(
        "in.csv",
        Plants.of(
            "id,y",
            2000 * rows,
            t -> t / rows + "," + (t / rows % 2 == 0 ? size : 1) * random.nextGaussian()));
    assertThat(said(FIT + "--id id").contains("differ in size")).isEqualTo(warned);
  }

  @Test
  void anHourRepeatedUnderAZonesAbbreviationNamesTheFlagThatPartsIt() throws IOException {
    var clock =
        DateTimeFormatter.ofPattern("yyyyMMdd/HHz", Locale.US)
            .withZone(ZoneId.of("America/Chicago"));
    write(
        hour -> clock.format(Instant.parse("2024-10-30T00:00:00Z").plusSeconds(3600L * hour)),
        t -> random.nextDouble());
    String fit = FIT + "--time t --time-format yyyyMMdd/HHz ";
    assertThat(said(fit)).contains("--zone");
    assertThat(said(fit + "--zone America/Chicago")).doesNotContain("repeated");
  }

  @Test
  void aRowOfDashesForUnitsNamesTheFlagThatSkipsIt() throws IOException {
    work.write("in.csv", Plants.of("t,u,y\n,-,-", 50, t -> t + ",1," + random.nextDouble()));
    work.assertExits(3, FIT + "--time t", "--skip-rows 1");
  }
}
