package hankelite.internal.series.model;

import hankelite.FitReport;
import hankelite.Series;
import hankelite.internal.exec.LocalEngine;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.hankel.spectral.LinearModel;
import hankelite.internal.quality.Ranges;
import hankelite.internal.rows.Records;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.rows.SeriesColumns;
import hankelite.internal.rows.SeriesRows;
import hankelite.internal.schema.Formulas;
import hankelite.internal.schema.Interval;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.series.alarm.Calibration;
import hankelite.internal.series.steps.Dynamics;
import hankelite.internal.series.steps.RowChecks;
import hankelite.internal.series.steps.SeriesCode;
import hankelite.model.SeriesModel;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A model of a series.
 *
 * @param baseline linear ARX with no longer a window, from the same rows
 * @param ranges those of the numeric columns in training
 * @param calibration what alarms need, which files of version 1 lack
 */
public record FittedSeries(
    Dynamics dynamics,
    SeriesCode code,
    LinearModel baseline,
    Intervals intervals,
    Ranges ranges,
    ReadOptions reading,
    FitReport report,
    @Nullable Calibration calibration)
    implements SeriesModel {

  public static final String KIND = "series";

  /** What is said when a free run does no better than the mean. */
  public static final String CANNOT_SIMULATE =
      "No free run follows this record: the plant may be unstable and recorded under feedback, or"
          + " be driven by something that is not among the inputs. It can still be predicted some"
          + " steps ahead, without --simulate.";

  @Override
  public String kind() {
    return KIND;
  }

  @Override
  public int states() {
    return dynamics.states();
  }

  @Override
  public int window() {
    return dynamics.window();
  }

  public SeriesColumns columns() {
    return code.layout().columns();
  }

  @Override
  public List<String> outputs() {
    return columns().outputs();
  }

  /** Returns how many rows come before the first that can be predicted. */
  public int context() {
    return dynamics.startRows(code);
  }

  /** Returns how many earlier rows each block of rows must come with. */
  public int lookBack() {
    return dynamics.lookBack(code);
  }

  /** Returns the range of each output in training, or of none if the file keeps no ranges. */
  public Ranges outputRanges() {
    return ranges.last(outputs().size());
  }

  public boolean isForFreeRuns() {
    return report.freeRuns() != FitReport.FreeRuns.UNTESTED;
  }

  /** Returns the same model, for a table whose id and time columns or whose clock are others. */
  public FittedSeries withColumns(SeriesColumns columns) {
    return new FittedSeries(
        dynamics,
        code.withColumns(columns),
        baseline,
        intervals,
        ranges,
        reading,
        report,
        calibration);
  }

  public FittedSeries withCalibration(@Nullable Calibration other) {
    return new FittedSeries(dynamics, code, baseline, intervals, ranges, reading, report, other);
  }

  public FittedSeries withReport(FitReport other) {
    return new FittedSeries(
        dynamics, code, baseline, intervals, ranges, reading, other, calibration);
  }

  /** Orders rows, with the context that this model's windows need. */
  public Records order(Partitioned<RowBlock> rows) {
    return Records.of(rows, columns(), lookBack());
  }

  /** Returns a warning for each category that has levels which the model has not seen. */
  List<String> unseenLevels(Records records) {
    var warnings = new ArrayList<String>();
    for (int c = 0; c < columns().categories().size(); c++) {
      var unseen = new ArrayList<>(records.levels().get(c));
      List<String> known = code.layout().levels().get(c);
      unseen.removeIf(level -> known.contains(Formulas.asKnown(level, known::contains)));
      if (!unseen.isEmpty()) {
        warnings.add(
            "The column '%s' has levels that the model has not seen, so windows with them get no prediction: %s."
                .formatted(columns().categories().get(c), unseen.stream().limit(10).toList()));
      }
    }
    return warnings;
  }

  /** Says in what ways some rows are unlike those that the model was fitted to. */
  public List<String> warnings(Records records, Interval interval) {
    var warnings = new ArrayList<>(mismatches(records));
    warnings.addAll(RowChecks.unfamiliar(records, interval, ranges));
    return warnings;
  }

  /** The same, apart from their values, which are what a fault changes. */
  public List<String> mismatches(Records records) {
    var warnings = new ArrayList<>(unseenLevels(records));
    if (code.isOtherRate(records.medianStep())) {
      warnings.add(otherRate(records.medianStep()));
    }
    return warnings;
  }

  /** Returns the warning for rows that lie another step apart than those of the fit. */
  public String otherRate(double step) {
    return "The rows are %s apart in time, but the model was fitted to rows %s apart. Resample them with hankelite prepare, or if the times are in another unit, pass --time-unit."
        .formatted((float) step, (float) code.step());
  }

  @Override
  public Map<String, double[]> predict(Series series) {
    return run(series, false);
  }

  @Override
  public Map<String, double[]> simulate(Series series) {
    return run(series, true);
  }

  private Map<String, double[]> run(Series series, boolean simulate) {
    try (Records records =
        order(SeriesRows.of(series, columns(), reading().rules(), new LocalEngine()))) {
      RowBlock all =
          RowBlock.join(SeriesRuns.predict(this, records, simulate).collect("predicting"));
      var predictions = new LinkedHashMap<String, double[]>();
      outputs().forEach(name -> predictions.put(name, all.numbers()[predictions.size()]));
      return predictions;
    }
  }
}
