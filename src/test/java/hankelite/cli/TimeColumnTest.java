package hankelite.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Times as people have them, through the commands. */
@Tag("slow")
class TimeColumnTest {
  private static final LocalDate NEW_YEAR = LocalDate.of(2025, 1, 1);
  private static final String FIT =
      "fit forecast --input @in.csv --time t --outputs y --steps 3 --model @m.json ";

  private Workspace work;

  @BeforeEach
  void open(@TempDir Path folder) {
    work = new Workspace(folder);
  }

  /** Writes a shop's sales, which are higher at every sixth and seventh time. */
  private void write(String header, int rows, IntFunction<Object> time) throws IOException {
    var random = new Random(1);
    work.write(
        "in.csv",
        IntStream.range(0, rows)
            .mapToObj(
                row -> time.apply(row) + "," + ((row % 7 < 5 ? 100 : 130) + random.nextGaussian()))
            .collect(Collectors.joining("\n", header + ",y\n", "\n")));
  }

  private List<String> forecastTimes(String flags) throws IOException {
    work.run(FIT + flags);
    return work.predict("--input @in.csv --model @m.json").stream()
        .map(row -> row.get("t").asText())
        .toList();
  }

  private List<String> lines(String file) throws IOException {
    return Files.readAllLines(work.folder().resolve(file));
  }

  @Test
  void localMidnightsKeepToTheSummersOffset() throws IOException {
    write(
        "t",
        181,
        day ->
            NEW_YEAR
                .plusDays(day)
                .atStartOfDay(ZoneId.of("Europe/Berlin"))
                .format(DateTimeFormatter.ISO_OFFSET_DATE_TIME));
    assertThat(forecastTimes("")).startsWith("2025-07-01T00:00:00+02:00");

    work.run("prepare --input @in.csv --time t --interval 1mo --aggregate count --output @out.csv");
    assertThat(lines("out.csv"))
        .hasSize(7)
        .contains("2025-01-01T00:00:00+01:00,31", "2025-06-01T00:00:00+02:00,30");

    work.run(
        "fit series --input @in.csv --time t --outputs y --phase week --family linear --model"
            + " @s.json");
    assertThat(lines("s.json").toString()).contains("Europe/");
    work.assertExits(
        3,
        "stats series --input @in.csv --time t --outputs y --phase week --window 2 --batch a"
            + " --output @s.stats",
        "--zone");
  }

  @Test
  void offsetsOfNoRegionGoOnAsTheLatest() throws IOException {
    write("t", 181, day -> NEW_YEAR.plusDays(day) + "T00:00:00+0" + (day < 120 ? 1 : 2) + ":00");
    assertThat(forecastTimes("")).startsWith("2025-07-01T00:00:00+02:00");
  }

  @Test
  void localMidnightsThatAreWrittenInUtcFollowTheirClock() throws IOException {
    write(
        "t",
        298,
        day -> NEW_YEAR.plusDays(day).atStartOfDay(ZoneId.of("Europe/Berlin")).toInstant());
    assertThat(forecastTimes(""))
        .containsExactly("2025-10-25T22:00:00Z", "2025-10-26T23:00:00Z", "2025-10-27T23:00:00Z");
  }

  @Test
  void halvesOfMonthsFollowTheCalendar() throws IOException {
    write("t", 96, half -> LocalDate.of(2021, 1, half % 2 == 0 ? 1 : 15).plusMonths(half / 2));
    assertThat(forecastTimes("")).containsExactly("2025-01-01", "2025-01-15", "2025-02-01");
    assertThat(work.json("inspect @m.json --json").get("season").asInt()).isEqualTo(24);
  }

  @ParameterizedTest
  @CsvSource({
    "yyyyMM,P1M,72,202501",
    "yyyyMM,P1M,12,202501",
    "yyyyMMdd,P1D,90,20250101",
    "yyyyQ,P3M,40,20251",
    "yyyyQQ,P3M,40,202501",
    "yyMM,P1M,72,2501",
    "yyyyMM,P1M,1740,202501",
    "MMddyy,P1D,150,010125",
    "ddMMyyyy,P1D,90,01012025"
  })
  void datesTypedAsNumbersAreRefusedWithTheirPattern(
      String pattern, Period step, int rows, String next) throws IOException {
    write(
        "t",
        rows,
        row ->
            NEW_YEAR
                .minus(step.multipliedBy(rows - row))
                .format(DateTimeFormatter.ofPattern(pattern)));
    work.assertExits(
        3,
        FIT.replace("--steps 3", "--steps 1"),
        "in.csv, line ",
        "--time-format " + pattern + " ");
    work.run(FIT.replace("--steps 3", "--steps 1") + "--time-format " + pattern);
    work.run("predict --input @in.csv --model @m.json --output @out.csv");
    assertThat(lines("out.csv").get(1)).startsWith(next + ",");
  }

  @Test
  void numbersThatOnlyLookLikeDatesAreReadWhenTheUserSaysSo() throws IOException {
    write("t", 40, row -> 200_001 + row);
    work.assertExits(3, FIT, "--time-format number");
    assertThat(forecastTimes("--time-format number")).startsWith("200041");
    write("t", 40, row -> 1985 + row);
    assertThat(forecastTimes("")).startsWith("2025");
  }

  @Test
  void yearsOfTwoDigitsFollowPosix() throws IOException {
    write(
        "t",
        120,
        month ->
            LocalDate.of(1995, 1, 1)
                .plusMonths(month)
                .format(DateTimeFormatter.ofPattern("MM/dd/yy")));
    assertThat(forecastTimes("--time-format MM/dd/yy")).startsWith("01/01/05");
  }

  @ParameterizedTest
  @CsvSource({"false,1", "false,5", "true,3"})
  void aDayPassesWhereAClockStepsBack(boolean newestFirst, int partitions) throws IOException {
    write("t", 240, row -> LocalTime.of(22, 0).plusMinutes(newestFirst ? 239 - row : row) + ":00");
    assertThat(forecastTimes("--partitions " + partitions)).startsWith("02:00:00", "02:01:00");
    assertThat(
            work.run(
                "fit series --input @in.csv --time t --outputs y --family linear --model @s.json"))
        .doesNotContain("gap");
  }

  @Test
  void aClockThatStepsBackByHoursIsRefusedAtItsLine() throws IOException {
    write("t", 200, row -> LocalTime.of(8, 0).plusMinutes(5 * (row % 100)));
    work.assertExits(3, FIT, "line 102", "--time date,clock");
  }

  @ParameterizedTest
  @ValueSource(strings = {"9999-12-31", "1970-01-01", "2052-03-02", "2024-03-02"})
  void aStrayTimeIsLeftOutAndNamedByEveryCommand(String stray) throws IOException {
    write("t", 120, day -> day == 60 ? stray : NEW_YEAR.plusDays(day));
    String data = " --input @in.csv --time t ";
    for (String command :
        List.of(
            FIT,
            "predict --model @m.json --output @forecast.csv" + data,
            "evaluate --model @m.json" + data,
            "fit series --outputs y --family linear --window 7 --model @s.json" + data,
            "stats series --outputs y --window 2 --batch a --output @s.stats" + data,
            "predict --model @s.json --output @series.csv" + data,
            "detect --model @s.json --calibrate @in.csv --output @alarms.csv" + data,
            "prepare --interval 1d --output @prepared.csv" + data)) {
      Workspace.Result result = work.attempt(command);
      assertThat(result.exitCode()).as(result.err()).isZero();
      assertThat(result.out() + result.err())
          .as(command)
          .contains("Left out 1 row", stray, "line 62");
    }
    assertThat(lines("forecast.csv").get(1)).startsWith("2025-05-01,");
    assertThat(lines("series.csv")).hasSize(120);
    assertThat(lines("prepared.csv")).hasSize(121).contains("2025-03-02T00:00:00,");
  }

  @Test
  void anIdThatIsMerelyOldIsNoStrayAndARealPauseCanBeAllowed() throws IOException {
    write(
        "id,t",
        123,
        day ->
            day < 120 ? "new," + NEW_YEAR.plusDays(day) : "old," + NEW_YEAR.plusDays(day - 1000));
    assertThat(
            work.json(
                    "prepare --input @in.csv --id id --time t --interval 1d --json --output"
                        + " @out.csv")
                .get("rows")
                .asInt())
        .isEqualTo(123);
    write("t", 121, day -> NEW_YEAR.plusDays(day < 120 ? day : 485));
    assertThat(forecastTimes("")).startsWith("2025-05-01");
    assertThat(forecastTimes("--max-gap 400d")).startsWith("2026-05-02");
  }

  @Test
  void aFewRowsAfterARealPauseAreKept() throws IOException {
    write("t", 485, row -> NEW_YEAR.atStartOfDay().plusMinutes(row < 480 ? row : row + 4000));
    work.run("fit series --input @in.csv --time t --outputs y --family linear --model @s.json");
    assertThat(work.predict("--input @in.csv --model @s.json")).hasSize(485);
    write("t", 61, row -> NEW_YEAR.atStartOfDay().plusMinutes(row < 60 ? row : 60_000));
    assertThat(
            work.json("prepare --input @in.csv --time t --interval 1d --json --output @out.csv")
                .get("stray_rows")
                .asInt())
        .isZero();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 9})
  void aMistypedYearShowsByItsPlaceInTheFile(int partitions) throws IOException {
    write("t", 851, day -> NEW_YEAR.plusDays(day).plusYears(day == 519 ? 1 : 0));
    assertThat(forecastTimes("--partitions " + partitions))
        .startsWith(NEW_YEAR.plusDays(851).toString());
  }

  @Test
  void aClockThatWasResetForAFewRowsIsNotBridged() throws IOException {
    write("t", 120, day -> NEW_YEAR.plusDays(day).minusYears(day / 6 == 9 ? 25 : 0));
    assertThat(
            work.json("prepare --input @in.csv --time t --interval 1d --json --output @out.csv")
                .get("rows")
                .asInt())
        .isEqualTo(120);
  }

  @Test
  void idsInDifferentZonesKeepTheirOwnClocks() throws IOException {
    List<ZoneId> zones = List.of(ZoneId.of("Europe/Berlin"), ZoneId.of("America/New_York"));
    write(
        "id,t",
        608,
        row ->
            row % 2
                + ","
                + NEW_YEAR
                    .plusDays(row / 2)
                    .atStartOfDay(zones.get(row % 2))
                    .format(DateTimeFormatter.ISO_OFFSET_DATE_TIME));
    assertThat(forecastTimes("--id id"))
        .startsWith("2025-11-01T00:00:00+01:00")
        .endsWith("2025-11-02T00:00:00-04:00", "2025-11-03T00:00:00-05:00");
    work.run(
        "prepare --input @in.csv --id id --time t --interval 1mo --aggregate count --output"
            + " @out.csv");
    assertThat(lines("out.csv"))
        .hasSize(21)
        .contains("0,2025-03-01T00:00:00+01:00,31", "1,2025-04-01T00:00:00-04:00,30");
  }

  @Test
  void boundsAreOnTheClockOfTheDays() throws IOException {
    write("t", 240, hour -> NEW_YEAR.atStartOfDay().plusHours(hour) + "+02:00");
    work.run(
        "prepare --input @in.csv --time t --interval 1d --aggregate count --from 2025-01-03 --until"
            + " 2025-01-05 --output @out.csv");
    assertThat(lines("out.csv"))
        .containsExactly("t,y", "2025-01-03T00:00:00+02:00,24", "2025-01-04T00:00:00+02:00,24");
  }

  @Test
  void hoursThatRunTo24GoOnSoAndAPatternMustHoldTheIntervals() throws IOException {
    write("day,hour", 479, hour -> NEW_YEAR.plusDays(hour / 24) + "," + (1 + hour % 24));
    work.run(FIT.replace("--time t", "--time day,hour"));
    work.run("predict --input @in.csv --model @m.json --output @out.csv");
    assertThat(lines("out.csv").stream().map(line -> line.substring(0, 13)))
        .contains("2025-01-20,24", "2025-01-21,1,");
    write("year,month", 24, month -> 2020 + month / 12 + "," + (1 + month % 12));
    var said = new StringWriter();
    String[] arguments =
        work.arguments(
            "prepare --input @in.csv --time year,month --interval 1d --output @out.csv"
                + " --time-format ?");
    arguments[arguments.length - 1] = "yyyy M";
    assertThat(Main.run(arguments, new PrintWriter(said), new PrintWriter(said))).isEqualTo(2);
    assertThat(said.toString()).contains("longer --interval");
  }

  private List<String> symbolsOfFirstCase(List<String> rows, String flags) throws IOException {
    work.write("log.csv", "id,event,t\n" + String.join("\n", rows));
    work.run(
        "fit symbols --input @log.csv --id id --symbol event --time t --model @log.json " + flags);
    return work.predict("--input @log.csv --model @log.json --per-step " + flags).stream()
        .filter(row -> row.get("id").asText().equals("c0") && !row.get("symbol").isNull())
        .map(row -> row.get("symbol").asText())
        .toList();
  }

  private static List<String> log() {
    return IntStream.range(0, 40)
        .boxed()
        .flatMap(
            id ->
                Stream.of("open,%s 09:00", "assign,%s 09:00", "close,%s 09:05")
                    .map(event -> "c" + id + "," + event.formatted(NEW_YEAR.plusDays(id))))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 7})
  void tiesRunBackInALogThatHasItsNewestFirst(int partitions) throws IOException {
    List<String> rows = log();
    Collections.reverse(rows);
    assertThat(symbolsOfFirstCase(rows, "--partitions " + partitions))
        .containsExactly("open", "assign", "close");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1970-01-01", "2024-12-01"})
  void oneWrongTimeDoesNotReverseALog(String wrong) throws IOException {
    List<String> rows = log();
    rows.replaceAll(row -> row.substring(0, row.indexOf(' ')));
    rows.set(14, "c4,close," + wrong);
    assertThat(symbolsOfFirstCase(rows, "")).containsExactly("open", "assign", "close");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 8})
  void theDirectionShowsHoweverManyCasesAreOpenAtOnce(int partitions) throws IOException {
    List<String> rows =
        Stream.of("close,2025-01-02", "assign,2025-01-01", "open,2025-01-01")
            .flatMap(event -> IntStream.range(0, 6000).mapToObj(id -> "c" + id + "," + event))
            .toList();
    assertThat(symbolsOfFirstCase(rows, "--partitions " + partitions))
        .containsExactly("open", "assign", "close");
  }

  @Test
  void aTraceOfAnXesLogFollowsTheSameRules() throws IOException {
    String event =
        "<event><string key='concept:name' value='%s'/><date key='time:timestamp'"
            + " value='%s'/></event>";
    String trace =
        Stream.of("due 9999-12-31", "close 2025-01-02", "assign 2025-01-01", "open 2025-01-01")
            .map(each -> event.formatted((Object[]) each.split(" ")))
            .collect(Collectors.joining("", "<trace>", "</trace>"));
    work.write("log.xes", "<log>" + trace.repeat(30) + "</log>");
    work.run("fit symbols --input @log.xes --time time:timestamp --model @log.json");
    assertThat(
            work.predict("--input @log.xes --model @log.json --per-step").stream()
                .map(row -> row.get("symbol").asText()))
        .startsWith("open", "assign", "close", "null");
  }

  @Test
  void anEventWithAStrayTimeIsLeftOut() throws IOException {
    List<String> rows = log();
    rows.add(2, "c0,remind,1970-01-01 00:00");
    assertThat(symbolsOfFirstCase(rows, "")).containsExactly("open", "assign", "close");
    assertThat(work.attempt("evaluate --input @log.csv --model @log.json").err())
        .contains("1970-01-01", "line 4");
  }

  @Test
  void weeksAndTwoColumnsAreWrittenAsTheyCame() throws IOException {
    write("t", 104, week -> "%d-W%02d".formatted(2021 + week / 52, 1 + week % 52));
    assertThat(forecastTimes("")).containsExactly("2023-W01", "2023-W02", "2023-W03");
    work.run("prepare --input @in.csv --time t --interval 1w --output @out.csv");
    assertThat(lines("out.csv")).isEqualTo(lines("in.csv"));

    write(
        "day,hour",
        480,
        hour ->
            NEW_YEAR.plusDays(hour / 24).format(DateTimeFormatter.ofPattern("M/d/yyyy"))
                + ","
                + hour % 24);
    work.run(FIT.replace("--time t", "--time day,hour"));
    work.run("predict --input @in.csv --model @m.json --output @out.csv");
    assertThat(lines("out.csv").get(0)).startsWith("day,hour,origin,lead,");
    assertThat(lines("out.csv").get(1)).startsWith("1/21/2025,0,1/20/2025 23,1,");
    work.run("prepare --input @in.csv --time day,hour --interval 1h --output @out.csv");
    assertThat(lines("out.csv")).isEqualTo(lines("in.csv"));
    work.assertExits(
        3, FIT.replace("--time t", "--time hour,day"), "line 2", "'hour,day'", "--time-format");
  }
}
