package hankelite.internal.series.io;

import hankelite.internal.quality.Evaluation;
import hankelite.internal.quality.Incident;
import hankelite.internal.report.Chart;
import hankelite.internal.report.Html;
import hankelite.internal.report.Panels;
import hankelite.internal.rows.SeriesColumns;
import hankelite.internal.schema.Counted;
import hankelite.internal.series.io.ScoreTraces.Peak;
import hankelite.internal.series.io.ScoreTraces.Range;
import hankelite.internal.series.io.ScoreTraces.Trace;
import hankelite.internal.series.model.SeriesScores.Found;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The report's list of incidents, each of which opens its rows. */
record IncidentSection(SeriesColumns columns, double threshold) {
  /** An incident is drawn among at least so many rows on each side. */
  private static final int MARGIN = 40;

  private static final int POINTS = 300;
  private static final int LISTED_ROWS = 20;
  private static final int MAX_NAME = 60;
  private static final int HEIGHT = 170;

  /** What is gathered of each incident. */
  private record Rows(Trace around, Trace first, Trace last) {}

  /** Returns the rows that the section needs of incidents whose ends are rows' numbers. */
  List<Range> ranges(List<Found> incidents) {
    return incidents.stream().flatMap(this::ranges).toList();
  }

  private Stream<Range> ranges(Found found) {
    Incident incident = found.incident();
    long start = (Long) incident.start();
    long end = incident.end() instanceof Long last ? last : Long.MAX_VALUE / 2;
    long margin = Math.max(MARGIN, incident.rows() / 4);
    int column = columns.numeric().indexOf(incident.cause());
    return Stream.of(
        new Range(found.id(), start - margin, end + margin, column, POINTS),
        new Range(found.id(), start, Math.min(end, start + LISTED_ROWS - 1), column, LISTED_ROWS),
        new Range(found.id(), end, end, column, 1));
  }

  /** Takes the traces of {@link #ranges}. */
  Html html(ScoreSurvey survey, List<Trace> traces, String summary) {
    if (survey.incidents == 0) {
      return Html.section("incidents", "No incidents", Html.note(summary));
    }
    var panels = new Panels(0.5);
    var rows = new ArrayList<List<Object>>();
    Iterator<Trace> next = traces.iterator();
    for (Found found : survey.serious) {
      var own = new Rows(next.next(), next.next(), next.next());
      Html title = title(found, own.first);
      panels
          .add(panel(found.incident(), title, own), title.toString())
          .ifPresent(place -> rows.add(row(found, own, place)));
    }
    var headings = new ArrayList<>(List.of("Cause", "Kind", "Start", "End", "Rows", "Peak score"));
    headings.addAll(0, columns.id() == null ? List.of() : List.of("Id"));
    return Html.section(
        "incidents",
        Counted.of(survey.incidents, "incident"),
        Html.note(summary),
        Html.note(
            (rows.size() < survey.incidents
                    ? "These are the "
                        + rows.size()
                        + " longest and strongest; detect --incidents writes all."
                    : "The longest and strongest come first.")
                + " Press a cause to see its rows."),
        Html.of("<div class=\"list\">%s</div>", Html.table(headings, rows, rows.size())),
        panels.html());
  }

  private List<Object> row(Found found, Rows own, int place) {
    Incident incident = found.incident();
    var cells =
        new ArrayList<Object>(
            List.of(
                Panels.button(place, Html.clip(incident.cause(), MAX_NAME)),
                incident.kind().word + (incident.isOpen() ? ", still open" : ""),
                start(incident, own.first),
                own.last.peaks().stream()
                    .findFirst()
                    .map(this::when)
                    .orElse(incident.isOpen() ? "the last row" : "before the period"),
                String.format(Locale.ROOT, "%,d", incident.rows()),
                show(incident.peakScore())));
    cells.addAll(0, columns.id() == null ? List.of() : List.of(found.id()));
    return cells;
  }

  private String start(Incident incident, Trace first) {
    return first.peaks().stream()
        .filter(peak -> incident.start().equals(peak.ordinal()))
        .findFirst()
        .map(this::when)
        .orElse("before the period");
  }

  private Html title(Found found, Trace first) {
    return Html.of(
        "%s%s, %s from <span class=\"figure\">%s</span>",
        found.id().isEmpty() ? "" : Html.clip(found.id(), MAX_NAME) + ": ",
        Html.clip(found.incident().cause(), MAX_NAME),
        found.incident().kind().word,
        start(found.incident(), first));
  }

  private Html panel(Incident incident, Html title, Rows own) {
    Trace around = own.around;
    List<Peak> peaks = around.peaks();
    boolean scored = incident.kind() != Incident.Kind.SILENT;
    Html values =
        peaks.stream().allMatch(peak -> Double.isNaN(peak.value()))
            ? Html.EMPTY
            : ScoreSection.along(columns, peaks)
                .with(
                    "measured", Chart.Style.LINE, peaks.stream().mapToDouble(Peak::value).toArray())
                .with(
                    "score above the threshold",
                    Chart.Style.ALARMS,
                    peaks.stream()
                        .mapToDouble(
                            peak -> scored && peak.score() > threshold ? peak.value() : Double.NaN)
                        .toArray())
                .html("value", Chart.Scale.LINEAR, HEIGHT);
    List<List<String>> rows =
        own.first.peaks().stream()
            .map(
                peak ->
                    List.of(
                        when(peak),
                        Double.isNaN(peak.value()) ? "" : Counted.value(peak.value()),
                        show(peak.score())))
            .toList();
    return Html.of(
        "<h3>%s</h3>%s%s%s%s",
        title,
        Html.note(around.thinning() + "Drag to zoom."),
        values,
        ScoreSection.chart(columns, peaks, threshold, HEIGHT),
        rows.isEmpty()
            ? Html.EMPTY
            : Html.folded(
                "List its first rows",
                Html.table(
                    List.of(columns.time() == null ? "Row" : "Time", incident.cause(), "Score"),
                    rows,
                    LISTED_ROWS)));
  }

  /** Rows count from 0, as in {@code detect --incidents}. */
  private String when(Peak peak) {
    return columns.time() == null
        ? Long.toString(peak.ordinal())
        : columns.clock().show(peak.time());
  }

  private static String show(double score) {
    return Double.isNaN(score) ? "" : Evaluation.show(score);
  }
}
