package hankelite.internal.io.tables;

import static hankelite.internal.io.tables.Tables.carried;
import static hankelite.internal.io.tables.Tables.column;
import static hankelite.internal.io.tables.Tables.local;
import static hankelite.internal.io.tables.Tables.numbers;
import static hankelite.internal.io.tables.Tables.open;
import static hankelite.internal.io.tables.Tables.texts;
import static hankelite.internal.io.tables.Tables.times;
import static hankelite.internal.io.tables.Tables.write;
import static hankelite.testing.Refusals.assertBadData;
import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;

import hankelite.internal.exec.Progress;
import hankelite.internal.io.cells.Cursor;
import hankelite.internal.io.parquet.SparkParquet;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.spark.Session;
import hankelite.testing.TestSpark;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.internal.SQLConf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Parquet as other programs than Spark write it. The files' own folder says how they were made. */
public final class ParquetRowsTest {
  @TempDir Path folder;

  public static Path file(String name) {
    return Path.of("src/test/resources/parquet", name);
  }

  @Test
  void rareTypesAreRead() {
    Table table = open(file("rare.parquet"));

    assertThat(numbers(table, "y")).containsExactly(0.5, 1.5, 2.5);
    assertThat(numbers(table, "half")).containsExactly(-1.5, 0x1p-24, 65_504.0);
    assertThat(texts(table, "key"))
        .containsExactly(
            "00000000-0000-0000-0000-000000000001", "ffffffff-ffff-ffff-ffff-ffffffffffff", "");
    for (String unit : List.of("millis", "micros", "nanos")) {
      assertThat(times(table, unit)).containsExactly(50_700.0, 50_701.25, NaN);
    }
    assertBadData(() -> texts(table, "shifts"), "column 'shifts'", "not supported", "TIME");
  }

  @Test
  void anOutputCarriesWhatCanBeReadAndNamesTheRest() throws IOException {
    var notes = new ArrayList<String>();
    var session =
        new Session(
            new Progress() {
              @Override
              public void note(String message) {
                notes.add(message);
              }
            });
    Table table = open(session, file("rare.parquet"), ReadOptions.DEFAULT, 1);
    Path copy = folder.resolve("copy");
    Path csv = folder.resolve("copy.csv");
    assertThat(notes).isEmpty();

    Output.write(local(), copy.toString(), table.schema(), carried(table));
    Output.write(local(), csv.toString(), open(copy).schema(), carried(open(copy)));

    assertThat(notes).singleElement().asString().contains("Warning", "leaves out", "'shifts'");
    assertThat(Files.readAllLines(csv))
        .startsWith(
            "y,key,half,millis,micros,nanos,nothing",
            "0.5,00000000-0000-0000-0000-000000000001,-1.5,14:05:00,14:05:00,14:05:00,");
  }

  @Test
  void unmarkedStringsAreTextAndOtherBytesStayBytes() {
    Table table = open(file("bytes.parquet"));
    ReadOptions old = ReadOptions.DEFAULT.under(ReadOptions.Rules.VERSION_1);

    assertThat(texts(table, "mode")).containsExactly("", "café", "eco");
    assertThat(texts(table, "blob")).containsExactly("b2s=", "AP8=", "");
    assertThat(texts(open(file("bytes.parquet"), old), "mode")).endsWith("ZWNv");
  }

  @ParameterizedTest
  @ValueSource(strings = {"pages.parquet.gz", "split.parquet"})
  void otherFormsAreReadInAnyNumberOfPieces(String name) {
    for (int partitions : List.of(1, 9)) {
      Table table = open(local(), file(name), ReadOptions.DEFAULT, partitions);

      assertThat(
              Tables.each(table, List.of("y", "at"), row -> row.number(0) + " " + row.time(1))
                  .collect("reading"))
          .containsExactly("0.5 1.0", "1.5 2.0", "2.5 NaN");
      assertThat(column(table, "y", Cursor::position)).containsExactly(0L, 1L, 2L);
    }
  }

  @Test
  void whatIsNotSupportedIsNamed() throws IOException {
    Table table = open(file("brotli.parquet"));
    Path packed = write(folder.resolve("a.parquet.gz"), Files.readAllBytes(file("split.parquet")));

    assertThat(numbers(table, "y")).containsExactly(0.5, 1.5, 2.5);
    assertBadData(() -> times(table, "at"), "'at'", "brotli", "not supported", "snappy");
    assertBadData(() -> open(packed), "not supported", "gunzip");
  }

  @Test
  void aSparkWithOtherClassesIsExplained() {
    var changed =
        new Configuration(false) {
          @Override
          public String get(String name) {
            throw new NoSuchMethodError("SQLConf.PARQUET_BINARY_AS_STRING()");
          }
        };
    var column = MessageTypeParser.parseMessageType("message m { required double y; }").getType(0);

    assertBadData(
        () -> SparkParquet.field(column, changed), "NoSuchMethodError", "--source parquet");
  }

  @Test
  void aPageThatFailsItsChecksumIsRefused() throws IOException {
    Path file =
        OneColumn.parquet(folder.resolve("y.parquet"), "int64 y", List.of(0x4141414141414141L, 7L));
    byte[] bytes = Files.readAllBytes(file);
    bytes[new String(bytes, StandardCharsets.ISO_8859_1).indexOf("AAAAAAAA")]++;
    Files.write(file, bytes);

    assertBadData(() -> numbers(open(file), "y"), "cannot be read as Parquet", "checksum");
  }

  @Test
  void aDecimalTooWideForSparkIsRefusedOnlyIfUsed() throws IOException {
    Table table =
        open(
            OneColumn.parquet(
                folder.resolve("d.parquet"), "binary d (DECIMAL(60,2))", List.of("1")));

    assertBadData(() -> numbers(table, "d"), "column 'd'", "not supported");
  }

  @Test
  void nanosecondsAreKeptInTextAndTheirLossInParquetIsWarnedOf() throws IOException {
    var notes = new ArrayList<String>();
    var session =
        new Session(
            new Progress() {
              @Override
              public void note(String message) {
                notes.add(message);
              }
            });
    Table table =
        open(
            OneColumn.parquet(
                folder.resolve("t.parquet"),
                "int64 t (TIMESTAMP(NANOS,true))",
                List.of(1_000L, 1_250L)));

    Output.write(session, folder + "/t.csv", table.schema(), carried(table));
    assertThat(notes).isEmpty();
    Output.write(session, folder + "/copy", table.schema(), carried(table));

    assertThat(folder.resolve("t.csv"))
        .hasContent("t\n1970-01-01T00:00:00.000001Z\n1970-01-01T00:00:00.000001250Z\n");
    assertThat(times(open(folder.resolve("copy")), "t")).containsExactly(1e-6, 1e-6);
    assertThat(notes).singleElement().asString().contains("'t'", "nanoseconds");
  }

  @ParameterizedTest
  @CsvSource({
    "LEGACY, INT96",
    "CORRECTED, INT96",
    "LEGACY, TIMESTAMP_MICROS",
    "CORRECTED, TIMESTAMP_MICROS"
  })
  void oldDatesAndInstantsAreReadAndWrittenAsSparkDoes(String calendar, String stored) {
    SparkSession spark = TestSpark.spark().newSession();
    spark.conf().set("spark.sql.session.timeZone", "America/New_York");
    spark.conf().set("spark.sql.parquet.datetimeRebaseModeInWrite", calendar);
    spark.conf().set("spark.sql.parquet.int96RebaseModeInWrite", calendar);
    spark.conf().set("spark.sql.parquet.outputTimestampType", stored);
    List<String> days = List.of("0001-01-02", "1500-03-01", "1850-06-01", "2025-07-01");
    spark
        .createDataset(days, Encoders.STRING())
        .selectExpr("date(value) as day", "timestamp(value || 'T12:00:00Z') as t")
        .coalesce(1)
        .write()
        .parquet(folder + "/in");

    Table table = open(folder.resolve("in"), Tables.options("zone=Asia/Tokyo"));
    SQLConf.withExistingConf(
        spark.sessionState().conf(),
        () -> Output.write(local(), folder + "/out", table.schema(), carried(table)));

    assertThat(texts(table, "day")).isEqualTo(days);
    assertThat(texts(table, "t")).isEqualTo(days.stream().map(day -> day + "T12:00:00Z").toList());
    assertThat(times(table, "t"))
        .endsWith((double) Instant.parse("2025-07-01T12:00:00Z").getEpochSecond());
    assertThat(spark.read().parquet(folder + "/out").collectAsList())
        .isEqualTo(spark.read().parquet(folder + "/in").collectAsList());
  }
}
