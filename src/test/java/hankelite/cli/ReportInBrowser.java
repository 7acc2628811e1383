package hankelite.cli;

import static org.assertj.core.api.Assertions.assertThat;

import hankelite.testing.Browser;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** Gives a class of tests one browser, in which to open the report of the model in m.json. */
abstract class ReportInBrowser {
  static Browser browser;

  final Workspace work;

  ReportInBrowser(Path folder) {
    work = new Workspace(folder);
  }

  @BeforeAll
  static void start(@TempDir Path folder) throws Exception {
    browser = Browser.start(folder);
  }

  @AfterAll
  static void stop() {
    if (browser != null) {
      browser.close();
      browser = null;
    }
  }

  /** Returns the page's file. The page must fit the width. */
  final Path open(int width, String flags, Path... others) {
    work.run("report --model @m.json --output @r.html " + flags, others);
    Path page = work.folder().resolve("r.html");
    browser.open(page, width);
    assertThat(browser.eval("document.documentElement.scrollWidth").asInt())
        .isLessThanOrEqualTo(width);
    return page;
  }

  static String text(String selector) {
    return browser.eval("document.querySelector(`%s`).innerText".formatted(selector)).asText();
  }
}
