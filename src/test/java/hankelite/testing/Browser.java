package hankelite.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Headless Chromium, cut off from the network. Without it a test is skipped, or in CI fails. */
public final class Browser {
  private Browser() {}

  /** Opens a page and returns its document once scripts have run. Its console must stay silent. */
  public static String render(Path page) throws IOException, InterruptedException {
    Path scratch = Files.createTempDirectory(page.getParent(), "browser");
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
                "--user-data-dir=" + scratch.resolve("profile"),
                "--enable-logging=stderr",
                "--dump-dom",
                page.toUri().toString()));
    if ("root".equals(System.getProperty("user.name"))) {
      // Chromium's sandbox refuses to start as root.
      command.add("--no-sandbox");
    }
    Path document = scratch.resolve("document");
    Path log = scratch.resolve("log");
    Process process =
        new ProcessBuilder(command)
            .redirectOutput(document.toFile())
            .redirectError(log.toFile())
            .start();
    try {
      assertThat(process.waitFor(3, TimeUnit.MINUTES)).as("the page does not hang").isTrue();
    } finally {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
    assertThat(process.exitValue()).as(Files.readString(log)).isZero();
    assertThat(Files.readAllLines(log).stream().filter(line -> line.contains("CONSOLE"))).isEmpty();
    return Files.readString(document);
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
