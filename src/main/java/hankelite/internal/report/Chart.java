package hankelite.internal.report;

import hankelite.internal.store.Json;
import hankelite.internal.time.Clock;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A chart's description, which report.js hands to uPlot in the browser. */
public final class Chart {
  private static final int MAX_LABEL = 50;

  /** Values that span more than this factor are shown on a logarithmic axis, if they may be. */
  private static final double WIDE_RANGE = 8;

  /** Past this size the difference of two values could overflow. */
  private static final double LARGEST = 1e300;

  /** On a logarithmic axis, zero is drawn at this share of the largest value. */
  private static final double ZERO = 1e-18;

  /** Seconds from 1970 to the year 9999, past which a time is drawn as a number. */
  private static final double LAST_DATE = 2.5e11;

  private static final int MAX_OFFSETS = 200;

  /** The digits that a rounded chart keeps of its values' range. */
  private static final int DIGITS = 5;

  public enum Scale {
    LINEAR,
    COUNT,
    /** Seconds since 1970, shown in UTC unless the chart is {@link #alongTime} on another clock. */
    DATE,
    /** For values that are never negative; it is linear where they are alike. */
    LOG
  }

  public enum Style {
    LINE,
    GUIDE,
    MARKS,
    FADED,
    DOTS,
    RING,
    ALARMS,
    /** The lower and then the upper edge of a band. */
    BOUND,
    BARS
  }

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Curve(String label, Style style, double[] values) {}

  private final String xLabel;
  private final Scale xScale;
  private final double[] x;
  private final ZoneId zone;
  private boolean rounded;
  private final List<Curve> curves = new ArrayList<>();

  /** Starts a chart over increasing values of x. */
  public Chart(String xLabel, Scale xScale, double[] x) {
    this(xLabel, xScale, x, ZoneOffset.UTC);
  }

  private Chart(String xLabel, Scale xScale, double[] x, ZoneId zone) {
    this.zone = zone;
    this.xLabel = xLabel;
    this.xScale = xScale;
    this.x = x;
  }

  /** Starts a chart over increasing times, which it shows as the clock does. */
  public static Chart alongTime(Clock clock, double[] times) {
    return new Chart("time", clock.dated() ? Scale.DATE : Scale.LINEAR, times, clock.zoneOrUtc());
  }

  /** Keeps only the digits that a reader can tell apart, for pages with many charts. */
  public Chart rounded() {
    rounded = true;
    return this;
  }

  /** Adds one value for each x, or for each of the last ones. NaN leaves a gap. */
  public Chart with(String label, Style style, double[] values) {
    curves.add(new Curve(label, style, values));
    return this;
  }

  public Html html(String yLabel, Scale yScale, int height) {
    DoubleSummaryStatistics range =
        curves.stream()
            .flatMapToDouble(curve -> Arrays.stream(curve.values))
            .filter(Chart::isDrawable)
            .summaryStatistics();
    if (range.getCount() == 0 || !Arrays.stream(x).allMatch(Chart::isDrawable)) {
      return Html.note("The values are too large to draw.");
    }
    boolean alike = range.getMax() <= WIDE_RANGE * Math.max(range.getMin(), 1 / LARGEST);
    Scale scale = yScale == Scale.LOG && alike ? Scale.LINEAR : yScale;
    double floor = scale == Scale.LOG ? ZERO * range.getMax() : -LARGEST;
    boolean dated = xScale == Scale.DATE && Arrays.stream(x).allMatch(t -> Math.abs(t) < LAST_DATE);
    var json = new LinkedHashMap<String, Object>();
    json.put("height", height);
    json.put("xLabel", Html.clip(xLabel, MAX_LABEL));
    json.put("xScale", (xScale == Scale.DATE && !dated ? Scale.LINEAR : xScale).name());
    if (dated) {
      json.put("zone", zone.equals(ZoneOffset.UTC) ? "UTC" : zone.getId());
      json.put("offsets", Clock.in(zone).offsets(x[0], x[x.length - 1], MAX_OFFSETS));
    }
    json.put("yLabel", Html.clip(yLabel, MAX_LABEL));
    json.put("yScale", scale.name());
    json.put("x", Arrays.stream(x).mapToObj(Chart::shortest).toList());
    double span = scale == Scale.LOG ? 0 : range.getMax() - range.getMin();
    json.put("series", curves.stream().map(curve -> describe(curve, floor, span)).toList());
    return Html.of(
        "<div role=\"figure\" aria-label=\"%s against %s\" data-chart=\"%s\"></div>",
        yLabel, xLabel, Html.whole(Json.line(json)));
  }

  private Map<String, Object> describe(Curve curve, double floor, double span) {
    var values = new ArrayList<@Nullable Number>();
    for (double value : curve.values) {
      values.add(isDrawable(value) ? shortest(round(Math.max(floor, value), span)) : null);
    }
    String label = Html.clip(curve.label, MAX_LABEL);
    return new TreeMap<>(Map.of("label", label, "style", curve.style.name(), "values", values));
  }

  private double round(double value, double span) {
    if (!rounded) {
      return value;
    }
    int offset =
        span > 0 && Math.abs(value) > span
            ? (int) Math.ceil(Math.log10(Math.abs(value) / span))
            : 0;
    return new BigDecimal(value, new MathContext(DIGITS + offset)).doubleValue();
  }

  /** Whole numbers, such as times, are written without a fraction or an exponent. */
  private static Number shortest(double value) {
    return value == Math.rint(value) && Math.abs(value) < 1e15
        ? (Number) (long) value
        : (Number) value;
  }

  private static boolean isDrawable(double value) {
    return Math.abs(value) < LARGEST;
  }
}
