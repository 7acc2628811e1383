package hankelite.internal.io.tables;

import static hankelite.internal.io.tables.OneColumn.parquet;
import static hankelite.internal.io.tables.Tables.local;
import static hankelite.internal.io.tables.Tables.open;
import static hankelite.internal.io.tables.Tables.options;
import static hankelite.internal.io.tables.Tables.times;
import static hankelite.internal.io.tables.Tables.write;
import static hankelite.testing.Refusals.assertBadData;
import static hankelite.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import hankelite.HankeliteException.Kind;
import hankelite.internal.io.cells.Times;
import hankelite.internal.rows.Records;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.rows.SeriesColumns;
import hankelite.internal.schema.Interval;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.schema.ReadOptions.Rules;
import hankelite.internal.store.Json;
import hankelite.internal.symbols.io.EventTable;
import hankelite.internal.symbols.model.SymbolColumns;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Units, patterns and zones of times, and times that lie close together. */
final class TimesTest {
  private static final String BERLIN = "zone=Europe/Berlin";

  @TempDir Path folder;

  private Path file(String text) {
    return write(folder.resolve("t.csv"), text);
  }

  private static double at(String iso) {
    Instant time = Instant.parse(iso);
    return time.getEpochSecond() + time.getNano() / 1e9;
  }

  private static RowBlock rows(Table table, @Nullable String id, List<String> outputs) {
    var columns =
        new SeriesColumns(
            outputs, List.of(), List.of(), id, "t", List.of(), 1, Map.of(), List.of());
    return RowBlock.join(RowInput.forFitting(table, columns, List.of()).collect("reading"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          time-unit=ms | 1709820000250 | 2024-03-07T14:00:00.25Z
          time-unit=us | 1.70982E15 | 2024-03-07T14:00:00Z
          time-unit=ns | 1709820000500000000 | 2024-03-07T14:00:00.5Z
          time-unit=ms | -1500 | 1969-12-31T23:59:58.5Z
          time-unit=ms | 2024-03-07 14:00 | 2024-03-07T14:00:00Z
          time-format=yyyyMMddHH | 2024030714 | 2024-03-07T14:00:00Z
          time-format=yyyyMMddHH | 2024030714.0 | 2024-03-07T14:00:00Z
          time-format=yyyyMMddHH | 2024030724 | 2024-03-08T00:00:00Z
          time-format=yyyyMMddHH | 2024-03-07T14:00 | 2024-03-07T14:00:00Z
          time-format=yyyyMMddHHmmssSSS | 20240307140000125 | 2024-03-07T14:00:00.125Z
          time-format=ddMMyyyy | 7032024 | 2024-03-07T00:00:00Z
          time-format=yyyyMM | 202403 | 2024-03-01T00:00:00Z
          time-format=yyyy | 2024 | 2024-01-01T00:00:00Z
          time-format=yyyy-QQQ | 2024-Q3 | 2024-07-01T00:00:00Z
          time-format=yyyyDDD | 2024067 | 2024-03-07T00:00:00Z
          time-format=HHmmss | 500 | 1970-01-01T00:05:00Z
          time-format=M/d/yy h a | 3/7/24 2 pm | 2024-03-07T14:00:00Z
          time-format=dd/MMM/yyyy:HH:mm:ss Z | 07/MAR/2024:15:00:00 +0100 | 2024-03-07T14:00:00Z
          zone=europe/berlin | 2024-07-01 14:00 | 2024-07-01T12:00:00Z
          zone=Europe/Berlin | 2024-01-01 | 2023-12-31T23:00:00Z
          zone=Europe/Berlin | 2024-07-01T14:00Z | 2024-07-01T14:00:00Z
          zone=Europe/Berlin | 2024-07-01 14:00 UTC | 2024-07-01T14:00:00Z
          zone=Europe/Berlin | 2024-07-01 14:00-01:00 | 2024-07-01T15:00:00Z
          zone=Europe/Berlin | 1709820000 | 2024-03-07T14:00:00Z
          zone=America/Sao_Paulo | 2018-11-04 | 2018-11-04T03:00:00Z
          """)
  void aCellAndAFlagReadAlike(String flag, String cell, String iso) {
    ReadOptions options = options(flag);
    String value = cell.matches("-?[\\d.E]+") ? cell : '"' + cell + '"';
    Path json = write(folder.resolve("t.jsonl"), "{\"t\": " + value + "}");

    assertThat(times(open(file("t,y\n" + cell + ",1\n"), options, "t"), "t"))
        .containsExactly(at(iso));
    assertThat(times(open(json, options), "t")).containsExactly(at(iso));
    assertThat(Times.parse(cell, options)).isEqualTo(at(iso));
  }

  @ParameterizedTest
  @ValueSource(strings = {"2024023014", "2024023024", "20100307", "noon"})
  void aCellOffThePatternIsRefused(String cell) {
    Table table = open(file("t,y\n" + cell + ",1\n"), options("time-format=yyyyMMddHH"), "t");
    assertBadData(() -> times(table, "t"), "line 2", cell, "--time-format");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"%Y-%m-%d", "YYYY-MM-dd", "yyyy-mm-dd", "yyyyMMddhh", "MM-dd", "yyyy'", ""})
  void aPatternThatFixesNoTimeIsWrongUsage(String pattern) {
    assertRefused(Kind.USAGE, () -> options("time-format=" + pattern), "yyyyMMddHH");
  }

  @Test
  void parquetFollowsTheSameFlags() throws IOException {
    Path file = folder.resolve("t.parquet");
    double expected = at("2024-03-07T14:00:00Z");
    parquet(file, "int32 t", List.of(2024030715));
    assertThat(times(open(file, options("time-format=yyyyMMddHH", BERLIN)), "t"))
        .containsExactly(expected);
    parquet(file, "double t", List.of(1709820000000.0));
    assertThat(times(open(file, options("time-unit=ms")), "t")).containsExactly(expected);
    parquet(file, "int64 t (TIMESTAMP(MILLIS,false))", List.of(1709823600000L));
    assertThat(times(open(file, options(BERLIN)), "t")).containsExactly(expected);
    parquet(file, "int64 t (TIMESTAMP(MILLIS,true))", List.of(1709820000000L));
    assertThat(times(open(file, options(BERLIN)), "t")).containsExactly(expected);
    parquet(file, "int32 t (DATE)", List.of(1));
    assertThat(times(open(file, options(BERLIN)), "t")).containsExactly(23 * 3600.0);
  }

  @Test
  void theSkippedHourIsRefusedWithItsCause() {
    Table table = open(file("t,y\n2024-03-31 02:30,1\n"), options(BERLIN), "t");
    assertBadData(() -> times(table, "t"), "line 2", "daylight saving", "--zone +01:00");
  }

  /** Returns rows for two ids across the autumn change, whose output is the true time. */
  private static List<String> autumn(int minutes) {
    var lines = new ArrayList<String>();
    for (int step = 0; step < 600 / minutes; step++) {
      Instant time = Instant.parse("2024-10-26T20:00:00Z").plusSeconds(60L * minutes * step);
      for (String id : List.of("a", "b")) {
        lines.add(
            id
                + ","
                + time.atZone(ZoneId.of("Europe/Berlin")).toLocalDateTime()
                + ","
                + time.getEpochSecond());
      }
    }
    return lines;
  }

  @ParameterizedTest
  @CsvSource({"60, false", "60, true", "30, false", "10, false", "10, true"})
  void theOrderOfRowsSettlesTheRepeatedHour(int minutes, boolean newestFirst) {
    List<String> lines = autumn(minutes);
    if (newestFirst) {
      Collections.reverse(lines);
    }
    Path file = file("id,t,y\n" + String.join("\n", lines));
    for (int partitions : new int[] {1, 4, 3 * lines.size()}) {
      RowBlock rows =
          rows(open(local(), file, options(BERLIN), partitions, "t"), "id", List.of("y"));
      assertThat(rows.times()).hasSize(lines.size()).isEqualTo(rows.numbers()[0]);
    }
  }

  @Test
  void aShuffledRepeatedHourIsRefused() {
    List<String> lines = autumn(10);
    Collections.shuffle(lines, new Random(1));
    Table table = open(file("id,t,y\n" + String.join("\n", lines)), options(BERLIN), "t");
    assertBadData(() -> rows(table, "id", List.of("y")), "daylight saving", "offsets");
  }

  @Test
  void severalOffsetsAreFoundWhereverTheyLie() {
    String winter = "t\n" + "2024-01-01T10:00:00+01:00\n".repeat(3_000);
    assertThat(zoneShownBy(file(winter))).isEqualTo(ZoneOffset.ofHours(1));
    assertThat(zoneShownBy(file("t\n2024-01-01\n2024-01-02\n"))).isNull();
    Path year = file(winter + "2024-07-01T10:00:00+02:00\n".repeat(100));
    assertThat(zoneShownBy(year).getRules().isFixedOffset()).isFalse();
  }

  private ZoneId zoneShownBy(Path file) {
    return open(file).timeline(null, "t").localClock().zone();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2024-03-07T14:00:00.000000%03dZ",
        "1709820000000000%03d",
        "1709820000.000000%03d"
      })
  void timesNanosecondsApartAreSorted(String form) {
    var text = new StringBuilder("id,y,t\n");
    for (int step : new int[] {3, 1, 0, 4, 2}) {
      text.append("a,")
          .append(step)
          .append(',')
          .append(String.format(Locale.ROOT, form, 50 * step))
          .append('\n');
    }
    Table table = open(local(), file(text.toString()), options(), 3, "t");
    var events =
        EventTable.read(
            table,
            new SymbolColumns(null, "id", "y", "t", false, options()),
            null,
            List.of(),
            true);
    var columns =
        new SeriesColumns(
            List.of("y"), List.of(), List.of(), null, "t", List.of(), 1, Map.of(), List.of());

    assertThat(events.sequences(Interval.ALL).collect("reading").get(0).get(0))
        .containsExactly("0", "1", "2", "3", "4");
    try (var records = Records.of(RowInput.forFitting(table, columns, List.of()), columns, 1)) {
      assertThat(RowBlock.join(records.wholeRecords().collect("reading")).numbers()[0])
          .containsExactly(0, 1, 2, 3, 4);
      assertThat(records.medianStep() / (form.contains(".") ? 1e-9 : 1))
          .isCloseTo(50, within(1e-3));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"int64 t", "int64 t (TIMESTAMP(NANOS,true))", "int64 t (TIMESTAMP(NANOS,false))"})
  void parquetKeepsNanoseconds(String column) throws IOException {
    List<Long> nanos =
        IntStream.range(0, 1_500).mapToObj(i -> 1709820000000000000L + 50 * i).toList();
    Table table =
        open(parquet(folder.resolve("t.parquet"), column, nanos), options("time-unit=ns"));
    RowBlock rows = rows(table, null, List.of());
    assertThat(IntStream.range(1, nanos.size()).mapToDouble(i -> rows.since(i, rows, i - 1)))
        .allSatisfy(step -> assertThat(step).isCloseTo(50e-9, within(1e-12)));
  }

  @Test
  void aGapIsOnTheScaleOfTheTimes() {
    assertThat(options("max-gap=90min").maxGap()).isEqualTo(5_400);
    assertThat(options("max-gap=4d", "time-unit=ms").maxGap()).isEqualTo(345_600);
    assertThat(options("max-gap=500", "time-unit=ms").maxGap()).isEqualTo(0.5);
    assertThat(options("max-gap=3").maxGap()).isEqualTo(3);
    assertThat(options("max-gap=none").maxGap()).isInfinite();
    assertRefused(Kind.USAGE, () -> options("max-gap=4m"), "90min");
  }

  private static ReadOptions read(String json) throws IOException {
    return Json.read(new ByteArrayInputStream(json.getBytes(StandardCharsets.UTF_8)), "m.json")
        .as(ReadOptions.class);
  }

  @Test
  void flagsAreRememberedAndOverridden() throws IOException {
    ReadOptions given = options("time-unit=us", BERLIN, "max-gap=4d", "skip-rows=2");
    assertThat(read(Json.text(given))).isEqualTo(given);
    assertThat(given.overriddenBy(options("time-format=yyyy", "skip-rows=0")))
        .isEqualTo(options("time-format=yyyy", BERLIN, "max-gap=4d", "skip-rows=0"));
    assertThat(read("{}").overriddenBy(given).rules()).isEqualTo(Rules.VERSION_1);
    assertThat(Json.text(read("{}"))).isEqualTo("{ }");
    assertThat(Json.text(options("skip-rows=0"))).doesNotContain("skipRows");
  }
}
