package hankelite.internal.series.io;

import hankelite.HankeliteException;
import hankelite.internal.exec.Progress;
import hankelite.internal.io.tables.InputFiles;
import hankelite.internal.kind.Detection;
import hankelite.internal.kind.Request;
import hankelite.internal.quality.NormalScores;
import hankelite.internal.quality.Threshold;
import hankelite.internal.rows.Along;
import hankelite.internal.rows.Records;
import hankelite.internal.schema.Counted;
import hankelite.internal.schema.Interval;
import hankelite.internal.series.alarm.Calibration;
import hankelite.internal.series.alarm.Calibrator;
import hankelite.internal.series.alarm.ErrorRows;
import hankelite.internal.series.model.Findings;
import hankelite.internal.series.model.FittedSeries;
import hankelite.internal.series.model.SeriesScores;
import hankelite.internal.series.model.SeriesScores.Scored;
import hankelite.internal.series.steps.EncodedRows;
import hankelite.internal.series.steps.RowSample;
import java.util.function.Function;

/**
 * A model with the threshold that {@code detect} goes by: its own, or that of {@code --calibrate}.
 */
record Calibrated(FittedSeries model, Threshold threshold) {
  /** Rows that came after the fit show how it does on such rows, so they need little margin. */
  private static final double MARGIN = 0.3;

  /** Settles the threshold, and warns if it rests on too few rows. */
  static Calibrated of(
      FittedSeries model, Detection asked, Function<InputFiles, Request> request, Progress to) {
    InputFiles normal = asked.calibration();
    Calibration kept = model.calibration();
    Calibrated calibrated;
    if (normal != null) {
      SeriesJobs jobs = SeriesJobs.open(model, request.apply(normal));
      calibrated =
          jobs.withRecords(false, records -> on(records, jobs, model, asked.falseAlarms()));
    } else if (kept != null) {
      calibrated = new Calibrated(model, kept.threshold(asked.falseAlarms()));
    } else {
      throw HankeliteException.usage(
          "The model keeps no threshold: it is from an earlier release, or had too few rows to hold"
              + " any out. Pass --calibrate with normal data, or fit it again.");
    }
    calibrated.threshold.warning().ifPresent(to::warn);
    return calibrated;
  }

  private static Calibrated on(Records records, SeriesJobs jobs, FittedSeries model, double rate) {
    for (String warning : jobs.model().warnings(records, Interval.ALL)) {
      jobs.request().session().progress().warn("In --calibrate: " + warning);
    }
    Calibration calibration =
        model.calibration() == null ? measured(jobs.model(), records) : model.calibration();
    FittedSeries scoring = jobs.model().withCalibration(calibration);
    try (Along<Scored> scored = SeriesScores.of(scoring, records, Double.POSITIVE_INFINITY)) {
      NormalScores normal = scored.results().fold("calibrating", new SeriesScores.NormalPass());
      if (normal.count() == 0) {
        throw tooFew(model);
      }
      String basis = Counted.of(normal.count(), "row") + " of --calibrate";
      return new Calibrated(
          model.withCalibration(calibration), Calibration.threshold(normal, rate, MARGIN, basis));
    }
  }

  /** The rows must also show what the errors of a model that keeps nothing are like. */
  private static Calibration measured(FittedSeries model, Records records) {
    if (records.count() == 0) {
      throw tooFew(model);
    }
    EncodedRows rows = RowSample.of(records, model.code(), model.window(), Interval.ALL);
    return Calibrator.fromRows(
        ErrorRows.of(model.dynamics(), rows).orElseThrow(() -> tooFew(model)), rows);
  }

  private static HankeliteException tooFew(FittedSeries model) {
    return HankeliteException.badData(
        "Too few rows of --calibrate can be scored. Each needs the %s before it. Pass more.",
        Counted.of(model.context(), "row"));
  }

  Detection.Result result(Findings findings) {
    return new Detection.Result("row", threshold, findings.rows, findings.incidents);
  }
}
