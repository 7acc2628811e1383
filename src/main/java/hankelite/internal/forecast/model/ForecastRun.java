package hankelite.internal.forecast.model;

import hankelite.HankeliteException;
import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.forecast.history.Channel;
import hankelite.internal.forecast.history.History;
import hankelite.internal.forecast.history.Panel;
import hankelite.internal.forecast.proposals.Describer;
import hankelite.internal.forecast.proposals.Description;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.schema.Limits;
import hankelite.internal.time.OpenHours;
import hankelite.internal.time.Timetable;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a task needs to forecast the ids of one panel.
 *
 * @param level the share of values that an interval should hold
 */
public record ForecastRun(Ensemble model, List<String> outputs, Origins origins, double level)
    implements Serializable {

  /** A forecast, with each output's channel and its leads there, by which a backtest scores it. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record WithChannels(IdForecast forecast, List<Channel> channels, int[][] leads) {}

  public ForecastRun {
    Limits.requireLevel(level);
  }

  public static void requireQuantiles(List<Double> probabilities) {
    for (double each : probabilities) {
      if (!(Math.abs(2 * each - 1) <= Limits.HIGHEST_LEVEL + 1e-12)
          || Collections.frequency(probabilities, each) > 1) {
        throw HankeliteException.usage(
            "Quantiles must differ, and lie from 0.0005 to 0.9995, as in 0.1,0.5,0.9. %s does not.",
            each);
      }
    }
  }

  /** Returns forecasts by id and then by origin. Each is made where its id's rows are. */
  public Partitioned<IdForecast> forecasts(Panel panel) {
    return panel
        .histories()
        .transform(
            (partition, ids) ->
                Iterators.map(Iterators.flatMap(ids, this::forecasts), WithChannels::forecast));
  }

  /** Returns an id's forecasts, lazily. */
  Iterator<WithChannels> forecasts(History history) {
    var id = new OneId(history);
    return Iterators.map(
        Arrays.stream(origins.of(history, id.timetable, model.horizon().steps())).iterator(),
        id::after);
  }

  private final class OneId {
    private final History history;
    private final Timetable timetable;
    private @Nullable OpenHours hours;
    private List<Channel> channels = List.of();
    private List<Describer> describers = List.of();

    OneId(History history) {
      this.history = history;
      timetable = history.timetable();
    }

    WithChannels after(int row) {
      OpenHours open = timetable.upTo(row);
      if (hours == null || !open.isSameAs(hours)) {
        hours = open;
        channels = history.channels(model.horizon(), timetable, open);
        describers = channels.stream().map(model::describer).toList();
      }
      Timetable.Ahead ahead = timetable.after(row, model.horizon().steps(), open);
      int[] rows = history.rowsOn(ahead.steps());
      var leads = new int[channels.size()][];
      var bands = new ArrayList<Band>();
      var actual = new double[channels.size()][rows.length];
      for (int output = 0; output < channels.size(); output++) {
        Channel channel = channels.get(output);
        int end = channel.endOf(row);
        leads[output] = end == 0 ? Vectors.range(rows.length) : channel.leads(row, ahead.slots());
        List<Description> described =
            end == 0
                ? List.of()
                : describe(describers.get(output), end, leads[output], rows, ahead.times());
        bands.add(new Band(model, described, leads[output]));
        double[] values = history.values()[output];
        Arrays.setAll(actual[output], k -> rows[k] < 0 ? Double.NaN : values[rows[k]]);
      }
      return new WithChannels(
          new IdForecast(
              history.id(),
              row,
              history.times()[row],
              ahead.times(),
              outputs,
              bands,
              actual,
              level),
          channels,
          leads);
    }

    /**
     * Leads skip places where the clocks change, and where an output has ended before the others.
     */
    private static List<Description> describe(
        Describer describer, int end, int[] leads, int[] rows, double[] times) {
      int count = Arrays.stream(leads).max().orElseThrow() + 1;
      var rowsByLead = new int[count];
      Arrays.fill(rowsByLead, -1);
      double[] timesByLead = Vectors.filled(count, Double.NaN);
      for (int k = 0; k < leads.length; k++) {
        rowsByLead[leads[k]] = rows[k];
        timesByLead[leads[k]] = times[k];
      }
      return describer.at(end, rowsByLead, timesByLead);
    }
  }
}
