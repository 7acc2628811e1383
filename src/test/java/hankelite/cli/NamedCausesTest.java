package hankelite.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that are damaged, or of another shape than was asked for, are refused as what they are. */
final class NamedCausesTest {
  private final Random random = new Random(1);
  private Workspace work;

  @BeforeEach
  void open(@TempDir Path folder) {
    work = new Workspace(folder);
  }

  private static String lines(int count, IntFunction<String> line) {
    return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining("\n", "", "\n"));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4_096})
  void zerosAfterAPowerCutAreNotTakenForAnEncoding(int count) throws IOException {
    String zeros = "\0".repeat(count);
    String csv = "y\n" + lines(3_000, t -> "0." + t);
    String json = lines(3_001, t -> "{\"y\": 0." + t + "}");
    String[] damaged = {
      csv + zeros, csv + "0." + zeros, csv + zeros + "0.5\n", json + zeros, json + "{\"y" + zeros
    };
    for (String text : damaged) {
      work.write("in", text);

      work.assertExits(3, "fit series --input @in --outputs y --model @m.json", "line 3002", "NUL");
    }
    work.write("in", "y\0\n\0" + "1\0\n\0");
    work.assertExits(3, "fit series --input @in --outputs y --model @m.json", "--encoding");
  }

  @ParameterizedTest
  @ValueSource(strings = {"20%02d", "2024-%02d", "1/%d/24", "20%02d [YR2001]", "Jan-%02d"})
  void aColumnForEachTimeIsNamedAsSuch(String time) throws IOException {
    String header = "country" + lines(12, t -> "," + time.formatted(t + 1)).replace("\n", "");
    work.write(
        "in.csv",
        header + "\n" + lines(60, id -> "c" + id + ("," + random.nextInt(99)).repeat(12)));

    for (String flags :
        new String[] {
          "forecast --steps 2 --id country --outputs *",
          "forecast --steps 2 --outputs *1*",
          "forecast --steps 2 --id country --time year --outputs value",
          "series --id country --outputs *"
        }) {
      work.assertExits(
          3, "fit " + flags + " --input @in.csv --model @m.json", "column for each time", "melt");
    }
  }

  @Test
  void sensorsThatAreNumberedLikeYearsAreStillSeries() throws IOException {
    IntFunction<String> values =
        t -> ",%s,%s,%s".formatted(random.nextInt(99), random.nextInt(99), random.nextInt(99));
    String fit = "fit forecast --steps 2 --outputs 200* --input @in.csv --model @m.json";

    work.write("in.csv", "at,2001,2002,2003\n" + lines(50, t -> "9:" + (10 + t) + values.apply(t)));
    work.run(fit);
    work.write("in.csv", "id,2001,2002,2003\n" + lines(80, t -> "p" + t % 2 + values.apply(t)));
    work.run(fit + " --id id");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Jun  1 04:%02d:17 combo sshd[81]: session opened",
        "<34>1 2025-10-11T22:%02d:15.003Z host su - failed",
        "2025-10-11 22:%02d:15,120 INFO worker started",
        "10.0.0.1 - - [10/Oct/2025:13:%02d:36 -0700] GET /",
        "081109 2036%02d 148 INFO dfs.DataNode: block served"
      })
  void aRawLogIsNotFittedAsWords(String line) throws IOException {
    work.write("in.log", lines(50, line::formatted));
    String stats = "stats symbols --input @in.log --batch a --output @a.stats";

    work.assertExits(3, "fit symbols --input @in.log --model @m.json", "raw log", "--symbol");
    work.run(stats + " --format lines");

    work.write("in.log", lines(50, t -> "00:11:22:33:44:55 aa:bb:cc:10:20:30"));
    work.run(stats);
  }
}
