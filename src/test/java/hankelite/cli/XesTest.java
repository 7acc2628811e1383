package hankelite.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hankelite.internal.schema.Limits;
import hankelite.local.ModelFiles;
import hankelite.model.SymbolModel;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** XES logs as process-mining tools write them, and damaged ones. */
final class XesTest {
  private static final String FIT = "fit symbols --no-refine --model @m.json --input ";

  private static final String LOG =
      """
      <?xml version="1.0" encoding="UTF-8" ?>
      <!-- An export -->
      <log xes.version="1.0" xmlns="http://www.xes-standard.org/">
        <extension name="Concept" prefix="concept" uri="http://www.xes-standard.org/concept.xesext"/>
        <global scope="trace"><string key="concept:name" value="__INVALID__"/></global>
        <global scope="event"><string key="concept:name" value="__INVALID__"/></global>
        <classifier name="Who" keys="concept:name 'done by'"/>
        <string key="concept:name" value="The log"/>
        <trace>
          <string key="concept:name" value="first"><string key="concept:name" value="meta"/></string>
          <int key="order" value="71"/>
          <event>
            <list key="items"><values><string key="concept:name" value="bolt"/></values></list>
            <string key="concept:name" value="Pr&#252;fen &amp; säubern"/>
            <string key="done by" value="Ann"/>
            <date key="time:timestamp" value="2026-03-01T10:00:00.000+00:00"/>
          </event>
          <event>
            <string key="concept:name" value="ship"/>
            <container key="box"><string key="concept:name" value="crate"/></container>
            <string key="done by" value="Bo"/>
            <date key="time:timestamp" value="2026-03-01T11:00:00.000+02:00"/>
          </event>
        </trace>
        <trace>
          <event>
            <string key="concept:name" value="ship"/>
            <string key="done by" value="Ann"/>
            <date key="time:timestamp" value="2026-03-02T10:00:00Z"/>
          </event>
          <string key="concept:name" value="second"/>
          <int key="order" value="72"/>
        </trace>
      </log>
      """;
  private static final List<String> TRACES =
      List.of("first: Prüfen & säubern, ship", "second: ship");

  private final Path folder;
  private final Workspace work;

  XesTest(@TempDir Path folder) {
    this.folder = folder;
    work = new Workspace(folder);
  }

  @BeforeEach
  void fitTheLog() throws IOException {
    work.write("log.xes", LOG);
    Workspace.Result fit = work.attempt(FIT + "@log.xes");
    assertThat(fit.exitCode()).as(fit.err()).isZero();
    assertThat(fit.err()).doesNotContain("Traces with", "Events that");
  }

  /** Returns each sequence as {@code predict} reads it, after its id. */
  private List<String> read(String input) throws IOException {
    var traces = new ArrayList<String>();
    var symbols = new ArrayList<String>();
    for (JsonNode step : work.predict("--model @m.json --per-step --input " + input)) {
      if (step.get("symbol").isNull()) {
        traces.add(step.get("id").asText() + ": " + String.join(", ", symbols));
        symbols.clear();
      } else {
        symbols.add(step.get("symbol").asText());
      }
    }
    return traces;
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '`',
      value = {
        "concept:name 'done by'",
        "concept:name &quot;done by&quot;",
        "concept:name done by"
      })
  void aClassifiersKeysMayHoldSpacesAndItsExportJoinsTheSameColumns(String keys)
      throws IOException {
    work.write("keys.xes", LOG.replace("concept:name 'done by'", keys));
    work.run(FIT + "@keys.xes --symbol Who");
    assertThat(read("@keys.xes"))
        .containsExactly("first: Prüfen & säubern+Ann, ship+Bo", "second: ship+Ann");
    work.write("who.xes", LOG.replace("done by", "who"));
    work.run(FIT + "@who.xes --symbol concept:name+who");
    work.write("export.csv", "case:concept:name,who,concept:name\nsecond,Ann,ship\n");
    assertThat(read("@export.csv")).containsExactly("second: ship+Ann");
  }

  @Test
  void durationsAndATracesAttributeNeedNoMoreFlagsOnTheExport() throws IOException {
    work.run(FIT + "@log.xes --durations --inputs order");
    work.write(
        "export.csv",
        "case:concept:name,concept:name,time:timestamp,case:order\n"
            + "second,ship,2026-03-02 10:00,72\n");
    assertThat(work.predict("--model @m.json --remaining --next 1 --input @export.csv"))
        .isEqualTo(
            work.predict("--model @m.json --remaining --next 1 --input @log.xes").subList(1, 2));
    work.write("bare.xes", LOG.replace("order", "other"));
    assertThat(work.said("predict --model @m.json --remaining --input @bare.xes --output @o.csv"))
        .contains("3 in 'order'");
    work.write("timeless.xes", "<log>" + trace("a", "x", "y") + "</log>");
    work.assertExits(2, FIT + "@timeless.xes --durations", "timestamps");
  }

  private static String attribute(String key, String value) {
    return "<string key=\"%s\" value=\"%s\"/>".formatted(key, value);
  }

  private static String trace(String name, String... activities) {
    return Arrays.stream(activities)
        .map(activity -> "<event>" + attribute("concept:name", activity) + "</event>")
        .collect(
            Collectors.joining(
                "",
                "<trace>" + (name.isEmpty() ? "" : attribute("concept:name", name)),
                "</trace>\n"));
  }

  private static byte[] gzip(byte[] bytes) throws IOException {
    var packed = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(packed)) {
      out.write(bytes);
    }
    return packed.toByteArray();
  }

  @ParameterizedTest
  @CsvSource({
    "a.xes,UTF-8,false",
    "A.XES,UTF-8,true",
    "a.Xes.GZ,UTF-8,false",
    "a.xml,UTF-16,false",
    "export.gz,UTF-8,true",
    "a.xes,windows-1252,false"
  })
  void anyNameAndEncodingGivesTheSameTraces(String name, String encoding, boolean mark)
      throws IOException {
    String text = (mark ? "\uFEFF" : "") + LOG.replace("UTF-8", encoding).replace("\n", "\r\n");
    byte[] bytes = text.getBytes(Charset.forName(encoding));
    Files.write(folder.resolve(name), name.matches("(?i).*gz") ? gzip(bytes) : bytes);

    assertThat(read("@" + name + " --partitions 3")).isEqualTo(TRACES);
  }

  @Test
  void elementsMayHaveAPrefixAndShareOneLine() throws IOException {
    work.write(
        "a.xml",
        LOG.replaceAll("<(/?)(\\w)", "<$1x:$2").replace("xmlns=", "xmlns:x=").replace("\n", ""));

    assertThat(read("@a.xml")).isEqualTo(TRACES);
  }

  @Test
  void flagsNameOtherAttributes() throws IOException {
    assertThat(read("@log.xes --id concept:name --symbol concept:name")).isEqualTo(TRACES);
    assertThat(read("@log.xes --id order --symbol who"))
        .containsExactly("71: Prüfen & säubern+Ann, ship+Bo", "72: ship+Ann");
    assertThat(read("@log.xes --time time:timestamp"))
        .containsExactly("first: ship, Prüfen & säubern", "second: ship");
    work.write("by.xes", LOG.replace("done by", "org:resource"));
    assertThat(read("@by.xes --id org:resource"))
        .containsExactly("Ann: Prüfen & säubern, ship", "Bo: ship");
    work.assertExits(3, FIT + "@log.xes --symbol concept:nme", "nearest", "'concept:name'");
  }

  @Test
  void aTraceBelongsToTheIntervalOfItsLastEvent() throws IOException {
    work.run(FIT + "@log.xes --time time:timestamp --from 2026-03-02");

    assertThat(((SymbolModel) ModelFiles.load(folder.resolve("m.json"))).automaton().symbols())
        .containsExactly("ship");
  }

  @Test
  void everyTraceIsASequenceWhateverItsName() throws IOException {
    work.write(
        "odd.xes",
        "<log>" + trace("x", "a") + trace("x", "b") + trace("", "c") + trace("y") + "</log>");

    assertThat(read("@odd.xes")).containsExactly("x: a", "x: b", "3: c", "y: ");
    assertThat(read("@log.xes @odd.xes")).hasSize(6).contains(folder.resolve("odd.xes") + ":3: c");
    assertThat(work.attempt(FIT + "@odd.xes").err()).contains("number: 1.", "no events: 1.");
  }

  @Test
  void tracesOfOneNameAreStillHeldOut() throws IOException {
    work.write("same.xes", "<log>" + trace("case", "a", "b").repeat(100) + "</log>");

    assertThat(work.run(FIT + "@same.xes")).contains("Held-out perplexity");
  }

  @Test
  void startsAreStepsUnlessTheSymbolTellsThemApart() throws IOException {
    String event =
        "<event>"
            + attribute("concept:name", "a")
            + attribute("lifecycle:transition", "%s")
            + "</event>";
    work.write(
        "life.xes",
        "<log><trace>" + event.formatted("start") + event.formatted("COMPLETE") + "</trace></log>");
    String both = " --symbol concept:name+lifecycle:transition";

    assertThat(work.attempt(FIT + "@life.xes").err()).contains("complete it: 1.", both);
    assertThat(read("@life.xes")).containsExactly("1: a, a");
    assertThat(work.attempt(FIT + "@life.xes" + both).err()).doesNotContain("complete it");
    assertThat(read("@life.xes")).containsExactly("1: a+start, a+COMPLETE");
  }

  /** Writes the same random cases as XES and as a table. */
  private void writeCases() throws IOException {
    var random = new Random(1);
    var xes = new StringBuilder("<log>\n");
    var csv = new StringBuilder("case:concept:name,concept:name\n");
    for (int i = 0; i < 200; i++) {
      String[] activities =
          IntStream.range(0, 1 + random.nextInt(5))
              .mapToObj(t -> "step " + (t + random.nextInt(2)))
              .toArray(String[]::new);
      xes.append(trace("c" + i, activities));
      for (String activity : activities) {
        csv.append("c").append(i).append(',').append(activity).append('\n');
      }
    }
    work.write("cases.xes", xes + "</log>\n");
    work.write("cases.csv", csv.toString());
  }

  @Test
  void aLogAndItsTableGiveOneModelThatReadsBoth() throws IOException {
    writeCases();
    work.write(
        "other.csv", Files.readString(folder.resolve("cases.csv")).replaceFirst(".*", "id,what"));
    work.run(FIT + "@other.csv --id id --symbol what");
    List<JsonNode> expected = work.predict("--model @m.json --input @other.csv");
    assertThat(work.predict("--model @m.json --input @cases.xes")).isEqualTo(expected);

    work.run(FIT + "@cases.xes");
    assertThat(work.predict("--model @m.json --input @cases.xes")).isEqualTo(expected);
    assertThat(work.predict("--model @m.json --input @cases.csv")).isEqualTo(expected);
    work.run("stats symbols --input @cases.xes --batch one --output @one.stats");
    work.run("fit stats --no-refine --input @one.stats --model @merged.json");
    assertThat(folder.resolve("merged.json")).hasSameTextualContentAs(folder.resolve("m.json"));
    assertThat(work.json("evaluate --json --model @m.json --input @cases.xes"))
        .isEqualTo(work.json("evaluate --json --model @m.json --input @cases.csv"));
    work.run("report --model @m.json --input @cases.xes --output @report.html");
    assertThat(folder.resolve("report.html")).content().contains("step 1");
  }

  @Test
  @Tag("slow")
  void sparkReadsTheSame() throws IOException {
    writeCases();
    work.run(FIT + "@cases.xes @log.xes");
    work.run("predict --model @m.json --input @cases.xes @log.xes --output @here.csv");
    work.runOnSpark("fit symbols --no-refine --model @spark.json --input @cases.xes @log.xes");
    work.runOnSpark("predict --model @spark.json --input @cases.xes @log.xes --output @spark.csv");

    assertThat(folder.resolve("spark.csv")).hasSameTextualContentAs(folder.resolve("here.csv"));
  }

  @Test
  void aLogThatIsCutAnywhereIsRefusedWithItsLine() throws IOException {
    for (int end = 1; end < LOG.length() - 1; end += 37) {
      String start = LOG.substring(0, end);
      work.write("cut.xes", start);
      Workspace.Result result = work.attempt(FIT + "@cut.xes");

      assertThat(result.exitCode()).as(start).isEqualTo(3);
      long line = start.chars().filter(c -> c == '\n').count() + 1;
      assertThat(result.err())
          .containsPattern("cut.xes, line (%d|%d): .*cut short".formatted(line - 1, line));
    }
  }

  @Test
  void aFaultFarIntoAPackedLogIsFound() throws IOException {
    String traces =
        IntStream.range(0, 5000).mapToObj(i -> trace("c" + i, "a")).collect(Collectors.joining());
    byte[] packed = gzip(("<log>\n" + traces + "</log>").getBytes(StandardCharsets.UTF_8));
    Files.write(folder.resolve("cut.xes.gz"), Arrays.copyOf(packed, packed.length - 4));
    work.write("open.xes", "<log>\n" + traces);

    work.assertExits(3, FIT + "@cut.xes.gz", "cut.xes.gz, line ", "cut short");
    work.assertExits(3, FIT + "@open.xes", "open.xes, line 5002", "cut short");
  }

  private void assertRefused(String xml, String... named) throws IOException {
    work.write("bad.xes", xml);
    work.assertExits(3, FIT + "@bad.xes", named);
  }

  @Test
  void whatIsNoLogIsRefusedWithItsCause() throws IOException {
    String good = "<log>\n" + trace("x", "a");
    assertRefused(good + "<list>".repeat(100_000), "line 3", "limit of " + Limits.MAX_XML_DEPTH);
    assertRefused(good + "<trace><event/></trace></log>", "line 3", "'concept:name'", "--symbol");
    assertRefused(good + "<trace>\n<trace/></trace></log>", "line 4", "within another");
    assertRefused(
        good + "<event>" + attribute("concept:name", "a") + "</event></log>", "line 3", "--id");
    assertRefused(
        good + "<trace>" + attribute("concept:name", "a") + attribute("concept:name", "b"),
        "two values");
    assertRefused(good + "</log>\n" + good + "</log>", "line 4", "not well formed");
    assertRefused(
        good
            + IntStream.range(0, 20_000)
                .mapToObj(i -> "<t" + i + "/>")
                .collect(Collectors.joining()),
        "kinds of tag");
    assertRefused("<WorkflowLog/>", "'WorkflowLog'");
    assertRefused("<log/>", "no traces");
    Files.write(folder.resolve("latin.xes"), LOG.getBytes(StandardCharsets.ISO_8859_1));
    work.assertExits(3, FIT + "@latin.xes", "line 14", "encoding");
    work.write("log.csv", "case:concept:name,concept:name\nx,a\n");
    work.assertExits(3, FIT + "@log.xes @log.csv", "one format");
    work.assertExits(3, FIT + "@log.csv --format xes", "XES");
  }

  @Test
  @Tag("slow")
  void aTagThatNeverEndsIsRefused() throws IOException {
    assertRefused(
        "<log>\n<string value=\"" + "a".repeat(2 * Limits.MAX_LINE_BYTES), "limit of 32 MiB");
  }

  @Test
  void noEntityIsEverExpanded() throws IOException {
    Path other = work.write("other.dtd", "<!ENTITY name \"from another file\">");
    String body = "\n<log>" + trace("x", "&name;") + "</log>";

    assertRefused("<!DOCTYPE log SYSTEM \"" + other.toUri() + "\">" + body, "line 1", "DOCTYPE");
    assertRefused("<!DOCTYPE log [<!ENTITY name \"a\">]>" + body, "line 1", "DOCTYPE");
    assertRefused(body, "line 2", "\"name\"");
  }
}
