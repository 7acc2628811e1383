package hankelite.cli;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrepareCommandTest {
  private static final String TAGS = " --time time --tag tag --value value ";

  @TempDir Path folder;
  private Workspace work;

  @BeforeEach
  void open() {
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

    work.run(
        "prepare --input @out --output @out.csv --time time --interval 1h --zone UTC --categories"
            + " t_2");
    assertThat(read("out.csv"))
        .isEqualTo(
            """
            time,T,t_2
            2024-10-26T23:00:00Z,0.0,0
            2024-10-27T00:00:00Z,1.0,1
            2024-10-27T01:00:00Z,2.0,2
            2024-10-27T02:00:00Z,3.0,3
            """);
  }

  @Test
  void aSensorThatIsMostlyBadStillHoldsNumbers() throws IOException {
    work.write("in.csv", "t,flow,batch\n0,Bad,A\n1,Bad,B\n2,Bad,007\n3,1,C\n4,2,08\n");

    work.run("prepare --input @in.csv --output @out.csv --time t --interval 5 --time-unit s");

    assertThat(read("out.csv")).isEqualTo("t,flow,batch\n1970-01-01T00:00:00Z,1.5,08\n");
  }

  @Test
  void manyDistinctValuesStillShowWhatAColumnHolds() throws IOException {
    work.write(
        "in.csv",
        "t,flow,note\n"
            + lines(
                15_000,
                t -> t % 3 == 0 ? t + "," + t + "," + t : t + ",Bad" + t % 2_000 + ",word" + t));

    JsonNode columns =
        work.json(
                "prepare --input @in.csv --output @out.csv --time t --interval 1000 --partitions 3"
                    + " --json")
            .get("columns");

    assertThat(columns.findValuesAsText("holds")).containsExactly("numbers", "text");
  }

  @Test
  void theFormOfTheDatesDoesNotDependOnThePartitions() throws IOException {
    DateTimeFormatter form = DateTimeFormatter.ofPattern("M/d/yyyy,H");
    LocalDateTime start = LocalDateTime.of(2025, 12, 20, 0, 0);
    work.write(
        "in.csv", "day,hour,y\n" + lines(480, hour -> start.plusHours(hour).format(form) + ",1.0"));

    work.run(
        "prepare --input @in.csv --output @out.csv --time day,hour --interval 1h --partitions 9");

    assertThat(read("out.csv")).isEqualTo(read("in.csv"));
  }

  @Test
  void aRareColumnIsJudgedByValuesThatComeBlocksLater() throws IOException {
    IntFunction<String> rare = t -> t == 0 ? "999" : t % 2_000 == 0 ? "5" : "";
    work.write("in.csv", "t,y,rare\n" + lines(20_000, t -> t + ",1," + rare.apply(t)));

    work.run(
        "prepare --input @in.csv --output @out.csv --time t --interval 10000 --drop-spikes"
            + " --partitions 3");

    assertThat(read("out.csv")).isEqualTo("t,y,rare\n0,1.0,5.0\n10000,1.0,5.0\n");
  }

  @Test
  void theStepsWithinEachTagShowThatAFileRunsBack() throws IOException {
    List<Integer> times = List.of(30, 20, 20, 10);
    work.write(
        "in.csv",
        "tag,time,value\n"
            + lines(12, row -> "abc".charAt(row / 4) + "," + times.get(row % 4) + "," + row % 4));

    work.run("prepare --input @in.csv --output @out.csv --interval 10 --aggregate last" + TAGS);

    assertThat(read("out.csv")).contains("20,1.0,1.0,1.0");
  }

  @Test
  @Tag("slow")
  void threadsAndSparkWriteTheSameBytes() throws IOException {
    var random = new Random(2);
    IntFunction<Object> value =
        tag -> tag == 0 && random.nextInt(3) > 0 ? "Bad" : Math.tan(Math.PI * random.nextDouble());
    work.write(
        "in.csv",
        "id,tag,time,value\n"
            + lines(
                6_000,
                row ->
                    "%d,%d,%d,%s"
                        .formatted(
                            9 + random.nextInt(3),
                            row % 4,
                            random.nextInt(3_000),
                            value.apply(row % 4))));
    String command = "prepare --input @in.csv --id id --interval 5 --fill 2 --drop-spikes" + TAGS;

    work.run(command + "--output @out.csv --partitions 1 --result-file @threads.json");
    String onThreads = read("out.csv");
    work.runOnSpark(command + "--output @out.csv --partitions 5 --result-file @spark.json");

    assertThat(read("out.csv")).isEqualTo(onThreads).hasLineCount(1 + 3 * 600);
    assertThat(summary("spark.json")).isEqualTo(summary("threads.json")).contains("spikes dropped");
  }

  private String summary(String resultFile) throws IOException {
    return new ObjectMapper().readTree(read(resultFile)).get("output").asText();
  }

  private static String lines(int count, IntFunction<String> line) {
    return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining("\n", "", "\n"));
  }

  @Test
  void refusesInputPastItsLimitsAndKeepsTheEarlierOutput() throws IOException {
    work.write("out.csv", "earlier");
    work.write("stray.csv", "tag,time,value\na,1971-01-01,1\na,2026-01-01,2\n");
    work.write("blank.csv", "tag,time,value\na,2026-01-01,1\n,2026-01-01,2\n");
    work.write("tags.csv", "tag,time,value\n" + lines(5_002, tag -> tag + ",2026-01-01,1"));
    work.write("more.csv", "tag,time,value\n" + lines(50_001, tag -> tag + ",2026-01-01,1"));
    String command = "prepare --output @out.csv --interval 1min" + TAGS + "--input ";

    work.assertExits(3, command + "@stray.csv", "28,928,161", "5,000,000", "1971-01-01", "--from");
    work.assertExits(3, command + "@tags.csv", "5,002 tags", "5,000 tags", "--id");
    work.assertExits(3, command + "@more.csv --partitions 3", "over 50,000 tags");
    work.assertExits(3, command + "@blank.csv", "line 3", "the tag is blank");
    assertThat(read("out.csv")).isEqualTo("earlier");
  }
}
