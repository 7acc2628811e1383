package hankelite.cli;

import static hankelite.testing.Tickets.HOUR;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hankelite.internal.symbols.regression.CaseSurvey;
import hankelite.local.ModelFiles;
import hankelite.model.CaseEvent;
import hankelite.model.CaseRunner;
import hankelite.model.Durations;
import hankelite.model.SymbolModel;
import hankelite.testing.Tickets;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Durations, inputs and open cases through the commands, on one model that is fitted once. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
final class CaseTimesTest {
  private static final String FIT = "fit symbols" + Tickets.COLUMNS + "--input @log.csv ";
  private static final String LEARNING = " --durations --inputs team,size --end close ";
  private static final String OPEN = "--model @m.json --input @open.csv ";
  private static final double NOW = Tickets.START + 100 * HOUR;
  private static final String AT_NOW = " --now " + Tickets.time(NOW);

  private final Random random = new Random(0);
  private final List<List<CaseEvent>> log =
      Tickets.until(Tickets.of(800, 400, random), Tickets.START + 400 * HOUR);
  private final List<List<CaseEvent>> open = Tickets.until(Tickets.of(60, 100, random), NOW);
  private Workspace work;
  private SymbolModel model;
  private String fitted;

  @BeforeAll
  void fit(@TempDir Path folder) throws IOException {
    work = new Workspace(folder);
    work.write("log.csv", Tickets.csv(log));
    work.write("open.csv", Tickets.csv(open));
    fitted = work.run(FIT + LEARNING + "--model @m.json");
    model = (SymbolModel) ModelFiles.load(folder.resolve("m.json"));
  }

  private CaseRunner after(List<CaseEvent> events) {
    CaseRunner runner = model.runner();
    events.forEach(runner::read);
    return runner;
  }

  private List<String> lines(String file) throws IOException {
    return Files.readAllLines(work.folder().resolve(file));
  }

  @Test
  void theThreeQuestionsShareATableWithTheRunnersNumbers() throws IOException {
    String asked = OPEN + "--next 2 --reach survey --remaining --level 0.8 --deadline 30h" + AT_NOW;
    work.run("predict --output @all.csv " + asked);
    assertThat(lines("all.csv").get(0))
        .isEqualTo(
            "id,rank,symbol,probability,reach,wait_predicted,wait_lower,wait_upper,remaining_predicted,remaining_lower,remaining_upper,late");
    List<JsonNode> rows = work.predict(asked);
    assertThat(rows).hasSize(2 * open.size());
    for (int i = 0; i < rows.size(); i++) {
      CaseRunner runner = after(open.get(i / 2));
      Durations durations = runner.durations(NOW);
      assertThat(
              Stream.of("probability", "reach", "wait_predicted", "remaining_upper", "late")
                  .map(rows.get(i)::get)
                  .map(JsonNode::asDouble))
          .containsExactly(
              runner.next(2).get(i % 2).probability(),
              runner.reach(List.of("survey")),
              durations.untilNext(0.5),
              durations.untilEnd(0.9),
              durations.late(30 * HOUR));
    }
  }

  @Test
  void aStepsAnswerDoesNotChangeWithLaterEvents() throws IOException {
    List<List<CaseEvent>> whole = Tickets.of(30, 100, random);
    var changed = new ArrayList<List<CaseEvent>>();
    for (List<CaseEvent> events : whole) {
      CaseEvent third = events.get(2);
      changed.add(
          List.of(
              events.get(0),
              events.get(1),
              new CaseEvent(
                  "close",
                  third.time() + 99 * HOUR,
                  Map.of("team", "other", "noise", "", "size", "1"))));
    }
    var answers = new ArrayList<List<String>>();
    for (List<List<CaseEvent>> cases : List.of(whole, changed)) {
      work.write("later.csv", Tickets.csv(cases));
      answers.add(
          work.predict("--model @m.json --input @later.csv --per-step").stream()
              .filter(row -> row.get("position").asInt() <= 3)
              .map(row -> row.get("predicted") + " " + row.get("predicted_log_probability"))
              .toList());
    }
    assertThat(answers.get(0)).hasSize(90).isEqualTo(answers.get(1));
  }

  @Test
  void aCaseHasStalledPastTheQuantileOfItsWait() throws IOException {
    CaseEvent opened = open.get(0).get(0);
    double limit = after(List.of(opened)).durations().untilNext(0.95);
    work.write("idle.csv", Tickets.csv(List.of(List.of(opened), log.get(0))));
    String detect =
        "detect --model @m.json --input @idle.csv --open --false-alarms 0.05 --output @alarms.csv"
            + " --now ";
    work.write("one.csv", Tickets.csv(List.of(List.of(opened))));
    work.run(detect.replace("idle", "one") + Tickets.time(opened.time() + limit - 2));
    assertThat(lines("alarms.csv").get(1)).matches("c0,[^,]+,0,.*,");
    work.run(detect.replace("idle", "one") + Tickets.time(opened.time() + limit + 2));
    assertThat(lines("alarms.csv").get(1)).matches("c0,1.30\\d+,1,open,1,stalled");
    work.run(detect + "2030-01-01");
    assertThat(lines("alarms.csv").get(2)).as("a case that has ended").doesNotContain("stalled");
  }

  @Test
  void theEndSymbolsAreRememberedByAlarmsAndDurations() throws IOException {
    JsonNode found = work.json("detect --json --output @alarms.csv --calibrate @log.csv " + OPEN);
    assertThat(found.get("threshold").asDouble()).isLessThan(3);
    assertThat(found.get("alarms").asInt()).isLessThan(3);
    assertThat(work.predict(OPEN))
        .allMatch(row -> row.get("worst_log_probability").asDouble() > -4);
    List<JsonNode> rows = work.predict(OPEN + "--remaining" + AT_NOW);
    for (int i = 0; i < open.size(); i++) {
      assertThat(rows.get(i).get("remaining_upper").asDouble() == 0)
          .isEqualTo(Tickets.last(open.get(i)).symbol().equals("close"));
    }
  }

  @Test
  void withNoEndSymbolsTheReportTakesALongSilenceForAnEnd() throws IOException {
    work.write(
        "ended.csv",
        IntStream.range(0, 200)
            .mapToObj(
                i ->
                    "%1$d,a,%1$d000\n%1$d,b,%1$d010\n".formatted(i)
                        + (i % 3 == 0 ? "%1$d,c,%1$d020\n".formatted(i) : ""))
            .collect(Collectors.joining("", "case,event,at\n", "")));
    work.run("fit symbols --input @ended.csv --durations --model @ended.json" + Tickets.COLUMNS);
    work.run("report --model @ended.json --input @ended.csv --now 300000 --output @r.html");
    assertThat(work.folder().resolve("r.html")).content().contains("Every case has ended");
  }

  @Test
  void aPipeAnswersEachEventAsTheFileOfItsPrefixDoes() throws IOException {
    String events = "case,event,at\na,open,1\nb,open,1\na,mail,2\nb,close,3\nb,work,2\na,work,4\n";
    InputStream before = System.in;
    Workspace.Result piped;
    try {
      System.setIn(new ByteArrayInputStream(events.getBytes(StandardCharsets.UTF_8)));
      piped = work.attempt("detect --model @m.json --input - --output -");
    } finally {
      System.setIn(before);
    }
    assertThat(piped.err()).contains("line 6", "late", "1 alarm in 5 scored events");
    work.write("two.csv", events.replace("b,work,2\n", ""));
    work.run("detect --model @m.json --input @two.csv --open --output @file.csv");
    List<String> file = lines("file.csv");
    assertThat(file.get(2)).endsWith("unusual");
    assertThat(piped.out().lines())
        .hasSize(6)
        .contains(
            "case,event,at,score,alarm,cause,position,kind",
            "a,work,4" + file.get(1).substring(1),
            "b,close,3" + file.get(2).substring(1));
  }

  @Test
  void evaluateSetsBothDurationsBesideTheMediansAndGatesThem() throws IOException {
    assertThat(fitted).contains("held-out wait MAE", "held-out remaining MAE", "still open");
    List<List<CaseEvent>> test = Tickets.of(600, 400, random);
    work.write("test.csv", Tickets.csv(test));
    JsonNode found =
        work.json("evaluate --json --must-beat-baseline --model @m.json --input @test.csv");
    for (String name : List.of("wait", "remaining")) {
      assertThat(found.get(name + "_mae").asDouble())
          .isLessThan(0.99 * found.get("medians_" + name + "_mae").asDouble());
      assertThat(found.get(name + "_coverage").asDouble()).isBetween(0.92, 0.98);
    }
    work.write(
        "swapped.csv",
        Tickets.csv(test).replace("fast", "was").replace("slow", "fast").replace("was", "slow"));
    work.assertExits(
        4,
        "evaluate --must-beat-baseline --model @m.json --input @swapped.csv",
        "beats the trigram",
        "more than 5% worse than the medians");
  }

  @Test
  void theReportShowsWaitsAndRanksOpenCasesByLate() throws IOException {
    work.write("named.csv", Tickets.csv(open).replace("\nc", "\n<b>"));
    work.run("report --model @m.json --input @named.csv --deadline 40h --output @r.html" + AT_NOW);
    int worst =
        IntStream.range(0, open.size())
            .filter(i -> !Tickets.last(open.get(i)).symbol().equals("close"))
            .boxed()
            .max(Comparator.comparingDouble(i -> after(open.get(i)).durations(NOW).late(40 * HOUR)))
            .orElseThrow();
    String page = Files.readString(work.folder().resolve("r.html"));
    assertThat(page.substring(page.indexOf("Where cases wait")))
        .containsPattern("(?s)^.{0,400}</tr><tr><td>work</td>")
        .doesNotContain("<td><b>");
    assertThat(
            page.substring(
                page.indexOf("most at risk"),
                page.indexOf("</table>", page.indexOf("most at risk"))))
        .contains("&lt;b&gt;" + worst + "<");
    work.run("report --model @m.json --output @r.html");
    assertThat(work.folder().resolve("r.html")).content().contains("The medians in training");
  }

  @Test
  void blankAndUnseenValuesAreCounted() throws IOException {
    work.write("odd.csv", "case,event,at,team,size\na,open,1,,7\na,mail,2,new,NA\nb,open,1,new,\n");
    assertThat(work.said("predict --remaining --model @m.json --input @odd.csv --output @o.csv"))
        .contains("2 in 'size', 1 in 'team'", "2 in 'team' such as 'new'");
    JsonNode found = work.json("evaluate --json --model @m.json --input @odd.csv");
    assertThat(
            Stream.of("blank_inputs", "unseen_inputs", "open").map(name -> found.get(name).asInt()))
        .containsExactly(3, 2, 2);
  }

  @Test
  void anInputWithTooManyLevelsIsCut() throws IOException {
    work.write(
        "many.csv",
        IntStream.range(0, 1200)
            .mapToObj(i -> i / 2 + "," + i % 2 + ",u" + i)
            .collect(Collectors.joining("\n", "case,event,user\n", "\n")));
    assertThat(
            work.said(
                "fit symbols --input @many.csv --id case --symbol event --inputs user --model"
                    + " @many.json"))
        .contains("'user' has 1,200 levels", "commonest 1,000");
  }

  @Test
  void whatCannotBeLearnedOrAnsweredIsRefused() throws IOException {
    work.write("lines.txt", "open mail\nopen phone\n");
    String fit = "fit symbols --model @no.json --input ";
    work.assertExits(2, fit + "@log.csv --id case --symbol event --durations", "--time");
    work.assertExits(2, fit + "@lines.txt --durations", "--time");
    work.assertExits(2, fit + "@lines.txt --inputs team", "--inputs");
    work.assertExits(
        3,
        FIT + "--model @no.json --end close,Closed",
        "'Closed' never occurs",
        "nearest are 'close'");
    work.assertExits(2, FIT + "--model @no.json --inputs team,AT", "leave it out");
    work.assertExits(3, FIT + "--model @no.json --inputs taem", "'team'");
    work.assertExits(
        2,
        "stats symbols --input @log.csv --batch b --output @no.stats --durations" + Tickets.COLUMNS,
        "cannot take --durations");
    String predict = "predict --output @no.csv " + OPEN;
    work.assertExits(
        3,
        predict + "--remaining --now " + Tickets.time(Tickets.START + 1),
        "'c0'",
        "after the time");
    work.assertExits(2, predict + "--deadline 3d", "--remaining");
    work.assertExits(2, predict + "--remaining --deadline soon", "30d");
    work.assertExits(2, predict + "--remaining --now soon", "--now");
    work.assertExits(2, predict + "--remaining --level 95", "0.95");
    work.assertExits(
        2,
        "predict --output @no.csv --model @m.json --input @lines.txt --format lines --remaining",
        "times");
    work.assertExits(2, "detect --output @no.csv " + OPEN + AT_NOW, "--open");
    work.run("fit symbols --input @lines.txt --model @plain.json");
    work.assertExits(
        2,
        "predict --output @no.csv --model @plain.json --input @lines.txt --remaining",
        "--durations");
    assertThat(work.folder()).isDirectoryNotContaining("glob:**/no.*");
  }

  @Test
  void mergedStatisticsWithOpenCasesEqualOneFit() {
    String stats = "stats symbols --input @log.csv" + Tickets.COLUMNS;
    String middle = Tickets.time(Tickets.START + 200 * HOUR);
    work.run(stats + "--end close --batch a --output @a.stats --until " + middle);
    assertThat(work.run(stats + "--end close --batch b --output @b.stats --from " + middle))
        .contains("still open");
    work.run("fit stats --input @a.stats @b.stats --model @merged.json");
    work.run(FIT + "--end close --model @once.json");
    assertThat(work.folder().resolve("merged.json"))
        .hasSameBinaryContentAs(work.folder().resolve("once.json"));
    work.run(stats + "--batch c --output @c.stats --from " + middle);
    work.assertExits(3, "fit stats --input @a.stats @c.stats --model @mixed.json", "end");
    work.run(stats + "--batch 0 --output @0.stats --until " + middle);
    work.assertExits(3, "fit stats --input @0.stats @b.stats --model @mixed.json", "end");
  }

  @Test
  void sparkFitsTheSameBytes() {
    work.runOnSpark(FIT + LEARNING + "--model @spark.json --partitions 3");
    assertThat(work.folder().resolve("spark.json"))
        .hasSameBinaryContentAs(work.folder().resolve("m.json"));
  }

  @Test
  @Tag("slow")
  void aLogLargerThanTheSampleGivesTheSameBytesOnThreadsAndSpark() throws IOException {
    work.write("large.csv", Tickets.csv(Tickets.of(CaseSurvey.SAMPLE_EVENTS / 5, 4000, random)));
    String fit =
        "fit symbols --input @large.csv --partitions 3 --durations --inputs team" + Tickets.COLUMNS;
    work.run(fit + "--model @threads.json");
    work.runOnSpark(fit + "--model @cluster.json");
    assertThat(work.folder().resolve("cluster.json"))
        .hasSameBinaryContentAs(work.folder().resolve("threads.json"));
    assertThat(work.run("evaluate --model @cluster.json --input @log.csv"))
        .contains("beats the medians");
  }

  @Test
  void aSymbolMayBeOfTwoColumnsOfWhichOneIsAnInput() throws IOException {
    work.run(
        "fit symbols --input @open.csv --id case --symbol event+team --inputs team --model"
            + " @two.json");
    assertThat(work.run("inspect --json @two.json")).contains("\"open+fast\"", "\"work+slow\"");
    assertThat(work.predict("--model @two.json --input @open.csv"))
        .allMatch(row -> row.get("unknown_symbols").asInt() == 0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"keys", "weights", "common", "usual", "curves", "shapes", "medianWaits"})
  void aDamagedContextIsRefused(String field) throws IOException {
    String whole = Files.readString(work.folder().resolve("m.json"));
    work.write(
        "damaged.json",
        whole.replaceFirst("(\"" + field + "\" : (\\[ )+)", "$1 9007199254740992, "));
    work.assertExits(3, "inspect @damaged.json", "damaged", "context");
  }
}
