package hankelite.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** The public data sets, read in place. Without them a test is skipped, or in CI fails. */
public final class PublicData {
  private PublicData() {}

  public static Path file(String name) {
    Path file = Path.of(System.getenv().getOrDefault("HANKELITE_DATA", "../shared/data"), name);
    String absent = file + " is absent; set HANKELITE_DATA to the folder of public data";
    if (System.getenv("CI") != null) {
      assertThat(file).as(absent).exists();
    }
    assumeTrue(Files.exists(file), absent);
    return file.toAbsolutePath().normalize();
  }
}
