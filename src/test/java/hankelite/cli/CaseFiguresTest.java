package hankelite.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hankelite.testing.PublicData;
import hankelite.testing.PublicLog;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The next event and both durations on the public logs, with the default settings. */
@Tag("slow")
final class CaseFiguresTest {
  private static final double DAY = 86_400;

  @ParameterizedTest
  @CsvSource({
    "HELPDESK, 0.842, 4.9, 6.6",
    "PROBLEMS, 0.685, 45.5, 113",
    "LOANS, 0.794, 1.28, 7.75",
    "INCIDENTS, 0.765, 1.15, 11.5"
  })
  void aLogIsPredictedWellEnough(
      PublicLog log, double accuracy, double wait, double remaining, @TempDir Path folder)
      throws IOException {
    var work = new Workspace(folder);
    Path whole = PublicData.file(log.file());
    work.run(
        "fit symbols --model @m.json --input {}" + log.flags,
        PublicLog.part(whole, false, 1, folder.resolve("train.xes")));
    JsonNode found =
        work.json(
            "evaluate --json --must-beat-baseline --model @m.json --input {}",
            PublicLog.part(whole, true, 1, folder.resolve("test.xes")));
    assertThat(found.get("accuracy").asDouble()).isGreaterThanOrEqualTo(accuracy);
    assertThat(found.get("wait_mae").asDouble() / DAY).isLessThanOrEqualTo(wait);
    assertThat(found.get("remaining_mae").asDouble() / DAY).isLessThanOrEqualTo(remaining);
    assertThat(found.get("wait_coverage").asDouble()).isBetween(0.92, 0.99);
    assertThat(found.get("remaining_coverage").asDouble()).isBetween(0.92, 0.99);
  }
}
