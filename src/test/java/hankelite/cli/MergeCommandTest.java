package hankelite.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a scheduler can do wrong with statistics files, for each kind of data. */
class MergeCommandTest {
  private static final Map<String, String> FLAGS =
      Map.of(
          "examples", "--id run --time t --inputs u --outputs y --basis-length 1",
          "series", "--time t --inputs u --outputs y --window 3",
          "symbols", "--id run --time t --symbol event");
  private static final int VERSION_BYTE = 11;

  private final Path folder;
  private final Workspace work;

  MergeCommandTest(@TempDir Path folder) throws IOException {
    this.folder = folder;
    work = new Workspace(folder);
    work.write("rows.csv", Plants.runs(600));
  }

  private static String stats(String kind, String batch) {
    return "stats %s %s --input @rows.csv --batch %s --output @%3$s.stats"
        .formatted(kind, FLAGS.get(kind), batch);
  }

  private void assertRefused(String files, String... named) throws IOException {
    Path earlier = Files.writeString(folder.resolve("earlier"), "whole");
    work.assertExits(3, "merge --input " + files + " --output @earlier", named);
    work.assertExits(3, "fit stats --input " + files + " --model @earlier", named);
    assertThat(earlier).hasContent("whole");
  }

  @ParameterizedTest
  @ValueSource(strings = {"examples", "series", "symbols"})
  void aBatchNeverCountsTwice(String kind) throws IOException {
    work.run(stats(kind, "monday") + " --until 300");
    work.run(stats(kind, "tuesday") + " --from 300");
    work.run("merge --input @monday.stats @tuesday.stats --output @week.stats");

    assertRefused("@monday.stats @monday.stats", "'monday'", "twice");
    assertRefused("@week.stats @tuesday.stats", "'tuesday'", "week.stats", "tuesday.stats");
  }

  @ParameterizedTest
  @CsvSource({
    "series, --window 3, --window 4, window 4",
    "series, --inputs u, --inputs v, [v]",
    "examples, --inputs u, --inputs v, [v]",
    "examples, --basis-length 1, --basis-length 1 --constant, constant",
    "symbols, --symbol event, --symbol u, symbol"
  })
  void otherSettingsAreRefused(String kind, String usual, String other, String named)
      throws IOException {
    work.run(stats(kind, "monday"));
    work.run(stats(kind, "tuesday").replace(usual, other));

    assertRefused("@tuesday.stats @monday.stats", "tuesday.stats", "'tuesday'", named);
  }

  @Test
  void anotherKindIsRefused() throws IOException {
    work.run(stats("series", "monday"));
    work.run(stats("symbols", "tuesday"));

    assertRefused("@monday.stats @tuesday.stats", "tuesday.stats", "kind of data");
  }

  @ParameterizedTest
  @ValueSource(strings = {"examples", "series", "symbols"})
  void aFileThatIsCutAlteredOrNewerIsRefused(String kind) throws IOException {
    work.run(stats(kind, "monday"));
    Path file = folder.resolve("monday.stats");
    byte[] whole = Files.readAllBytes(file);

    var random = new Random(2);
    for (int place :
        IntStream.concat(
                IntStream.of(0, 9, 13, 17, whole.length - 1), random.ints(5, 0, whole.length))
            .toArray()) {
      Files.write(file, Arrays.copyOf(whole, place));
      assertRefused("@monday.stats", "monday.stats");
      byte[] altered = whole.clone();
      altered[place] ^= (byte) (1 << random.nextInt(8));
      Files.write(file, altered);
      assertRefused("@monday.stats", "monday.stats");
    }
    whole[VERSION_BYTE]++;
    Files.write(file, whole);
    assertRefused("@monday.stats", "monday.stats", "format version 4");
  }

  @Test
  void aSerializedJavaObjectIsNotRead() throws IOException {
    try (var out = new ObjectOutputStream(Files.newOutputStream(folder.resolve("list.stats")))) {
      out.writeObject(List.of("monday"));
    }

    assertRefused("@list.stats", "list.stats is not a statistics file");
  }

  @ParameterizedTest
  @ValueSource(strings = {"examples", "series", "symbols"})
  void anEmptyIntervalNamesItsBatch(String kind) {
    work.assertExits(3, stats(kind, "sunday") + " --from 700 --until 800", "'sunday'");
    work.assertExits(3, stats(kind, "sunday") + " --from 300 --until 300", "'sunday'");
    assertThat(folder.resolve("sunday.stats")).doesNotExist();
  }
}
