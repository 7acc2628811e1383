package hankelite.internal.forecast.model;

import hankelite.HankeliteException;
import hankelite.internal.exec.Fold;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.forecast.history.Channel;
import hankelite.internal.forecast.history.History;
import hankelite.internal.forecast.history.Horizon;
import hankelite.internal.forecast.history.Panel;
import hankelite.internal.schema.Counted;
import hankelite.model.ForecastScore;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/**
 * The pass that forecasts each id from rolling origins, and sums the errors.
 *
 * @param drawn whether to keep some forecasts for a report
 */
public record Backtest(ForecastRun run, boolean drawn) implements Fold<History, BacktestTotals> {
  public Backtest(ForecastRun run) {
    this(run, false);
  }

  record IdScore(
      String id, String output, double mase, double baselineMase, double bias, double coverage)
      implements ForecastScore, Serializable {}

  /** Returns the refusal of a backtest without any origin. */
  public static HankeliteException nothingToTest(int steps) {
    return HankeliteException.badData(
        "No id has %s to backtest on, after at least one row of history. Pass the history too, and"
            + " a --from that lies within it and leaves that many rows.",
        Counted.of(steps, "row"));
  }

  @Override
  public BacktestTotals over(Iterator<History> histories) {
    var totals = new BacktestTotals(run.model().horizon(), run.outputs(), run.level());
    histories.forEachRemaining(history -> add(history, totals));
    totals.traces.prune();
    return totals;
  }

  /** Returns the scores of each id's outputs, which are made where its rows are. */
  public Partitioned<List<ForecastScore>> scores(Panel panel) {
    return panel.histories().map(this::scores);
  }

  private List<ForecastScore> scores(History history) {
    List<Scored> outputs = scored(history, forecast -> {});
    var scores = new ArrayList<ForecastScore>();
    for (int output = 0; output < outputs.size(); output++) {
      Scored each = outputs.get(output);
      if (!each.own.isEmpty()) {
        double baseline = Collections.min(each.scaled.baselines().values());
        scores.add(
            new IdScore(
                history.id(),
                run.outputs().get(output),
                each.scaled.mase(),
                baseline,
                each.own.bias(),
                each.own.coverage()));
      }
    }
    return scores;
  }

  private List<Scored> scored(History history, Consumer<IdForecast> each) {
    List<Scored> outputs =
        run.outputs().stream().map(name -> new Scored(run.model().horizon())).toList();
    run.forecasts(history)
        .forEachRemaining(
            next -> {
              each.accept(next.forecast());
              for (int output = 0; output < outputs.size(); output++) {
                outputs
                    .get(output)
                    .add(
                        next.forecast(), output, next.channels().get(output), next.leads()[output]);
              }
            });
    return outputs;
  }

  private void add(History history, BacktestTotals totals) {
    var last = new AtomicReference<IdForecast>();
    List<Scored> outputs =
        scored(
            history,
            forecast -> {
              last.set(forecast);
              totals.forecasts++;
            });
    var errors = new ScaledErrors(run.model().horizon());
    for (int output = 0; output < outputs.size(); output++) {
      errors.merge(outputs.get(output).scaled);
      totals.byOutput.get(output).merge(outputs.get(output).own);
    }
    if (errors.count() > 0) {
      totals.addId(history.id(), errors);
      if (drawn) {
        totals.traces.add(Trace.of(history, Objects.requireNonNull(last.get()), errors.mase()));
      }
    }
  }

  /** The errors of one channel. */
  private static final class Scored {
    private final ScaledErrors scaled;
    private final OutputErrors own = new OutputErrors();
    private double scale;

    Scored(Horizon horizon) {
      scaled = new ScaledErrors(horizon);
    }

    void add(IdForecast forecast, int output, Channel channel, int[] leads) {
      Band band = forecast.bands().get(output);
      if (band.isBlank()) {
        return;
      }
      int end = channel.endOf(forecast.row());
      // Less than two seasons say little of the scale, so a young id's is that of all its rows.
      scale =
          scale > 0 ? scale : channel.scale(end > 2 * channel.season() ? end : channel.length());
      double[] predicted = band.predicted();
      double[] lower = band.bound(forecast.level(), -1);
      double[] upper = band.bound(forecast.level(), 1);
      for (int k = 0; k < leads.length; k++) {
        double actual = forecast.actual()[output][k];
        if (!Double.isNaN(actual)) {
          double ofLastValue = Math.abs(channel.values()[end - 1] - actual);
          double ofLastSeason = Math.abs(channel.lastSeason(end, leads[k]) - actual);
          scaled.add(
              k,
              Math.abs(predicted[k] - actual) / scale,
              ofLastValue / scale,
              ofLastSeason / scale);
          own.add(actual, predicted[k], lower[k], upper[k], ofLastValue, ofLastSeason);
        }
      }
    }
  }

  @Override
  public long resultBytes() {
    return drawn ? TraceSample.BYTES : Fold.super.resultBytes();
  }

  @Override
  public BacktestTotals merge(BacktestTotals earlier, BacktestTotals later) {
    return earlier.merge(later);
  }
}
