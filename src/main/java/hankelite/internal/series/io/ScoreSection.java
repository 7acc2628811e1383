package hankelite.internal.series.io;

import hankelite.internal.exec.Partitioned;
import hankelite.internal.kind.Detection;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.quality.Evaluation;
import hankelite.internal.quality.Incident;
import hankelite.internal.quality.Threshold;
import hankelite.internal.report.Chart;
import hankelite.internal.report.Html;
import hankelite.internal.rows.Along;
import hankelite.internal.rows.Records;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.rows.SeriesColumns;
import hankelite.internal.schema.Counted;
import hankelite.internal.schema.Interval;
import hankelite.internal.series.alarm.Calibration;
import hankelite.internal.series.io.ScoreTraces.Peak;
import hankelite.internal.series.io.ScoreTraces.Range;
import hankelite.internal.series.io.ScoreTraces.Trace;
import hankelite.internal.series.model.FittedSeries;
import hankelite.internal.series.model.SeriesScores;
import hankelite.internal.series.model.SeriesScores.Found;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The report's sections on alarms: the incidents, the score over time, and the outputs to blame.
 *
 * @param place where on the page they belong
 */
record ScoreSection(Html html, Place place) {
  enum Place {
    /** The alarms are more, or graver, than false ones would be. */
    BEFORE_VERDICT,
    AFTER_VERDICT,
    /** There are no incidents. */
    AFTER_PREDICTIONS
  }

  static final ScoreSection NONE = new ScoreSection(Html.EMPTY, Place.AFTER_PREDICTIONS);

  private static final int MAX_POINTS = 1500;
  private static final int MAX_CAUSES = 10;
  private static final int HEIGHT = 220;

  /** False alarms seldom add up to so serious an incident. */
  private static final double GRAVE = 30;

  /** Draws the rows in an interval, if the model has a threshold. */
  static ScoreSection of(FittedSeries model, Records records, Interval interval) {
    Calibration kept = model.calibration();
    if (kept == null) {
      return NONE;
    }
    Threshold threshold = kept.threshold(Detection.USUAL_RATE);
    try (Along<SeriesScores.Scored> scored =
        new SeriesScores(model, threshold.value(), interval, null, null)
            .along(records, new int[0])) {
      ScoreSurvey survey =
          scored
              .results()
              .fold(
                  "scoring",
                  new ScoreSurvey.Pass(interval, model.outputs().size(), threshold.value()));
      if (survey.scored == 0) {
        return NONE;
      }
      var incidents = new IncidentSection(model.columns(), threshold.value());
      var ranges =
          new ArrayList<>(List.of(new Range(survey.record, 0, Long.MAX_VALUE, -1, MAX_POINTS)));
      ranges.addAll(incidents.ranges(survey.serious));
      List<Trace> traces =
          besideRows(scored).fold("drawing scores", new ScoreTraces(interval, List.copyOf(ranges)));
      return new ScoreSection(
          Html.join(
              Stream.of(
                  incidents.html(
                      survey, traces.subList(1, traces.size()), summary(survey, threshold)),
                  overTime(
                      model, survey, traces.get(0), threshold.value(), records.recordCount() > 1))),
          survey.incidents == 0
              ? Place.AFTER_PREDICTIONS
              : isUrgent(survey) ? Place.BEFORE_VERDICT : Place.AFTER_VERDICT);
    }
  }

  /** Returns the sections if they belong at a place, and else nothing. */
  Html at(Place asked) {
    return asked == place ? html : Html.EMPTY;
  }

  /** Returns blocks whose numbers are the scores, and then the rows' own. */
  private static Partitioned<RowBlock> besideRows(Along<SeriesScores.Scored> scored) {
    return scored.join(
        result -> result.rows().numbers(),
        (rows, scores) ->
            rows.withNumbers(
                Stream.of(scores, rows.numbers())
                    .flatMap(Arrays::stream)
                    .toArray(double[][]::new)));
  }

  private static boolean isUrgent(ScoreSurvey survey) {
    double expected = Detection.USUAL_RATE * survey.scored;
    return survey.alarms() > 2 * expected + 3 * Math.sqrt(expected)
        || survey.serious.stream()
            .map(Found::incident)
            .anyMatch(
                incident ->
                    incident.kind() != Incident.Kind.UNUSUAL
                        || survey.seriousness(incident) >= GRAVE);
  }

  private static String summary(ScoreSurvey survey, Threshold threshold) {
    return String.format(
        Locale.ROOT,
        "%s in %s (%.2f%%). The threshold, %s for 1%% false alarms, comes from %s.%s",
        Counted.of(survey.alarms(), "alarm"),
        Counted.of(survey.scored, "scored row"),
        100.0 * survey.alarms() / survey.scored,
        Evaluation.show(threshold.value()),
        threshold.basis(),
        threshold.warning().map(text -> " " + text).orElse(""));
  }

  private static Html overTime(
      FittedSeries model, ScoreSurvey survey, Trace trace, double threshold, boolean several) {
    String record =
        several
            ? "Record " + Html.clip(survey.record, 60) + " has the highest score, and is shown. "
            : "";
    return Html.section(
        "alarms",
        "Score over time",
        Html.note(record + trace.thinning() + "Drag to zoom."),
        chart(model.columns(), trace.peaks(), threshold, HEIGHT),
        survey.alarms() == 0 ? Html.EMPTY : causes(survey.blamed, model.outputs()));
  }

  static Chart along(SeriesColumns columns, List<Peak> peaks) {
    return columns.time() != null
        ? Chart.alongTime(columns.clock(), peaks.stream().mapToDouble(Peak::time).toArray())
        : new Chart("row", Chart.Scale.COUNT, peaks.stream().mapToDouble(Peak::ordinal).toArray());
  }

  static Html chart(SeriesColumns columns, List<Peak> peaks, double threshold, int height) {
    return along(columns, peaks)
        .with("threshold", Chart.Style.GUIDE, Vectors.filled(peaks.size(), threshold))
        .with("score", Chart.Style.LINE, peaks.stream().mapToDouble(Peak::score).toArray())
        .rounded()
        .html("score", Chart.Scale.LOG, height);
  }

  private static Html causes(long[] blamed, List<String> outputs) {
    return Html.table(
        List.of("Cause", "Alarms"),
        IntStream.range(0, blamed.length)
            .filter(o -> blamed[o] > 0)
            .boxed()
            .sorted(Comparator.comparingLong(o -> -blamed[o]))
            .map(o -> List.of(outputs.get(o), String.format(Locale.ROOT, "%,d", blamed[o])))
            .toList(),
        MAX_CAUSES);
  }
}
