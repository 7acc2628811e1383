package hankelite.internal.symbols.regression;

import hankelite.FitReport;
import hankelite.internal.exec.LocalEngine;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.quality.Baseline;
import hankelite.internal.quality.Evaluation;
import hankelite.internal.quality.Gate;
import hankelite.internal.symbols.model.DurationErrors;
import hankelite.internal.symbols.model.FittedAutomaton;
import hankelite.internal.symbols.model.OpenCase;
import hankelite.internal.symbols.model.Performance;
import hankelite.internal.symbols.model.Sequences;
import hankelite.model.CaseEvent;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** Tries the weights of the training cases on the held-out ones, by the figures that users read. */
record HeldOutCheck(List<List<CaseEvent>> cases, LocalEngine threads, Cutoff cutoff) {
  /** Errors within this ratio are a tie. */
  private static final double TIE = 1.004;

  /**
   * Returns the share of each target's weights to keep, and reports how they do. A target that
   * gained nothing keeps none. The prefixes of a case all have one end, so the rest is learned from
   * less than it seems, and keeps half unless the whole predicts it better.
   *
   * @param gains by target, what its weights saved on these cases
   * @param model makes the model of some shares
   */
  double[] shares(
      double[] gains, Function<double[], FittedAutomaton> model, FitReport.Builder report) {
    double[] shares = Vectors.map(gains, gain -> gain > 0 ? 1 : 0);
    FittedAutomaton whole = model.apply(shares);
    describeSteps(whole, report);
    if (whole.timing().isEmpty()) {
      return shares;
    }
    double[] halved = shares.clone();
    halved[Gradient.REST] /= 2;
    FittedAutomaton half = model.apply(halved);
    boolean halves = remainingError(half) <= TIE * remainingError(whole);
    ended()
        .fold("evaluating", new DurationErrors.Pass(halves ? half : whole, 0.5))
        .gates()
        .forEach(gate -> describe(gate, report));
    return halves ? halved : shares;
  }

  /**
   * Adds up the errors of the median remaining times, as far as they lie before the cutoff. Leaving
   * open cases out would favor short times.
   */
  private double remainingError(FittedAutomaton model) {
    double error = 0;
    OpenCase runner = model.runner();
    for (List<CaseEvent> events : cases) {
      runner.reset();
      for (int length = 1; length <= events.size(); length++) {
        runner.read(events.get(length - 1));
        Future future = Future.of(events, length, cutoff.of(events));
        if (future != null) {
          double seen = Math.max(0, cutoff.time() - runner.lastTime());
          error +=
              Math.abs(
                  Math.min(future.remaining().length(), seen)
                      - Math.min(runner.durations().untilEnd(0.5), seen));
        }
      }
    }
    return error;
  }

  private void describeSteps(FittedAutomaton model, FitReport.Builder report) {
    Performance found = ended().fold("evaluating", new Performance.Pass(model));
    Double alone = model.report().heldOut().get(FitReport.MODEL);
    if (alone != null && found.steps() > 0) {
      // The automaton has seen these cases, so only the ratio to it is a fair figure.
      report.heldOut(
          FitReport.MODEL,
          alone * found.perplexity(found.model()) / found.perplexity(found.byOrder()));
      report.heldOut("automaton alone", alone);
    }
  }

  private static void describe(Gate gate, FitReport.Builder report) {
    double medians = Objects.requireNonNull(gate.baselines().get(Baseline.MEDIANS));
    report.setting(
        "held-out " + gate.metric(),
        "%s%s, medians %s"
            .formatted(Evaluation.show(gate.own()), gate.units(), Evaluation.show(medians)));
    if (!gate.passed()) {
      report.warning("On held-out cases: " + gate.sentence() + " There may be too few cases.");
    }
  }

  private Partitioned<Sequences> ended() {
    return threads.distribute(
        Sequences.of(cases.stream().filter(events -> !cutoff.endings().isOpen(events)).toList()));
  }
}
