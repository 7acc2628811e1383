package hankelite.internal.io.tables;

import static hankelite.internal.io.tables.Tables.carried;
import static hankelite.internal.io.tables.Tables.each;
import static hankelite.internal.io.tables.Tables.lists;
import static hankelite.internal.io.tables.Tables.local;
import static hankelite.internal.io.tables.Tables.numbers;
import static hankelite.internal.io.tables.Tables.open;
import static hankelite.internal.io.tables.Tables.options;
import static hankelite.internal.io.tables.Tables.texts;
import static hankelite.internal.io.tables.Tables.times;
import static hankelite.internal.io.tables.Tables.write;
import static hankelite.testing.Refusals.assertBadData;
import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;

import hankelite.internal.io.cells.NumberList;
import hankelite.internal.schema.ReadOptions;
import hankelite.testing.TestSpark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Parquet files and data frames. */
final class TypedRowsTest {
  private static final int ROWS = 3_000;

  @TempDir static Path folder;
  private static Dataset<Row> frame;
  private static Path written;

  @BeforeAll
  static void writeWithSpark() {
    frame =
        TestSpark.spark()
            .range(0, ROWS, 1, 2)
            .selectExpr(
                "id",
                "cast(id as int) as `S1.out(mV)`",
                "if(id = 1, null, cast(id / 4 as decimal(9, 2))) as price",
                "if(id = 2500, 'x', concat('00', id)) as code",
                "array(array(cast(id as float), 2f), array(3f, 4f)) as x",
                "timestamp_seconds(1679797800 + id) as at",
                "date'2024-01-02' as day",
                "named_struct('on', true, 'tags', map('k', 1)) as extra");
    written = folder.resolve("spark");
    frame.write().option("parquet.block.size", 8_192).parquet(written.toString());
  }

  static Stream<Table> tables() {
    return Stream.of(
        open(written),
        open(local(), written, options(), 9),
        open(TestSpark.session(), written, options(), 3),
        Table.of(TestSpark.session(), frame, ReadOptions.DEFAULT));
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("tables")
  void everySourceGivesTheSameRowsInOrder(Table table) {
    List<String> rows =
        each(
                table,
                List.of("s1.out(mv)", "price", "code", "x", "at", "day"),
                row -> {
                  var x = new NumberList();
                  row.numbers(3, x);
                  return List.of(row.number(0), row.number(1), row.text(2), x.values()[0], x.rows())
                      + " "
                      + (long) row.time(4)
                      + " "
                      + row.text(5);
                })
            .collect("reading");

    assertThat(rows).hasSize(ROWS).isSortedAccordingTo(Comparator.comparing(r -> r.split("] ")[1]));
    assertThat(rows.get(1)).isEqualTo("[1.0, NaN, 001, 1.0, 2] 1679797801 2024-01-02");
    assertThat(rows.get(2999))
        .isEqualTo("[2999.0, 749.75, 002999, 2999.0, 2] 1679800799 2024-01-02");
    assertBadData(() -> numbers(table, "code"), ", row 1001, column 'code': 'x'");
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("tables")
  void carriedColumnsKeepTheirValues(Table table) throws IOException {
    Path copy = folder.resolve("copy");
    Path csv = folder.resolve("copy.csv");

    assertThat(Output.write(local(), copy.toString(), table.schema(), carried(table)))
        .isEqualTo(ROWS);
    Output.write(local(), csv.toString(), table.schema(), carried(open(copy)));

    assertThat(TestSpark.spark().read().parquet(copy.toString()).collectAsList())
        .map(Row::toString)
        .hasSameElementsAs(frame.collectAsList().stream().map(Row::toString).toList());
    assertThat(Files.readAllLines(csv).get(3))
        .isEqualTo(
            "2,2,0.50,002,\"[[2.0,2.0],[3.0,4.0]]\",2023-03-26T02:30:02Z,2024-01-02,"
                + "\"{\"\"on\"\":true,\"\"tags\"\":{\"\"k\"\":1}}\"");
  }

  @Test
  void aFlatTableComesBackAsItWas() {
    Dataset<Row> flat =
        TestSpark.spark()
            .range(-3, 50, 1, 1)
            .selectExpr("nullif(id, 7) as n")
            .selectExpr(
                "n",
                "cast(n as int) as i",
                "n / 3 as d",
                "cast(n / 3 as float) as f",
                "n > 20 as b",
                "concat('\u00E9', n) as s",
                "timestamp_micros(n * 1000003) as at",
                "cast(timestamp_micros(n * 1000003) as timestamp_ntz) as clock");
    Table table = Table.of(TestSpark.session(), flat, ReadOptions.DEFAULT);
    String copy = folder.resolve("flat").toString();

    Output.write(local(), copy, table.schema(), carried(table));

    Dataset<Row> back = TestSpark.spark().read().parquet(copy);
    assertThat(back.schema().simpleString()).isEqualTo(flat.schema().simpleString());
    assertThat(back.collectAsList()).isEqualTo(flat.collectAsList());
  }

  @Test
  void vectorsAreLists() {
    Dataset<Row> vectors =
        TestSpark.spark()
            .createDataFrame(
                List.of(
                    RowFactory.create(Vectors.dense(1, 2)),
                    RowFactory.create(Vectors.sparse(3, new int[] {1}, new double[] {5}))),
                new StructType().add("v", SQLDataTypes.VectorType()));
    Path file = folder.resolve("vectors");
    vectors.write().parquet(file.toString());

    for (Table table :
        List.of(open(file), Table.of(TestSpark.session(), vectors, ReadOptions.DEFAULT))) {
      assertThat(lists(table, "v")).containsExactly("2x1[1.0, 2.0]", "3x1[0.0, 5.0, 0.0]");
    }
  }

  @Test
  void nanosecondsAsPandasWritesThemAreTimes() throws IOException {
    var schema =
        MessageTypeParser.parseMessageType(
            "message m { optional int64 at (TIMESTAMP(NANOS,false)); }");
    Path file = folder.resolve("10:30.parquet");
    try (var writer =
        ExampleParquetWriter.builder(new LocalOutputFile(file)).withType(schema).build()) {
      for (int row = 0; row < ROWS; row++) {
        writer.write(new SimpleGroup(schema).append("at", 1_679_797_800_500_000_000L));
      }
      writer.write(new SimpleGroup(schema));
    }

    assertThat(times(open(file), "at")).containsOnly(1_679_797_800.5, NaN).hasSize(ROWS + 1);
    assertThat(texts(open(file), "at")).startsWith("2023-03-26T02:30:00.5");
    assertThat(Tables.bytes(open(file))).isGreaterThan(4 * Files.size(file));
  }

  @Test
  void aDamagedFileIsRefused() throws IOException {
    Path part = Path.of(InputFiles.of(local(), List.of(written.toString())).names().get(0));
    byte[] bytes = Files.readAllBytes(part);
    Path cut = write(folder.resolve("cut.parquet"), Arrays.copyOf(bytes, bytes.length / 2));
    Arrays.fill(bytes, 4, 400, (byte) 7);
    Path scribbled = write(folder.resolve("scribbled.parquet"), bytes);

    assertBadData(() -> open(cut), "cut.parquet cannot be read as Parquet");
    assertBadData(() -> numbers(open(scribbled), "id"), "cannot be read as Parquet");
  }
}
