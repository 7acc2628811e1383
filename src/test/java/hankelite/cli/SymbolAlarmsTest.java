package hankelite.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hankelite.local.ModelFiles;
import hankelite.model.CaseRunner;
import hankelite.model.SymbolModel;
import hankelite.testing.Logs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code detect} on a model of 400 orders. */
final class SymbolAlarmsTest {
  private static final String USUAL = "create credit stock address approve pack ship bill close";
  private static final String DETECT = "detect --model @m.json --output @alarms.csv ";
  private static final String TABLE = " --id case --symbol event";

  private static Workspace work;

  @BeforeAll
  static void fit(@TempDir Path folder) throws IOException {
    work = new Workspace(folder);
    var random = new Random(0);
    work.write("train.txt", Logs.text(Logs.of(400, () -> Logs.order(random))));
    work.write("more.txt", Logs.text(Logs.of(1500, () -> Logs.order(random))));
    List<List<String>> test = Logs.of(2000, () -> Logs.order(random));
    work.write("normal.txt", Logs.text(test));
    work.write("open.txt", Logs.text(Logs.prefixes(test, random)));
    work.write(
        "odd.txt",
        String.join(
            "\n",
            USUAL,
            USUAL.replace("pack", "hack"),
            USUAL.replace(" approve", ""),
            USUAL.replace(" close", ""),
            USUAL.replace("bill", "bill bill")));
    work.run("fit symbols --input @train.txt --model @m.json");
    var json = (ObjectNode) new ObjectMapper().readTree(folder.resolve("m.json").toFile());
    work.write("older.json", json.without("normal").toString());
  }

  private static List<String[]> rows() throws IOException {
    List<String> lines = Files.readAllLines(work.folder().resolve("alarms.csv"));
    assertThat(lines.get(0)).isEqualTo("id,score,alarm,cause,position,kind");
    return lines.stream().skip(1).map(line -> line.split(",")).toList();
  }

  private static double rate(String command) throws IOException {
    JsonNode found = work.json(command + " --json");
    return found.get("alarms").asDouble() / found.get("scored").asDouble();
  }

  @Test
  void eachFaultRaisesAnAlarmAtItsPlace() throws IOException {
    work.run(DETECT + "--input @odd.txt");
    assertThat(rows().get(0)[2]).isEqualTo("0");
    assertThat(rows().subList(1, 5))
        .extracting(row -> String.join(" ", row[2], row[3], row[4]))
        .containsExactly("1 hack 6", "1 pack 5", "1  9", "1 bill 9");
  }

  @Test
  void normalCasesAlarmAtAboutTheRateThatWasAskedFor() throws IOException {
    assertThat(rate(DETECT + "--input @normal.txt")).isLessThan(0.025);
    // Common variants share a score, so a high rate can only be bounded from above.
    assertThat(rate(DETECT + "--input @normal.txt --false-alarms 0.1")).isLessThan(0.14);
    assertThat(rate(DETECT + "--input @normal.txt --false-alarms 0.05")).isBetween(0.025, 0.07);
  }

  @Test
  void openCasesAreComparedWithNormalPrefixes() throws IOException {
    assertThat(rate(DETECT + "--input @open.txt")).isGreaterThan(0.8);
    assertThat(rate(DETECT + "--input @open.txt --open")).isLessThan(0.025);
    work.run(DETECT + "--input @odd.txt --open");
    assertThat(rows()).extracting(row -> row[2]).containsExactly("0", "1", "1", "0", "1");
  }

  @Test
  void calibrationSetsTheThresholdAndLeavesTheScores() throws IOException {
    work.run(DETECT + "--input @odd.txt");
    List<String> scores = rows().stream().map(row -> row[1]).toList();
    assertThat(work.run(DETECT + "--input @odd.txt --calibrate @more.txt"))
        .contains("1,500 sequences of --calibrate");
    assertThat(rows()).extracting(row -> row[1]).isEqualTo(scores);
    String calibrated = DETECT + "--calibrate @more.txt --false-alarms 0.05 --input ";
    assertThat(rate(calibrated + "@normal.txt")).isBetween(0.03, 0.07);
    assertThat(rate(calibrated + "@open.txt --open")).isBetween(0.02, 0.07);
    assertThat(rate(DETECT + "--input @odd.txt --calibrate @odd.txt")).isZero();
  }

  @Test
  void anOlderModelNeedsCalibrationAndThenWorks() throws IOException {
    String older = "detect --model @older.json --output @alarms.csv --input ";
    work.assertExits(2, older + "@odd.txt", "--calibrate");
    work.assertExits(3, older + "@odd.txt --calibrate @odd.txt", "too few", "at least 10");
    assertThat(rate(older + "@odd.txt --calibrate @more.txt")).isEqualTo(0.8);
    assertThat(rate(older + "@normal.txt --calibrate @more.txt")).isLessThan(0.02);
    assertThat(rate(older + "@open.txt --open --calibrate @more.txt")).isLessThan(0.02);
  }

  @Test
  void aTableThatIsReadAsLinesIsToldOfByItsUnseenSymbols() throws IOException {
    work.write("events.csv", "case,event\n" + "7,open\n".repeat(20));
    String older = "detect --model @older.json --output @alarms.csv ";

    work.assertExits(0, DETECT + "--input @events.csv", "never seen '7,open'", "--symbol");
    for (String detect : List.of(DETECT, older)) {
      work.assertExits(
          0, detect + "--input @train.txt --calibrate @events.csv", "'7,open'", "silence alarms");
    }
    assertThat(work.attempt(DETECT + "--input @train.txt --calibrate @train.txt").err())
        .doesNotContain("never seen");
  }

  @Test
  void tooFewNormalCasesGiveTheLowestRateThatTheySupport() {
    work.assertExits(0, DETECT + "--input @odd.txt --false-alarms 0.001", "400", "is 0.0025");
    assertThat(work.attempt(DETECT + "--input @odd.txt").err()).doesNotContain("too few");
  }

  @Test
  void oneFaultyRowOrALabeledTraceMarksItsCase() throws IOException {
    var table = new StringBuilder("case,event,truth\n");
    var log = new StringBuilder("<log>");
    List<String> cases = Files.readAllLines(work.folder().resolve("odd.txt"));
    List<String> labels = List.of("normal", "anomaly", "1", "0", "");
    for (int i = 0; i < cases.size(); i++) {
      String label = labels.get(i);
      log.append("<trace><string key='truth' value='%s'/>".formatted(label));
      for (String event : cases.get(i).split(" ")) {
        String cell = event.equals("stock") || label.isEmpty() ? label : "false";
        table.append("%d,%s,%s\n".formatted(i, event, cell));
        log.append("<event><string key='concept:name' value='%s'/></event>".formatted(event));
      }
      log.append("</trace>");
    }
    work.write("labeled.csv", table.toString());
    work.write("labeled.xes", log + "</log>");
    for (String input : List.of("@labeled.csv" + TABLE, "@labeled.xes")) {
      JsonNode found = work.json(DETECT + "--json --label truth --input " + input);
      assertThat(List.of("normal", "faulty", "unlabeled", "recall", "precision", "f1"))
          .extracting(name -> found.get(name).asDouble())
          .containsExactly(2.0, 2.0, 1.0, 1.0, 2.0 / 3, 0.8);
    }
  }

  @Test
  void labelsThatCannotBeReadAreRefused() throws IOException {
    work.write("bad.csv", "case,event,truth\n1,create,0\n1,stock,maybe\n");
    work.assertExits(3, DETECT + "--label truth --input @bad.csv" + TABLE, "line 3", "maybe");
    work.assertExits(2, DETECT + "--label truth --input @odd.txt", "one sequence a line");
  }

  @Test
  void aRunnerSavedAfterEachEventGivesWhatTheCommandDoes() throws IOException {
    var model = (SymbolModel) ModelFiles.load(work.folder().resolve("m.json"));
    List<String> cases = Files.readAllLines(work.folder().resolve("odd.txt"));
    for (boolean open : List.of(true, false)) {
      work.run(DETECT + "--input @odd.txt" + (open ? " --open" : ""));
      for (int i = 0; i < cases.size(); i++) {
        CaseRunner runner = model.runner();
        for (String event : cases.get(i).split(" ")) {
          runner.read(event);
          byte[] saved = runner.save();
          runner = model.runner();
          runner.restore(saved);
        }
        String[] row = rows().get(i);
        SymbolModel.Alarm alarm = open ? runner.alarm(0.01) : runner.alarmAtEnd(0.01);
        assertThat(alarm.score()).isEqualTo(Double.parseDouble(row[1]));
        assertThat(
                List.of(
                    alarm.raised() ? "1" : "0", alarm.cause().orElse(""), "" + alarm.position()))
            .containsExactly(row[2], row[3], row[4]);
      }
    }
  }

  @Test
  void sparkWritesWhatThreadsDo() {
    String detect = "detect --model @m.json --input @open.txt --open --calibrate @more.txt";
    work.run(detect + " --output @threads.csv");
    work.runOnSpark(detect + " --output @spark.csv --partitions 3");
    assertThat(work.folder().resolve("spark.csv"))
        .hasSameTextualContentAs(work.folder().resolve("threads.csv"));
  }

  @Test
  void theReportListsTheAlarmedCasesAsText() throws IOException {
    work.write("markup.txt", USUAL + "\n" + USUAL.replace("pack", "<b>") + "\n");
    work.run("report --model @m.json --input @markup.txt --output @page.html");
    String page = Files.readString(work.folder().resolve("page.html"));
    String section =
        page.substring(page.indexOf("id=\"sequences\""), page.indexOf("id=\"automaton\""));
    assertThat(section).contains("1 alarm in 2 cases", "<mark class=\"symbol\">&lt;b&gt;</mark>");
  }
}
