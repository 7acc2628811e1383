package hankelite.internal.series.window;

import hankelite.internal.hankel.refine.Refiner;
import hankelite.internal.hankel.sums.LagSums;
import hankelite.internal.hankel.sums.NormalEquations;
import hankelite.internal.series.steps.EncodedRows;

/**
 * Looks past the windows that cost few rows, where a record is short or has many missing values. A
 * longer window leaves fewer rows to every candidate, so it is planned only if a linear model shows
 * a clear gain from it on the rows that have it.
 */
public final class LongerWindows {
  /** The share of the squared error that must go, after the charge for the further unknowns. */
  private static final double CLEAR_GAIN = 0.2;

  private static final int WINDOWS_PER_UNKNOWN = 4;
  private static final int LEAST_WINDOWS = 30;

  /** These two bound the work, which is a Gram matrix for each window. */
  private static final int MOST_UNKNOWNS = 300;

  private static final int MOST_WINDOWS = 10_000;

  private LongerWindows() {}

  /** Returns {@code window}, or a longer one up to {@code limit} that predicts clearly better. */
  public static int best(EncodedRows rows, int window, int limit) {
    int width = rows.code().inputSize() - 1;
    int best = window;
    for (int longer = window + 1; longer <= limit && longer * width < MOST_UNKNOWNS; longer++) {
      int[] ends = rows.windowEnds(longer).limit(MOST_WINDOWS).toArray();
      if (ends.length < Math.max(LEAST_WINDOWS, WINDOWS_PER_UNKNOWN * (1 + longer * width))) {
        break;
      }
      LagSums lags =
          LagSums.empty(rows.code().outputSize(), width, longer)
              .plus(rows.windows(ends, longer, false));
      if (chargedError(lags, longer) < (1 - CLEAR_GAIN) * chargedError(lags, best)) {
        best = longer;
      }
    }
    return best;
  }

  /**
   * Returns the error that least squares can expect on new rows, by generalized cross-validation.
   */
  private static double chargedError(LagSums lags, int window) {
    NormalEquations equations = lags.equations(lags.training(), window);
    double error = equations.squaredError(equations.solve(new double[equations.unknowns()]));
    return Math.max(error / equations.count(), Refiner.EXACT_ERROR)
        / Math.pow(1 - equations.unknowns() / equations.count(), 2);
  }
}
