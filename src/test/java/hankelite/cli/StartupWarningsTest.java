package hankelite.cli;

import static org.assertj.core.api.Assertions.assertThat;

import hankelite.testing.SmallHeap;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a new process says about the machine that it runs on. */
@Tag("slow")
final class StartupWarningsTest {
  @TempDir Path folder;

  /** Runs a command on a platform for which the jar has no OpenBLAS. */
  public static void main(String[] args) {
    System.setProperty("org.bytedeco.javacpp.platform", "none");
    System.setProperty("hankelite.blas", "best");
    Main.main(args);
  }

  @Test
  void theSlowerKernelsAreAnnouncedOnce() throws IOException {
    List<String> merge = List.of("merge", "--input", folder + "/a", "--output", folder + "/b");

    assertThat(SmallHeap.run(StartupWarningsTest.class, merge))
        .filteredOn(line -> line.contains("OpenBLAS"))
        .singleElement()
        .asString()
        .startsWith("Warning: OpenBLAS did not load");
  }

  @Test
  void theNewestInstalledJdkHasNothingToWarnOf() throws IOException {
    Process run =
        new ProcessBuilder(
                newestJdk().resolve("bin/java").toString(),
                "@conf/jvm.options",
                "-Dlog4j2.configurationFile=conf/log4j2.properties",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "generate",
                "series",
                "--rows=9",
                "--output=" + folder.resolve("out"))
            .redirectErrorStream(true)
            .start();

    assertThat(run.inputReader().lines())
        .anyMatch(line -> line.startsWith("Wrote 9 rows"))
        .noneMatch(line -> line.contains("WARNING"));
  }

  /** Looks beside the JDK that runs the tests. */
  private static Path newestJdk() throws IOException {
    Path newest = Path.of(System.getProperty("java.home"));
    try (Stream<Path> siblings = Files.list(newest.getParent())) {
      for (Path home : siblings.toList()) {
        if (version(home) > version(newest)) {
          newest = home;
        }
      }
    }
    return newest;
  }

  private static int version(Path home) throws IOException {
    var release = new Properties();
    if (Files.isReadable(home.resolve("release"))) {
      try (Reader in = Files.newBufferedReader(home.resolve("release"))) {
        release.load(in);
      }
    }
    return Integer.parseInt(
        release.getProperty("JAVA_VERSION", "0").replaceFirst("\\D*(\\d+).*", "$1"));
  }
}
