package hankelite.internal.experiment;

import java.util.Arrays;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.DoubleUnaryOperator;

/** Panels of curves on logarithmic axes, as SVG, which needs no fonts where it is drawn. */
final class LogLogFigure {
  private static final List<String> COLORS =
      List.of("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#555555");
  private static final int WIDTH = 260;
  private static final int HEIGHT = 240;
  private static final int MARGIN = 64;

  /** Values past these powers of ten are drawn at the edge. */
  private static final int LEAST_POWER = -32;

  private static final int GREATEST_POWER = 2;

  private final List<Integer> xs;
  private final StringBuilder svg = new StringBuilder();

  LogLogFigure(List<Integer> xs) {
    this.xs = xs;
  }

  /**
   * Draws titled panels that have the same curves. Labels are the project's own, and need no
   * escaping.
   */
  String draw(Map<String, Map<String, double[]>> panels, String xLabel, String yLabel) {
    int width = Math.max(3, panels.size()) * (WIDTH + MARGIN) + MARGIN / 2;
    add(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' font-family='sans-serif'"
            + " font-size='12' text-anchor='middle'>",
        width, HEIGHT + 110);
    add("<rect width='100%%' height='100%%' fill='white'/>");
    add("<text transform='translate(14 %d) rotate(-90)'>%s</text>", 30 + HEIGHT / 2, yLabel);
    int left = MARGIN;
    for (Map.Entry<String, Map<String, double[]>> panel : panels.entrySet()) {
      add("<g transform='translate(%d 30)'>", left);
      add("<text x='%d' y='-10' font-weight='bold'>%s</text>", WIDTH / 2, panel.getKey());
      add("<text x='%d' y='%d'>%s</text>", WIDTH / 2, HEIGHT + 36, xLabel);
      drawPanel(List.copyOf(panel.getValue().values()));
      add("</g>");
      left += WIDTH + MARGIN;
    }
    List<String> names = List.copyOf(panels.values().iterator().next().keySet());
    for (int k = 0; k < names.size(); k++) {
      add(
          "<text x='%d' y='%d' fill='%s' font-weight='bold'>● %s</text>",
          (2 * k + 1) * width / (2 * names.size()), HEIGHT + 96, COLORS.get(k), names.get(k));
    }
    return svg.append("</svg>\n").toString();
  }

  private void drawPanel(List<double[]> curves) {
    DoubleSummaryStatistics powers =
        curves.stream()
            .flatMapToDouble(Arrays::stream)
            .map(LogLogFigure::power)
            .summaryStatistics();
    int top = (int) Math.ceil(powers.getMax());
    int bottom = Math.min(top - 1, (int) Math.floor(powers.getMin()));
    DoubleUnaryOperator y = power -> HEIGHT * (top - power) / (top - bottom);
    int stride = 1 + (top - bottom) / 9;
    for (int power = top; power >= bottom; power -= stride) {
      add(
          "<path d='M0 %.1fh%d' stroke='#ddd'/><text x='-20' y='%.1f'>1e%d</text>",
          y.applyAsDouble(power), WIDTH, y.applyAsDouble(power) + 4, power);
    }
    for (int tick = 1; tick <= Collections.max(xs); tick *= 10) {
      if (tick >= Collections.min(xs)) {
        add(
            "<path d='M%.1f 0v%d' stroke='#ddd'/><text x='%.1f' y='%d'>%,d</text>",
            x(tick), HEIGHT, x(tick), HEIGHT + 16, tick);
      }
    }
    add("<rect width='%d' height='%d' fill='none' stroke='#888'/>", WIDTH, HEIGHT);
    for (int k = 0; k < curves.size(); k++) {
      var points = new StringJoiner(" ");
      for (int i = 0; i < xs.size(); i++) {
        points.add(
            String.format(
                Locale.ROOT, "%.1f,%.1f", x(xs.get(i)), y.applyAsDouble(power(curves.get(k)[i]))));
      }
      add(
          "<polyline points='%s' fill='none' stroke='%s' stroke-width='2'/>",
          points, COLORS.get(k));
    }
  }

  private static double power(double value) {
    return Double.isNaN(value)
        ? GREATEST_POWER
        : Math.max(LEAST_POWER, Math.min(GREATEST_POWER, Math.log10(value)));
  }

  private double x(double value) {
    double least = Collections.min(xs);
    return WIDTH * Math.log(value / least) / Math.log(Math.max(2, Collections.max(xs) / least));
  }

  private void add(String format, Object... values) {
    svg.append(String.format(Locale.ROOT, format, values)).append('\n');
  }
}
