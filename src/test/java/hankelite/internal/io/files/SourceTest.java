package hankelite.internal.io.files;

import static hankelite.internal.io.tables.Tables.column;
import static hankelite.internal.io.tables.Tables.local;
import static hankelite.internal.io.tables.Tables.numbers;
import static hankelite.internal.io.tables.Tables.open;
import static hankelite.internal.io.tables.Tables.write;
import static hankelite.testing.Refusals.assertBadData;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import hankelite.internal.exec.Iterators;
import hankelite.internal.io.tables.InputFiles;
import hankelite.internal.io.tables.ParquetRowsTest;
import hankelite.internal.io.tables.Table;
import hankelite.internal.io.tables.Tables;
import hankelite.internal.io.tables.TextLines;
import hankelite.internal.schema.ReadOptions;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.zip.ZipException;
import org.apache.commons.io.input.BrokenInputStream;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A file is read whole and in one version, or refused. */
final class SourceTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"a.csv", "a.csv.gz", "a.jsonl"})
  void aFileReplacedByOneOfItsSizeIsRefused(String name) throws IOException {
    String text = name.endsWith("l") ? "{\"y\": 1}\n" : "y\n1\n";
    Path input = write(folder.resolve(name), text);
    Path other = write(folder.resolve("new" + name), text.replace('1', '2'));
    Files.setLastModifiedTime(input, FileTime.fromMillis(1_000_001));
    Files.setLastModifiedTime(other, FileTime.fromMillis(1_000_000));
    Table table = open(input, "y");

    Files.move(other, input, StandardCopyOption.REPLACE_EXISTING);

    assertBadData(() -> numbers(table, "y"), name + " changed while it was being read");
  }

  @Test
  void aFileThatPacksVeryWellIsSizedByItsStart() throws IOException {
    var random = new Random(0);
    String text =
        "y\n"
            + random
                .ints(200_000, 0, 8)
                .mapToObj(event -> ("event" + event).repeat(8) + "\n")
                .collect(Collectors.joining());
    Path input = write(folder.resolve("a.csv.gz"), text);

    assertThat(Files.size(input)).isLessThan(text.length() / 20);
    assertThat(Tables.bytes(open(input, "y"))).isCloseTo(text.length(), withinPercentage(20));
  }

  @Test
  void aReplacedOrRemovedParquetFileIsRefused() throws IOException {
    Path input = Files.copy(ParquetRowsTest.file("split.parquet"), folder.resolve("a.parquet"));
    Table table = open(input);

    Files.copy(ParquetRowsTest.file("brotli.parquet"), input, StandardCopyOption.REPLACE_EXISTING);
    assertBadData(() -> numbers(table, "y"), "a.parquet changed");
    Files.delete(input);
    assertBadData(() -> numbers(table, "y"), "a.parquet was removed");
  }

  @Test
  void aFileRewrittenAfterItWasOpenedIsRefused() {
    File input = write(folder.resolve("a.csv"), "y\n1\n").toFile();

    assertBadData(
        () -> column(open(input.toPath(), "y"), "y", row -> write(input.toPath(), "y\n") != null),
        "a.csv changed");
  }

  @Test
  void linesOfAChangedFileAreRefused() {
    Path input = write(folder.resolve("a.txt"), "a b\n");
    InputFiles files = InputFiles.of(local(), List.of(input.toString()));
    write(input, "a b\nc\n");

    assertBadData(
        () ->
            TextLines.read(
                    local(),
                    files,
                    ReadOptions.DEFAULT,
                    (part, lines) -> Iterators.of(lines.next()))
                .collect("reading"),
        "a.txt changed");
  }

  private byte[] member(String text) throws IOException {
    return Files.readAllBytes(write(folder.resolve("member.gz"), text));
  }

  @Test
  void everyMemberIsReadFromAStoreWithNoBytesAtHand() throws IOException {
    var members =
        new SequenceInputStream(
            new ByteArrayInputStream(member("y\n1\n")), new ByteArrayInputStream(member("2\n")));

    assertThat(new String(Gunzip.of(members).readAllBytes(), UTF_8)).isEqualTo("y\n1\n2\n");
  }

  @Test
  void aSecondMemberThatIsDamagedOrCutAnywhereIsRefused() throws IOException {
    byte[] first = member("y\n1\n");
    byte[] both = ArrayUtils.addAll(first, member("2\n"));
    Path file = Files.write(folder.resolve("a.csv.gz"), both);
    assertThat(numbers(open(file, "y"), "y")).containsExactly(1.0, 2.0);

    for (int length = first.length + 1; length < both.length; length++) {
      Files.write(file, Arrays.copyOf(both, length));
      assertBadData(() -> numbers(open(file, "y"), "y"), "damaged or cut short");
    }
    both[first.length] = 0;
    Files.write(file, both);
    assertBadData(() -> numbers(open(file, "y"), "y"), "damaged or cut short");
  }

  @Test
  void aFaultOfTheStoreIsNotBlamedOnTheFile() throws IOException {
    InputStream failing =
        new SequenceInputStream(
            new ByteArrayInputStream(member("y\n1\n"), 0, 12),
            new BrokenInputStream(new IOException("timed out")));

    assertThatThrownBy(() -> Gunzip.of(failing).readAllBytes())
        .isNotInstanceOf(ZipException.class)
        .hasMessageContaining("timed out");
  }
}
