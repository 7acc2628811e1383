package hankelite.internal.quality;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class GateTest {
  @ParameterizedTest
  @CsvSource({"1, is itself", "1.01, is within 5% of"})
  void aModelIsItsBaselineOnlyAtTheSameScore(double own, String verb) {
    var gate = Gate.of("RMSE", own, Map.of(Baseline.LINEAR, 1.0), Gate.ROUNDING);
    assertThat(gate.sentence()).contains(verb);
  }

  @ParameterizedTest
  @CsvSource({
    "0.6, true, model beats",
    "0.9, false, does not clearly beat",
    "1.1, false, does not beat"
  })
  void aLeadThatIsAskedForMustBeReached(double own, boolean passed, String verb) {
    var gate = new Gate("RMSE", "", own, Map.of(Baseline.MEAN, 1.0), Gate.ROUNDING, 0.7, false);

    assertThat(gate.passed()).isEqualTo(passed);
    assertThat(gate.sentence()).contains(verb);
  }
}
