package hankelite.internal.series.io;

import hankelite.HankeliteException;
import hankelite.internal.exec.Progress;
import hankelite.internal.io.tables.InputFiles;
import hankelite.internal.kind.Detection;
import hankelite.internal.kind.Request;
import hankelite.internal.quality.AlarmTally;
import hankelite.internal.quality.NormalScores;
import hankelite.internal.rows.Records;
import hankelite.internal.schema.Counted;
import hankelite.internal.schema.Interval;
import hankelite.internal.series.alarm.Calibration;
import hankelite.internal.series.alarm.Calibrator;
import hankelite.internal.series.model.FittedSeries;
import hankelite.internal.series.model.SeriesScores;
import hankelite.internal.series.steps.EncodedRows;
import hankelite.internal.series.steps.HeldOutFit;
import hankelite.internal.series.steps.HoldOut;
import hankelite.internal.series.steps.RowSample;
import hankelite.internal.series.steps.RunPlan;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * The calibration that {@code detect} goes by: the model's own, or that of {@code --calibrate}.
 *
 * @param basis completes "The threshold comes from"
 */
record Threshold(Calibration calibration, double falseAlarms, String basis) {
  private static final int FOLDS = 5;

  /** With fewer normal scores above it than this, a threshold rests on one excursion or none. */
  private static final int FEW_ABOVE = 3;

  private static final int ADVISED_ABOVE = 10;

  /** Settles the threshold, and warns if it rests on too few rows. */
  static Threshold of(
      FittedSeries model, Detection asked, Function<InputFiles, Request> request, Progress to) {
    InputFiles normal = asked.calibration();
    Threshold threshold =
        normal == null
            ? kept(model, asked.falseAlarms())
            : calibrated(SeriesJobs.open(model, request.apply(normal)), asked.falseAlarms());
    threshold.warning().ifPresent(to::warn);
    return threshold;
  }

  static Threshold kept(FittedSeries model, double falseAlarms) {
    Calibration kept = model.calibration();
    if (kept == null) {
      throw HankeliteException.usage(
          "The model keeps no threshold: it is from an earlier release, or had too few rows to hold"
              + " any out. Pass --calibrate with normal data, or fit it again.");
    }
    return new Threshold(
        kept,
        falseAlarms,
        kept.theoretical()
            ? "a theoretical distribution, since statistics keep no rows. It takes errors to be"
                + " normal and steady; --calibrate measures them"
            : "the model's " + Counted.of(kept.normal().count(), "held-out row"));
  }

  private static Threshold calibrated(SeriesJobs jobs, double falseAlarms) {
    FittedSeries model = jobs.model();
    Calibration kept = model.calibration();
    Optional<Calibration> found =
        jobs.withRecords(
            /* withCells= */ false,
            /* scorable= */ true,
            records -> {
              for (String warning : model.warnings(records, Interval.ALL)) {
                jobs.request().session().progress().warn("In --calibrate: " + warning);
              }
              if (kept == null) {
                return fromScratch(model, records);
              }
              NormalScores normal =
                  SeriesScores.of(model, records, falseAlarms)
                      .fold("calibrating", new SeriesScores.NormalPass());
              return Optional.of(new Calibration(kept.distance(), normal, false));
            });
    Calibration calibration =
        found
            .filter(made -> made.normal().count() > 0)
            .orElseThrow(
                () ->
                    HankeliteException.badData(
                        "Too few rows of --calibrate can be scored. Each needs its own values and"
                            + " those of the %s before it, with no gap in time. Pass more.",
                        Counted.of(model.context(), "row")));
    return new Threshold(
        calibration,
        falseAlarms,
        Counted.of(calibration.normal().count(), "row") + " of --calibrate");
  }

  /** The rows must give the distance too, so each fifth is scored by that of the others. */
  private static Optional<Calibration> fromScratch(FittedSeries model, Records records) {
    if (records.count() == 0) {
      return Optional.empty();
    }
    EncodedRows rows = RowSample.of(records, model.code(), model.window(), Interval.ALL);
    RunPlan plan = RunPlan.of(rows, records.recordCount() > 1);
    List<HeldOutFit> folds =
        IntStream.range(0, FOLDS)
            .mapToObj(fold -> new HeldOutFit(model.dynamics(), new HoldOut.Runs(plan, fold)))
            .toList();
    return Calibrator.fromRows(folds, model.dynamics(), rows);
  }

  double value() {
    return calibration.normal().threshold(falseAlarms);
  }

  Optional<String> warning() {
    NormalScores normal = calibration.normal();
    long advised = (long) Math.ceil(ADVISED_ABOVE / falseAlarms);
    Optional<String> tooFew = NormalScores.warning(normal.count(), falseAlarms, "row", advised);
    if (tooFew.isPresent() || falseAlarms * normal.count() >= FEW_ABOVE) {
      return tooFew;
    }
    return Optional.of(
        ("The threshold rests on %s, and neighboring scores are alike, so false alarms may be"
                + " several times as frequent as asked. Pass --calibrate with %s or more.")
            .formatted(
                Counted.of(normal.count(), "normal row"), Counted.of(advised, "normal row")));
  }

  Detection.Result result(AlarmTally tally) {
    return new Detection.Result("row", value(), basis, tally);
  }
}
