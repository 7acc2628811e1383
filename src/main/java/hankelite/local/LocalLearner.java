package hankelite.local;

import hankelite.Example;
import hankelite.FitOptions;
import hankelite.ForecastOptions;
import hankelite.HankeliteException;
import hankelite.Series;
import hankelite.internal.examples.learn.ExampleLearner;
import hankelite.internal.examples.model.ExampleColumns;
import hankelite.internal.exec.LocalEngine;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.forecast.learn.ForecastLearner;
import hankelite.internal.hankel.search.Fit;
import hankelite.internal.hankel.sums.Batch;
import hankelite.internal.hankel.sums.Batcher;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.rows.SeriesColumns;
import hankelite.internal.rows.SeriesRows;
import hankelite.internal.schema.Interval;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.series.learn.SeriesLearner;
import hankelite.internal.time.Clock;
import hankelite.model.ForecastModel;
import hankelite.model.SeriesModel;
import hankelite.model.VectorModel;
import java.time.ZoneId;
import java.util.List;
import java.util.function.LongFunction;

/** Fits models to data in memory, on this machine's cores and with no Spark on the class path. */
public final class LocalLearner {

  private LocalLearner() {}

  /** Fits a linear 2-RNN to sequences that start from the initial state. */
  public static VectorModel fitVectors(List<Example> examples, FitOptions options) {
    var engine = new LocalEngine();
    List<Example> all = List.copyOf(examples);
    Partitioned<Batch> batches = Batcher.inMemory(all, engine);
    LongFunction<String> describe =
        place -> "Example " + all.get((int) place).id().orElse(Long.toString(place + 1));
    try (var learner =
        ExampleLearner.open(
            new Fit(options, engine, null), batches, ExampleColumns.LISTS, describe)) {
      return learner.learn(ReadOptions.DEFAULT);
    }
  }

  /** Fits a model that predicts the outputs of a series from a window of its rows. */
  public static SeriesModel fitSeries(Series series, FitOptions options) {
    var engine = new LocalEngine();
    SeriesColumns columns = SeriesRows.columnsOf(series, options.horizon());
    try (var learner =
        SeriesLearner.open(
            new Fit(options, engine, null),
            SeriesRows.of(series, columns, ReadOptions.Rules.CURRENT, engine),
            columns,
            Interval.ALL,
            SeriesRows::describe)) {
      return learner.learn(ReadOptions.DEFAULT);
    }
  }

  /** Fits a model that forecasts the outputs of a series, whose inputs are known ahead. */
  public static ForecastModel fitForecast(Series history, ForecastOptions options) {
    if (!history.past().isEmpty()) {
      throw HankeliteException.usage(
          "A forecast reads only inputs that are known ahead. To use past columns, call"
              + " fitSeries.");
    }
    SeriesColumns roles = SeriesRows.columnsOf(history, 1);
    ZoneId zone = roles.time() == null ? null : options.zone().orElse(null);
    SeriesColumns columns =
        roles.keyedBy(roles.id(), roles.time(), zone == null ? Clock.PLAIN : Clock.in(zone));
    Partitioned<RowBlock> rows =
        SeriesRows.of(history, columns, ReadOptions.Rules.CURRENT, new LocalEngine());
    try (var learner =
        ForecastLearner.open(rows, columns, options, Interval.ALL, SeriesRows::describe)) {
      return learner.learn(ReadOptions.ofTimes(null, zone));
    }
  }
}
