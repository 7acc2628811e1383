package hankelite.cli;

import static hankelite.testing.Browser.DESKTOP;
import static hankelite.testing.Browser.PHONE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a reader can choose and open on a page, on a phone, on a desktop and on paper. */
@Tag("slow")
final class ReportChoicesTest extends ReportInBrowser {
  private static final String SHOWN = "#panels > :not([hidden]) ";

  private final Random random = new Random(0);

  ReportChoicesTest(@TempDir Path folder) {
    super(folder);
  }

  private void openChecked(int width, String flags) throws IOException {
    assertThat(Files.size(open(width, flags))).isLessThan(2_000_000);
    assertThat(
            browser.eval(Files.readString(Path.of("src/test/resources/report/broken-numbers.js"))))
        .isEmpty();
  }

  private static int count(String selector) {
    return browser.eval("document.querySelectorAll(`%s`).length".formatted(selector)).asInt();
  }

  private static JsonNode chart() {
    return browser.eval(
        "JSON.parse(document.querySelector(`%s[data-chart]`).dataset.chart)".formatted(SHOWN));
  }

  @Test
  void hundredsOfIdsCanBeChosenWithTheLargestAndTheWorst() throws IOException {
    IntFunction<String> row =
        k -> {
          int id = k / 60;
          int promo = random.nextInt(2);
          double sold =
              (id == 900 ? 5000 : 50) * (1 + promo + 0.05 * random.nextGaussian())
                  + (id == 950 && k % 60 > 55 ? 900 : 0);
          return "<i>%03d,%s,%d,%.3f"
              .formatted(id, LocalDate.of(2026, 1, 1).plusDays(k % 60), promo, sold);
        };
    work.write("in.csv", "shop,day,promo,sold\n" + Plants.lines(60_000, row));
    work.run(
        "fit forecast --input @in.csv --id shop --time day --inputs promo --outputs sold --steps 7"
            + " --model @m.json");
    String gain =
        work.json("inspect --json @m.json").at("/report/settings/gain from inputs").asText();
    List<JsonNode> backtest = work.predict("--model @m.json --input @in.csv --every 7");

    for (int width : List.of(PHONE, DESKTOP)) {
      openChecked(width, "--input @in.csv");
      assertThat(count("#panels > *")).isGreaterThan(400);
      assertThat(count("#panels canvas")).isOne();
      assertThat(text(SHOWN + "h3")).isEqualTo("<i>900: sold");
      assertThat(text("#inputs")).contains("lower the MASE by " + gain, "without inputs");

      browser.drag("#worst button", 0.5, 0.5, width == PHONE);
      assertThat(text(SHOWN + "h3")).isEqualTo("<i>950: sold");
      assertThat(text("#choice :checked")).startsWith("<i>950");

      browser.eval(
          "choice.value = [...choice.options].find((o) => o.text.startsWith('<i>123')).value;"
              + " choice.dispatchEvent(new Event('change'))");
      assertThat(count(SHOWN + "canvas")).isOne();
      JsonNode last =
          backtest.stream()
              .filter(each -> each.get("shop").asText().equals("<i>123"))
              .reduce((a, b) -> b)
              .orElseThrow();
      assertThat(chart().at("/series/1/values/6").asDouble())
          .isCloseTo(last.get("sold_predicted").asDouble(), within(0.05));
    }
    openChecked(DESKTOP, "");
    assertThat(text("#inputs")).contains(gain);
  }

  @Test
  void longHorizonsAndLongIdsLeaveFewerChoicesAndASmallPage() throws IOException {
    String name = "&".repeat(200);
    work.write(
        "in.csv",
        "id,a,b,c,d\n"
            + Plants.lines(
                30 * 900,
                k ->
                    k / 900
                        + name
                        + random
                            .doubles(4)
                            .mapToObj(value -> "," + (1e9 + value))
                            .collect(Collectors.joining())));
    work.run(
        "fit forecast --input @in.csv --id id --outputs a,b,c,d --steps 300 --season 1 --model"
            + " @m.json");

    openChecked(PHONE, "--input @in.csv --from 600");

    assertThat(text("#forecasts"))
        .containsPattern("holds \\d+ of the 30 ids")
        .contains("The first 3 of 4");
  }

  private String sensors(int rows, IntToDoubleFunction fault) {
    return "flow,<b>heat\n"
        + Plants.lines(
            rows,
            t ->
                random.nextGaussian()
                    + ","
                    + (123456 + random.nextGaussian() + fault.applyAsDouble(t)));
  }

  @Test
  void incidentsLeadThePageAndEachOpensItsRows() throws IOException {
    work.write("normal.csv", sensors(4000, t -> 0));
    work.write("faulty.csv", sensors(9000, t -> t == 7000 ? 40 : t >= 3000 && t < 3015 ? 20 : 0));
    work.run(
        "fit series --input @normal.csv --outputs flow,<b>heat --family linear --window 2 --model"
            + " @m.json");
    JsonNode found =
        work.json("detect --model @m.json --input @faulty.csv --incidents @i.csv --json");

    for (int width : List.of(PHONE, DESKTOP)) {
      openChecked(width, "--input @faulty.csv");
      assertThat(text("section h2")).isEqualTo(found.get("incidents") + " incidents");
      assertThat(text("#incidents tr:nth-child(2)")).containsPattern("^<b>heat\\sunusual");
      assertThat(text(SHOWN + "h3")).containsPattern("from (29|30)\\d\\d");

      browser.drag("#incidents tr:nth-child(3) button", 0.5, 0.5, width == PHONE);
      JsonNode rows = chart();
      int spike = 7000 - rows.at("/x/0").asInt();
      assertThat(rows.at("/series/1/values/" + spike).asDouble()).isCloseTo(123496, within(4.0));
      assertThat(count(SHOWN + "canvas")).isEqualTo(2);
    }
    browser.eval("document.querySelectorAll('.opens').forEach((button) => button.click())");
    assertThat(count("#panels canvas")).isEqualTo(2 * found.get("incidents").asInt());

    openChecked(DESKTOP, "--input @normal.csv");
    assertThat(text("section h2")).startsWith("The model");
  }

  @Test
  void casesHaveOneRankingWhoseMarksAndChartsSurvivePrint() throws IOException {
    work.write("normal.txt", Plants.lines(300, k -> "open " + "read ".repeat(1 + k % 4) + "close"));
    work.write("odd.txt", "open read close\nopen close read close\n");
    work.run("fit symbols --input @normal.txt --model @m.json");

    openChecked(PHONE, "--input @odd.txt");
    assertThat(count("table:has(.symbol)")).isOne();
    assertThat(text("#sequences tr:nth-child(2)")).containsSubsequence("2", "yes");

    openChecked(DESKTOP, "--input @odd.txt");
    browser.printing(
        () -> {
          assertThat(
                  browser
                      .eval(
                          "{ const s = getComputedStyle(document.querySelector('mark.symbol'));"
                              + " s.color + s.borderTopWidth }")
                      .asText())
              .isEqualTo("rgb(185, 47, 47)2px");
          assertThat(
                  browser.eval(
                      "[...document.querySelectorAll('canvas, svg')].map((e) =>"
                          + " e.getBoundingClientRect().width)"))
              .isNotEmpty()
              .allMatch(width -> width.asDouble() <= 680);
        });
  }
}
