package hankelite.internal.report;

import hankelite.internal.quality.Evaluation;
import java.util.List;

/**
 * What a report shows of a model on some input, beyond what the model file holds.
 *
 * @param urgent what comes before even the verdict
 */
public record Measurement(
    Evaluation evaluation, Html urgent, Html sections, List<String> warnings) {
  public Measurement(Evaluation evaluation, Html sections, List<String> warnings) {
    this(evaluation, Html.EMPTY, sections, warnings);
  }
}
