package hankelite.cli;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import hankelite.testing.TestSpark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrepareCommandTest {
  private static final String TAGS = " --time time --tag tag --value value ";

  @TempDir Path folder;
  private Workspace work;

  @BeforeEach
  void startSpark() {
    TestSpark.spark();
    work = new Workspace(folder);
  }

  private String read(String name) throws IOException {
    return Files.readString(folder.resolve(name));
  }

  @Test
  void pivotsAnExportAndCountsWhatItDid() throws IOException {
    work.write(
        "in.csv",
        """
        Historian export
        tag;time;value
        a.`b` c;02.03.2026 06:00:05;4,0
        a.`b` c;02.03.2026 06:00:05;4,2
        time;02.03.2026 06:00:50;None
        time;02.03.2026 06:00:40;on
        a.`b` c;02.03.2026 06:01:05;I/O Timeout
        a.`b` c;02.03.2026 06:01:35;999
        a.`b` c;02.03.2026 06:03:05;4,3
        a.`b` c;02.03.2026 06:03:35;-
        a.`b` c;02.03.2026 06:04:05;4,4
        Time;02.03.2026 06:04:10;7
        """);

    Workspace.Result result =
        work.attempt(
            "prepare --input @in.csv --output @out.csv --interval 1min --fill 1 --drop-spikes"
                + " --date-order dmy --json"
                + TAGS);

    assertThat(result.err()).contains("'I/O Timeout'", "line 7", "written as 'time_2'");
    assertThat(read("out.csv"))
        .isEqualTo(
            """
            time,Time,a.`b` c,time_2
            2026-03-02T06:00:00,,4.1,None
            2026-03-02T06:01:00,,4.1,None
            2026-03-02T06:02:00,,,
            2026-03-02T06:03:00,,4.3,
            2026-03-02T06:04:00,7.0,4.4,
            """);
    assertThat(result.out().replaceAll("[\\s\"]", ""))
        .contains(
            "{holds:numbers,values:5,blank:1,text:1,spikes:1,merged:1,repeats:1,filled:1,empty:1}");
  }

  @Test
  @Tag("slow")
  void namesAFieldThatOnlyALateLineOfJsonHas() throws IOException {
    work.write(
        "late.jsonl", "{\"t\":0,\"y\":1}\n".repeat(20_000) + "{\"t\":1,\"y\":2,\"flow\":7}\n");

    work.assertExits(
        0,
        "prepare --input @late.jsonl --output @out.csv --time t --interval 1",
        "leaves out 'flow', which",
        "late.jsonl");
  }

  @Test
  @Tag("slow")
  void namesAColumnOfALaterFileAndOrdersIdsAsForecastsDo() throws IOException {
    work.write("a.csv", "id,t,y\nm2,0,1\n10,0,2\n");
    work.write("b.csv", "id,t,Y,flow\n9,0,3,7\nm10,0,4,7\n");

    work.assertExits(
        0,
        "prepare --input @a.csv @b.csv --output @out.csv --id id --time t --interval 1",
        "leaves out 'flow', which",
        "b.csv");

    assertThat(read("out.csv")).isEqualTo("id,t,y\n9,0,3.0\n10,0,2.0\nm10,0,4.0\nm2,0,1.0\n");
  }

  @Test
  void refusesWrongUsage() throws IOException {
    work.write("in.csv", "tag,time,value\na,2026-03-02,1\n");
    String command = "prepare --input @in.csv --output @out.csv --time time --interval ";

    work.assertExits(2, command + "1m", "1min", "1mo");
    work.assertExits(2, command + "5", "needs a unit");
    work.assertExits(2, command + "1d --tag tag", "--value");
    work.assertExits(2, command + "1d --id TIME", "own column");
    work.assertExits(2, command + "1d --fill -1", "--fill");
    work.assertExits(2, "prepare --input @in.csv --output @in.csv --interval 1d" + TAGS, "replace");
  }

  @Test
  @Tag("slow")
  void shuffledRowsInAnyPartitionsGiveTheMeansOfTheirIntervals() throws IOException {
    var random = new Random(1);
    var lines = new ArrayList<String>();
    var expected = new TreeMap<String, List<Double>>();
    for (int i = 0; i < 2_000; i++) {
      String id = "m" + random.nextInt(3);
      int time = 1_000 + random.nextInt(3_000);
      double value = random.nextGaussian();
      lines.add(id + "," + time + "," + value);
      expected.computeIfAbsent(id + "," + time / 10 * 10, key -> new ArrayList<>()).add(value);
    }
    work.write("a.csv", "id,t,y\n" + String.join("\n", lines));
    Collections.shuffle(lines, random);
    work.write("b.csv", "id,t,y\n" + String.join("\n", lines));
    String flags = "prepare --id id --time t --interval 10 ";

    work.run(flags + "--input @a.csv --output @one.csv --partitions 1");
    work.run(flags + "--input @b.csv --output @many.csv --partitions 7");

    assertThat(read("many.csv")).isEqualTo(read("one.csv"));
    List<String> filled =
        read("one.csv").lines().skip(1).filter(row -> !row.endsWith(",")).toList();
    assertThat(filled).hasSize(expected.size()).isSorted();
    for (String row : filled) {
      int cut = row.lastIndexOf(',');
      double mean =
          requireNonNull(expected.get(row.substring(0, cut))).stream()
              .collect(Collectors.averagingDouble(value -> value));
      assertThat(Double.parseDouble(row.substring(cut + 1))).isCloseTo(mean, within(1e-12));
    }
  }

  @Test
  @Tag("slow")
  void writesTheRepeatedHourOfEachTagToParquet() throws IOException {
    var text = new StringBuilder("tag,time,value\n");
    for (String tag : List.of("T", "t")) {
      int value = 0;
      for (String hour : List.of("01", "02", "02", "03")) {
        text.append("%s,2024-10-27 %s:00,%d\n".formatted(tag, hour, value++));
      }
    }
    work.write("in.csv", text.toString());

    work.run(
        "prepare --input @in.csv --output @out --interval 1h --zone Europe/Berlin --categories t"
            + TAGS);

    Dataset<Row> written = TestSpark.spark().read().parquet(folder.resolve("out").toString());
    assertThat(written.columns()).containsExactly("time", "T", "t_2");
    List<Row> rows = written.orderBy("time").collectAsList();
    assertThat(rows).hasSize(4);
    for (int hour = 0; hour < 4; hour++) {
      assertThat(rows.get(hour).getTimestamp(0).toInstant())
          .isEqualTo(Instant.parse("2024-10-26T23:00:00Z").plus(Duration.ofHours(hour)));
      assertThat(rows.get(hour).getDouble(1)).isEqualTo(hour);
      assertThat(rows.get(hour).getString(2)).isEqualTo(String.valueOf(hour));
    }
  }

  @Test
  @Tag("slow")
  void aSensorThatIsMostlyBadStillHoldsNumbers() throws IOException {
    work.write("in.csv", "t,flow,batch\n0,Bad,A\n1,Bad,B\n2,Bad,007\n3,1,C\n4,2,08\n");

    work.run("prepare --input @in.csv --output @out.csv --time t --interval 5 --time-unit s");

    assertThat(read("out.csv")).isEqualTo("t,flow,batch\n1970-01-01T00:00:00Z,1.5,08\n");
  }

  @Test
  @Tag("slow")
  void refusesInputPastItsLimitsAndKeepsTheEarlierOutput() throws IOException {
    work.write("out.csv", "earlier");
    work.write("stray.csv", "tag,time,value\na,1971-01-01,1\na,2026-01-01,2\n");
    work.write("blank.csv", "tag,time,value\na,2026-01-01,1\n,2026-01-01,2\n");
    work.write(
        "tags.csv",
        IntStream.range(0, 5_002)
            .mapToObj(tag -> "t" + tag + ",2026-01-01,1\n")
            .collect(Collectors.joining("", "tag,time,value\n", "")));
    String command = "prepare --output @out.csv --interval 1min" + TAGS + "--input ";

    work.assertExits(3, command + "@stray.csv", "28,928,161", "5,000,000", "1971-01-01", "--from");
    work.assertExits(3, command + "@tags.csv", "5,002 tags", "5,000 tags", "--id");
    work.assertExits(3, command + "@blank.csv", "line 3", "the tag is blank");
    assertThat(read("out.csv")).isEqualTo("earlier");
  }
}
