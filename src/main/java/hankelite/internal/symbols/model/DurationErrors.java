package hankelite.internal.symbols.model;

import hankelite.internal.exec.Fold;
import hankelite.internal.exec.Iterators;
import hankelite.internal.quality.Baseline;
import hankelite.internal.quality.Gate;
import hankelite.internal.schema.TimeUnits;
import hankelite.internal.symbols.context.Outlook;
import hankelite.internal.symbols.context.Timing;
import hankelite.model.CaseEvent;
import hankelite.model.Durations;
import java.io.Serializable;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;

/**
 * How far a model's durations lie from the true ones, after each prefix that an event followed.
 * Only a case that has ended has a true remaining time.
 */
public record DurationErrors(Errors waits, Errors remaining) implements Serializable {
  /**
   * Sums of the absolute errors of one duration.
   *
   * @param medians those of the training median after the last symbol
   * @param covered how many of the durations lay within their intervals
   */
  public record Errors(long count, double model, double medians, long covered)
      implements Serializable {
    private static final Errors NONE = new Errors(0, 0, 0, 0);

    /** Times near today's date are held to less than this many seconds. */
    private static final double ROUNDING = 1e-6;

    private static Errors of(
        double actual, DoubleUnaryOperator quantile, double median, double level) {
      boolean covered =
          quantile.applyAsDouble((1 - level) / 2) - ROUNDING <= actual
              && actual <= quantile.applyAsDouble((1 + level) / 2) + ROUNDING;
      return new Errors(
          1,
          Math.abs(actual - quantile.applyAsDouble(0.5)),
          Math.abs(actual - median),
          covered ? 1 : 0);
    }

    private Errors plus(Errors other) {
      return new Errors(
          count + other.count,
          model + other.model,
          medians + other.medians,
          covered + other.covered);
    }

    private Gate gate(String name) {
      TimeUnits.Handy unit = TimeUnits.handy(medians / count);
      double each = count * unit.seconds();
      return new Gate(
          name + " MAE",
          " " + unit.name(),
          model / each,
          Map.of(Baseline.MEDIANS, medians / each),
          ROUNDING / unit.seconds(),
          1,
          false);
    }
  }

  /** The pass that measures a model with durations, and its intervals of some level. */
  public record Pass(FittedAutomaton model, double level)
      implements Fold<Sequences, DurationErrors> {
    @Override
    public DurationErrors over(Iterator<Sequences> blocks) {
      Errors[] errors = {Errors.NONE, Errors.NONE};
      Prefix prefix = model.prefix();
      Timing timing = model.timingOrRefuse();
      Iterators.flatMap(blocks, Sequences::cases)
          .forEachRemaining(events -> add(events, prefix, timing, errors));
      return new DurationErrors(errors[0], errors[1]);
    }

    private void add(List<CaseEvent> events, Prefix prefix, Timing timing, Errors[] into) {
      boolean ended = !model.endings().isOpen(events);
      prefix.run(
          model.encode(events),
          events,
          (length, outcome) -> {
            if (length < events.size() && prefix.isTimed()) {
              Durations durations = prefix.outlook(0, Outlook.Stage.OPEN);
              int last = prefix.context().lastSymbol();
              double now = prefix.context().lastTime();
              into[0] =
                  into[0].plus(
                      Errors.of(
                          events.get(length).time() - now,
                          durations::untilNext,
                          timing.medianWait(last),
                          level));
              if (ended) {
                double left = events.get(events.size() - 1).time() - now;
                into[1] =
                    into[1].plus(
                        Errors.of(left, durations::untilEnd, timing.medianRemaining(last), level));
              }
            }
          });
    }

    @Override
    public DurationErrors merge(DurationErrors earlier, DurationErrors later) {
      return new DurationErrors(
          earlier.waits.plus(later.waits), earlier.remaining.plus(later.remaining));
    }
  }

  private Map<String, Errors> measured() {
    var measured = new LinkedHashMap<String, Errors>();
    measured.put("wait", waits);
    measured.put("remaining", remaining);
    measured.values().removeIf(errors -> errors.count == 0);
    return measured;
  }

  /** Returns the figures, in seconds, of each duration that there was any of. */
  Map<String, Object> figures() {
    var figures = new LinkedHashMap<String, Object>();
    measured()
        .forEach(
            (name, errors) -> {
              figures.put(name + "_mae", errors.model / errors.count);
              figures.put("medians_" + name + "_mae", errors.medians / errors.count);
              figures.put(name + "_coverage", (double) errors.covered / errors.count);
            });
    return figures;
  }

  public List<Gate> gates() {
    return measured().entrySet().stream().map(each -> each.getValue().gate(each.getKey())).toList();
  }
}
