package hankelite.internal.store;

import hankelite.FitReport;
import hankelite.FitReport.Candidate;
import hankelite.FitReport.Convergence;
import hankelite.FitReport.FreeRuns;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** The part of a model file that says how the model was made. */
public final class ReportJson {
  private ReportJson() {}

  public static Map<String, Object> write(FitReport report) {
    var json = new LinkedHashMap<String, Object>();
    json.put("settings", report.settings());
    json.put("counts", report.counts());
    json.put("singularValues", report.singularValues());
    json.put("metric", report.metric());
    if (report.freeRuns() != FreeRuns.UNTESTED) {
      json.put("freeRuns", report.freeRuns().name().toLowerCase(Locale.ROOT));
    }
    json.put("heldOut", report.heldOut());
    json.put("candidates", report.candidates());
    json.put("convergence", report.convergence());
    json.put("warnings", report.warnings());
    return json;
  }

  public static FitReport read(JsonValue json) {
    FitReport.Builder report = FitReport.builder();
    json.get("settings").map(JsonValue::text).forEach(report::setting);
    json.get("counts").map(JsonValue::whole).forEach(report::count);
    report.singularValues(json.get("singularValues").vector()).metric(json.get("metric").text());
    json.get("heldOut").map(JsonValue::anyNumber).forEach(report::heldOut);
    json.get("candidates").list(ReportJson::candidate).forEach(report::candidate);
    json.get("convergence").list(ReportJson::convergence).forEach(report::convergence);
    json.get("warnings").list(JsonValue::text).forEach(report::warning);
    return report.freeRuns(freeRuns(json)).build();
  }

  /** Files without the field say the same in their metric and a warning, in these fixed words. */
  private static FreeRuns freeRuns(JsonValue json) {
    if (json.optional("freeRuns").isPresent()) {
      return json.get("freeRuns").constant(FreeRuns.class);
    }
    if (!json.get("metric").text().startsWith("free-run ")) {
      return FreeRuns.UNTESTED;
    }
    return json.get("warnings").list(JsonValue::text).stream()
            .anyMatch(warning -> warning.startsWith("No free run follows this record"))
        ? FreeRuns.FAIL
        : FreeRuns.FOLLOW;
  }

  private static Candidate candidate(JsonValue json) {
    return new Candidate(
        json.get("description").text(),
        json.get("states").integer(0, Integer.MAX_VALUE),
        json.get("score").anyNumber(),
        json.get("chosen").bool());
  }

  private static Convergence convergence(JsonValue json) {
    return new Convergence(
        json.get("method").text(),
        json.get("iterations").integer(0, Integer.MAX_VALUE),
        json.get("residual").anyNumber(),
        json.get("converged").bool());
  }
}
