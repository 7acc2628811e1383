package hankelite.internal.series.model;

import static org.assertj.core.api.Assertions.assertThat;

import hankelite.internal.rows.Records;
import hankelite.internal.series.steps.Runner;
import hankelite.testing.FoldContract;
import hankelite.testing.SeriesSamples;
import org.junit.jupiter.api.Test;

final class RunSurveyTest {
  @Test
  void accountingForBlankRowsKeepsTheFoldContract() {
    try (Records records = SeriesSamples.flawed()) {
      FoldContract.check(
          records.withContext().collect("testing"),
          new RunSurvey.Pass(SeriesSamples.model(), Runner.Mode.ONE_STEP),
          (split, whole) ->
              assertThat(split.blanks().describe(records, SeriesSamples.WINDOW))
                  .isEqualTo(whole.blanks().describe(records, SeriesSamples.WINDOW))
                  .contains(
                      "12 rows at the start",
                      "9 rows for a missing value of 'u'",
                      "3 rows after a gap"));
    }
  }
}
