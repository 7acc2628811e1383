package hankelite.internal.series.window;

import hankelite.internal.exec.Parallel;
import hankelite.internal.hankel.refine.Refiner;
import hankelite.internal.hankel.spectral.LinearModel;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.quality.Extremes;
import hankelite.internal.quality.Ranges;
import hankelite.internal.series.steps.EncodedRows;
import hankelite.internal.series.steps.HeldOutFit;
import hankelite.internal.series.steps.HoldOut;
import hankelite.internal.series.steps.LeadErrors;
import hankelite.internal.series.steps.Run;
import hankelite.internal.series.steps.RunErrors;
import hankelite.internal.series.steps.Runner;
import hankelite.internal.series.steps.SeriesCode;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;

/**
 * Finds how far a windowed model's free runs hold, and so where its {@link Fallback} takes over.
 *
 * @param seen the range of each encoded output in training
 */
public record FallbackSearch(SeriesCode code, Ranges seen) {

  /** A model is trusted this share of their range beyond the outputs that it has seen. */
  private static final double MARGIN = 0.1;

  /** A run on larger inputs holds if it stays within this many ranges of those outputs. */
  private static final double HELD = 2;

  /** A forecast goes at most this many ranges beyond where the model is trusted. */
  private static final double REACH = 6;

  /** The error of a run that wanders as its record does, in squared standard deviations. */
  private static final double WANDERING = 10;

  private static final List<Double> DAMPINGS = List.of(0.0, 0.7, 0.9, 0.97, 0.99, 0.997, 0.999);

  /** A model yields to the linear one at the leads where its squared error is this much larger. */
  private static final double BEHIND = 1.2;

  private static final int TRIED_ROWS = 10_000;
  private static final int ORIGINS = 100;

  /** Returns a model with the fallback that sums alone can give it. */
  public WindowModel withoutRows(WindowModel model, LinearModel linear) {
    LinearModel plain = damped(linear, 1);
    int leads = isItself(model, plain) ? 1 : Fallback.EVERY_LEAD;
    return model.with(fallback(plain, leads, seen.widened(MARGIN)));
  }

  /** Returns a model that was chosen by its free runs, with a fallback for where those end. */
  public WindowModel atEveryLead(WindowModel model, LinearModel linear, EncodedRows rows) {
    LinearModel steady = steadied(model, linear, rows);
    return isItself(model, steady)
        ? withoutRows(model, steady)
        : model.with(fallback(steady, Fallback.EVERY_LEAD, trusted(model, firstOf(rows))));
  }

  /** The same for any other, which also yields at the leads where its free runs fall behind. */
  public WindowModel whileAhead(
      WindowModel model, LinearModel linear, EncodedRows rows, HoldOut heldOut) {
    LinearModel steady = steadied(model, linear, rows);
    if (isItself(model, steady)) {
      return withoutRows(model, steady);
    }
    EncodedRows part = firstOf(rows);
    Ranges trusted = trusted(model, part);
    IntFunction<WindowModel> upTo = leads -> model.with(fallback(steady, leads, trusted));
    WindowModel own = upTo.apply(Fallback.EVERY_LEAD);
    WindowModel yielding = upTo.apply(1);

    List<LeadErrors> both =
        Parallel.map(
            List.of(own, yielding),
            each -> LeadErrors.of(List.of(new HeldOutFit(each, heldOut)), part, ORIGINS));
    LeadErrors ownErrors = both.get(0);
    LeadErrors others = both.get(1);
    int bands = Math.max(1, Math.min(ownErrors.bands(), others.bands()));
    int ahead = 1;
    while (ahead < bands && !isBehind(ownErrors.meanSquare(ahead), others.meanSquare(ahead))) {
      ahead++;
    }
    return ahead < bands || isBehind(RunErrors.along(own, part), RunErrors.along(yielding, part))
        ? upTo.apply(1 << (ahead - 1))
        : own;
  }

  /** Gives a model that has not seen the held-out rows the limits of the finished one. */
  public WindowModel likeFinished(WindowModel tested, LinearModel linear, WindowModel finished) {
    Fallback fallback = finished.fallback();
    return fallback != null && isItself(finished, fallback.linear())
        ? withoutRows(tested, linear)
        : tested.with(fallback);
  }

  /** A linear model needs no tests against itself, and runs far quicker as its own fallback. */
  private static boolean isItself(WindowModel model, LinearModel linear) {
    return model.states() == linear.states()
        && Arrays.equals(model.weights().weights(), linear.toRnn().weights());
  }

  private static boolean isBehind(double error, double other) {
    return error > BEHIND * other + Refiner.EXACT_ERROR;
  }

  private static EncodedRows firstOf(EncodedRows rows) {
    return rows.slice(0, Math.min(rows.size(), TRIED_ROWS));
  }

  private Fallback fallback(LinearModel linear, int leads, Ranges trusted) {
    return new Fallback(linear, leads, trusted, Vectors.scaled(seen.widths(), REACH));
  }

  /** Returns the linear model, damped if its run along the rows does not hold. */
  private LinearModel steadied(WindowModel model, LinearModel linear, EncodedRows rows) {
    ToDoubleFunction<LinearModel> error =
        each -> RunErrors.along(model.with(fallback(each, 1, seen)), rows);
    List<LinearModel> damped = DAMPINGS.stream().map(factor -> damped(linear, factor)).toList();
    double undamped = error.applyAsDouble(damped(linear, 1));
    // With no run to score, the error is infinite whatever the model does.
    return undamped < WANDERING || error.applyAsDouble(damped.get(0)) >= undamped
        ? damped(linear, 1)
        : Collections.min(damped, Comparator.comparingDouble(error));
  }

  /** Multiplies every pole by a factor, and leaves out the powers of outputs. */
  private LinearModel damped(LinearModel linear, double factor) {
    int width = code.layout().size();
    double[] scales = Vectors.filled(linear.coefficients().rows(), 1);
    for (int lag = 0; lag < linear.window(); lag++) {
      for (int o = 0; o < code.outputSize(); o++) {
        int at = lag * width + code.outputComponent(o);
        Arrays.fill(scales, at, at + code.outputComponents(o), 0);
        scales[at] = Math.pow(factor, lag + code.horizon());
      }
    }
    return new LinearModel(linear.window(), linear.coefficients().scaleRows(scales));
  }

  /** Returns the outputs that were seen, and those of the runs that hold on ever larger inputs. */
  private Ranges trusted(WindowModel model, EncodedRows rows) {
    Ranges trusted = seen;
    for (double gain : FreeRuns.GAINS) {
      Run run = model.runner(Runner.Mode.SIMULATE).next(rows.driven(gain));
      var extremes = new Extremes(code.outputSize());
      extremes.add(run.values());
      if (run.diverged() >= 0 || seen.widened(HELD).areLeftBy(extremes.ranges())) {
        // A run that held on smaller inputs may have been on the brink.
        return seen.widened(MARGIN);
      }
      trusted = trusted.union(extremes.ranges());
    }
    return trusted.union(seen.withMargin());
  }
}
