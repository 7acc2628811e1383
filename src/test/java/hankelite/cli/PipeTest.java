package hankelite.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import hankelite.internal.rows.RowBlock;
import hankelite.local.ModelFiles;
import hankelite.testing.Monitored;
import java.io.BufferedWriter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class PipeTest {
  private static final InputStream USUAL = System.in;
  private static final String PIPE = "detect --input - --output - --false-alarms 0.2 --model ";
  private static final String WINDOW = PIPE + "@WINDOW.json";
  private static final String HEADER = "id,t,mode,u,y,z";

  private static Workspace work;

  /** The header and the rows of two records, interleaved. */
  private static List<String> table;

  @BeforeAll
  static void save(@TempDir Path folder) throws IOException {
    work = new Workspace(folder);
    for (Monitored sample : Monitored.values()) {
      ModelFiles.save(sample.model(), folder.resolve(sample + ".json"));
    }
    RowBlock rows = Monitored.rows();
    table = new ArrayList<>(List.of(HEADER));
    IntStream.range(0, rows.size())
        .boxed()
        .sorted(Comparator.comparingInt(row -> row % 3400))
        .map(
            row ->
                "%s,%d,%s,%s,%s,%s"
                    .formatted(
                        rows.id(row),
                        (long) rows.time(row),
                        rows.levels()[0][row],
                        rows.numbers()[0][row],
                        rows.numbers()[1][row],
                        rows.numbers()[2][row])
                    .replace("NaN", ""))
        .forEach(table::add);
  }

  @AfterEach
  void restoreInput() {
    System.setIn(USUAL);
  }

  private static Workspace.Result pipe(String command, List<String> lines) {
    return pipe(command, String.join("\n", lines).getBytes(UTF_8));
  }

  private static Workspace.Result pipe(String command, byte[] input) {
    System.setIn(new ByteArrayInputStream(input));
    return work.attempt(command);
  }

  @ParameterizedTest
  @ValueSource(strings = {"9999-12-31T00:00", "2052-01-01T00:00", "1970-01-01T00:00"})
  void aStrayTimeIsNamedAndSilencesNothing(String stray) {
    LocalDateTime start = LocalDateTime.of(2025, 1, 1, 0, 0);
    Workspace.Result result =
        pipe(WINDOW, record(60, row -> row == 20 ? stray : start.plusMinutes(row)));
    assertThat(result.err()).contains("stray").doesNotContain("earlier than");
    assertThat(result.out().lines().skip(35))
        .hasSizeGreaterThan(20)
        .noneMatch(line -> line.endsWith(",,0,"));
  }

  @Test
  void aClockWithNoDateGoesOnOverMidnight() {
    Workspace.Result result =
        pipe(WINDOW, record(60, row -> LocalTime.of(23, 30).plusMinutes(row)));
    assertThat(result.out().lines().skip(21)).hasSize(40).noneMatch(line -> line.endsWith(",,0,"));
  }

  /** Returns a header and the rows of one record, whose times are given. */
  private static List<String> record(int rows, IntFunction<Object> time) {
    var lines = new ArrayList<>(List.of(HEADER));
    for (int row = 0; row < rows; row++) {
      lines.add("a," + time.apply(row) + ",low,0.5,0." + row % 7 + ",0.25");
    }
    return lines;
  }

  @ParameterizedTest
  @EnumSource(Monitored.class)
  void aPipeGivesTheBytesOfABatch(Monitored sample) throws IOException {
    Files.write(work.folder().resolve("in.csv"), table);
    work.run(
        "detect --input @in.csv --output @out.csv --false-alarms 0.2 --model @" + sample + ".json");

    Workspace.Result result = pipe(PIPE + "@" + sample + ".json", table);

    assertThat(result.out())
        .contains(",1,y,unusual\n")
        .isEqualTo(Files.readString(work.folder().resolve("out.csv")));
    assertThat(result.err()).containsOnlyOnce("a gap in time").containsOnlyOnce("has not seen");
  }

  @Test
  void jsonLinesComeBackWithTheirOwnFieldsAndTheSameScores() throws IOException {
    List<String> rows = record(30, row -> 60 * row);
    List<String> objects =
        rows.stream()
            .skip(1)
            .map(
                row ->
                    "{\"id\":\"%s\",\"t\":%s,\"mode\":\"%s\",\"u\":%s,\"y\":%s,\"z\":%s,\"tags\":[1,{}]}"
                        .formatted((Object[]) row.split(",")))
            .toList();
    var withBad = new ArrayList<>(objects);
    withBad.addAll(9, List.of("{\"id\":", "[1]", "{}", "{\"id\":\"a\",\"t\":540,\"y\":[1]}"));

    Workspace.Result result = pipe(WINDOW, withBad);

    List<String> answers = result.out().lines().toList();
    assertThat(answers).hasSize(30);
    assertThat(answers.get(0))
        .endsWith("[1,{}],\"score\":null,\"alarm\":0,\"cause\":null,\"kind\":null}");
    JsonNode last = new ObjectMapper().readTree(answers.get(29));
    assertThat(pipe(WINDOW, rows).out().lines().toList().get(30).split(",")[6])
        .isEqualTo(last.get("score").asText());
    assertThat(result.err()).contains("line 10", "line 13", "Skipped 4 bad rows");
  }

  @Test
  void eachLineIsAnsweredBeforeTheNextIsRead() {
    var out = new StringWriter();
    List<String> lines = record(12, row -> 60 * row);
    var answered = new ArrayList<Long>();
    System.setIn(
        new InputStream() {
          @Override
          public int read() {
            throw new UnsupportedOperationException();
          }

          @Override
          public int read(byte[] into, int from, int length) {
            answered.add(out.toString().lines().count());
            if (answered.size() > lines.size()) {
              return -1;
            }
            byte[] line = (lines.get(answered.size() - 1) + "\r\n").getBytes(UTF_8);
            System.arraycopy(line, 0, into, from, line.length);
            return line.length;
          }
        });

    Main.run(
        work.arguments(WINDOW),
        new PrintWriter(new BufferedWriter(out)),
        new PrintWriter(Writer.nullWriter()));

    assertThat(answered)
        .startsWith(IntStream.rangeClosed(0, 13).mapToObj(n -> (long) n).toArray(Long[]::new));
  }

  @Test
  void badRowsAreReportedAndChangeNothing() {
    List<String> clean = record(40, row -> 60 * row);
    var dirty = new ArrayList<>(clean);
    dirty.addAll(
        20,
        List.of(
            "a,1140,low,oops,1,1",
            "a,1140,low,1",
            "a,1140,low,1,1,1,1",
            "a,1140,\"low,1,1,1",
            ",1140,low,1,1,1",
            "a,,low,1,1,1",
            "a,60,low,1,1,1",
            "a,1140,low,1e999,1,1",
            "a,1140,lo\0w,1,1,1",
            "",
            HEADER));

    Workspace.Result result = pipe(WINDOW, dirty);

    assertThat(result.exitCode()).isZero();
    assertThat(result.out()).isEqualTo(pipe(WINDOW, clean).out());
    assertThat(result.err())
        .contains(
            "line 21, column 'u'", "line 27, column 't': the row is late", "Skipped 9 bad rows");
  }

  @Test
  void otherSpellingsGiveTheSameAnswers() {
    List<String> clean = record(20, row -> 60 * row);
    String expected = pipe(WINDOW, clean).out();
    String german = "\uFEFF" + String.join("\r\n", clean).replace(',', ';').replace('.', ',');
    String tabs = "# a note\n\n" + String.join("\r", clean).replace(',', '\t');

    assertThat(expected.lines()).hasSize(21);
    assertThat(pipe(WINDOW, german.getBytes(UTF_8)).out()).isEqualTo(expected);
    assertThat(pipe(WINDOW, tabs.getBytes(UTF_8)).out()).isEqualTo(expected);
  }

  @Test
  void rowsUnderTheHeaderAndCommentsArePassedOverAsInAFile() throws IOException {
    List<String> clean = record(20, row -> 60 * row);
    var joined = new ArrayList<>(clean);
    joined.addAll(9, List.of("# the logger was restarted", HEADER, "-,s,-,V,m,m"));
    joined.add(1, "-,s,-,V,m,m");
    Files.write(work.folder().resolve("units.csv"), joined);

    Workspace.Result result = pipe(WINDOW + " --skip-rows 1", joined);

    assertThat(result.err()).doesNotContain("Skipped");
    assertThat(result.out())
        .isEqualTo(pipe(WINDOW, clean).out())
        .isEqualTo(work.run(WINDOW.replace("--input -", "--input @units.csv --skip-rows 1")));
  }

  @Test
  void rowsThatEqualASkippedRowOfDataAreAnswered() {
    String resting = "a,0,low,0,0,0";

    String out =
        pipe(WINDOW + " --skip-rows 1", List.of(HEADER, resting, resting, resting, resting)).out();

    assertThat(out).hasLineCount(4);
  }

  @Test
  void withoutAHeaderTheFirstLineIsARow() throws IOException {
    List<String> rows = record(200, row -> row).subList(1, 201);
    Files.write(work.folder().resolve("bare.csv"), rows);
    work.run("fit series --input @bare.csv --no-header --outputs 5 --window 1 --model @bare.json");
    String command = PIPE + "@bare.json";

    assertThat(pipe(command, rows).out())
        .hasLineCount(201)
        .isEqualTo(work.run(command.replace("--input -", "--input @bare.csv")));
    assertThat(pipe(command + " --skip-rows 2", rows).out()).hasLineCount(199);
  }

  @Test
  void laterRowsAreReadByTheSpellingThatEarlierOnesShowed() {
    List<String> rows =
        List.of("id;t;mode;u;y;z", "a;0;low;0,5;0,5;0,5", "a;60;low;1,500;1,500;1,500");

    assertThat(pipe(WINDOW, rows).out()).contains("\na,60,low,1.500,1.500,1.500,");
  }

  @Test
  void theAnswerToAnObjectIsValidJson() throws IOException {
    String own = "{\"id\":\"a\",\"t\":0,\"mode\":\"low\",\"u\":1,\"y\":1,\"z\":1";

    Workspace.Result result = pipe(WINDOW, List.of("{\"id\":", own + ",\"score\":1}", own + ", }"));

    assertThat(new ObjectMapper().readTree(result.out()).size()).isEqualTo(10);
    assertThat(result.err()).contains("two fields 'score'", "Skipped 2 bad rows");
  }

  @Test
  void aClockThatIsSetBackDoesNotSilenceARecordForGood() {
    Workspace.Result result = pipe(WINDOW, record(150, row -> 60 * (row <= 10 ? 200 + row : row)));

    assertThat(result.err()).contains("starts again", "Skipped 100 bad rows");
    assertThat(result.out().lines().toList().get(50).split(",")[6]).isNotEmpty();
  }

  @Test
  void anotherRateAndRepeatedTimesAreToldOnceAsInABatch() throws IOException {
    List<String> fast = record(60, row -> 6 * row);
    List<String> twice = record(60, row -> 60 * (row / 2));
    Files.write(work.folder().resolve("twice.csv"), twice);
    String repeated = "The time 0 is repeated";

    assertThat(pipe(WINDOW, fast).err()).containsOnlyOnce("The rows are 6.0 apart");
    assertThat(pipe(WINDOW, twice).err()).containsOnlyOnce("is repeated").contains(repeated);
    work.assertExits(0, "detect --model @WINDOW.json --input @twice.csv --output @a.csv", repeated);
    assertThat(pipe(WINDOW, record(200, row -> 60 * row - (row % 5 == 4 ? 50 : 0))).err())
        .doesNotContain("apart", "repeated");
  }

  @Test
  void withoutTimesASkippedRowIsSaidToLeaveNoGap() throws IOException {
    Files.write(work.folder().resolve("plain.csv"), record(200, row -> row));
    work.run("fit series --input @plain.csv --outputs y --window 1 --model @plain.json");

    assertThat(pipe(PIPE + "@plain.json", List.of("y", "0.1", "oops", "0.3", "oops")).err())
        .containsOnlyOnce("leaves no gap")
        .doesNotContain("repeated");
  }

  @Test
  void theHourThatClocksRepeatIsReadInOrder() {
    Instant start = Instant.parse("2024-10-26T23:50:00Z");
    List<String> rows =
        record(
            140,
            row ->
                start.plusSeconds(60 * row).atZone(ZoneId.of("Europe/Berlin")).toLocalDateTime());

    Workspace.Result result = pipe(WINDOW + " --zone Europe/Berlin", rows);

    assertThat(result.out().lines()).hasSize(141);
    assertThat(result.err()).doesNotContain("Skipped", "gap");
  }

  @Test
  void whatCannotWorkIsRefusedAtOnce() throws IOException {
    assertThat(pipe(WINDOW, List.of("id,t,mode,u,y", "a,0,low,1,1")))
        .matches(result -> result.exitCode() == 3 && result.err().contains("'z'"));
    assertThat(pipe(WINDOW, List.of(HEADER + ",score")).err()).contains("two columns named");
    assertThat(pipe(WINDOW, List.of(HEADER, "a,b")).exitCode()).isEqualTo(3);
    assertThat(pipe(WINDOW, List.of()).exitCode()).isZero();
    work.assertExits(2, WINDOW + " --result-file @r.json", "--result-file");
    String toFile = "detect --model @WINDOW.json --input - --output @";
    work.assertExits(2, toFile + "folder", "keep their format");
    assertThat(pipe(toFile + "a.jsonl", table).err()).contains("end in .csv");
    assertThat(pipe(toFile + "a.csv", table).exitCode()).isZero();
    assertThat(Files.readAllLines(work.folder().resolve("a.csv"))).hasSameSizeAs(table);
  }
}
