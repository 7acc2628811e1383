package hankelite.internal.store;

import hankelite.FitReport;
import hankelite.FitReport.Candidate;
import hankelite.FitReport.Convergence;
import hankelite.FitReport.FreeRuns;
import hankelite.internal.schema.Omissible;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The part of a model file that says how the model was made. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record ReportJson(
    Map<String, String> settings,
    Map<String, Long> counts,
    double[] singularValues,
    String metric,
    @Omissible @Nullable FreeRuns freeRuns,
    Map<String, Double> heldOut,
    List<Candidate> candidates,
    List<Convergence> convergence,
    List<String> warnings) {

  static ReportJson of(FitReport report) {
    return new ReportJson(
        report.settings(),
        report.counts(),
        report.singularValues(),
        report.metric(),
        report.freeRuns() == FreeRuns.UNTESTED ? null : report.freeRuns(),
        report.heldOut(),
        report.candidates(),
        report.convergence(),
        report.warnings());
  }

  FitReport report() {
    JsonValue.expect(
        candidates.stream().allMatch(each -> each.states() >= 0)
            && convergence.stream().allMatch(each -> each.iterations() >= 0),
        "free of negative states and iterations");
    FitReport.Builder report = FitReport.builder().singularValues(singularValues).metric(metric);
    settings.forEach(report::setting);
    counts.forEach(report::count);
    heldOut.forEach(report::heldOut);
    candidates.forEach(report::candidate);
    convergence.forEach(report::convergence);
    warnings.forEach(report::warning);
    return report.freeRuns(freeRuns == null ? freeRunsByWords() : freeRuns).build();
  }

  /** Files without the field say the same in their metric and a warning, in these fixed words. */
  private FreeRuns freeRunsByWords() {
    if (!metric.startsWith("free-run ")) {
      return FreeRuns.UNTESTED;
    }
    return warnings.stream().anyMatch(text -> text.startsWith("No free run follows this record"))
        ? FreeRuns.FAIL
        : FreeRuns.FOLLOW;
  }
}
