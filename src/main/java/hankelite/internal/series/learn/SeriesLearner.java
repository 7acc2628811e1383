package hankelite.internal.series.learn;

import hankelite.FitOptions;
import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.hankel.search.Fit;
import hankelite.internal.hankel.search.Route;
import hankelite.internal.hankel.sums.Batch;
import hankelite.internal.hankel.sums.Examples;
import hankelite.internal.rows.Records;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.rows.SeriesColumns;
import hankelite.internal.schema.Interval;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.series.alarm.Calibration;
import hankelite.internal.series.model.FittedSeries;
import hankelite.internal.series.statespace.FinalFit;
import hankelite.internal.series.steps.Coverage;
import hankelite.internal.series.steps.EncodedRows;
import hankelite.internal.series.steps.HoldOut;
import hankelite.internal.series.steps.RowChecks;
import hankelite.internal.series.steps.RowSample;
import hankelite.internal.series.steps.RunPlan;
import hankelite.internal.series.steps.SeriesCode;
import hankelite.internal.series.steps.SeriesLayout;
import hankelite.internal.series.steps.SpikedColumns;
import hankelite.internal.series.steps.Standardization;
import hankelite.internal.series.steps.Windowing;
import hankelite.internal.series.window.LongerWindows;
import hankelite.internal.series.window.SeriesStatistics;
import hankelite.internal.series.window.WindowModel;
import hankelite.internal.time.TimeUse;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.Optional;
import java.util.function.LongFunction;

/** The fit pipeline for series: order the rows, measure them, sum their windows and search. */
public final class SeriesLearner implements AutoCloseable {
  /** The most values in the windows that candidates are compared on. */
  private static final int SAMPLE_VALUES = 1 << 24;

  private final Fit fit;
  private final Records records;
  private final Coverage coverage;
  private final SeriesPlan plan;
  private final Interval interval;
  private final Families families;

  /** Whether spikes that an output has as a habit were left out. */
  private final boolean spiky;

  private SeriesLearner(
      Fit fit,
      Families families,
      Records records,
      Coverage coverage,
      SeriesPlan plan,
      Interval interval,
      boolean spiky) {
    this.spiky = spiky;
    this.fit = fit;
    this.families = families;
    this.records = records;
    this.coverage = coverage;
    this.plan = plan;
    this.interval = interval;
  }

  /** Parses and orders the rows once, looks at those in an interval, and plans. */
  public static SeriesLearner open(
      Fit fit,
      Partitioned<RowBlock> rows,
      SeriesColumns columns,
      Interval interval,
      LongFunction<String> describe) {
    int longest = fit.options.window().orElse(SeriesPlan.LONGEST_CHOSEN);
    Families families = Families.of(fit.options, columns);
    fit.engine.progress().plan(SeriesSteps.of(families));
    int context =
        Math.max(
            SpikedColumns.CONTEXT,
            families.stateSpace() ? FinalFit.CONTEXT : longest + columns.horizon() - 1);
    Records read =
        Records.of(rows, columns, context)
            .withoutStrays(TimeUse.STEPS, describe, fit.report::warning);
    SpikedColumns spikes =
        read.rows().releasedIfFailing(kept -> SpikedColumns.of(read, interval, longest));
    spikes.warnings(describe).forEach(fit.report::warning);
    if (spikes.count() > 0) {
      fit.report.count(SpikedColumns.LEFT_OUT, spikes.count());
    }
    Records records = spikes.leftOutOf(read, context);
    return records
        .rows()
        .releasedIfFailing(
            kept -> {
              Coverage coverage = Coverage.of(records, longest, interval);
              RowChecks.forFitting(records, coverage).forEach(fit.report::warning);
              int d = 1 + SeriesLayout.of(records).size();
              SeriesPlan plan =
                  SeriesPlan.of(
                      families.window() ? fit : withoutRecovery(fit),
                      families,
                      coverage,
                      d,
                      columns.outputs().size(),
                      window -> extended(window, records, coverage, interval));
              return new SeriesLearner(
                  fit,
                  families,
                  records,
                  coverage,
                  plan,
                  interval,
                  spikes.recurInLast(columns.outputs().size()));
            });
  }

  /** Only 2-RNNs are recovered, so with none the method must not shorten the linear window. */
  private static Fit withoutRecovery(Fit fit) {
    if (fit.options.gamma().isPresent() || fit.options.recovery() != FitOptions.Recovery.AUTO) {
      fit.warn("Gamma and the recovery method have no effect outside the window family.");
    }
    return new Fit(
        fit.options.toBuilder().recovery(FitOptions.Recovery.AUTO).build(), fit.engine, null);
  }

  private static int extended(int window, Records records, Coverage coverage, Interval interval) {
    SeriesCode code = roughCode(records, coverage);
    int limit =
        Math.min(SeriesPlan.LONGEST_CHOSEN, (FitOptions.MAX_STATES - 1) / code.outputSize());
    return LongerWindows.best(RowSample.of(records, code, window, interval), window, limit);
  }

  /**
   * Returns a code from the rows themselves, for work that comes before their windows are summed.
   */
  private static SeriesCode roughCode(Records records, Coverage coverage) {
    SeriesLayout layout = SeriesLayout.of(records);
    return new SeriesCode(
        layout, Standardization.of(layout, coverage.features()), records.medianStep());
  }

  /** Returns one line that says which method will run, and why. */
  public String plan() {
    return plan.explanation();
  }

  /** Fits the model, which will read files with the given options. */
  public FittedSeries learn(ReadOptions reading) {
    FittedSeries model = search(reading);
    Calibration kept = model.calibration();
    return spiky && kept != null ? model.withCalibration(kept.expectingSpikes()) : model;
  }

  private FittedSeries search(ReadOptions reading) {
    fit.engine.progress().begin(SeriesSteps.SUMMING);
    EncodedRows rough =
        RowSample.of(records, roughCode(records, coverage), plan.window(), interval);
    HoldOut holdOut =
        families.freeRuns()
            ? HoldOut.Runs.of(RunPlan.of(rough, records.recordCount() > 1), rough)
            : blocks();
    var windowing = new Windowing(plan.window(), holdOut, interval);
    SeriesSearch search =
        SeriesSearch.of(
            fit, families, SeriesStatistics.of(records, coverage, windowing, plan.summedWindow()));
    SeriesCode code = search.code();
    var sample = new EncodedRows(rough.block(), code);
    if (plan.byData()) {
      int steps = search.windowForData(plan.window());
      search.byData(() -> windows(windowing, code, steps, sample), steps, plan.summedWindow());
    } else {
      search.bySums(plan.summedWindow());
    }

    if (holdOut instanceof HoldOut.Runs runs) {
      boolean whole = sample.size() >= coverage.count(Coverage.ROWS);
      FittedSeries model =
          new FreeRunChoice(fit, families, search, sample, runs)
              .choose(whole ? Optional.empty() : Optional.of(records), interval, reading);
      if (model.dynamics() instanceof WindowModel) {
        recordRecovery();
      }
      return model.withReport(fit.report.build());
    }
    recordRecovery();
    return new OneStepChoice(fit, search)
        .choose(Optional.of(new OneStepChoice.Sample(sample, holdOut)), reading);
  }

  private void recordRecovery() {
    if (families.window()) {
      fit.report.setting(
          "recovery",
          plan.byData() && fit.options.recovery() == FitOptions.Recovery.AUTO
              ? "data passes"
              : Route.SUMS.methodName(fit.options));
    }
  }

  /** A given window has the blocks of its statistics. Otherwise few rows get shorter blocks. */
  private HoldOut blocks() {
    HoldOut.Blocks usual = HoldOut.forContext(plan.window() + fit.options.horizon() - 1);
    return fit.options.window().isPresent()
        ? usual
        : new HoldOut.Blocks(
            (int) Math.max(2, Math.min(usual.size(), coverage.windows(plan.window()) / 25)));
  }

  private Examples windows(Windowing windowing, SeriesCode code, int steps, EncodedRows sample) {
    Partitioned<Batch> all =
        records
            .withContext()
            .transform(
                (partition, blocks) ->
                    Iterators.flatMap(
                        blocks, block -> windowing.batches(new EncodedRows(block, code), steps)));
    double bytes = 8.0 * coverage.windows(plan.window()) * steps * code.inputSize();
    if (Examples.fitsDriver(fit.engine, bytes)) {
      all = Examples.collected(all);
    }
    if (sample.size() >= coverage.count(Coverage.ROWS)) {
      return new Examples(all, all, code.inputSize(), code.outputSize());
    }
    var part = new ArrayList<Batch>();
    Iterator<Batch> batches = windowing.batches(sample, steps);
    int stride = 1 + (int) ((long) sample.size() * steps * code.inputSize() / SAMPLE_VALUES);
    for (int k = 0; batches.hasNext(); k++) {
      Batch batch = batches.next();
      if (k % stride == 0) {
        part.add(batch);
      }
    }
    return new Examples(all, Examples.inMemory(part), code.inputSize(), code.outputSize());
  }

  @Override
  public void close() {
    records.close();
  }
}
