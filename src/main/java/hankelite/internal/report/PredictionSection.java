package hankelite.internal.report;

import hankelite.internal.report.Points.Point;
import hankelite.internal.time.Clock;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Predicted against actual values, with their residuals. */
public final class PredictionSection {
  private static final String ID = "predictions";
  private static final String TITLE = "Predicted against actual";
  public static final Html WITHOUT_INPUT = Html.awaitingInput(ID, TITLE);

  private static final int BINS = 31;
  private static final int HEIGHT = 220;

  private PredictionSection() {}

  /** With a clock, it also follows one record along time. */
  public static Html of(Points points, List<String> outputs, @Nullable Clock clock) {
    List<Point> sample = points.sample();
    Stream<Html> charts =
        IntStream.range(0, Math.min(outputs.size(), Points.MAX_OUTPUTS))
            .mapToObj(
                o ->
                    Html.of(
                        "<h3>%s</h3>%s%s",
                        outputs.get(o),
                        clock == null
                            ? Html.EMPTY
                            : trace(points.trace(), o, outputs.get(o), clock),
                        Html.pair(scatter(sample, o), residuals(sample, o))));
    String caption =
        String.format(
            Locale.ROOT,
            "%sThe scatter plot and the residuals show %s %,d predictions.",
            clock == null ? "" : traceCaption(points.trace()),
            sample.size() == points.count()
                ? "all"
                : String.format(Locale.ROOT, "a random %,d of", sample.size()),
            points.count());
    return Html.section(
        ID,
        TITLE,
        Html.note(caption),
        Html.join(charts),
        Html.omitted(outputs.size(), Points.MAX_OUTPUTS));
  }

  private static String traceCaption(List<Point> trace) {
    String record = trace.get(0).place().record();
    return String.format(
        Locale.ROOT,
        "The lines follow the first %,d predicted rows%s; drag to zoom. ",
        trace.size(),
        record.isEmpty() ? "" : " of record " + Html.clip(record, 60));
  }

  private static Html trace(List<Point> trace, int output, String name, Clock clock) {
    boolean timed = !Double.isNaN(trace.get(0).place().time());
    DoubleStream.Builder x = DoubleStream.builder();
    DoubleStream.Builder actual = DoubleStream.builder();
    DoubleStream.Builder predicted = DoubleStream.builder();
    long following = trace.get(0).place().step();
    for (Point point : trace) {
      double at = timed ? point.place().time() : point.place().step() + 1.0;
      if (point.place().step() != following) {
        // A line must not bridge rows that have no prediction.
        x.add(at);
        actual.add(Double.NaN);
        predicted.add(Double.NaN);
      }
      x.add(at);
      actual.add(point.actual()[output]);
      predicted.add(point.predicted()[output]);
      following = point.place().step() + 1;
    }
    double[] places = x.build().toArray();
    return (timed ? Chart.alongTime(clock, places) : new Chart("row", Chart.Scale.COUNT, places))
        .with("actual", Chart.Style.GUIDE, actual.build().toArray())
        .with("predicted", Chart.Style.LINE, predicted.build().toArray())
        .html(name, Chart.Scale.LINEAR, HEIGHT);
  }

  private static Html scatter(List<Point> sample, int output) {
    List<Point> sorted =
        sample.stream()
            .sorted(Comparator.comparingDouble(point -> point.actual()[output]))
            .toList();
    double[] actual = sorted.stream().mapToDouble(point -> point.actual()[output]).toArray();
    return new Chart("actual", Chart.Scale.LINEAR, actual)
        .with("exact", Chart.Style.GUIDE, actual)
        .with(
            "predicted",
            Chart.Style.DOTS,
            sorted.stream().mapToDouble(point -> point.predicted()[output]).toArray())
        .html("predicted", Chart.Scale.LINEAR, HEIGHT);
  }

  /** Returns a histogram whose middle bin is centered on zero, so that a bias shows. */
  private static Html residuals(List<Point> sample, int output) {
    double[] residuals =
        sample.stream().mapToDouble(p -> p.actual()[output] - p.predicted()[output]).toArray();
    double largest = Arrays.stream(residuals).map(Math::abs).max().orElseThrow();
    int middle = BINS / 2;
    double width = largest > 0 ? largest / middle : 1;
    var counts = new double[BINS];
    for (double residual : residuals) {
      counts[middle + (int) Math.max(-middle, Math.min(middle, Math.round(residual / width)))]++;
    }
    double[] centers =
        IntStream.range(0, BINS).mapToDouble(bin -> (bin - middle) * width).toArray();
    return new Chart("residual: actual − predicted", Chart.Scale.LINEAR, centers)
        .with("count", Chart.Style.BARS, counts)
        .html("count", Chart.Scale.COUNT, HEIGHT);
  }
}
