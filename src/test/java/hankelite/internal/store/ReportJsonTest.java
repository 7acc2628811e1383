package hankelite.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import hankelite.FitReport;
import hankelite.FitReport.FreeRuns;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

final class ReportJsonTest {
  private static FitReport reopened(FitReport.Builder report) throws IOException {
    byte[] file = Json.text(report.build()).getBytes(UTF_8);
    return Json.read(new ByteArrayInputStream(file), "report").as(FitReport.class);
  }

  @ParameterizedTest
  @EnumSource(FreeRuns.class)
  void whatFreeRunsShowedIsKeptWhateverTheWords(FreeRuns found) throws IOException {
    assertThat(reopened(FitReport.builder().metric("RMSE").freeRuns(found)).freeRuns())
        .isEqualTo(found);
  }

  @ParameterizedTest
  @CsvSource({
    "RMSE, Time has 1 gap., UNTESTED",
    "free-run RMSE in standard deviations, Time has 1 gap., FOLLOW",
    "free-run RMSE, No free run follows this record: the plant may be unstable, FAIL"
  })
  void aFileThatHasOnlyTheWordsMeansTheSame(String metric, String warning, FreeRuns meant)
      throws IOException {
    assertThat(reopened(FitReport.builder().metric(metric).warning(warning)).freeRuns())
        .isEqualTo(meant);
  }
}
