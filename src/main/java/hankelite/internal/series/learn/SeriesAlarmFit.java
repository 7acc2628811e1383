package hankelite.internal.series.learn;

import hankelite.internal.series.alarm.Calibration;
import hankelite.internal.series.alarm.Calibrator;
import hankelite.internal.series.alarm.ErrorRows;
import hankelite.internal.series.model.Intervals;
import hankelite.internal.series.steps.Dynamics;
import hankelite.internal.series.steps.EncodedRows;
import hankelite.internal.series.steps.HeldOutFit;
import java.util.List;
import java.util.Optional;

/**
 * Measures a chosen model's errors on the rows of its fit, for alarms and for each id's own bounds.
 */
record SeriesAlarmFit(Intervals intervals, Optional<Calibration> calibration) {

  /**
   * Measures them, unless too few rows can be predicted. The window is that of the linear baseline.
   */
  static SeriesAlarmFit of(
      SeriesSearch search,
      List<HeldOutFit> tested,
      Dynamics finished,
      EncodedRows rows,
      int window,
      Intervals intervals) {
    Optional<ErrorRows> measured =
        search.holdsOut
            ? ErrorRows.crossValidated(
                finished, tested, rows, window, search.linear.ridgeAt(window))
            : Optional.empty();
    return measured
        .map(
            errors -> {
              Calibration calibration = Calibrator.fromRows(errors, rows);
              return new SeriesAlarmFit(
                  intervals.onEachIdsScale(errors, calibration.errors()), Optional.of(calibration));
            })
        .orElse(new SeriesAlarmFit(intervals, Optional.empty()));
  }
}
