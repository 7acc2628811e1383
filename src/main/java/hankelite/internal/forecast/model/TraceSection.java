package hankelite.internal.forecast.model;

import hankelite.internal.quality.Evaluation;
import hankelite.internal.report.Chart;
import hankelite.internal.report.Html;
import hankelite.internal.report.Panels;
import hankelite.internal.time.Clock;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** The part of a report in which a reader chooses an id, and sees its forecast with the band. */
final class TraceSection {
  private static final String ID = "forecasts";
  private static final String TITLE = "History, forecast and band";
  private static final int HEIGHT = 240;
  private static final int MAX_ID = 80;

  static final Html WITHOUT_INPUT = Html.awaitingInput(ID, TITLE);

  private final TraceSample sample;
  private final Panels panels = new Panels(1);

  /** The panel of each id that has one. */
  private final Map<String, Integer> places = new HashMap<>();

  private TraceSection(TraceSample sample) {
    this.sample = sample;
  }

  /** Draws as many traces as the page has room for, from the largest and the worst in turn. */
  static TraceSection of(TraceSample sample, Clock clock) {
    var section = new TraceSection(sample);
    var wanted = new LinkedHashMap<String, Trace>();
    List<Trace> largest = sample.largest();
    List<Trace> worst = sample.worst();
    for (int k = 0; k < largest.size(); k++) {
      Stream.of(largest.get(k), worst.get(k))
          .forEach(trace -> wanted.putIfAbsent(trace.id(), trace));
    }
    sample.first().forEach(trace -> wanted.putIfAbsent(trace.id(), trace));
    wanted.forEach(
        (id, trace) ->
            section
                .panels
                .add(charts(trace, clock), label(trace))
                .ifPresent(place -> section.places.put(id, place)));
    return section;
  }

  /** Returns an id as a button that shows its forecast, or as text if it has no panel. */
  Object link(String id) {
    Integer place = places.get(id);
    return place == null ? id : Panels.button(place, Html.clip(id, MAX_ID));
  }

  Html html(long ids, int outputs) {
    String offered =
        ids <= panels.size()
            ? ""
            : String.format(
                Locale.ROOT,
                " The page holds %,d of the %,d ids; predict --every writes them all.",
                panels.size(),
                ids);
    return Html.section(
        ID,
        TITLE,
        Html.note("The last forecast of the backtest; drag to zoom." + offered),
        ids == 1 ? Html.EMPTY : choice(),
        panels.html(),
        Html.omitted(outputs, Trace.MAX_OUTPUTS));
  }

  private Html choice() {
    List<Trace> first = sample.first();
    Html groups =
        first.size() <= sample.largest().size()
            ? group("Largest first", sample.largest())
            : Html.join(
                Stream.of(
                    group("The largest", sample.largest()),
                    group("The worst", sample.worst()),
                    group("In order of id", first)));
    return Html.of("<label>Id <select id=\"choice\">%s</select></label>", groups);
  }

  private Html group(String title, List<Trace> traces) {
    return Html.of(
        "<optgroup label=\"%s\">%s</optgroup>",
        title,
        Html.join(
            traces.stream()
                .filter(trace -> places.containsKey(trace.id()))
                .map(
                    trace ->
                        Html.of(
                            "<option value=\"%d\">%s</option>",
                            Objects.requireNonNull(places.get(trace.id())), label(trace)))));
  }

  private static String label(Trace trace) {
    return Html.clip(trace.id(), MAX_ID) + " (MASE " + Evaluation.show(trace.mase()) + ")";
  }

  private static Html charts(Trace trace, Clock clock) {
    return Html.join(
        trace.outputs().stream()
            .map(
                output ->
                    Html.of(
                        "<h3>%s</h3>%s",
                        (trace.id().isEmpty() ? "" : Html.clip(trace.id(), MAX_ID) + ": ")
                            + output.name(),
                        Chart.alongTime(clock, trace.times())
                            .with("actual", Chart.Style.GUIDE, output.actual())
                            .with(
                                "forecast",
                                output.predicted().length == 1
                                    ? Chart.Style.MARKS
                                    : Chart.Style.LINE,
                                output.predicted())
                            .with("lower", Chart.Style.BOUND, output.lower())
                            .with("upper", Chart.Style.BOUND, output.upper())
                            .rounded()
                            .html(output.name(), Chart.Scale.LINEAR, HEIGHT))));
  }
}
