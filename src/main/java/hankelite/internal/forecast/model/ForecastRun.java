package hankelite.internal.forecast.model;

import hankelite.internal.exec.Iterators;
import hankelite.internal.forecast.history.Channel;
import hankelite.internal.forecast.history.History;
import hankelite.internal.time.Cadence;
import hankelite.internal.time.Clock;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/** All that a task needs to forecast the ids of one fleet. */
record ForecastRun(
    FittedForecast model, Cadence cadence, Clock clock, Origins origins, double level)
    implements Serializable {

  Iterator<IdForecast> forecasts(History history) {
    return forecasts(history, history.channels(model.season(), model.steps()));
  }

  /** Returns an id's forecasts, lazily. An origin before the id's first value has none. */
  Iterator<IdForecast> forecasts(History history, List<Channel> channels) {
    List<ChannelForecaster> forecasters =
        channels.stream().map(channel -> new ChannelForecaster(model, channel, level)).toList();
    return Iterators.map(
        Arrays.stream(origins.of(history, model.steps()))
            .filter(row -> channels.stream().anyMatch(channel -> channel.endOf(row) > 0))
            .iterator(),
        row ->
            new IdForecast(
                history.id(),
                row,
                history.times()[row],
                cadence.following(history.times(), row, model.steps(), clock),
                model.outputs(),
                forecasters.stream().map(forecaster -> forecaster.after(row)).toList()));
  }
}
