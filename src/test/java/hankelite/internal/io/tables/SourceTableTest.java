package hankelite.internal.io.tables;

import static hankelite.internal.io.tables.Tables.each;
import static hankelite.internal.io.tables.Tables.numbers;
import static hankelite.internal.io.tables.Tables.options;
import static hankelite.internal.io.tables.Tables.write;
import static hankelite.testing.Refusals.assertBadData;
import static hankelite.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import hankelite.HankeliteException.Kind;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.schema.ReadOptions;
import hankelite.testing.TestSpark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.compress.compressors.zstandard.ZstdCompressorOutputStream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables that Spark reads. The cluster tests do the same with real Delta and Iceberg tables. */
final class SourceTableTest {
  @TempDir Path folder;

  private static InputFiles source(String format, Path path) {
    return InputFiles.ofSource(TestSpark.session(), format, List.of(path.toString()));
  }

  private static Table open(InputFiles files, ReadOptions options) {
    return Table.open(TestSpark.session(), files, options, List.of());
  }

  @Test
  void rowsAndPartitionsDoNotDependOnHowSparkCutsTheFiles() {
    SparkSession spark = TestSpark.spark();
    // The later a month, the larger its file, and Spark starts with the largest.
    spark
        .range(0, 3_000, 1, 1)
        .selectExpr(
            "id as y", "case when id < 100 then 2 when id < 900 then 9 else 10 end as month")
        .write()
        .partitionBy("month")
        .orc(folder + "/a b");
    try {
      for (String bytes : List.of("3000", "128m")) {
        spark.conf().set("spark.sql.files.maxPartitionBytes", bytes);
        Table table = open(source("orc", folder.resolve("a b")).withPartitions(7), options());
        Partitioned<List<Long>> rows =
            each(table, List.of("Y", "y"), row -> List.of((long) row.number(1), row.position()));

        assertThat(rows.partitions()).isEqualTo(7);
        assertThat(rows.collect("reading"))
            .isEqualTo(
                IntStream.range(0, 3_000).mapToObj(i -> List.of((long) i, (long) i)).toList());
      }
    } finally {
      spark.conf().unset("spark.sql.files.maxPartitionBytes");
    }
  }

  @Test
  void rowsWithoutFilesAreSortedAndReadingFlagsHold() {
    TestSpark.spark()
        .sql(
            "create or replace temporary view readings as select * from values"
                + " (3, -999, '02/01/1970'), (1, 5, '03/01/1970'), (2, 6, 'x') as t(n, y, day)");
    Table table =
        open(
            InputFiles.ofTable(TestSpark.session(), null, "readings"),
            options("missing=-999", "date-order=DMY"));

    assertThat(numbers(table, "y")).containsExactly(5.0, 6.0, Double.NaN);
    assertRefused(Kind.USAGE, table::requireOrder, "no order", "--time");
    assertBadData(() -> Tables.times(table, "day"), "readings, row 2, column 'day': 'x'");
  }

  @ParameterizedTest
  @CsvSource({"parquet, snappy", "orc, snappy", "json, bzip2", "csv, none"})
  void plainFilesGiveTheSameRowsAndTimesThroughEverySource(String format, String codec)
      throws IOException {
    List<String> places = List.of("k=007", "k=7/[old] 2", "k=7/[old] 10", "k=7/_staging");
    for (String place : places) {
      TestSpark.spark()
          .sql(
              "select '01' as code, 'a \"b\", c' as note, '2025-07-01 12:00:00' as t, %d as y"
                  .formatted(places.indexOf(place)))
          .write()
          .format(format)
          .options(Map.of("header", "true", "escape", "\"", "compression", codec))
          .save(folder + "/in/" + place);
    }

    Table table = open(source(format, folder.resolve("in")), options("zone=Europe/Berlin"));

    table.requireOrder();
    assertThat(numbers(table, "y")).containsExactly(0.0, 1.0, 2.0);
    assertThat(Tables.texts(table, "k")).containsExactly("007", "7", "7");
    assertThat(Tables.texts(table, "code")).containsOnly("01");
    assertThat(Tables.texts(table, "note")).containsOnly("a \"b\", c");
    assertThat(Tables.times(table, "t"))
        .containsOnly((double) Instant.parse("2025-07-01T10:00:00Z").getEpochSecond());
  }

  @ParameterizedTest
  @ValueSource(strings = {"bzip2", "deflate", "lz4", "snappy", "zstd"})
  void packedTextIsReadWholeOrRefused(String codec) throws IOException {
    Path part = packed(codec);
    assertThat(numbers(Tables.open(part), "id")).hasSize(50_000);

    byte[] packed = Files.readAllBytes(part);
    Files.write(part, Arrays.copyOf(packed, packed.length - 20));

    assertBadData(() -> numbers(Tables.open(part), "id"), part.getFileName().toString());
  }

  /** Returns a file of 50,000 rows. Spark packs it, unless that takes Hadoop's native library. */
  private Path packed(String codec) throws IOException {
    var rows = TestSpark.spark().range(0, 50_000, 1, 1).write();
    rows.option("compression", codec.equals("zstd") ? "none" : codec).json(folder + "/in");
    Path part = Path.of(InputFiles.list(TestSpark.session(), folder + "/in").get(0));
    if (!codec.equals("zstd")) {
      return part;
    }
    Path packed = folder.resolve("rows.json.zst");
    try (var out = new ZstdCompressorOutputStream(Files.newOutputStream(packed))) {
      Files.copy(part, out);
    }
    return packed;
  }

  @Test
  void aFileThatSparkWouldHideOrShouldHideIsNamed() throws IOException {
    TestSpark.spark().range(1).write().orc(folder + "/in");
    Path part = Path.of(InputFiles.list(TestSpark.session(), folder + "/in").get(0));

    Path hidden = Files.copy(part, folder.resolve("in/_late.orc"));
    assertBadData(() -> source("orc", folder.resolve("in")), "_late.orc", "Rename");

    Files.move(hidden, folder.resolve("in/part-0-tid-5-a.orc"));
    write(folder.resolve("in/_started_5"), "");
    assertThat(numbers(open(source("orc", folder.resolve("in")), options()), "id")).hasSize(1);
    assertBadData(
        () -> InputFiles.ofTable(TestSpark.session(), null, "orc.`" + folder + "/in`"),
        "never committed");
  }

  @Test
  void aTableOfSeveralFilesNeedsItsTime() {
    for (int files : List.of(1, 2)) {
      TestSpark.spark().range(0, 9, 1, files).write().parquet(folder + "/" + files);
    }
    open(InputFiles.ofTable(TestSpark.session(), null, "parquet.`" + folder + "/1`"), options())
        .requireOrder();

    Table two =
        open(
            InputFiles.ofTable(TestSpark.session(), null, "parquet.`" + folder + "/2`"), options());

    assertRefused(Kind.USAGE, two::requireOrder, "--time");
  }

  @Test
  void aStreamsOutputIsReadByItsLog() throws Exception {
    Path in = write(folder.resolve("in/a.json"), "{\"y\": 1}\n").getParent();
    Path out = folder.resolve("out");
    var stream =
        TestSpark.spark()
            .readStream()
            .schema("y double")
            .json(in.toString())
            .writeStream()
            .format("json")
            .option("checkpointLocation", folder + "/checkpoint")
            .start(out.toString());
    for (int y = 2; y <= 5; y++) {
      stream.processAllAvailable();
      Files.move(write(folder.resolve("next"), "{\"y\": " + y + "}\n"), in.resolve(y + ".json"));
    }
    stream.processAllAvailable();
    stream.stop();
    write(out.resolve("part-00000-never-committed.json"), "{\"y\": 9}\n");

    assertBadData(() -> Tables.open(out), "--source");
    assertThat(numbers(open(source("json", out), options()), "y"))
        .containsExactly(1.0, 2.0, 3.0, 4.0, 5.0);
  }

  @Test
  void aPlainSourceDoesNotReadATablesDeadFilesEither() {
    write(folder.resolve("_delta_log/0.json"), "{}");
    Path part = write(folder.resolve("day=1/part-0.parquet"), "PAR1");

    assertBadData(() -> source("parquet", part.getParent()), "--source delta");
  }

  @Test
  void whatIsMissingIsNamed() {
    assertBadData(() -> source("delta", folder), "--packages io.delta:delta-spark_2.13:", "--jars");
    assertBadData(() -> source("iceberg", folder), "--packages org.apache.iceberg:iceberg-spark-");
    assertBadData(() -> source("avro", write(folder.resolve("a.avro"), "x")), "spark-avro_2.13:");
    assertBadData(
        () -> InputFiles.ofTable(TestSpark.session(), null, "lake.plant.readings"),
        "lake.plant.readings",
        "spark.sql.catalog.NAME",
        "--packages");
  }
}
