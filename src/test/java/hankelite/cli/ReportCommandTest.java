package hankelite.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hankelite.testing.Browser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringEscapeUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Reports on each kind of model, as a real browser shows them. */
final class ReportCommandTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String SCRIPT = "</script><script>console.log(1)</script>";

  private final Workspace work;

  ReportCommandTest(@TempDir Path folder) {
    work = new Workspace(folder);
  }

  @Test
  void aSeriesShowsThePredictionsThatPredictWritesUnderItsOwnName() throws Exception {
    work.run("generate series --rows 400 --noise 0.01 --output @made.csv");
    String made = Files.readString(work.folder().resolve("made.csv"));
    work.write("in.csv", made.replace("t,u,y", "t,u," + SCRIPT).replaceFirst("\n200,.*", ""));
    work.run(
        "fit series --input @in.csv --time t --window 4 --states 3 --no-refine --model @m.json"
            + " --inputs u --outputs "
            + SCRIPT);

    String page = open("--model @m.json --input @in.csv", 8);

    assertThat(text(page))
        .containsSubsequence(
            "The model beats the last value",
            SCRIPT,
            "The model has rank 3",
            "Held-out error by candidate",
            "gaps in time\n1");
    List<Double> predicted =
        work.predict("--model @m.json --input @in.csv").stream()
            .map(row -> row.get(SCRIPT + "_predicted"))
            .filter(JsonNode::isNumber)
            .map(JsonNode::doubleValue)
            .toList();
    JsonNode line = charts(page).get(0).at("/series/1/values");
    assertThat(line).filteredOn(JsonNode::isNull).as("breaks at the gap").hasSize(1);
    assertThat(line).filteredOn(JsonNode::isNumber).map(JsonNode::doubleValue).isEqualTo(predicted);
  }

  @Test
  void examplesShowEachOutputAndNeedNoInput() throws Exception {
    work.run("generate random-rnn --states 2 --input-size 2 --examples 200 --output @in.jsonl");
    work.run("fit examples --input @in.jsonl --no-refine --model @m.json");

    String page = open("--model @m.json --input @in.jsonl", 6);

    assertThat(text(page))
        .contains(
            "The model beats the mean",
            "RMSE of each output",
            "y, output 2",
            "all 600 predictions");
    JsonNode scatter = charts(page).get(2);
    for (int i = 0; i < 600; i++) {
      assertThat(scatter.at("/series/1/values/" + i).asDouble())
          .isCloseTo(scatter.get("x").get(i).asDouble(), within(1e-6));
    }
    assertThat(text(report("--model @m.json"))).contains("on held-out data", "Pass --input");
  }

  @Test
  void symbolsShowTheAutomatonAndTheWorstStepAsText() throws Exception {
    String arrow = "\"a\" -> b";
    work.write("train.csv", "id,event\n" + cases(0, 60, "boot", SCRIPT, arrow));
    work.write(
        "test.csv",
        "id,event\n" + cases(0, 5, "boot", SCRIPT, arrow) + cases(7, 9, "boot", "<img>", arrow));
    work.run("fit symbols --input @train.csv --id id --symbol event --model @m.json");

    String page = open("--model @m.json --input @test.csv", 2);

    assertThat(page).doesNotContain("<img").contains("<mark class=\"symbol\">&lt;img&gt;</mark>");
    assertThat(text(page))
        .contains("the trigram")
        .containsSubsequence(
            "The strangest cases", "\n7\n2\n", "\n0\n5\n", SCRIPT, "The automaton", arrow + " : ");
    assertThat(text(report("--model @m.json"))).contains(arrow + " : ", "Pass --input");
  }

  private static String cases(int from, int to, String... events) {
    return IntStream.range(from, to)
        .boxed()
        .flatMap(id -> Stream.of(events).map(e -> id + ",\"" + e.replace("\"", "\"\"") + "\"\n"))
        .collect(Collectors.joining());
  }

  @Test
  void aModelThatLosesSaysSoFirst() throws IOException {
    var random = new Random(0);
    work.write("noise.csv", "y\n" + Plants.lines(500, t -> "" + random.nextGaussian()));
    work.write("ramp.csv", "y\n" + Plants.lines(500, t -> "" + t));
    work.run("fit series --input @noise.csv --outputs y --window 2 --no-refine --model @m.json");

    assertThat(report("--model @m.json --input @ramp.csv"))
        .containsPattern(
            "<section id=\"verdict\" class=\"bad\"><h2>[^<]*does not beat the last value");
  }

  @Test
  void thePageStaysSmallAndDrawableWhateverTheModelAndDataHold() throws Exception {
    var random = new Random(0);
    List<String> names = IntStream.range(0, 5).mapToObj(o -> o + "&".repeat(5_000)).toList();
    work.write(
        "in.csv",
        "t,"
            + String.join(",", names)
            + "\n"
            + Plants.lines(
                4_000,
                t ->
                    Instant.ofEpochSecond(1_700_000_000L + 60L * t)
                        + ","
                        + (1e9 + random.nextGaussian())
                        + ","
                        + 1e-200 * random.nextGaussian()
                        + ","
                        + 1e50 * random.nextGaussian()
                        + ","
                        + random.nextGaussian()
                        + ","
                        + random.nextGaussian()));
    work.run(
        "fit series --input @in.csv --time t --window 1 --no-refine --model @m.json --outputs "
            + String.join(",", names));
    Path model = work.folder().resolve("m.json");
    JsonNode json = JSON.readTree(model.toFile());
    var report = (ObjectNode) json.get("report");
    String wide = "\"".repeat(700);
    for (int i = 0; i < 1_000; i++) {
      report.withArray("warnings").add(wide);
      report.withArray("singularValues").add(i < 10 ? 1e-300 : 0);
      report.withObject("settings").put(i + wide, wide);
      report.withObject("counts").put(i + wide, i);
      report
          .withArray("candidates")
          .addObject()
          .put("description", i + wide)
          .put("states", i)
          .put("score", i)
          .put("chosen", false);
    }
    JSON.writeValue(model.toFile(), json);

    String page = open("--model @m.json --input @in.csv", 17);

    assertThat(Files.size(work.folder().resolve("r.html"))).isLessThan(2_000_000);
    assertThat(text(page)).contains("a random 1,500 of 3,999", "The first 4 of 5 are shown");
  }

  @Test
  void aReportReplacesOnlyAPage() {
    work.assertExits(2, "report --model @m.json --output @m.json", "--output must end in .html");
    work.assertExits(2, "report --model @m.json --simulate --output @r.html", "--input");
  }

  private String report(String flags) throws IOException {
    work.run("report --output @r.html " + flags);
    return Files.readString(work.folder().resolve("r.html"));
  }

  /** Returns the page as the browser holds it, once it has drawn this many charts. */
  private String open(String flags, int charts) throws Exception {
    assertThat(report(flags)).doesNotContainPattern("\\s(src|href)=");
    String page = Browser.render(work.folder().resolve("r.html"));
    assertThat(StringUtils.countMatches(page, "<canvas width=")).isEqualTo(charts);
    assertThat(StringUtils.countMatches(page, "<script>")).isEqualTo(1);
    return page;
  }

  /** Returns what a reader sees, with each element's text on its own line. */
  private static String text(String page) {
    return StringEscapeUtils.unescapeHtml4(
        StringUtils.substringBetween(page, "<main>", "</main>")
            .replaceAll("(\\s*<[^>]*>\\s*)+", "\n"));
  }

  private static List<JsonNode> charts(String page) throws IOException {
    var charts = new ArrayList<JsonNode>();
    for (String chart : StringUtils.substringsBetween(page, "data-chart=\"", "\"")) {
      charts.add(JSON.readTree(StringEscapeUtils.unescapeHtml4(chart)));
    }
    return charts;
  }
}
