package hankelite.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import hankelite.internal.schema.Limits;
import hankelite.testing.Automata;
import hankelite.testing.SmallHeap;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How strings and event logs are read, and which are refused. */
final class SymbolReadingTest {
  private static final String FIT = "fit symbols --model @m.json --input ";
  private static final String EVENTS = " --id case --symbol event --time at";

  private final Workspace work;

  SymbolReadingTest(@TempDir Path folder) {
    work = new Workspace(folder);
  }

  /** Fits a table, and returns its sequences by id as {@code predict} reads them. */
  private Map<String, List<String>> sequences(String rows, String flags) throws IOException {
    work.write("log.csv", "case,at,event\n" + rows);
    work.run(FIT + "@log.csv" + EVENTS + flags);
    var sequences = new LinkedHashMap<String, List<String>>();
    for (JsonNode step : work.predict("--model @m.json --input @log.csv --per-step" + flags)) {
      List<String> sequence =
          sequences.computeIfAbsent(step.get("id").asText(), id -> new ArrayList<>());
      assertThat(step.get("position").asInt()).isEqualTo(sequence.size() + 1);
      if (!step.get("symbol").isNull()) {
        sequence.add(step.get("symbol").asText());
      }
    }
    return sequences;
  }

  @Test
  void aNewSymbolIsPointedAtAndLeavesOtherScoresAlone() throws IOException {
    work.write("normal.txt", "boot idle halt\n");
    work.write("both.txt", "boot fan halt\nboot idle halt\n");
    work.run(FIT + "@normal.txt");

    List<JsonNode> both = work.predict("--model @m.json --input @both.txt");
    JsonNode alone = work.predict("--model @m.json --input @normal.txt").get(0);

    assertThat(both.get(0).get("log_probability").doubleValue())
        .isFinite()
        .isLessThan(alone.get("log_probability").doubleValue());
    assertThat(both.get(0).get("unknown_symbols").asInt()).isEqualTo(1);
    assertThat(both.get(0).get("worst_position").asInt()).isEqualTo(2);
    assertThat(both.get(0).get("log_abs_weight").isNull()).isTrue();
    assertThat(both.get(1).get("log_probability")).isEqualTo(alone.get("log_probability"));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 7})
  void tiedTimesKeepFileOrder(int partitions) throws IOException {
    assertThat(
            sequences("k,10:00,weigh\nk,10:00,pack\nk,10:01,ship\n", " --partitions " + partitions))
        .isEqualTo(Map.of("k", List.of("weigh", "pack", "ship")));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4})
  void eventsAreOrderedByTimeAsANumber(int partitions) throws IOException {
    assertThat(sequences("p,3,c\nq,1,x\np,10,d\np,1,a\np,2,b\n", " --partitions " + partitions))
        .containsExactly(Map.entry("p", List.of("a", "b", "c", "d")), Map.entry("q", List.of("x")));
  }

  @Test
  void theMachinesTimeZoneDoesNotReorderEvents() throws IOException {
    TimeZone usual = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone("Europe/Berlin"));
    try {
      assertThat(sequences("k,2023-03-26 03:10,second\nk,2023-03-26 02:30,first\n", ""))
          .isEqualTo(Map.of("k", List.of("first", "second")));
    } finally {
      TimeZone.setDefault(usual);
    }
  }

  @Test
  void spacesAndDelimitersStayInsideASymbol() throws IOException {
    List<String> symbols = List.of("door open", "door shut", "mode:eco/2,low");

    assertThat(sequences("k,1,door open\nk,2,door shut\nk,3,\"mode:eco/2,low\"\n", ""))
        .isEqualTo(Map.of("k", symbols));
    assertThat(work.automaton("m.json").symbols()).isEqualTo(symbols);
    assertThat(work.run("inspect @m.json --dot")).contains(symbols);
    work.assertExits(3, "automaton sample @m.json", "door open", "--format json");
  }

  @Test
  void idsAreText() throws IOException {
    assertThat(sequences("007,1,a\n7,1,b\n7.0,1,a\nNA,1,b\n", "").keySet())
        .containsExactly("007", "7", "7.0", "NA");
  }

  @Test
  void columnsAreBoundByNameInEachFile() throws IOException {
    work.write("1.csv", "case,at,S1.out(mV)\nk,1,a\n");
    work.write("2.csv", "S1.out(mV),case,at\nb,k,2\n");
    work.run(FIT + "@1.csv @2.csv --id case --time at --symbol S1.out(mV)");

    assertThat(work.automaton("m.json").weight(List.of("a", "b"))).isCloseTo(1, within(1e-9));
  }

  @Test
  void emptyStringsCount() throws IOException {
    work.write("train", "4 2\n0\n0\n1 0\n2 0 1\n");
    work.write("test", "4 2\n0\n1 0\n2 0 1\n1 1\n");
    work.run(FIT + "@train --statistic string --states 3");

    assertThat(
            work.predict("--model @m.json --input @test").stream()
                .mapToDouble(row -> row.get("weight").doubleValue())
                .toArray())
        .containsExactly(new double[] {0.5, 0.25, 0.25, 0}, within(1e-12));
  }

  @Test
  void aLongStringDoesNotUnderflow() throws IOException {
    work.save("m.json", Automata.oneState(0.45, 0.45, 0.1));
    work.write("long.txt", "a ".repeat(2000));

    JsonNode row = work.predict("--model @m.json --input @long.txt").get(0);

    assertThat(row.get("log_abs_weight").doubleValue()).isCloseTo(-1599.3179775, within(1e-6));
    assertThat(row.get("log_probability").doubleValue()).isCloseTo(-1599.3179775, within(1e-6));
  }

  @Test
  void aNegativeWeightIsNotShownAsAProbability() throws IOException {
    work.save("m.json", Automata.oneState(0.5, -0.1, 0.6));
    work.write("b.txt", "b\n");

    JsonNode row = work.predict("--model @m.json --input @b.txt").get(0);

    assertThat(row.get("weight").doubleValue()).isCloseTo(-0.06, within(1e-15));
    assertThat(Math.exp(row.get("log_probability").doubleValue())).isStrictlyBetween(0.0, 1.0);
  }

  @Test
  void aFileSavedOnWindowsGivesTheSameModel() throws IOException {
    work.write("clean", "3 2\n2 0 1\n0\n1 1\n");
    work.write("saved", "\uFEFF3 2 \r\n2\t0  1 \r\n0 \r\n1 1\r\n\r\n");
    work.run(FIT + "@clean");
    work.run("fit symbols --model @saved.json --input @saved");

    assertThat(work.folder().resolve("saved.json"))
        .hasSameTextualContentAs(work.folder().resolve("m.json"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "3 2/1 0/3 0 1/2 1 1 | line 3 | stated length",
        "3 2/1 0/99999999999 0/2 1 1 | line 3 | --format lines",
        "999999999999999 2/1 0/2 1 1 | line 1 | cut short",
        "1 0/2 1 1/2 0 1/3 0 0 0/1 1 | line 1 | --format lines",
        "case,event/k,a/k,b | --id | --symbol"
      })
  void aFaultyFileIsNamedWithItsLineAndTheRemedy(String lines, String place, String remedy)
      throws IOException {
    work.write("bad.txt", lines.replace('/', '\n'));

    work.assertExits(3, FIT + "@bad.txt", "bad.txt", place, remedy);
    assertThat(work.folder().resolve("m.json")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "''|''",
        "'/ /'|''",
        "0 2|--format pautomac",
        "''|" + EVENTS,
        "case,at,event/|" + EVENTS
      })
  void anEmptyFileIsRefused(String lines, String flags) throws IOException {
    work.write("empty.txt", lines.replace('/', '\n'));
    work.save("bare.json", Automata.oneState(0.25, 0.25, 0.5));

    work.assertExits(3, FIT + "@empty.txt " + flags, "empty.txt");
    work.assertExits(
        3, "stats symbols --batch b --output @s --input @empty.txt " + flags, "empty.txt");
    work.assertExits(3, "evaluate --model @bare.json --input @empty.txt " + flags, "empty.txt");
  }

  @Test
  void aColumnOfUniqueIdsIsNotAnAlphabet() throws IOException {
    List<String> ids = IntStream.rangeClosed(0, Limits.MAX_SYMBOLS).mapToObj(i -> "u" + i).toList();
    work.write("ids.txt", String.join("\n", ids));
    work.write("ids.csv", "case,uuid\nk," + String.join("\nk,", ids));

    work.assertExits(3, FIT + "@ids.txt", "ids.txt", "limit of 10000", "--symbol");
    work.assertExits(
        3,
        FIT + "@ids.csv --id case --symbol uuid",
        "ids.csv",
        "uuid",
        "limit of 10000",
        "--symbol");
  }

  @Test
  void aBlankEventOrTimeIsRefused() throws IOException {
    work.write("event.csv", "case,at,event\nk,1,a\nk,2,\n");
    work.write("time.csv", "case,at,event\nk,1,a\nk,,b\n");

    work.assertExits(3, FIT + "@event.csv" + EVENTS, "event.csv", "line 3", "blank");
    work.assertExits(3, FIT + "@time.csv" + EVENTS, "time.csv", "line 3", "--time");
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
    work.write("in.log", Plants.lines(50, line::formatted));
    String stats = "stats symbols --input @in.log --batch a --output @a.stats";

    work.assertExits(3, "fit symbols --input @in.log --model @m.json", "raw log", "--symbol");
    work.run(stats + " --format lines");

    work.write("in.log", Plants.lines(50, t -> "00:11:22:33:44:55 aa:bb:cc:10:20:30"));
    work.run(stats);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\uFEFF<?xml version=\"1.0\"?>\n<log>\n</log>\n",
        "\n<log xes.version=\"1.0\">\n<trace>\n",
        "<cases><case><event>a</event></case></cases>"
      })
  void xmlIsNeverLearnedAsWords(String xml) throws IOException {
    work.write("words.txt", "a b\n".repeat(30));
    work.write("log.txt", xml);
    try (var out =
        new GZIPOutputStream(Files.newOutputStream(work.folder().resolve("log.xes.gz")))) {
      out.write(xml.getBytes(StandardCharsets.UTF_8));
    }
    for (String input :
        List.of(
            "@log.txt",
            "@log.xes.gz --format lines",
            "@words.txt @log.txt",
            "@log.txt --id a --symbol b")) {
      work.assertExits(3, "fit symbols --model @m.json --input " + input, " XML ");
    }
  }

  @Test
  void wordsInAngleBracketsAreSymbols() throws IOException {
    work.write("words.txt", "<s> <unk> b </s>\n".repeat(30));
    work.run("fit symbols --model @m.json --states 1 --input @words.txt");
    assertThat(work.automaton("m.json").symbols()).contains("<s>", "<unk>", "</s>");
  }

  @Test
  @Tag("slow")
  void aLineOfMoreSymbolsThanTheHeapHoldsIsRefused() throws IOException {
    Path line = work.write("long.txt", "a b ".repeat(31 << 18));
    List<String> command =
        List.of(
            "fit",
            "symbols",
            "--input",
            line.toString(),
            "--model",
            work.folder().resolve("m.json").toString());
    assertThat(String.join("\n", SmallHeap.run(Main.class, command)))
        .contains("long.txt, line 1", "symbols that this heap can hold");
  }
}
