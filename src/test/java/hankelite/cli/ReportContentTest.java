package hankelite.cli;

import static hankelite.testing.Browser.DESKTOP;
import static hankelite.testing.Browser.PHONE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hankelite.internal.quality.Evaluation;
import hankelite.testing.Automata;
import hankelite.testing.PublicData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Ways in which a report can mislead its reader, each looked for on a phone and on a desktop. */
@Tag("slow")
final class ReportContentTest extends ReportInBrowser {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String LINEAR = "fit series --family linear --window 2 --model @m.json ";
  private static final String TRACE = ".zoomable";

  private final Random random = new Random(0);

  ReportContentTest(@TempDir Path folder) {
    super(folder);
  }

  @BeforeAll
  static void readInNewYork() {
    browser.in("America/New_York");
  }

  private void write(String file, String header, int rows, IntFunction<String> row)
      throws IOException {
    work.write(
        file,
        IntStream.range(0, rows)
            .mapToObj(row)
            .collect(Collectors.joining("\n", header + "\n", "\n")));
  }

  private static String tone() {
    return browser.eval("document.querySelector('#verdict').className").asText();
  }

  private static List<String> strings(String script) {
    var strings = new ArrayList<String>();
    browser.eval(script).forEach(each -> strings.add(each.asText()));
    return strings;
  }

  /** Returns what is written on the first chart that can be zoomed, when it is drawn again. */
  private static List<String> ticks(int width) {
    return ticks(width, TRACE);
  }

  private static List<String> ticks(int width, String chart) {
    browser
        .resize(width * 3 / 4)
        .eval(
            """
            window.written = [];
            document.querySelector('%s canvas').getContext('2d').fillText = (text) => written.push(text);
            """
                .formatted(chart));
    browser.resize(width);
    return strings("written");
  }

  @ParameterizedTest
  @ValueSource(ints = {PHONE, DESKTOP})
  void anOutputThatIsFarWorseThanItsBaselineIsNamedWithItsOwnFigures(int width) throws IOException {
    IntFunction<String> driven =
        t -> {
          double u = random.nextGaussian();
          return u + "," + (u + 0.01 * random.nextGaussian()) + ",";
        };
    write("train.csv", "u,flow,level", 400, t -> driven.apply(t) + 1000 * random.nextGaussian());
    write("test.csv", "u,flow,level", 200, t -> driven.apply(t) + (300 + t));
    work.run(LINEAR + "--input @train.csv --inputs u --outputs flow,level");
    JsonNode level =
        work.json("evaluate --json --model @m.json --input @test.csv").at("/outputs/level");

    open(width, "--input @test.csv");

    assertThat(text("#verdict h2")).contains("beats the last value", "but trails on 1 output");
    assertThat(tone()).isEqualTo("even");
    assertThat(text("#verdict tr:nth-child(2)").split("\t"))
        .startsWith("level", Evaluation.show(level.get("rmse").asDouble()), Evaluation.show(1));
    assertThat(text("#verdict tr:nth-child(3)")).startsWith("flow\t0.0");
  }

  @ParameterizedTest
  @ValueSource(ints = {PHONE, DESKTOP})
  void eachOutputOfAForecastHasItsOwnBaselines(int width) throws IOException {
    write("in.csv", "noise,ramp", 120, t -> random.nextGaussian() + "," + 100 * t);
    work.run(
        "fit forecast --input @in.csv --outputs noise,ramp --steps 2 --season 4 --model @m.json");
    JsonNode noise =
        work.json("evaluate --json --model @m.json --input @in.csv").at("/outputs/noise");

    open(width, "--input @in.csv");

    // The ramp's last value is 1 or 2 rows old, and its last season 4.
    assertThat(text("#verdict table"))
        .containsPattern("ramp\t\\S+\t150.0\t400.0")
        .contains("noise\t" + Evaluation.show(noise.get("mae").asDouble()));
  }

  @ParameterizedTest
  @ValueSource(ints = {PHONE, DESKTOP})
  void nearATieTheHeadlineTheSentenceAndTheColorAgree(int width) throws IOException {
    write("in.csv", "y", 300, t -> "" + random.nextGaussian());
    work.run(LINEAR + "--input @in.csv --outputs y");
    Path file = work.folder().resolve("m.json");
    JsonNode model = JSON.readTree(file.toFile());
    for (double own : new double[] {0.9, 0.998, 0.9999, 1, 1.0001, 1.06}) {
      ((ObjectNode) model.at("/report/heldOut")).removeAll().put("model", own).put("last value", 1);
      JSON.writeValue(file.toFile(), model);

      open(width, "");

      assertThat(text("#verdict p"))
          .contains(text("#verdict h2").replace("The model", "the model"));
      assertThat(tone()).isEqualTo(own == 0.9 ? "good" : own < 1 ? "even" : "bad");
      assertThat(text("#verdict")).contains((own < 1 ? "passes" : "fails") + " the quality gate");
    }
  }

  @Test
  void aModelThatCannotFollowItsRecordFailsWithNoInputToo() throws IOException {
    List<String> lines = Files.readAllLines(PublicData.file("plants/ball_and_beam.csv"));
    write("in.csv", "u,y", 500, row -> lines.get(1 + row));
    work.run("fit series --input @in.csv --inputs u --outputs y --simulate --model @m.json");

    for (int width : List.of(PHONE, DESKTOP)) {
      open(width, "");
      assertThat(tone()).isEqualTo("bad");
      assertThat(text("#verdict h2"))
          .contains("cannot follow its own record")
          .doesNotContain("beats");
    }
  }

  /** Rows 7.25 s apart from 00:30 UTC, half an hour before the clocks of Berlin go forward. */
  private void fitPressure(String flags) throws IOException {
    Instant first = Instant.parse("2026-03-29T00:30:00Z");
    write(
        "in.csv",
        "t,p",
        600,
        t -> first.plusMillis(7_250L * t) + "," + (101325 + 0.3 * random.nextDouble() - 0.15));
    work.run(LINEAR + "--input @in.csv --time t --outputs p " + flags);
  }

  @ParameterizedTest
  @ValueSource(ints = {PHONE, DESKTOP})
  void aPeriodIsNamedAndRowsOutsideItAreNotSkipped(int width) throws IOException {
    fitPressure("");

    open(width, "--input @in.csv --from 2026-03-29T01:00:00Z --until 2026-03-29T01:29:00Z");

    assertThat(text("#verdict p"))
        .containsSubsequence("in.csv from 2026-03-29T01:00", " until 2026-03-29T01:29");
    assertThat(text("#data")).contains("rows\t240", "rows skipped\t0", "rows outside period\t360");
  }

  @ParameterizedTest
  @ValueSource(ints = {PHONE, DESKTOP})
  void timesAreExactAndCarryTheirZoneWhereverTheReaderIs(int width) throws IOException {
    fitPressure("");
    open(width, "--input @in.csv");
    assertThat(pointAt(0.999)).matches("2026-03-29 01:42:(15\\.5|22\\.75) UTC");
    assertThat(ticks(width)).contains("time, UTC", "01:00");

    fitPressure("--zone Europe/Berlin");
    open(width, "--input @in.csv");
    assertThat(pointAt(0.001)).matches("2026-03-29 01:30:(14\\.5|21\\.75) \\+01:00");
    assertThat(pointAt(0.999)).matches("2026-03-29 03:42:(15\\.5|22\\.75) \\+02:00");
    assertThat(ticks(width))
        .contains("time, Europe/Berlin", "03:00")
        .noneMatch(tick -> tick.startsWith("02:"));
  }

  private static String pointAt(double share) {
    browser.drag(TRACE + " .u-over", share, share, false);
    return text(TRACE + " .u-value");
  }

  @ParameterizedTest
  @ValueSource(ints = {PHONE, DESKTOP})
  void ticksAreTrueEvenWhenOneStandsAlone(int width) throws IOException {
    fitPressure("");
    open(width, "--input @in.csv");

    assertThat(ticks(width))
        .filteredOn(tick -> tick.startsWith("101"))
        .contains("101325")
        .doesNotHaveDuplicates();
    assertThat(ticks(width, "[data-chart*=residual]"))
        .as("the residuals have a scale")
        .anyMatch(tick -> tick.startsWith("-0."));
    assertThat(
            strings(
                """
                { const map = mapping('LINEAR', [101322, 101328]);
                  axis('p', 'LINEAR', map).values(null, [map.to(101325)], 0, 50, 5) }
                """))
        .containsExactly("101325");
  }

  @ParameterizedTest
  @ValueSource(ints = {PHONE, DESKTOP})
  void aFingerOrTheMouseZoomsAndAButtonUndoesIt(int width) throws IOException {
    fitPressure("");
    open(width, "--input @in.csv");
    String first = pointAt(0.01);
    String disabled = "document.querySelector('%s button').disabled".formatted(TRACE);
    assertThat(browser.eval(disabled).asBoolean()).isTrue();

    browser.drag(TRACE + " .u-over", 0.5, 0.8, width == PHONE);
    assertThat(pointAt(0.01)).startsWith("2026-03-29 01:06");
    assertThat(browser.eval(disabled).asBoolean()).isFalse();

    browser.drag(TRACE + " button", 0.5, 0.5, width == PHONE);
    assertThat(pointAt(0.01)).isEqualTo(first);
  }

  @ParameterizedTest
  @ValueSource(ints = {PHONE, DESKTOP})
  void aLinearModelHasNoRankAndAMixturesIsExplained(int width) throws IOException {
    fitPressure("");
    open(width, "");
    assertThat(text("main"))
        .contains("A linear model of series", "so no rank was")
        .doesNotContainPattern("rank,?\\s\\d");

    write(
        "in.txt",
        "a",
        300,
        k ->
            random
                .ints(2 + random.nextInt(12), 0, 5)
                .sorted()
                .mapToObj(s -> "s" + s)
                .collect(Collectors.joining(" ")));
    work.run("fit symbols --input @in.txt --model @m.json");
    JsonNode settings =
        JSON.readTree(work.folder().resolve("m.json").toFile()).at("/report/settings");
    int states = work.json("inspect --json @m.json").get("states").asInt();
    assertThat(settings.get("rank").asInt()).isNotEqualTo(states);
    open(width, "");
    assertThat(text("#singular-values"))
        .containsSubsequence(
            "kept " + settings.get("rank").asText(), "its rank", states + " states");
  }

  @Test
  void aRealLogIsDrawnWithNothingInTheWay() throws IOException {
    Path log = PublicData.file("events/hdfs_train");
    work.run("fit symbols --input {} --states 24 --basis-size 300 --model @m.json", log);
    assertLegible("--input {}", log);
  }

  @Test
  void aDenseAutomatonWithLongNamesIsDrawnWithNothingInTheWay() throws IOException {
    List<String> names = List.of("W".repeat(80), "承認を依頼する", "i");
    work.save("m.json", Automata.probabilistic(random, 40, names, 0.2));
    write(
        "in.txt",
        "i",
        30,
        k -> random.ints(40, 0, 3).mapToObj(names::get).collect(Collectors.joining(" ")));
    assertLegible("--input @in.txt");
    assertThat(browser.eval("document.querySelectorAll('.omitted').length").asInt()).isPositive();
  }

  private void assertLegible(String flags, Path... others) throws IOException {
    String faults = Files.readString(Path.of("src/test/resources/report/drawing-faults.js"));
    for (int width : List.of(PHONE, DESKTOP)) {
      open(width, flags, others);
      assertThat(browser.eval("document.querySelectorAll('.state').length").asInt())
          .isGreaterThan(5);
      assertThat(strings(faults)).isEmpty();
      assertThat(
              browser.eval(
                  "[...document.querySelectorAll('#sequences :is(td, .symbol)')].map((e) =>"
                      + " e.getBoundingClientRect().right)"))
          .isNotEmpty()
          .allMatch(right -> right.asDouble() < width);
    }
  }
}
