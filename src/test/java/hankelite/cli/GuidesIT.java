package hankelite.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the shell blocks of the README and the guides, each page in an empty folder. */
@Tag("slow")
class GuidesIT {
  private static final Pattern BLOCK = Pattern.compile("```sh\n(.*?)```", Pattern.DOTALL);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "README.md",
        "docs/series.md",
        "docs/forecast.md",
        "docs/alarms.md",
        "docs/prepare.md",
        "docs/examples.md",
        "docs/symbols.md",
        "docs/cases.md"
      })
  void theCommandsRunAsTheyStand(String page, @TempDir Path folder) throws Exception {
    // The build that runs this test is the README's other command.
    String script =
        BLOCK
            .matcher(Files.readString(Path.of(page)))
            .results()
            .flatMap(block -> block.group(1).lines())
            .filter(line -> !line.startsWith("mvn verify"))
            .collect(Collectors.joining("\n"));
    assertThat(script).contains("hankelite");
    Path scripts =
        Files.createSymbolicLink(
            folder.resolve("submit-scripts"), Path.of("submit-scripts").toAbsolutePath());
    var shell =
        new ProcessBuilder("bash", "-euxo", "pipefail", "-c", script)
            .directory(folder.toFile())
            .redirectErrorStream(true);
    shell.environment().merge("PATH", scripts + ":", (path, first) -> first + path);

    Process process = shell.start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);

    assertThat(process.waitFor()).as(output).isZero();
  }
}
