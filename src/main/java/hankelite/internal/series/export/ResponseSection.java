package hankelite.internal.series.export;

import hankelite.HankeliteException;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.quality.Evaluation;
import hankelite.internal.report.Chart;
import hankelite.internal.report.Html;
import hankelite.internal.series.model.FittedSeries;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The part of a report that shows how the outputs answer the inputs at the mean operating point.
 */
public final class ResponseSection {
  private static final String ID = "response";
  private static final String TITLE = "Response at the mean operating point";
  private static final int MOST_DRAWN = 4;
  private static final int MOST_GAINS = 40;
  private static final int MOST_MODES = 5;
  private static final int POINTS = 300;
  private static final int HEIGHT = 220;

  /** The work grows as the cube of the states, and past this many would hold up the report. */
  private static final int MOST_STATES = 400;

  /** What time is counted in. */
  private enum Unit {
    SECONDS("seconds", "Hz"),
    TIME("units of time", "cycles in a unit of time"),
    ROWS("rows", "cycles a row");

    final String plural;
    final String frequency;

    Unit(String plural, String frequency) {
      this.plural = plural;
      this.frequency = frequency;
    }
  }

  private ResponseSection() {}

  /** Returns the section, which is absent where no numeric input drives the model. */
  public static Html of(FittedSeries model) {
    OperatingPoint at = OperatingPoint.of(model.code(), Map.of());
    if (model.columns().inputs().stream().noneMatch(at.names()::contains)) {
      return Html.EMPTY;
    }
    int states = model.dynamics().stateMap(model.code()).states();
    if (states > MOST_STATES) {
      return Html.section(
          ID,
          TITLE,
          Html.note(
              "As matrices, the model has %d states, and a report draws up to %d. Use export --format linear."
                  .formatted(states, MOST_STATES)));
    }
    LinearPlant exact;
    try {
      exact = LinearPlant.of(model, at);
    } catch (HankeliteException none) {
      return Html.section(ID, TITLE, Html.note(String.valueOf(none.getMessage())));
    }
    LinearPlant plant = exact.reduced(1e-7);
    double dt = model.code().step() > 0 ? model.code().step() : 1;
    Unit unit =
        model.columns().clock().dated()
            ? Unit.SECONDS
            : model.code().step() > 0 ? Unit.TIME : Unit.ROWS;
    int rows = Modes.settlingRows(plant);
    List<double[]> poles = Modes.carrying(plant, rows);
    int stride = 1 + rows / POINTS;
    List<Matrix> steps = plant.stepResponses(stride, 1 + rows / stride);
    double[] times = IntStream.range(0, steps.size()).mapToDouble(k -> dt * stride * k).toArray();
    double[] cycles = cycles(rows);
    Matrix none = plant.d().scaled(Double.NaN);
    List<Matrix> sizes =
        Arrays.stream(cycles)
            .mapToObj(each -> plant.gainsAt(2 * Math.PI * each).orElse(none))
            .toList();
    var charts = new ArrayList<Html>();
    for (int o = 0; o < Math.min(MOST_DRAWN, model.outputs().size()); o++) {
      var byTime = new Chart(unit.plural + " after a step of 1", Chart.Scale.LINEAR, times);
      var byFrequency =
          new Chart(
              "frequency, " + unit.frequency, Chart.Scale.LOG, Vectors.scaled(cycles, 1 / dt));
      Html pair =
          Html.pair(
              byInput(byTime, at, steps, o).html("step response", Chart.Scale.LINEAR, HEIGHT),
              byInput(byFrequency, at, sizes, o)
                  .html("frequency response", Chart.Scale.LOG, HEIGHT));
      charts.add(Html.of("<h3>%s</h3>%s", model.outputs().get(o), pair));
    }
    return Html.section(
        ID,
        TITLE,
        Html.note(
            "The model is linearized where it settles with every input at its mean in training."
                + " export --format linear writes the matrices."),
        Html.join(exact.warnings(model).stream().map(Html::note)),
        Html.join(charts.stream()),
        Html.omitted(Math.max(model.outputs().size(), at.names().size()), MOST_DRAWN),
        Html.pair(gains(exact, model.outputs()), timeConstants(poles, dt, unit.plural)));
  }

  /** Returns frequencies in cycles a row, from below those of so many rows up to Nyquist's. */
  private static double[] cycles(int rows) {
    double lowest = 0.1 / rows;
    return IntStream.rangeClosed(0, POINTS)
        .mapToDouble(k -> lowest * Math.pow(0.5 / lowest, (double) k / POINTS))
        .toArray();
  }

  private static Chart byInput(Chart chart, OperatingPoint at, List<Matrix> points, int output) {
    IntStream.range(0, Math.min(MOST_DRAWN, at.names().size()))
        .forEach(
            input ->
                chart.with(
                    at.names().get(input),
                    Chart.Style.LINE,
                    points.stream().mapToDouble(point -> point.get(output, input)).toArray()));
    return chart;
  }

  private static Html gains(LinearPlant plant, List<String> outputs) {
    var rows = new ArrayList<List<String>>();
    plant
        .steadyGains()
        .ifPresent(
            gains -> {
              for (int k = 0; k < gains.data().length; k++) {
                int input = k % gains.columns();
                rows.add(
                    List.of(
                        plant.at().names().get(input),
                        Evaluation.show(plant.at().values()[input]),
                        outputs.get(k / gains.columns()),
                        Evaluation.show(gains.data()[k])));
              }
            });
    return Html.of(
        "<div><h3>Steady gains</h3>%s</div>",
        Html.table(List.of("Input", "At", "Output", "Gain"), rows, MOST_GAINS));
  }

  private static Html timeConstants(List<double[]> poles, double dt, String unit) {
    List<List<String>> rows =
        poles.stream()
            .map(
                pole ->
                    List.of(
                        Modes.modulus(pole) < 1
                            ? Evaluation.show(-dt / Math.log(Modes.modulus(pole)))
                            : "unstable",
                        pole[1] == 0 && pole[0] > 0
                            ? "none"
                            : Evaluation.show(2 * Math.PI * dt / Math.atan2(pole[1], pole[0]))))
            .toList();
    return Html.of(
        "<div><h3>Time constants, in %s</h3>%s%s</div>",
        unit,
        Html.note(
            rows.isEmpty()
                ? "None: the inputs act at once, or hardly at all."
                : "Those of the fewest modes that give the step responses, after any dead time."),
        rows.isEmpty()
            ? Html.EMPTY
            : Html.table(List.of("Time constant", "Period of oscillation"), rows, MOST_MODES));
  }
}
