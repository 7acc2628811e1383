package hankelite.internal.symbols.io;

import static org.assertj.core.api.Assertions.assertThat;

import hankelite.internal.exec.Partitioned;
import hankelite.internal.exec.Shuffles;
import hankelite.internal.io.tables.Table;
import hankelite.internal.io.tables.Tables;
import hankelite.internal.quality.Truth;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.schema.Interval;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.spark.Session;
import hankelite.internal.symbols.model.Sequences;
import hankelite.internal.symbols.model.SymbolColumns;
import hankelite.testing.TestSpark;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EventTableTest {
  private static final int IDS = 1500;

  @TempDir Path folder;

  /** Writes each id's event a, then each one's b. Padding makes the ids long. */
  private Path write(String name, int padding) throws IOException {
    Path file = folder.resolve(name);

    try (var raw = Files.newOutputStream(file);
        var out =
            new PrintStream(
                name.endsWith(".gz") ? new GZIPOutputStream(raw) : raw,
                false,
                StandardCharsets.UTF_8)) {
      out.println("id,event");
      for (int row = 0; row < 2 * IDS; row++) {
        out.printf("c%s%s,%s%n", row % IDS, "_".repeat(padding), row < IDS ? "a" : "b");
      }
    }
    return file;
  }

  private static EventTable events(Session session, Path file, int partitions) {
    return EventTable.read(
        Tables.open(session, file, ReadOptions.DEFAULT, partitions),
        new SymbolColumns(null, "id", "event", null, false, ReadOptions.DEFAULT),
        null,
        List.of(),
        true);
  }

  private static List<Sequences> assertWholeAndInOrder(Partitioned<Sequences> sequences) {
    List<Sequences> blocks = sequences.collect("testing");
    assertThat(
            blocks.stream()
                .flatMap(
                    block ->
                        IntStream.range(0, block.size())
                            .mapToObj(k -> block.id(k).replace("_", "") + block.get(k))))
        .containsExactlyElementsOf(
            IntStream.range(0, IDS).mapToObj(id -> "c" + id + "[a, b]").toList());
    return blocks;
  }

  @Test
  void oneLargeGzipFileIsSortedInSeveralTasks() throws IOException {
    EventTable events = events(TestSpark.session(), write("log.csv.gz", 12_000), 1);

    assertThat(events.unordered(Interval.ALL).partitions()).isEqualTo(2);
    assertThat(assertWholeAndInOrder(events.sequences(Interval.ALL)))
        .hasSize(2)
        .allMatch(block -> block.size() < 0.7 * IDS);
  }

  @Test
  void eachCaseKeepsItsTimesAndLabels() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("timed.csv"), "id,event,t,bad\nz,pay,7,\na,ask,2,no\nz,ask,5,yes\n");
    var names = new SymbolColumns(null, "id", "event", "t", false, ReadOptions.DEFAULT);
    Table table = Tables.open(Tables.local(), file, ReadOptions.DEFAULT, 2);

    try (var events = EventTable.read(table, names, "bad", List.of(), false)) {
      List<RowBlock> cases = events.cases().collect("testing");

      assertThat(cases).extracting(rows -> rows.id(0)).containsExactly("z", "a");
      assertThat(cases.get(0).times()).containsExactly(5, 7);
      assertThat(cases.get(0).levels())
          .isDeepEqualTo(new String[][] {{"ask", "pay"}, {"FAULTY", "UNKNOWN"}});
    }
  }

  @Test
  void theLabelOfAStrayRowCountsThoughItsEventDoesNot() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("stray.csv"),
            "id,event,t,bad\na,ask,2024-01-01,no\na,pay,9999-12-31,yes\nb,ask,2024-01-02,no\n");
    var names = new SymbolColumns(null, "id", "event", "t", false, ReadOptions.DEFAULT);
    Table table = Tables.open(Tables.local(), file, ReadOptions.DEFAULT, 1);

    try (var events = EventTable.read(table, names, "bad", List.of(), false)) {
      Sequences cases = events.sequences(Interval.ALL).collect("testing").get(0);

      assertThat(cases.get(0)).containsExactly("ask");
      assertThat(cases.truth(0)).isEqualTo(Truth.FAULTY);
    }
  }

  @Test
  void manyPartitionsOfASmallFileSendToFewTargets() throws IOException {
    EventTable events = events(Tables.local(), write("log.csv", 3), 200);
    Partitioned<Sequences> ordered = events.sequences(Interval.ALL);

    assertThat(events.unordered(Interval.ALL).partitions()).isEqualTo(Shuffles.MOST_SMALL_TARGETS);
    assertThat(ordered.partitions()).isLessThanOrEqualTo(Shuffles.MOST_SMALL_TARGETS);
    assertWholeAndInOrder(ordered);
  }
}
