package hankelite.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The launcher in a copy of the project, with a Maven that only copies the packaged jar. */
final class LauncherIT {
  private static final String FROM_THE_ARCHIVE = "source: shared objects file (top)";

  private record Ended(int code, String out, String err) {}

  @TempDir Path folder;
  private Path project;
  private final Map<String, String> environment = new HashMap<>();

  @BeforeEach
  void copyProject() throws IOException {
    project = folder.resolve("my project");
    for (String file :
        List.of(
            "submit-scripts/hankelite",
            "submit-scripts/submit",
            "conf/jvm.options",
            "conf/log4j2.properties")) {
      script(project.resolve(file), Files.readString(Path.of(file)));
    }
    Files.createDirectories(project.resolve("src/main"));
    Files.writeString(project.resolve("pom.xml"), "");
    Files.createSymbolicLink(
        folder.resolve("link"), Path.of("my project/submit-scripts/hankelite"));
    script(
        folder.resolve("bin/mvn"),
        """
        #!/bin/sh
        echo built >> ../builds
        echo chatter
        cp "$PACKAGED/hankelite.jar" "$PACKAGED/spark.classpath" target
        test ! -e ../broken
        """);
    environment.put("PATH", folder.resolve("bin") + ":" + System.getenv("PATH"));
    environment.put("PACKAGED", Path.of("target").toAbsolutePath().toString());
  }

  @Test
  void twoLaunchersBuildOnceAndQuietly() throws Exception {
    Process first = start("--version");
    Process second = start("--help");

    assertThat(end(first)).matches(run -> run.code == 0 && run.out.matches("hankelite \\S+\\s"));
    assertThat(end(second)).matches(run -> run.code == 0 && run.err.isEmpty());
    assertThat(builds()).isEqualTo(1);
  }

  @Test
  void aChangedSourceOrAFailedBuildIsBuiltAgain() throws Exception {
    Files.createFile(folder.resolve("broken"));
    Ended failed = run("--version");
    assertThat(failed.code).isEqualTo(1);
    assertThat(failed.err).contains("chatter", "The build failed");

    Files.delete(folder.resolve("broken"));
    assertThat(run("--version").code).isZero();
    assertThat(builds()).isEqualTo(2);

    Files.setLastModifiedTime(
        project.resolve("src/main"), FileTime.from(Instant.now().plusSeconds(60)));
    assertThat(run("--version").code).isZero();
    assertThat(builds()).isEqualTo(3);
  }

  @Test
  void optionsBeforeTheCommandGoToSparkSubmit() throws Exception {
    script(folder.resolve("spark/bin/spark-submit"), "#!/bin/sh\nprintf '%s|' \"$@\"; exit 4");
    environment.put("SPARK_HOME", folder.resolve("spark").toString());

    Ended submitted = run("--master=yarn", "--conf", "a=b c", "fit", "--name", "x y");

    Path jar = project.toRealPath().resolve("target/hankelite.jar");
    assertThat(submitted)
        .isEqualTo(
            new Ended(
                4,
                "--class|hankelite.cli.Main|--master|yarn|--conf|a=b c|"
                    + "--master|yarn|--deploy-mode|client|"
                    + jar
                    + "|fit|--name|x y|",
                ""));
  }

  @Test
  void aClusterNeedsSparkHomeButAHeapSizeDoesNot() throws Exception {
    Ended refused = run("--master", "yarn", "demo");
    assertThat(refused.code).isEqualTo(2);
    assertThat(refused.err).contains("SPARK_HOME");

    environment.put(
        "HANKELITE_JAVA_OPTS", "-Xshare:off -Xmx2g -XX:+UseG1GC -XX:+PrintCommandLineFlags");
    Ended local = run("--driver-memory", "1g", "nonsense");
    assertThat(local.code).isEqualTo(2);
    assertThat(local.out).contains("MaxHeapSize=" + (1 << 30));
    assertThat(local.err).contains("'nonsense'");
  }

  @ParameterizedTest
  @ValueSource(strings = {"JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"})
  void aCollectorThatTheUserChoseIsTheOnlyOne(String variable) throws Exception {
    environment.put(variable, "-XX:+UseSerialGC");

    assertThat(run("--version")).matches(run -> run.code == 0 && run.out.startsWith("hankelite"));
  }

  @Test
  void archivesThatNobodyUsesAreRemoved() throws Exception {
    Path target = Files.createDirectory(project.resolve("target"));
    Map<String, Integer> idleDays = Map.of("classes-1.jsa", 8, "classes-2.jsa", 5, "notes.txt", 8);
    for (var file : idleDays.entrySet()) {
      var used = FileTime.from(Instant.now().minus(Duration.ofDays(file.getValue())));
      Files.setAttribute(Files.createFile(target.resolve(file.getKey())), "lastAccessTime", used);
    }

    assertThat(run("--version").code).isZero();

    assertThat(target.toFile().list())
        .contains("classes-2.jsa", "notes.txt")
        .doesNotContain("classes-1.jsa");
  }

  @Test
  @Tag("slow")
  void classesComeFromAnArchiveThatFollowsTheJar() throws Exception {
    Path loaded = folder.resolve("loaded.log");
    Process first = start("nonsense");
    Process second = start("nonsense");
    Ended expected = end(first);
    assertThat(end(second)).isEqualTo(expected).matches(run -> run.code == 2 && run.out.isEmpty());

    environment.put("HANKELITE_JAVA_OPTS", "-Xlog:class+load:file=" + loaded + "::filecount=0");
    assertThat(run("nonsense")).isEqualTo(expected);
    assertThat(loaded).content().contains(FROM_THE_ARCHIVE);

    // Help makes no archive, and so meets the one that no longer fits.
    Files.setLastModifiedTime(
        project.resolve("target/hankelite.jar"), FileTime.from(Instant.now()));
    assertThat(run("--version")).matches(run -> run.out.matches("hankelite \\S+\\s"));
    assertThat(loaded).content().doesNotContain(FROM_THE_ARCHIVE);

    assertThat(run("nonsense")).isEqualTo(expected);
    assertThat(loaded).content().contains(FROM_THE_ARCHIVE);
    assertThat(project.resolve("target").toFile().list())
        .filteredOn(name -> name.startsWith("classes-"))
        .hasSize(1);
  }

  private static void script(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
  }

  private int builds() throws IOException {
    return Files.readAllLines(folder.resolve("builds")).size();
  }

  private Process start(String... arguments) throws IOException {
    var builder = new ProcessBuilder(folder.resolve("link").toString());
    builder.command().addAll(List.of(arguments));
    builder.environment().remove("SPARK_HOME");
    builder.environment().putAll(environment);
    return builder.directory(folder.resolve("bin").toFile()).start();
  }

  private Ended run(String... arguments) throws Exception {
    return end(start(arguments));
  }

  private static Ended end(Process process) throws Exception {
    String out = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    String err = new String(process.getErrorStream().readAllBytes(), StandardCharsets.UTF_8);
    return new Ended(process.waitFor(), out, err);
  }
}
