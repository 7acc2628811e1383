package hankelite.internal.time;

import static org.assertj.core.api.Assertions.assertThat;

import hankelite.internal.exec.Hashing;
import hankelite.internal.forecast.model.FittedForecast;
import hankelite.internal.io.tables.RowInput;
import hankelite.internal.io.tables.Table;
import hankelite.internal.io.tables.Tables;
import hankelite.internal.io.tables.Timeline;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.rows.SeriesColumns;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAdjusters;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The times that we write go on from the input's, as {@code java.time} counts them. */
@Tag("slow")
class WrittenTimesTest {
  private static final int AHEAD = 30;
  private static final List<String> ZONES =
      List.of(
          "UTC",
          "Europe/Berlin",
          "Europe/London",
          "America/New_York",
          "Australia/Sydney",
          "Asia/Kolkata");

  /** How coarse times are, which decides the spellings that can hold them. */
  private enum Grain {
    SECOND,
    MINUTE,
    DAY,
    WEEK,
    MONTH,
    QUARTER
  }

  /** Gives the k-th time after a start at a local midnight, for any whole k. */
  private record Step(
      String name, Grain grain, int rows, BiFunction<ZonedDateTime, Long, ZonedDateTime> at) {}

  private static final List<Step> STEPS =
      List.of(
          new Step("90 s", Grain.SECOND, 200, (start, k) -> start.plusHours(1).plusSeconds(90 * k)),
          new Step("15 min", Grain.MINUTE, 200, (start, k) -> start.plusMinutes(15 * k)),
          new Step("1 h", Grain.MINUTE, 200, (start, k) -> start.plusHours(k)),
          wall("2 h", Grain.MINUTE, 3600, (day, k) -> day.plusHours(2 * k)),
          wall("shifts", Grain.MINUTE, 900, (day, k) -> day.plusHours(6 + 8 * k)),
          new Step(
              "6 h in UTC",
              Grain.MINUTE,
              1200,
              (start, k) ->
                  start
                      .toLocalDate()
                      .atStartOfDay(ZoneOffset.UTC)
                      .plusHours(6 * k)
                      .withZoneSameInstant(start.getZone())),
          wall("day", Grain.DAY, 300, (day, k) -> day.plusDays(k)),
          wall("day at 2:30", Grain.MINUTE, 300, (day, k) -> day.plusDays(k).plusMinutes(150)),
          wall(
              "weekday",
              Grain.DAY,
              220,
              (day, k) ->
                  day.with(DayOfWeek.MONDAY)
                      .plusWeeks(Math.floorDiv(k, 5))
                      .plusDays(Math.floorMod(k, 5))),
          wall("week", Grain.WEEK, 300, (day, k) -> day.with(DayOfWeek.MONDAY).plusWeeks(k)),
          wall(
              "1st and 15th",
              Grain.DAY,
              60,
              (day, k) -> day.withDayOfMonth(k % 2 == 0 ? 1 : 15).plusMonths(Math.floorDiv(k, 2))),
          wall(
              "15th and last",
              Grain.DAY,
              60,
              (day, k) ->
                  day.withDayOfMonth(15)
                      .plusMonths(Math.floorDiv(k, 2))
                      .with(k % 2 == 0 ? date -> date : TemporalAdjusters.lastDayOfMonth())),
          wall(
              "thirds",
              Grain.DAY,
              60,
              (day, k) ->
                  day.withDayOfMonth(1 + 10 * Math.floorMod(k, 3)).plusMonths(Math.floorDiv(k, 3))),
          wall("month", Grain.MONTH, 60, (day, k) -> day.withDayOfMonth(1).plusMonths(k)),
          wall(
              "month's end",
              Grain.DAY,
              60,
              (day, k) -> day.plusMonths(k).with(TemporalAdjusters.lastDayOfMonth())),
          wall(
              "second Tuesday",
              Grain.DAY,
              60,
              (day, k) ->
                  day.plusMonths(k).with(TemporalAdjusters.dayOfWeekInMonth(2, DayOfWeek.TUESDAY))),
          wall(
              "last working day",
              Grain.DAY,
              60,
              (day, k) -> onOrBefore(day.plusMonths(k).with(TemporalAdjusters.lastDayOfMonth()))),
          wall("quarter", Grain.QUARTER, 24, (day, k) -> day.withDayOfYear(1).plusMonths(3 * k)));

  private static Step wall(
      String name, Grain grain, int rows, BiFunction<LocalDateTime, Long, LocalDateTime> at) {
    return new Step(
        name,
        grain,
        rows,
        (start, k) -> at.apply(start.toLocalDateTime(), k).atZone(start.getZone()));
  }

  private static LocalDateTime onOrBefore(LocalDateTime day) {
    return day.minusDays(Math.max(0, day.getDayOfWeek().getValue() - 5));
  }

  /** A way to write times, and whether new ones are promised in the same form. */
  private record Spelling(Grain finest, String pattern, boolean kept, String... flags) {
    String write(ZonedDateTime time) {
      return switch (pattern) {
        case "ms" -> Long.toString(time.toInstant().toEpochMilli());
        case "Z" -> time.toInstant().toString();
        // Weeks start on Monday in France, as in ISO 8601.
        default ->
            DateTimeFormatter.ofPattern(pattern, pattern.contains("w") ? Locale.FRANCE : Locale.US)
                .format(time);
      };
    }
  }

  private static final List<Spelling> SPELLINGS =
      List.of(
          new Spelling(Grain.SECOND, "uuuu-MM-dd'T'HH:mm:ssxxx", true),
          new Spelling(Grain.SECOND, "uuuu-MM-dd HH:mm:ss.SSSxx", true),
          new Spelling(Grain.SECOND, "Z", true),
          new Spelling(Grain.SECOND, "uuuu-MM-dd HH:mm:ss", true),
          new Spelling(Grain.MINUTE, "uuuu-MM-dd'T'HH:mm", true),
          new Spelling(Grain.SECOND, "ms", true, "time-unit=ms"),
          new Spelling(Grain.SECOND, "uuuuMMddHHmmss", true, "time-format=yyyyMMddHHmmss"),
          new Spelling(Grain.SECOND, "M/d/uuuu h:mm:ss a", false, "date-order=MDY"),
          new Spelling(Grain.SECOND, "uuuu-MM-dd,HH:mm:ss", true),
          new Spelling(Grain.MINUTE, "dd.MM.uuuu,HH:mm", true),
          new Spelling(Grain.MINUTE, "uuuuMMdd,HHmm", true, "time-format=yyyyMMdd HHmm"),
          new Spelling(Grain.DAY, "uuuu-MM-dd", true),
          new Spelling(Grain.DAY, "d MMM uuuu", false),
          new Spelling(Grain.DAY, "MM/dd/uu", true, "time-format=MM/dd/yy"),
          new Spelling(Grain.WEEK, "YYYY-'W'ww", true),
          new Spelling(Grain.WEEK, "YYYY-'W'ww", true, "time-format=yyyy-'W'ww"),
          new Spelling(Grain.WEEK, "YYYYww", true, "time-format=YYYYww"),
          new Spelling(Grain.MONTH, "uuuu-MM", true),
          new Spelling(Grain.MONTH, "uuuuMM", true, "time-format=yyyyMM"),
          new Spelling(Grain.QUARTER, "uuuu-'Q'Q", true),
          new Spelling(Grain.QUARTER, "uuuuQ", true, "time-format=yyyyQ"));

  @TempDir Path folder;

  private static boolean suits(Spelling spelling, Step step) {
    return spelling.finest == Grain.WEEK
        ? step.grain == Grain.WEEK
        : spelling.finest.compareTo(step.grain) <= 0;
  }

  private static <T> T any(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("hankelite.testing.Seeds#fifty")
  void newTimesGoOnAndReadBackAcrossBothChangesOfTheClock(long seed) throws IOException {
    var random = new Random(Hashing.combine(1, seed));
    for (Step step : STEPS) {
      ZoneId zone = ZoneId.of(any(random, ZONES));
      Instant newYear =
          LocalDate.of(2012 + random.nextInt(12), 1, 1).atStartOfDay(zone).toInstant();
      ZoneRules rules =
          (zone.getRules().nextTransition(newYear) == null ? ZoneId.of("Europe/Berlin") : zone)
              .getRules();
      Instant change =
          rules
              .nextTransition(seed % 2 == 0 ? newYear : rules.nextTransition(newYear).getInstant())
              .getInstant();
      Spelling spelling =
          any(random, SPELLINGS.stream().filter(each -> suits(each, step)).toList());
      check(
          step,
          spelling,
          LocalDate.ofInstant(change, zone).atStartOfDay(zone),
          random.nextInt(-6, 3),
          random);
    }
  }

  private void check(Step step, Spelling spelling, ZonedDateTime start, long origin, Random random)
      throws IOException {
    List<ZonedDateTime> truth =
        LongStream.rangeClosed(origin - step.rows + 1, origin + AHEAD)
            .mapToObj(k -> step.at.apply(start, k))
            .toList();
    ZonedDateTime last = truth.get(step.rows - 1);
    if (step.name.equals("6 h in UTC") && !last.equals(last.withEarlierOffsetAtOverlap())) {
      // Without an offset, nothing tells which showing of its hour a lone last row means.
      check(step, spelling, start, origin + 1, random);
      return;
    }
    List<String> texts = truth.stream().map(spelling::write).toList();
    var flags = new ArrayList<>(List.of(spelling.flags));
    // Offsets that have changed both ways show their zone.
    boolean shown =
        spelling.pattern.contains("x")
            && step.grain != Grain.SECOND
            && truth.get(0).isBefore(start.minusDays(280));
    if (!shown || random.nextBoolean()) {
      flags.add("zone=" + start.getZone());
    }
    String name = spelling.pattern.contains(",") ? "date,clock" : "t";
    String about =
        "%s in %s as %s with %s, after %s"
            .formatted(
                step.name, start.getZone(), spelling.pattern, flags, truth.get(step.rows - 1));

    Table history = open(name, texts.subList(0, step.rows), flags);
    double[] times = read(history, name);
    Timeline timeline = history.timeline(null, name);
    Clock clock = timeline.localClock();
    Cadence cadence = Cadence.of(times, clock).orElseThrow();
    TimeWriter writer = timeline.writer(clock, cadence);
    var steps = new long[times.length];
    Arrays.setAll(
        steps,
        row ->
            row == 0
                ? 0
                : steps[row - 1] + Math.round(cadence.between(times[row - 1], times[row], clock)));
    var timetable = new Timetable(cadence, clock, times, steps, row -> true);
    int lastRow = times.length - 1;
    List<String> written =
        Arrays.stream(timetable.after(lastRow, AHEAD, timetable.upTo(lastRow)).times())
            .mapToObj(
                time ->
                    writer.cells(time).stream()
                        .map(String::valueOf)
                        .collect(Collectors.joining(",")))
            .toList();

    assertThat(cadence.isKeptBy(times, clock, false)).as(about).isTrue();
    if (spelling.kept) {
      assertThat(written).as(about).isEqualTo(texts.subList(step.rows, texts.size()));
    }
    List<String> all = Stream.concat(texts.stream().limit(step.rows), written.stream()).toList();
    assertThat(read(open(name, all, flags), name))
        .as(about)
        .containsExactly(truth.stream().mapToDouble(ZonedDateTime::toEpochSecond).toArray());
  }

  private Table open(String name, List<String> times, List<String> flags) throws IOException {
    Path file = Files.createTempFile(folder, "times", ".csv");
    Files.writeString(
        file, times.stream().collect(Collectors.joining(",1\n", name + ",y\n", ",1\n")));
    return Tables.open(file, Tables.options(flags.toArray(String[]::new)), name);
  }

  private static double[] read(Table table, String name) {
    SeriesColumns columns =
        RowInput.resolve(
            table, FittedForecast.roles(List.of("y"), List.of(), List.of(), null, name));
    return RowBlock.join(RowInput.forFitting(table, columns, List.of()).collect("reading")).times();
  }
}
