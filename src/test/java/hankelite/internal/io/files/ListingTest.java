package hankelite.internal.io.files;

import static hankelite.internal.io.tables.Tables.numbers;
import static hankelite.internal.io.tables.Tables.open;
import static hankelite.internal.io.tables.Tables.write;
import static hankelite.testing.Refusals.assertBadData;
import static org.assertj.core.api.Assertions.assertThat;

import hankelite.internal.exec.Progress;
import hankelite.internal.io.tables.InputFiles;
import hankelite.internal.spark.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which files a path stands for. */
final class ListingTest {
  @TempDir Path folder;
  private final List<String> notes = new ArrayList<>();

  private List<String> found(String... paths) {
    var session =
        new Session(
            new Progress() {
              @Override
              public void note(String message) {
                notes.add(message);
              }
            });
    return InputFiles.of(session, Arrays.stream(paths).map(path -> folder + "/" + path).toList())
        .names()
        .stream()
        .map(name -> folder.relativize(Path.of(name)).toString())
        .toList();
  }

  private void create(String... files) {
    Arrays.stream(files).forEach(file -> write(folder.resolve(file), "y\n1\n"));
  }

  @ParameterizedTest
  @CsvSource({
    "_delta_log/00000000000000000000.json, day=1/part-0.parquet, delta",
    ".hoodie/hoodie.properties, 2024/03/a.parquet, hudi",
    "_spark_metadata/0, day=1/part-0.csv, parquet",
    "metadata/v2.metadata.json, data/00000-0.parquet, iceberg",
    "metadata/00001-9c2f.gz.metadata.json, data/day=1/00000-0.parquet, iceberg"
  })
  void noWayIntoATableReadsItsDeadFiles(String log, String data, String source) throws IOException {
    create("lake/t/" + log, "lake/t/" + data);
    String file = "lake/t/" + data;
    String parent = Path.of(file).getParent().toString();
    Files.createSymbolicLink(folder.resolve("link"), folder.resolve(parent));

    for (String path : List.of("lake", "lake/t", "lake/t/*", parent, parent + "/*", file, "link")) {
      assertBadData(() -> found(path), "--source " + source, "lake/t", "--table");
    }
  }

  @Test
  void filesThatOnlyLieNearATableAreRead() {
    create("t/_delta_log/0.json", "t/notes/a.csv", "p/metadata/units.json", "p/data/a.parquet");

    assertThat(found("t/notes")).containsExactly("t/notes/a.csv");
    assertThat(found("p/data")).containsExactly("p/data/a.parquet");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "d/b.csv._COPYING_",
        "_staging/x.csv",
        "d/_tmp/x.csv",
        "d/b.csv.tmp",
        "d/~$a.csv",
        "d/a.csv~",
        "d/a.bak",
        "d/#a.csv#",
        "d/c.part",
        "d/a.csv.swp",
        "d/a.temp",
        "d/a.csv.download"
      })
  void whatIsStillBeingWrittenIsPassedOverAndNamed(String unfinished) {
    create("in/d/a.csv", "in/" + unfinished);

    for (String path : List.of("in", "in/*", "in/*/*")) {
      notes.clear();
      assertThat(found(path)).containsExactly("in/d/a.csv");
      assertThat(notes).singleElement().asString().contains(unfinished.replace("/x.csv", ""));
    }
    assertThat(found("in/" + unfinished)).containsExactly("in/" + unfinished);
  }

  @Test
  void aGlobReadsWhatItAsksForByName() {
    create("_staging/d/x.csv", "d/a.tmp", "d/_x.csv");

    assertThat(found("_staging/*/*.csv", "d/*.tmp", "d/_x.csv")).hasSize(3);
    assertThat(notes).isEmpty();
  }

  @Test
  void aFolderWithNothingFinishedSaysSo() {
    create("in/a.csv._COPYING_");

    assertBadData(() -> found("in"), "no data files", "a.csv._COPYING_");
  }

  @Test
  void markersCauseNoNote() {
    create("in/a.csv", "in/_SUCCESS", "in/.a.csv.crc", "in/_temporary/0/a.csv");

    assertThat(numbers(open(folder.resolve("in"), "y"), "y")).containsExactly(1.0);
    assertThat(found("in/*")).hasSize(1);
    assertThat(notes).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-10 -2 0.25 0.5 2 10 __HIVE_DEFAULT_PARTITION__",
        "2024-3-9 2024-3-10 2024-11-1",
        "a a%20b a-b b",
        "999999999999999998 999999999999999999 1000000000000000000"
      })
  void partitionsSortByValue(String values) {
    List<String> files =
        Arrays.stream(values.split(" ")).map(value -> "in/year=9/k=" + value + "/a.csv").toList();
    create(files.toArray(String[]::new));
    create("in/year=10/k=0/a.csv");

    for (String path : List.of("in", "in/year=*", "in/*/*/*.csv")) {
      assertThat(found(path))
          .startsWith(files.toArray(String[]::new))
          .endsWith("in/year=10/k=0/a.csv");
    }
    assertThat(notes).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"p%d.csv", "%d/p.csv", "p%02d.csv", "month=%d/p.csv", "2024-3-%d.csv"})
  void numberedFilesGoByNumberFromAFolderAGlobOrAShell(String name) {
    String[] files = Stream.of(1, 2, 10).map(("in/" + name)::formatted).toArray(String[]::new);
    create(files);

    assertThat(found("in")).containsExactly(files);
    assertThat(found("in/*")).containsExactly(files);
    assertThat(found(Stream.of(files).sorted().toArray(String[]::new))).containsExactly(files);
  }

  @Test
  void anyOrderButAShellsHoldsAsGiven() {
    create("p1.csv", "p2.csv", "p10.csv", "a.csv");

    assertThat(found("p10.csv", "p1.csv", "p2.csv")).containsExactly("p1.csv", "p2.csv", "p10.csv");
    assertThat(found("p10.csv", "p1.csv")).containsExactly("p10.csv", "p1.csv");
    create("t0.25.csv", "t0.5.csv", "t0.75.csv");
    assertThat(found("t0.*")).containsExactly("t0.25.csv", "t0.5.csv", "t0.75.csv");
    assertThat(found("p2.csv", "p1.csv", "a.csv")).containsExactly("p2.csv", "p1.csv", "a.csv");
  }

  @Test
  void onlyWhatDatabricksCommittedIsRead() {
    String overwritten = "part-00000-tid-11-a-c000.csv";
    String live = "part-00000-tid-22-b-c000.csv";
    String lostAttempt = "part-00000-tid-22-c-c000.csv";
    String failed = "part-00000-tid-33-d-c000.csv";
    String vacuumed = "part-00000-tid-4-e-c000.csv";
    Stream.of(overwritten, live, lostAttempt, failed, vacuumed)
        .forEach(file -> create("in/" + file));
    Stream.of(11, 22, 33).forEach(id -> write(folder.resolve("in/_started_" + id), ""));
    String changes = "{\"added\":[\"%s\"],\"removed\":[%s]}";
    write(folder.resolve("in/_committed_11"), changes.formatted(overwritten, ""));
    write(folder.resolve("in/_committed_22"), changes.formatted(live, '"' + overwritten + '"'));
    write(folder.resolve("in/_committed_vacuum5"), "{\"added\":[],\"removed\":[]}");

    for (String path : List.of("in", "in/*", "in/*.csv")) {
      notes.clear();
      assertThat(found(path)).containsExactly("in/" + vacuumed, "in/" + live);
      assertThat(notes).singleElement().asString().contains(overwritten, lostAttempt, failed);
    }
    assertBadData(() -> found("in/" + failed), "never committed");
    write(folder.resolve("in/_committed_33"), "{\"added\":[");
    assertBadData(() -> found("in"), "_committed_33");
  }

  @Test
  void aFileThatALinkAlsoLeadsToIsReadOnce() throws IOException {
    create("in/2024/a.csv");
    Files.createSymbolicLink(folder.resolve("in/latest"), Path.of("2024"));

    assertThat(found("in")).containsExactly("in/2024/a.csv");
    assertThat(notes).singleElement().asString().contains("latest/a.csv", "read once");
  }
}
