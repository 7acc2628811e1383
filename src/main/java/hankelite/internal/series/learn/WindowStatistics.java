package hankelite.internal.series.learn;

import hankelite.HankeliteException;
import hankelite.internal.exec.Hashing;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.exec.Step;
import hankelite.internal.hankel.search.Fit;
import hankelite.internal.hankel.search.Route;
import hankelite.internal.hankel.sums.Sequence;
import hankelite.internal.rows.Records;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.rows.SeriesColumns;
import hankelite.internal.schema.Interval;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.schema.Settings;
import hankelite.internal.series.model.FittedSeries;
import hankelite.internal.series.steps.Coverage;
import hankelite.internal.series.steps.HoldOut;
import hankelite.internal.series.steps.RowChecks;
import hankelite.internal.series.steps.SeriesLayout;
import hankelite.internal.series.steps.SpikedColumns;
import hankelite.internal.series.steps.TimeChecks;
import hankelite.internal.series.steps.Windowing;
import hankelite.internal.series.window.SeriesStatistics;
import hankelite.internal.store.Blobs;
import hankelite.internal.store.Statistics;
import hankelite.internal.store.SumsCodec;
import hankelite.internal.time.Clock;
import hankelite.internal.time.TimeUse;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.LongFunction;

/** The sums of the windows of a series, at one window that every batch shares. */
public record WindowStatistics(SeriesStatistics sums) implements Statistics {
  /** Sums the windows that end in an interval; earlier rows are read as their context. */
  public static WindowStatistics of(
      Partitioned<RowBlock> rows,
      SeriesColumns columns,
      int window,
      Interval interval,
      String batch,
      LongFunction<String> describe) {
    int context = window + columns.horizon() - 1;
    try (Records records =
        Records.of(rows, columns, Math.max(context, SpikedColumns.CONTEXT))
            .withoutStrays(TimeUse.STEPS, describe, rows.engine().progress()::warn)) {
      SpikedColumns spikes = SpikedColumns.of(records, interval, window);
      spikes.requireNoFaults(describe);
      spikes.warnings(describe).forEach(rows.engine().progress()::warn);
      Coverage coverage = Coverage.of(records, window, interval);
      RowChecks.forFitting(records, coverage).forEach(rows.engine().progress()::warn);
      SeriesPlan.requireWindows(coverage, window, columns.horizon());
      int d = 1 + SeriesLayout.of(records).size();
      SeriesPlan.requireSize(window, d, columns.outputs().size());
      Route.requireSums(
          new Route.Problem(
              d,
              window,
              columns.outputs().size(),
              (double) coverage.windows(window),
              OptionalInt.empty(),
              rows.engine()),
          "Statistics hold the normal equations, so lower --window or use fit series.");
      var windowing = new Windowing(window, HoldOut.forContext(context), interval);
      SeriesStatistics sums = SeriesStatistics.of(records, coverage, windowing, window);
      // Without times, blocks count from each batch's first row, so short batches would all fall
      // alike.
      boolean oneSided = sums.lags().training().count() == 0 || sums.lags().heldOut().count() == 0;
      return new WindowStatistics(
          columns.time() == null && oneSided
              ? sums.onOneSide(Math.floorMod(Hashing.of(batch), Sequence.HELD_OUT_PERIOD) == 0)
              : sums);
    }
  }

  private int window() {
    return sums.lags().window();
  }

  @Override
  public String kind() {
    return FittedSeries.KIND;
  }

  @Override
  public Map<String, String> settings() {
    SeriesColumns columns = sums.code().layout().columns();
    Map<String, String> settings =
        Settings.of(
            "window", window(),
            "horizon", columns.horizon(),
            "outputs", columns.outputs(),
            "inputs", columns.inputs(),
            "past", columns.past(),
            "categories", columns.categories(),
            "id", Objects.toString(columns.id(), "none"),
            "time", Objects.toString(columns.time(), "none"),
            "powers", columns.powers(),
            "phases", columns.cycles());
    Clock clock = columns.clock();
    if (clock.zone() != null && !columns.cycles().isEmpty()) {
      settings.put("zone", clock.zone().getId());
    }
    if (clock.maxGap() != null) {
      settings.put("max gap", clock.maxGap().toString());
    }
    return settings;
  }

  @Override
  public Map<String, Object> write(Blobs blobs) {
    return SeriesSumsJson.write(sums, new SumsCodec(blobs));
  }

  @Override
  public Map<String, Long> counts() {
    return sums.counts();
  }

  @Override
  public WindowStatistics merge(Statistics statistics) {
    SeriesStatistics other = ((WindowStatistics) statistics).sums;
    if (sums.code().isOtherRate(other.code().step())) {
      throw HankeliteException.badData(
          "its rows are %s apart in time, and the others' %s. Resample it with hankelite prepare,"
              + " or leave it out.",
          other.code().step(), sums.code().step());
    }
    return new WindowStatistics(sums.merge(other));
  }

  @Override
  public WindowStatistics weighted(double weight) {
    return new WindowStatistics(sums.weighted(weight));
  }

  @Override
  public String plan(Fit fit) {
    int d = sums.code().inputSize();
    int p = sums.code().outputSize();
    double windows = (double) sums.counts().getOrDefault(SeriesStatistics.USED, 0L);
    Route.requireSums(
        new Route.Problem(d, window(), p, windows, fit.options.states(), fit.engine),
        "Or give the driver more memory.");
    SeriesPlan.requireDetermined(fit.options, window(), d, p, windows);
    return String.format(
        Locale.ROOT,
        "Plan: %s, from the stored sums: window %d, %d^%d = %s unknowns from %s windows.",
        Route.SUMS.methodName(fit.options),
        window(),
        d,
        window(),
        Route.count(Math.pow(d, window())),
        Route.count(windows));
  }

  @Override
  public FittedSeries fit(Fit asked, ReadOptions reading) {
    var fit = new Fit(asked.options.toBuilder().window(window()).build(), asked.engine, null);
    fit.engine.progress().plan(List.of(SeriesSteps.WINDOWED, Step.FINISHING));
    SeriesSearch search =
        SeriesSearch.of(fit, Families.of(fit.options, sums.code().layout().columns()), sums);
    search.bySums(window());
    long gaps = sums.counts().getOrDefault(Coverage.GAPS, 0L);
    if (gaps > 0) {
      fit.report.warning(TimeChecks.gaps(gaps));
    }
    fit.report.setting("recovery", Route.SUMS.methodName(fit.options));
    return new OneStepChoice(fit, search).choose(Optional.empty(), reading);
  }
}
