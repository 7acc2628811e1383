package hankelite.internal.eval;

import hankelite.HankeliteException;
import hankelite.internal.exec.Fold;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.fitted.Baselines;
import hankelite.internal.fitted.FittedSeries;
import hankelite.internal.fitted.SeriesRuns;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.series.Forecast;
import hankelite.internal.series.Forecaster;
import hankelite.internal.series.Records;
import hankelite.internal.series.RowBlock;
import hankelite.internal.series.Segment;
import hankelite.internal.series.Stretch;
import hankelite.internal.series.Windowing;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The pass that measures a model of a series and its baselines on the same rows. */
public record SeriesErrors(FittedSeries model, boolean simulate, Windowing.Interval interval)
    implements Fold<Segment, Matrix> {

  // Rows of the result, which has a column for each output.
  private static final int ROWS = 0;
  private static final int MODEL = 1;
  private static final int NAIVE = 2;
  private static final int LINEAR = 3;

  /** Errors below this many standard deviations are rounding, and all alike. */
  private static final double ROUNDING = 1e-7;

  private Forecaster.Mode mode() {
    return simulate ? Forecaster.Mode.SIMULATE : Forecaster.Mode.ONE_STEP;
  }

  @Override
  public Matrix over(Iterator<Segment> segments) {
    return over(segments, null);
  }

  /** Sums the errors, and shows each scored row to an observer if there is one. */
  public Matrix over(Iterator<Segment> segments, @Nullable Observer observer) {
    var sums = new Matrix(4, model.outputs().size());
    var own = new Forecaster(model.weights(), model.window(), mode());
    var linear = new Forecaster(model.baseline().toRnn(), model.window(), mode());
    boolean linearDiverged = false;
    while (segments.hasNext()) {
      var stretch = new Stretch(segments.next(), model.code());
      Forecast forecast = own.next(stretch).orRefuse();
      Forecast baseline = linearDiverged ? forecast : linear.next(stretch);
      linearDiverged |= baseline.diverged() >= 0;
      for (int row = stretch.segment().from(); row < stretch.size(); row++) {
        if (forecast.predicts(row)
            && stretch.hasOutputs(row)
            && interval.contains(stretch.segment().rows().time(row))) {
          if (observer != null) {
            show(observer, stretch, forecast, row);
          }
          for (int o = 0; o < sums.columns(); o++) {
            double actual = stretch.output(o, row);
            // Outputs are encoded around their training mean.
            double naive = simulate ? 0 : stretch.output(o, row - model.code().horizon());
            sums.add(ROWS, o, 1);
            sums.add(MODEL, o, Math.pow(actual - forecast.values()[o][row], 2));
            sums.add(NAIVE, o, Math.pow(actual - naive, 2));
            sums.add(
                LINEAR,
                o,
                linearDiverged
                    ? Double.POSITIVE_INFINITY
                    : Math.pow(actual - baseline.values()[o][row], 2));
          }
        }
      }
    }
    return sums;
  }

  private void show(Observer observer, Stretch stretch, Forecast forecast, int row) {
    RowBlock rows = stretch.segment().rows();
    var actual = new double[model.outputs().size()];
    var predicted = new double[actual.length];
    Arrays.setAll(actual, o -> rows.numbers()[rows.numbers().length - actual.length + o][row]);
    Arrays.setAll(predicted, o -> model.code().decode(o, forecast.values()[o][row]));
    observer.see(
        new Observer.Place(
            rows.positions()[row],
            rows.id(row),
            stretch.segment().ordinals()[row],
            rows.timed() ? rows.time(row) : Double.NaN),
        actual,
        predicted);
  }

  /** Returns what this pass runs over. */
  public Partitioned<Segment> segments(Records records) {
    return SeriesRuns.segments(model, records, mode());
  }

  @Override
  public Matrix merge(Matrix earlier, Matrix later) {
    return earlier.plus(1, later);
  }

  /** Runs the pass and judges the model. Several outputs are pooled in standard deviations. */
  public Evaluation evaluate(Records records) {
    Matrix sums = segments(records).fold("evaluating", this);
    double rows = sums.get(ROWS, 0);
    if (rows == 0) {
      throw HankeliteException.badData(
          "None of the %d rows can be scored: each needs its outputs, and %d complete rows before"
              + " it with no gap in time. Check the input and any --from and --until.",
          records.count(), model.code().context(model.window()));
    }
    int p = sums.columns();
    double unit = p == 1 ? model.code().outputScale(0) : 1;
    double[] pooled =
        Arrays.stream(sums.toRows())
            .mapToDouble(row -> Math.sqrt(Vectors.sum(row) / (rows * p)))
            .toArray();
    var figures = new LinkedHashMap<String, Object>();
    figures.put("rows", (long) rows);
    figures.put("rows_skipped", records.count() - (long) rows);
    figures.putAll(named(Vectors.scaled(pooled, unit)));
    var outputs = new LinkedHashMap<String, Object>();
    for (int o = 0; o < p; o++) {
      double scale = model.code().outputScale(o);
      outputs.put(
          model.outputs().get(o),
          named(Vectors.map(sums.column(o), sum -> scale * Math.sqrt(sum / rows))));
    }
    figures.put("outputs", outputs);
    boolean beatsNaive = pooled[MODEL] < pooled[NAIVE];
    boolean nearLinear = pooled[MODEL] <= Baselines.LINEAR_SLACK * pooled[LINEAR] + ROUNDING;
    return new Evaluation(
        figures,
        beatsNaive && nearLinear,
        String.format(
            Locale.ROOT,
            "With RMSE %s%s, the model %s the %s (%s) and %s %s (%s).",
            Evaluation.show(unit * pooled[MODEL]),
            p == 1 ? "" : " standard deviations",
            beatsNaive ? "beats" : "does not beat",
            simulate ? Baselines.MEAN : Baselines.LAST_VALUE,
            Evaluation.show(unit * pooled[NAIVE]),
            !nearLinear
                ? "is more than 5% worse than"
                : pooled[MODEL] < Baselines.CLEAR_LEAD * pooled[LINEAR]
                    ? "beats"
                    : "is within 5% of",
            Baselines.LINEAR,
            Evaluation.show(unit * pooled[LINEAR])));
  }

  private Map<String, Object> named(double[] rmse) {
    var figures = new LinkedHashMap<String, Object>();
    figures.put("rmse", rmse[MODEL]);
    figures.put(simulate ? "mean_rmse" : "last_value_rmse", rmse[NAIVE]);
    figures.put("linear_rmse", rmse[LINEAR]);
    return figures;
  }
}
