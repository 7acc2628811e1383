package hankelite.internal.series.model;

import hankelite.FitReport;
import hankelite.HankeliteException;
import hankelite.internal.exec.Fold;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.quality.Baseline;
import hankelite.internal.quality.Evaluation;
import hankelite.internal.quality.Gate;
import hankelite.internal.report.Points;
import hankelite.internal.rows.ByRecord;
import hankelite.internal.rows.Records;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.schema.Counted;
import hankelite.internal.schema.Interval;
import hankelite.internal.series.steps.BlankRows;
import hankelite.internal.series.steps.EncodedRows;
import hankelite.internal.series.steps.Run;
import hankelite.internal.series.steps.Runner;
import hankelite.internal.series.window.WindowModel;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The pass that measures a model of a series and its baselines on the same rows.
 *
 * @param sampled whether some predictions are kept, to be drawn
 */
public record SeriesErrors(FittedSeries model, boolean simulate, Interval interval, boolean sampled)
    implements Fold<RowBlock, SeriesErrors.Totals> {

  // Rows of the result, which has a column for each output.
  private static final int ROWS = 0;
  private static final int MODEL = 1;
  private static final int NAIVE = 2;
  private static final int LINEAR = 3;

  private static final int COVERED = 4;
  private static final int FIGURES = 5;

  private static final int WORST_SHOWN = 5;

  /** Intervals that hold a smaller share of an output's values fail. */
  private static final double LEAST_COVERAGE = 0.85;

  /**
   * A model whose run could not follow its own training record beats the mean elsewhere by luck,
   * unless its RMSE is below this share of the mean's.
   */
  private static final double BEYOND_LUCK = 0.7;

  /**
   * The sums over all rows, with a column for each output, and over the worst records.
   *
   * @param outside how many rows lie outside the interval
   */
  public record Totals(Matrix sums, ByRecord records, Points points, long outside, RunSurvey survey)
      implements Serializable {}

  private Runner.Mode mode() {
    return simulate ? Runner.Mode.SIMULATE : Runner.Mode.ONE_STEP;
  }

  @Override
  public Totals over(Iterator<RowBlock> blocks) {
    var points = new Points();
    var sums = new Matrix(FIGURES, model.outputs().size());
    var records = new ByRecord(SeriesErrors::worst);
    var figures = new double[FIGURES];
    Runner own = model.dynamics().runner(mode());
    var linear =
        new WindowModel(model.baseline().toRnn(), model.baseline().window()).runner(mode());
    var bounds = new RunBounds(model, mode());
    RunSurvey survey = RunSurvey.empty(model);
    boolean linearDiverged = false;
    long outside = 0;
    while (blocks.hasNext()) {
      var encoded = new EncodedRows(blocks.next(), model.code());
      Run forecast = own.next(encoded).orRefuse(model.isForFreeRuns());
      survey.add(forecast, model, interval);
      RunBounds.Offsets offsets = bounds.next(forecast);
      Run baseline = linearDiverged ? forecast : linear.next(encoded);
      linearDiverged |= baseline.diverged() >= 0;
      for (int row = encoded.block().firstOwn(); row < encoded.size(); row++) {
        if (!interval.contains(encoded.block().time(row))) {
          outside++;
        } else if (forecast.predicts(row)
            && (linearDiverged || baseline.predicts(row))
            && encoded.hasOutputs(row)) {
          if (sampled) {
            show(points, encoded, forecast, row);
          }
          for (int o = 0; o < sums.columns(); o++) {
            double actual = encoded.output(o, row);
            // Outputs are encoded around their training mean.
            double naive = simulate ? 0 : encoded.output(o, row - model.code().horizon());
            double error = actual - forecast.values()[o][row];
            figures[ROWS] = 1;
            figures[MODEL] = error * error;
            figures[NAIVE] = Math.pow(actual - naive, 2);
            figures[LINEAR] =
                linearDiverged
                    ? Double.POSITIVE_INFINITY
                    : Math.pow(actual - baseline.values()[o][row], 2);
            figures[COVERED] =
                error >= offsets.below()[o][row] && error <= offsets.above()[o][row] ? 1 : 0;
            for (int figure = 0; figure < FIGURES; figure++) {
              sums.add(figure, o, figures[figure]);
            }
            Vectors.addTo(records.sumsOf(encoded.block().id(row), FIGURES), 1, figures);
          }
        }
      }
    }
    return new Totals(sums, records, points, outside, survey);
  }

  /** Returns the records with the largest errors, and those that are worst beside the baseline. */
  private static List<ByRecord.Entry> worst(List<ByRecord.Entry> records) {
    return Stream.<ToDoubleFunction<ByRecord.Entry>>of(
            record -> -record.sums()[MODEL] / record.sums()[ROWS],
            record -> -record.sums()[MODEL] / (record.sums()[NAIVE] + Double.MIN_NORMAL))
        .flatMap(
            order -> records.stream().sorted(Comparator.comparingDouble(order)).limit(WORST_SHOWN))
        .distinct()
        .toList();
  }

  private void show(Points points, EncodedRows encoded, Run forecast, int row) {
    RowBlock rows = encoded.block();
    var actual = new double[model.outputs().size()];
    var predicted = new double[actual.length];
    Arrays.setAll(actual, o -> rows.numbers()[rows.numbers().length - actual.length + o][row]);
    Arrays.setAll(predicted, o -> model.code().decode(o, forecast.values()[o][row]));
    points.see(
        new Points.Place(
            rows.positions()[row],
            rows.id(row),
            rows.ordinals()[row],
            rows.timed() ? rows.time(row) : Double.NaN),
        actual,
        predicted);
  }

  /** Says in what ways the rows are unlike those of the fit, and if many cannot be scored, why. */
  public List<String> warnings(Records records, Totals totals) {
    var warnings = new ArrayList<>(model.warnings(records, interval));
    warnings.addAll(totals.survey.warnings(model));
    BlankRows blanks = totals.survey.blanks();
    if (blanks.isSerious(records.count())) {
      warnings.add(blanks.describe(records, model.context()));
    }
    return warnings;
  }

  public Totals run(Records records) {
    return SeriesRuns.blocks(model, records, mode()).fold("evaluating", this);
  }

  @Override
  public Totals merge(Totals earlier, Totals later) {
    return new Totals(
        earlier.sums.plus(1, later.sums),
        earlier.records.merge(later.records),
        earlier.points.merge(later.points),
        earlier.outside + later.outside,
        earlier.survey.merge(later.survey));
  }

  /** Judges the model. Several outputs are pooled in standard deviations. */
  public Evaluation evaluate(Records records, Totals totals) {
    Matrix sums = totals.sums;
    double rows = sums.get(ROWS, 0);
    if (rows == 0) {
      throw HankeliteException.badData(
          "Of %s, none can be scored: each needs its outputs, and %s before it with no gap in time."
              + " Check the input and any --from and --until.",
          Counted.of(records.count(), "row"), Counted.of(model.context(), "complete row"));
    }
    int p = sums.columns();
    double unit = p == 1 ? model.code().outputScale(0) : 1;
    double[] pooled =
        Arrays.stream(sums.toRows())
            .mapToDouble(row -> Math.sqrt(Vectors.sum(row) / (rows * p)))
            .toArray();
    var figures = new LinkedHashMap<String, Object>();
    figures.put("rows", (long) rows);
    figures.put("rows_skipped", records.count() - totals.outside - (long) rows);
    if (!interval.equals(Interval.ALL)) {
      figures.put("rows_outside_period", totals.outside);
    }
    figures.putAll(named(Vectors.scaled(pooled, unit)));
    var outputs = new LinkedHashMap<String, Object>();
    var gates = new LinkedHashMap<String, Gate>();
    for (int o = 0; o < p; o++) {
      double scale = model.code().outputScale(o);
      double[] rmse = Vectors.map(sums.column(o), sum -> Math.sqrt(sum / rows));
      outputs.put(model.outputs().get(o), named(Vectors.scaled(rmse, scale)));
      gates.put(model.outputs().get(o), gate(rmse, scale, ""));
    }
    figures.put("coverage", Vectors.sum(sums.row(COVERED)) / (rows * p));
    figures.put("outputs", outputs);
    if (records.recordCount() > 1) {
      figures.put("worst_ids", named(totals.records.notable(), unit));
    }
    Gate gate = gate(pooled, unit, p == 1 ? "" : " standard deviations");
    boolean lost = simulate && !(pooled[MODEL] < gate.lead() * pooled[NAIVE]);
    String remark = (lost ? FittedSeries.CANNOT_SIMULATE + " " : "") + aboutIntervals(sums);
    return new Evaluation(figures, gate, remark.strip(), gates);
  }

  /** Names the output whose intervals hold least, if they fail by more than chance explains. */
  private String aboutIntervals(Matrix sums) {
    double rows = sums.get(ROWS, 0);
    int worst =
        IntStream.range(0, sums.columns())
            .boxed()
            .min(Comparator.comparingDouble(o -> sums.get(COVERED, o)))
            .orElseThrow();
    double share = sums.get(COVERED, worst) / rows;
    if (share >= Math.min(LEAST_COVERAGE, 0.95 - 3 * Math.sqrt(0.95 * 0.05 / rows))) {
      return "";
    }
    return String.format(
        Locale.ROOT,
        "Its 95%% intervals fail: they hold only %.0f%% of the values of '%s'. Fit again on rows"
            + " like these.",
        Math.floor(100 * share),
        model.outputs().get(worst));
  }

  /** Judges errors in standard deviations, each of which is {@code unit} in the given units. */
  private Gate gate(double[] rmse, double unit, String units) {
    boolean doubted = simulate && model.report().freeRuns() == FitReport.FreeRuns.FAIL;
    return new Gate(
        "RMSE",
        units,
        unit * rmse[MODEL],
        Map.of(
            simulate ? Baseline.MEAN : Baseline.LAST_VALUE,
            unit * rmse[NAIVE],
            Baseline.LINEAR,
            unit * rmse[LINEAR]),
        unit * Gate.ROUNDING,
        doubted ? BEYOND_LUCK : 1,
        false);
  }

  private Map<String, Object> named(List<ByRecord.Entry> records, double unit) {
    var byId = new LinkedHashMap<String, Object>();
    for (ByRecord.Entry record : records) {
      double values = record.sums()[ROWS];
      Map<String, Object> figures =
          named(Vectors.map(record.sums(), sum -> unit * Math.sqrt(sum / values)));
      figures.put("coverage", record.sums()[COVERED] / values);
      byId.put(record.id(), figures);
    }
    return byId;
  }

  private Map<String, Object> named(double[] rmse) {
    var figures = new LinkedHashMap<String, Object>();
    figures.put("rmse", rmse[MODEL]);
    figures.put(simulate ? "mean_rmse" : "last_value_rmse", rmse[NAIVE]);
    figures.put("linear_rmse", rmse[LINEAR]);
    return figures;
  }
}
