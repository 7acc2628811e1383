package hankelite.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Headless Chromium, cut off from the network. Without it a test is skipped, or in CI fails. */
public final class Browser implements AutoCloseable {
  public static final int PHONE = 390;
  public static final int DESKTOP = 1280;

  private final Process process;
  private final DevTools tools;

  private Browser(Process process, DevTools tools) {
    this.process = process;
    this.tools = tools;
  }

  /** Opens a page and returns its document once scripts have run. Its console must stay silent. */
  public static String render(Path page) throws IOException, InterruptedException {
    try (Browser browser = start(page.getParent())) {
      return browser.open(page, DESKTOP).document();
    }
  }

  /** Starts a browser that keeps its files under a folder. */
  public static Browser start(Path folder) throws IOException, InterruptedException {
    Path scratch = Files.createTempDirectory(folder, "browser");
    var command =
        new ArrayList<>(
            List.of(
                program().toString(),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND",
                "--user-data-dir=" + scratch,
                // A free port, on loopback.
                "--remote-debugging-port=0",
                "about:blank"));
    if ("root".equals(System.getProperty("user.name"))) {
      // Chromium's sandbox refuses to start as root.
      command.add("--no-sandbox");
    }
    Path log = scratch.resolve("log");
    Process process =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try {
      return new Browser(process, new DevTools(address(process, scratch, log)));
    } catch (IOException | InterruptedException | RuntimeException | Error e) {
      end(process);
      throw e;
    }
  }

  private static URI address(Process process, Path profile, Path log)
      throws IOException, InterruptedException {
    Path file = profile.resolve("DevToolsActivePort");
    for (int tenths = 0; tenths < 1800 && !process.waitFor(100, TimeUnit.MILLISECONDS); tenths++) {
      List<String> lines = Files.exists(file) ? Files.readAllLines(file) : List.of();
      if (lines.size() == 2) {
        return URI.create("ws://127.0.0.1:" + lines.get(0) + lines.get(1));
      }
    }
    throw new AssertionError("The browser did not start:\n" + Files.readString(log));
  }

  /** Opens a page on a screen of some width. That of a phone is a touch screen. */
  public Browser open(Path page, int width) {
    resize(width);
    tools.navigate(page.toUri());
    return settled();
  }

  /** Changes the screen under the open page. */
  public Browser resize(int width) {
    boolean phone = width <= PHONE;
    tools.call(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 844, "deviceScaleFactor", 1, "mobile", phone));
    tools.call("Emulation.setTouchEmulationEnabled", Map.of("enabled", phone));
    return settled();
  }

  /** Runs checks on the open page as it is laid out for paper. */
  public void printing(Runnable checks) {
    eval("dispatchEvent(new Event('beforeprint'))");
    tools.call("Emulation.setEmulatedMedia", Map.of("media", "print"));
    try {
      checks.run();
    } finally {
      tools.call("Emulation.setEmulatedMedia", Map.of("media", ""));
    }
  }

  /** Puts the reader in a time zone. */
  public Browser in(String zone) {
    tools.call("Emulation.setTimezoneOverride", Map.of("timezoneId", zone));
    return this;
  }

  private Browser settled() {
    eval("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))");
    return this;
  }

  public String document() {
    return eval("document.documentElement.outerHTML").asText();
  }

  /** Returns the value of some JavaScript. The page must have logged and fetched nothing. */
  public JsonNode eval(String script) {
    JsonNode answer =
        tools.call(
            "Runtime.evaluate",
            Map.of("expression", script, "returnByValue", true, "awaitPromise", true));
    assertThat(answer.get("exceptionDetails")).isNull();
    assertThat(tools.complaints()).isEmpty();
    return answer.at("/result/value");
  }

  /** Drags a finger or the mouse across an element, between two shares of its width. */
  public Browser drag(String selector, double from, double to, boolean byFinger) {
    JsonNode box =
        eval(
            "{ const e = document.querySelector(`%s`); e.scrollIntoView({block: 'center'}); e.getBoundingClientRect().toJSON() }"
                .formatted(selector));
    settled();
    double y = box.get("y").asDouble() + box.get("height").asDouble() / 2;
    int last = 5;
    for (int step = 0; step <= last; step++) {
      double share = from + (to - from) * Math.min(1, step / (last - 1.0));
      double x = box.get("x").asDouble() + share * box.get("width").asDouble();
      if (byFinger) {
        String type = step == 0 ? "touchStart" : step == last ? "touchEnd" : "touchMove";
        List<?> points = step == last ? List.of() : List.of(Map.of("x", x, "y", y));
        tools.call("Input.dispatchTouchEvent", Map.of("type", type, "touchPoints", points));
      } else {
        if (step == 0) {
          mouse("mouseMoved", x, y);
        }
        mouse(step == 0 ? "mousePressed" : step == last ? "mouseReleased" : "mouseMoved", x, y);
      }
    }
    return settled();
  }

  private void mouse(String type, double x, double y) {
    tools.call(
        "Input.dispatchMouseEvent",
        Map.of("type", type, "x", x, "y", y, "button", "left", "clickCount", 1));
  }

  /** Saves a picture of a part of the page, which is {@code height} high. */
  public void screenshot(Path file, int top, int height) throws IOException {
    Map<String, Object> clip =
        Map.of("x", 0, "y", top, "width", eval("innerWidth").asInt(), "height", height, "scale", 1);
    JsonNode picture =
        tools.call("Page.captureScreenshot", Map.of("clip", clip, "captureBeyondViewport", true));
    Files.write(file, Base64.getDecoder().decode(picture.get("data").asText()));
  }

  @Override
  public void close() {
    // Asked first, it removes the socket that it keeps outside its folder.
    try {
      tools.quit();
      process.onExit().completeOnTimeout(process, 10, TimeUnit.SECONDS).join();
    } finally {
      end(process);
    }
  }

  /** Waits for the end, since a process that still writes keeps its folder from being deleted. */
  private static void end(Process process) {
    List<ProcessHandle> all =
        Stream.concat(Stream.of(process.toHandle()), process.descendants()).toList();

    all.forEach(ProcessHandle::destroyForcibly);
    process.onExit().join();
  }

  private static Path program() {
    Optional<Path> found =
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .flatMap(
                folder ->
                    Stream.of("chromium", "chromium-browser", "google-chrome")
                        .map(name -> Path.of(folder, name)))
            .filter(Files::isExecutable)
            .findFirst();
    String absent = "No chromium or google-chrome is on the PATH, so pages are not opened";
    if (System.getenv("CI") != null) {
      assertThat(found).as(absent).isPresent();
    }
    assumeTrue(found.isPresent(), absent);
    return found.orElseThrow();
  }
}
