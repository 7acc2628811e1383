package hankelite.internal.forecast.model;

import hankelite.FitReport;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.quality.Evaluation;
import hankelite.internal.report.Chart;
import hankelite.internal.report.Html;
import hankelite.internal.time.Clock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The part of a report that draws a backtest: forecasts with their bands, and the error by lead.
 */
public final class BacktestSection {
  private static final String ID = "forecasts";
  private static final String TITLE = "History, forecast and band";

  public static final Html WITHOUT_INPUT = Html.awaitingInput(ID, TITLE);

  private static final int HEIGHT = 220;
  private static final int WORST_DRAWN = 2;

  private BacktestSection() {}

  public static Html of(BacktestTotals totals, Clock clock) {
    var drawn = new LinkedHashMap<String, Trace>();
    Stream.concat(Stream.ofNullable(totals.first), totals.worst.stream().limit(WORST_DRAWN))
        .forEach(each -> drawn.putIfAbsent(each.id(), each.trace()));
    boolean several = totals.worst.size() > 1;
    return Html.join(
        Stream.of(
            Html.section(
                ID,
                TITLE,
                Html.note(
                    "The last forecast of the backtest"
                        + (several ? ", for the first id and the worst ones" : "")
                        + "; drag to zoom."),
                Html.join(drawn.values().stream().map(trace -> charts(trace, clock))),
                Html.omitted(
                    totals.worst.get(0).trace().forecast().outputs().size(), Trace.MAX_OUTPUTS)),
            byLead(totals.errors),
            several ? worst(totals.worst) : Html.EMPTY));
  }

  private static Html charts(Trace trace, Clock clock) {
    IdForecast forecast = trace.forecast();
    double[] future = forecast.times();
    double[] x =
        DoubleStream.concat(
                Arrays.stream(trace.times()).filter(time -> time <= forecast.origin()),
                Arrays.stream(future))
            .toArray();
    // A measured row is drawn at the step that it is nearest to.
    double near = (future[0] - forecast.origin()) / 2;
    var charts = new ArrayList<Html>();
    for (int output = 0; output < trace.values().length; output++) {
      Band band = forecast.bands().get(output);
      String name = forecast.outputs().get(output);
      if (!band.isBlank()) {
        Html chart =
            Chart.alongTime(clock, x)
                .with(
                    "actual", Chart.Style.GUIDE, at(x, trace.times(), trace.values()[output], near))
                .with("forecast", Chart.Style.LINE, at(x, future, band.predicted(), near))
                .with("lower", Chart.Style.BOUND, at(x, future, forecast.lower(name), near))
                .with("upper", Chart.Style.BOUND, at(x, future, forecast.upper(name), near))
                .html(name, Chart.Scale.LINEAR, HEIGHT);
        charts.add(
            Html.of(
                "<h3>%s</h3>%s",
                forecast.id().isEmpty() ? name : forecast.id() + ": " + name, chart));
      }
    }
    return Html.join(charts.stream());
  }

  /** Returns the values whose times lie within {@code near} of each x, and NaN elsewhere. */
  private static double[] at(double[] x, double[] times, double[] values, double near) {
    return Vectors.map(
        x,
        time -> {
          int found = Arrays.binarySearch(times, time);
          int row = found >= 0 ? found : -Arrays.binarySearch(times, time - near) - 1;
          return row >= 0 && row < times.length && Math.abs(times[row] - time) < near
              ? values[row]
              : Double.NaN;
        });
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

  private static Html worst(List<BacktestTotals.Scored> ids) {
    var headings = new ArrayList<>(List.of("Id", ScaledErrors.METRIC));
    ids.get(0).baselines().keySet().forEach(baseline -> headings.add("Of " + baseline.phrase));
    var rows = new ArrayList<List<String>>();
    for (BacktestTotals.Scored each : ids) {
      var cells = new ArrayList<>(List.of(each.id(), Evaluation.show(each.mase())));
      each.baselines().values().forEach(score -> cells.add(Evaluation.show(score)));
      rows.add(cells);
    }
    return Html.section("worst", "The worst ids", Html.table(headings, rows, rows.size()));
  }
}
