package hankelite.internal.forecast.model;

import hankelite.FitReport;
import hankelite.internal.quality.Evaluation;
import hankelite.internal.report.Chart;
import hankelite.internal.report.Html;
import hankelite.internal.time.Clock;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A report's sections on forecasts: some ids' own, the gain from inputs, and where errors lie. */
public final class BacktestSection {
  private static final int HEIGHT = 220;

  private BacktestSection() {}

  /** Returns what a model shows by itself. */
  public static Html of(FitReport report) {
    return Html.join(Stream.of(gain(report), TraceSection.WITHOUT_INPUT));
  }

  public static Html of(FitReport report, BacktestTotals totals, Clock clock) {
    TraceSection traces = TraceSection.of(totals.traces, clock);
    return Html.join(
        Stream.of(
            traces.html(totals.ids(), totals.byOutput.size()),
            gain(report),
            byLead(totals.errors),
            totals.ids() > 1 ? worst(totals.worst, traces) : Html.EMPTY));
  }

  private static Html gain(FitReport report) {
    Double with = report.heldOut().get(FitReport.MODEL);
    Double without = report.heldOut().get(FittedForecast.WITHOUT_INPUTS);
    if (with == null || without == null) {
      return Html.EMPTY;
    }
    var scores = new LinkedHashMap<String, Double>(Map.of("with inputs", with));
    scores.put(FittedForecast.WITHOUT_INPUTS, without);
    double percent = without > 0 ? 100 * (1 - with / without) : 0;
    return Html.section(
        "inputs",
        "What the inputs gained",
        Html.note(
            String.format(
                Locale.ROOT,
                "On the rows that the fit held out, the inputs and any holidays %s the MASE by"
                    + " %.1f%%.",
                percent < 0 ? "raise" : "lower",
                Math.abs(percent))),
        Html.bars(scores));
  }

  private static Html byLead(ScaledErrors errors) {
    double[] own = errors.byLead();
    Chart.Style style = own.length == 1 ? Chart.Style.MARKS : Chart.Style.LINE;
    var chart =
        new Chart(
                "lead",
                Chart.Scale.COUNT,
                IntStream.rangeClosed(1, own.length).asDoubleStream().toArray())
            .with(FitReport.MODEL, style, own);
    errors
        .baselinesByLead()
        .forEach((baseline, scores) -> chart.with(baseline.phrase, style, scores));
    return Html.section(
        "leads",
        "Error by lead",
        Html.note(
            "The absolute error, in units of each series' mean change over a season. Lower is"
                + " better."),
        chart.html(ScaledErrors.METRIC, Chart.Scale.LOG, HEIGHT));
  }

  private static Html worst(List<BacktestTotals.Scored> ids, TraceSection traces) {
    var headings = new ArrayList<>(List.of("Id", ScaledErrors.METRIC));
    ids.get(0).baselines().keySet().forEach(baseline -> headings.add("Of " + baseline.phrase));
    var rows = new ArrayList<List<Object>>();
    for (BacktestTotals.Scored each : ids) {
      var cells =
          new ArrayList<Object>(List.of(traces.link(each.id()), Evaluation.show(each.mase())));
      each.baselines().values().forEach(score -> cells.add(Evaluation.show(score)));
      rows.add(cells);
    }
    return Html.section("worst", "The worst ids", Html.table(headings, rows, rows.size()));
  }
}
