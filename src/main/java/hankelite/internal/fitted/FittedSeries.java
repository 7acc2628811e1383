package hankelite.internal.fitted;

import hankelite.FitReport;
import hankelite.Series;
import hankelite.internal.exec.LocalEngine;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.series.Intervals;
import hankelite.internal.series.Records;
import hankelite.internal.series.RowBlock;
import hankelite.internal.series.SeriesCode;
import hankelite.internal.series.SeriesColumns;
import hankelite.internal.spectral.LinearModel;
import hankelite.internal.spectral.Rnn;
import hankelite.model.SeriesModel;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A model of a series.
 *
 * @param weights reads the encoded steps of one window, and gives encoded outputs
 * @param baseline linear ARX with the same window, from the same rows
 */
public record FittedSeries(
    Rnn weights,
    SeriesCode code,
    int window,
    LinearModel baseline,
    Intervals intervals,
    ReadOptions reading,
    FitReport report)
    implements SeriesModel {

  public static final String KIND = "series";

  @Override
  public String kind() {
    return KIND;
  }

  @Override
  public int states() {
    return weights.states();
  }

  public SeriesColumns columns() {
    return code.layout().columns();
  }

  @Override
  public List<String> outputs() {
    return columns().outputs();
  }

  /** Orders rows, with the context that this model's windows need. */
  public Records order(Partitioned<RowBlock> rows) {
    return Records.of(rows, columns(), code.context(window));
  }

  /** Says in what ways some rows are unlike those that the model was fitted to. */
  public List<String> warnings(Records records) {
    var warnings = new ArrayList<String>();
    for (int c = 0; c < columns().categories().size(); c++) {
      var unseen = new ArrayList<>(records.layout().levels().get(c));
      unseen.removeAll(code.layout().levels().get(c));
      if (!unseen.isEmpty()) {
        warnings.add(
            "The column '%s' has levels that the model has not seen, so windows with them get no prediction: %s."
                .formatted(columns().categories().get(c), unseen.stream().limit(10).toList()));
      }
    }
    if (code.isOtherRate(records.medianStep())) {
      warnings.add(
          "The rows are %s apart in time, but the model was fitted to rows %s apart. Resample them."
              .formatted((float) records.medianStep(), (float) code.step()));
    }
    if (records.count() <= code.context(window)) {
      warnings.add(
          "No row gets a prediction, since each needs "
              + code.context(window)
              + " rows before it.");
    }
    return warnings;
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
    try (Records records = order(SeriesRows.of(series, columns(), new LocalEngine()))) {
      RowBlock all =
          RowBlock.join(SeriesRuns.predict(this, records, simulate).collect("predicting"));
      var predictions = new LinkedHashMap<String, double[]>();
      outputs().forEach(name -> predictions.put(name, all.numbers()[predictions.size()]));
      return predictions;
    }
  }
}
