package hankelite.internal.io.tables;

import static hankelite.internal.io.tables.Tables.carried;
import static hankelite.internal.io.tables.Tables.lists;
import static hankelite.internal.io.tables.Tables.local;
import static hankelite.internal.io.tables.Tables.numbers;
import static hankelite.internal.io.tables.Tables.open;
import static hankelite.internal.io.tables.Tables.texts;
import static hankelite.internal.io.tables.Tables.write;
import static hankelite.testing.Refusals.assertBadData;
import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;

import hankelite.HankeliteException;
import hankelite.internal.exec.Engine;
import hankelite.internal.exec.LocalEngine;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.io.cells.CellKind;
import hankelite.internal.io.cells.Column;
import hankelite.internal.spark.Session;
import hankelite.testing.TestSpark;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class OutputTest {
  private static final List<Column> COLUMNS =
      List.of(
          Column.text("id"),
          Column.whole("n"),
          Column.number("y"),
          Column.numbers("p"),
          Column.matrix("x"));

  @TempDir Path folder;

  /** Returns rows 0 to 11 in 12 partitions, but fails at the given one. */
  private static Partitioned<List<Object[]>> rows(Engine engine, long failing) {
    return engine
        .distribute(LongStream.range(0, 12).boxed().toList())
        .map(
            n -> {
              if (n == failing) {
                throw HankeliteException.badData("row %d is bad", n);
              }
              Object[] row = {
                "0" + n,
                n,
                n == 1 ? null : n / 3.0,
                new double[] {n, 0.1},
                new double[][] {{n}, {2}}
              };
              return List.<Object[]>of(row);
            });
  }

  @ParameterizedTest
  @ValueSource(strings = {"new folder/out.csv", "OUT.JSONL", "out 10:30"})
  void rowsComeBackExactlyAndInOrderAndSurviveAFailedRun(String name) throws IOException {
    Path file = folder.resolve(name);
    for (Session session : List.of(local(), TestSpark.session())) {
      Engine engine = session.engine(0);
      assertThat(Output.write(session, file.toString(), COLUMNS, rows(engine, -1))).isEqualTo(12);
      assertBadData(
          () -> Output.write(session, file.toString(), COLUMNS, rows(engine, 9)), "row 9 is bad");

      Table table = open(file);
      assertThat(texts(table, "id"))
          .isEqualTo(IntStream.range(0, 12).mapToObj(n -> "0" + n).toList());
      assertThat(numbers(table, "y")).startsWith(0.0, NaN, 2 / 3.0);
      assertThat(lists(table, "p")).endsWith("2x1[11.0, 0.1]");
      assertThat(lists(table, "x")).endsWith("2x1[11.0, 2.0]");
      assertThat(file.getParent().toFile().list()).containsExactly(file.getFileName().toString());
    }
  }

  @Test
  void aTableWithNoRowsKeepsItsColumns() {
    for (String name : List.of("out.csv", "out")) {
      Path file = folder.resolve(name);
      Output.write(local(), file.toString(), COLUMNS, new LocalEngine().distribute(List.of()));
      assertThat(open(file).columns()).containsExactly("id", "n", "y", "p", "x");
      assertThat(texts(open(file), "id")).isEmpty();
    }
  }

  @Test
  void aSpreadsheetRunsNothingInOurCsv() {
    List<Object[]> rows =
        Stream.of("=1+1", "@SUM(A1)", "-2+3", " =A1", "a;=A1", "-1.5e3", "-", "a \"b\"")
            .map(text -> new Object[] {text})
            .toList();
    Path file = folder.resolve("out.csv");

    Output.write(
        local(),
        file.toString(),
        List.of(Column.text("=name")),
        new LocalEngine().distribute(List.of(rows)));

    assertThat(file)
        .hasContent(
            "'=name\n'=1+1\n'@SUM(A1)\n'-2+3\n' =A1\n\"a;=A1\"\n-1.5e3\n-\n\"a \"\"b\"\"\"\n");
  }

  @Test
  void carriedTextGetsDecimalPointsAndTypes() {
    Table table = open(write(folder.resolve("in.csv"), "id;n;flow\n007;1;1.234,5\n7;NA;2\n"));
    for (String name : List.of("out.csv", "out.jsonl", "out")) {
      Output.write(local(), folder.resolve(name).toString(), table.schema(), carried(table));
    }

    assertThat(folder.resolve("out.csv")).hasContent("id,n,flow\n007,1,1234.5\n7,NA,2");
    assertThat(folder.resolve("out.jsonl"))
        .hasContent(
            "{\"id\":\"007\",\"n\":1,\"flow\":1234.5}\n{\"id\":\"7\",\"n\":null,\"flow\":2}");
    assertThat(carried(open(folder.resolve("out"))).collect("reading"))
        .map(block -> Arrays.asList(block.get(0)))
        .containsExactly(Arrays.asList("007", 1L, 1234.5), Arrays.asList("7", null, 2.0));
  }

  @Test
  void aColumnWhoseTypeChangesBetweenFilesKeepsEveryValueInEveryOutput() {
    Map<Column, Object> cells =
        Map.of(
            Column.whole("u"),
            1L,
            Column.number("u"),
            0.5,
            Column.text("u"),
            "off",
            Column.numbers("u"),
            new double[] {2},
            Column.timestamp("u", true),
            Instant.EPOCH,
            Column.timestamp("u", false),
            LocalDateTime.of(2025, 1, 1, 8, 0));
    for (Column first : cells.keySet()) {
      for (Column second : cells.keySet()) {
        writeCell("in/a", first, cells.get(first));
        writeCell("in/b", second, cells.get(second));
        Table table = open(folder.resolve("in"));
        for (String name : List.of("out", "out.csv", "out.jsonl")) {
          Output.write(local(), folder.resolve(name).toString(), table.schema(), carried(table));

          assertThat(texts(open(folder.resolve(name)), "u"))
              .map(text -> text.equals("1.0") ? "1" : text)
              .isEqualTo(texts(table, "u"));
        }
      }
    }
  }

  @Test
  void numbersWidenAcrossFilesUnlessThatWouldRoundThem() throws IOException {
    Path in = Files.createDirectory(folder.resolve("in"));
    String out = folder.resolve("out").toString();
    OneColumn.parquet(in.resolve("a.parquet"), "int32 u", List.of(1));
    OneColumn.parquet(in.resolve("b.parquet"), "int64 u", List.of((1L << 53) + 1));
    Output.write(local(), out, open(in).schema(), carried(open(in)));
    assertThat(texts(open(Path.of(out)), "u")).containsExactly("1", "9007199254740993");

    OneColumn.parquet(in.resolve("c.parquet"), "float u", List.of(0.5f));
    assertThat(open(in).kind("u")).isEqualTo(CellKind.NUMBER);
    assertBadData(
        () -> Output.write(local(), out, open(in).schema(), carried(open(in))),
        "'u'",
        "9007199254740993");
  }

  private void writeCell(String name, Column column, Object cell) {
    List<Object[]> rows = List.<Object[]>of(new Object[] {cell});
    Output.write(
        local(),
        folder.resolve(name).toString(),
        List.of(column),
        new LocalEngine().distribute(List.of(rows)));
  }

  @Test
  void anOutputNeverReplacesSomeoneElsesFolder() throws IOException {
    Path file = write(folder.resolve("notes/plan.txt"), "mine");

    assertBadData(() -> Output.check(local(), file.getParent().toString()), "plan.txt");
    assertBadData(() -> Output.check(local(), file + "/out.csv"), "Cannot write");
  }

  private void writeTable(Path path) {
    Output.write(local(), path.toString(), COLUMNS, rows(new LocalEngine(), -1));
  }

  private static Path firstPart(Path table) throws IOException {
    try (Stream<Path> files = Files.list(table)) {
      return files.filter(file -> file.toString().endsWith(".parquet")).sorted().toList().get(0);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void ourFolderIsReplacedUnlessAFileWasAddedToIt(boolean marked) throws IOException {
    Path table = folder.resolve("out");
    String uuid = "886b551c-1d92-4c6b-953c-f2e1e53acbf0";
    for (String name :
        List.of(
            "part-00000-" + uuid + "-c000.snappy.parquet",
            "part-00000-" + uuid + ".parquet",
            "part-mine.parquet",
            ".part-mine.parquet.crc")) {
      writeTable(table);
      assertThat(table.resolve("_SUCCESS")).isEmptyFile();
      if (marked) {
        // Release 0.2.0 listed the parts there.
        Files.write(table.resolve("_SUCCESS"), List.of(table.toFile().list()));
      }
      Path added = Files.copy(firstPart(table), table.resolve(name));

      assertBadData(() -> writeTable(table), "would delete");
      Files.delete(added);
    }
    Path earlier = firstPart(table);
    writeTable(table);
    assertThat(earlier).doesNotExist();
  }

  @Test
  void aFolderOfAnEarlierReleaseIsOursUnlessAPartWasAddedToIt() throws IOException {
    Path table = folder.resolve("out");
    FileUtils.copyDirectory(new File("src/test/resources/promises/v2/table"), table.toFile());
    Path earlier = firstPart(table);
    Path added =
        Files.copy(
            earlier, table.resolve("part-00001-886b551c-1d92-4c6b-953c-f2e1e53acbf0.parquet"));
    assertBadData(() -> writeTable(table), "would delete");
    Files.delete(added);

    writeTable(table);

    assertThat(earlier).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aPartOfAnotherWriteIsNotDeletedWithTheFolder(boolean earlierRelease) throws IOException {
    Path table = folder.resolve("out");
    if (earlierRelease) {
      FileUtils.copyDirectory(new File("src/test/resources/promises/v2/table"), table.toFile());
    } else {
      writeTable(table);
    }
    writeTable(folder.resolve("other"));
    Path other = firstPart(folder.resolve("other"));
    Path added =
        Files.copy(
            other,
            table.resolve(other.getFileName().toString().replace("part-00000", "part-00099")));

    assertBadData(() -> writeTable(table), "would delete");
    assertThat(added).exists();
  }

  @Test
  void aFolderThatSparkWroteIsNotOurs() throws IOException {
    Path table = folder.resolve("theirs");
    TestSpark.session().spark().range(3).write().parquet(table.toString());
    Path part = firstPart(table);

    assertBadData(() -> writeTable(table), "would delete part-");
    assertThat(part).exists();
  }

  @Test
  void aFileAddedDuringTheRunIsKept() {
    Path table = folder.resolve("out");
    writeTable(table);
    Partitioned<List<Object[]>> slow =
        rows(new LocalEngine(), -1)
            .map(
                block -> {
                  write(table.resolve("notes.txt"), "mine");
                  return block;
                });

    assertBadData(() -> Output.write(local(), table.toString(), COLUMNS, slow), "notes.txt");
    assertThat(folder.toFile().list()).containsExactly("out");
  }
}
