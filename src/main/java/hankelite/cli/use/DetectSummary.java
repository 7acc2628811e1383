package hankelite.cli.use;

import hankelite.cli.job.Summary;
import hankelite.internal.io.cells.Names;
import hankelite.internal.kind.Detection;
import hankelite.internal.quality.AlarmTally;
import hankelite.internal.quality.Evaluation;
import hankelite.internal.quality.Incident;
import hankelite.internal.quality.IncidentTally;
import hankelite.internal.schema.Counted;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What {@code detect} prints of its result, with the incidents first. */
record DetectSummary(Detection.Result result, double falseAlarms, boolean labeled) {

  Map<String, Object> figures(String kind) {
    var figures = new LinkedHashMap<String, Object>();
    figures.put("kind", kind);
    IncidentTally incidents = result.incidents();
    if (incidents != null) {
      figures.put("incidents", incidents.count());
      figures.put("openIncidents", incidents.open());
    }
    figures.put("falseAlarms", falseAlarms);
    figures.put("threshold", result.threshold().value());
    figures.put("thresholdFrom", result.threshold().basis());
    figures.put("scored", result.tally().scored());
    figures.put("unscored", result.tally().unscored());
    figures.put("alarms", result.tally().alarms());
    figures.putAll(againstLabels());
    return figures;
  }

  private Map<String, Object> againstLabels() {
    var figures = new LinkedHashMap<String, Object>();
    if (labeled) {
      Optional.ofNullable(result.incidents()).ifPresent(found -> figures.putAll(found.figures()));
      figures.putAll(result.tally().figures());
    }
    return figures;
  }

  /** Prints it, and where the rows and the incidents went if they were written. */
  void print(@Nullable String rowsTo, @Nullable String incidentsTo, PrintWriter out) {
    AlarmTally tally = result.tally();
    IncidentTally incidents = result.incidents();
    if (incidents != null) {
      print(incidents, out);
    }
    if (incidentsTo != null) {
      out.println("Wrote the incidents to " + incidentsTo);
    }
    if (rowsTo != null) {
      out.printf("Wrote %s to %s%n", Counted.of(tally.scored() + tally.unscored(), "row"), rowsTo);
    }
    out.printf(
        Locale.ROOT,
        "%s in %s (%.2f%%). The threshold, %s for %s%% false alarms, comes from %s.%n",
        Counted.of(tally.alarms(), "alarm"),
        Counted.of(tally.scored(), "scored " + result.noun()),
        100.0 * tally.alarms() / Math.max(1, tally.scored()),
        Evaluation.show(result.threshold().value()),
        Counted.value(100 * falseAlarms),
        result.threshold().basis());
    Summary.print(againstLabels(), "", out);
  }

  private static void print(IncidentTally incidents, PrintWriter out) {
    if (incidents.count() == 0) {
      out.println("No incidents.");
      return;
    }
    out.printf(
        Locale.ROOT,
        "%s (%s), %s still open:%n",
        Counted.of(incidents.count(), "incident"),
        incidents.kinds().entrySet().stream()
            .map(kind -> String.format(Locale.ROOT, "%,d %s", kind.getValue(), kind.getKey().word))
            .collect(Collectors.joining(", ")),
        incidents.open() == 0 ? "none" : String.format(Locale.ROOT, "%,d", incidents.open()));
    for (IncidentTally.Listed listed : incidents.first()) {
      Incident incident = listed.incident();
      Incident.Ending ending = incident.ending();
      out.printf(
          "  %s%s %s %s%n",
          Names.quote(incident.cause()),
          listed.id().isEmpty() ? "" : " of " + Names.quote(listed.id()),
          incident.kind().word,
          ending == null
              ? "since " + incident.start()
              : "from %s to %s, %s".formatted(incident.start(), incident.end(), ending.word));
    }
    long more = incidents.count() - incidents.first().size();
    if (more > 0) {
      out.printf(Locale.ROOT, "  and %,d more, which --incidents lists%n", more);
    }
  }
}
