package hankelite.internal.hankel.search;

import hankelite.FitOptions;
import hankelite.internal.hankel.spectral.Form;
import hankelite.internal.hankel.sums.Shrinkage;
import java.util.Collections;
import java.util.List;
import java.util.OptionalDouble;

/**
 * What a search may try: its sizes, grids and budgets. A setting that the user gave replaces its
 * grid here. The plans and searches of each kind also read the options, through {@link Fit}.
 */
public record SearchSpace(FitOptions options) {
  /** Examples start from rest, so their true size can be found exactly and is worth fine steps. */
  private static final List<Integer> EXAMPLE_SIZES =
      List.of(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 16, 20, 24, 32, 48);

  /** A window's spectral models cost one SVD together, and each refined one a descent. */
  private static final List<Integer> SPECTRAL_SIZES = List.of(1, 2, 3, 4, 5, 6, 8, 10, 12);

  private static final List<Integer> REFINED_SIZES = List.of(1, 2, 3, 4, 5, 6, 8);

  /** Fewer still where each step of a descent is a pass. */
  private static final List<Integer> SIZES_BY_PASSES = List.of(2, 3, 4, 6, 8);

  /** With fewer observations for each weight, fitting their noise adds a quarter to the error. */
  private static final int PLENTY = 5;

  /** Strong, since they matter only where the examples are about as few as the unknowns. */
  private static final List<Double> EXAMPLE_RIDGES = List.of(0.0, 1e-3, 1e-2, 0.1, 0.3, 1.0);

  /** These reach far down, since a clean plant's lags are nearly dependent and yet all matter. */
  private static final List<Double> WINDOW_RIDGES =
      List.of(1e-10, 1e-8, 1e-6, 1e-4, 1e-3, 1e-2, 1e-1);

  private static final List<Double> LINEAR_RIDGES =
      List.of(0.0, 1e-8, 1e-6, 1e-4, 1e-3, 1e-2, 1e-1, 1.0);

  /** From interactions at full weight down to a nearly linear model. */
  private static final List<Double> GAMMAS = List.of(1.0, 0.3, 0.1, 0.03);

  /** The flops of one Gauss–Newton step of each restart at one size, all added up. */
  private static final double RESTART_WORK = 2e8;

  /**
   * How hard to search for the number of states.
   *
   * @param sizes those to choose from, increasing
   * @param surveyed how many of the first sizes have starts cheap enough to compare beforehand
   * @param restartWork what the restarts at one size may cost
   * @param patience how many overfitting steps a descent takes before it gives up
   * @param plenty the observations for each degree of freedom that a size needs to be tried though
   *     the one before it gained nothing
   */
  public record Effort(
      List<Integer> sizes, int surveyed, double restartWork, int patience, int plenty) {}

  public Effort ofExamples(int surveyed) {
    // With the size given, the restarts of all sizes can go to that one.
    return effort(
        EXAMPLE_SIZES, surveyed, RESTART_WORK * (options.states().isPresent() ? 5 : 1), 12, 0);
  }

  /** Restarts pay where errors are independent; on a series they find luck in the held-out rows. */
  Effort ofWindow(boolean fromSums, boolean restarts) {
    double work = restarts ? RESTART_WORK : 0;
    return fromSums
        ? effort(options.refine() ? REFINED_SIZES : SPECTRAL_SIZES, Integer.MAX_VALUE, work, 6, 0)
        : effort(SIZES_BY_PASSES, 1, work, 3, PLENTY);
  }

  private Effort effort(
      List<Integer> sizes, int surveyed, double restartWork, int patience, int plenty) {
    return new Effort(
        options.states().isPresent() ? List.of(options.states().getAsInt()) : sizes,
        Math.min(surveyed, sizes.size()),
        restartWork,
        patience,
        plenty);
  }

  /**
   * Returns the most states that may be asked for. Refinement can use more than a block reveals.
   */
  public double mostStates(Form.Window window, int d, int p) {
    return Math.max(window.capacity(d, p), options.refine() ? Collections.max(REFINED_SIZES) : 0);
  }

  /** Returns plain ridges: the whole grid, or only the one that the caller would take. */
  public List<Shrinkage> exampleRidges(OptionalDouble only) {
    return grid(List.of(1.0), choices(options.ridge(), choices(only, EXAMPLE_RIDGES)));
  }

  /** Each shrinkage costs a Cholesky factorization, so with many unknowns the grid is thinned. */
  List<Shrinkage> windowGrid(int unknowns) {
    boolean full = unknowns <= Route.USUAL_UNKNOWNS;
    return grid(
        choices(options.gamma(), full ? GAMMAS : List.of(1.0, 0.1)),
        choices(options.ridge(), full ? WINDOW_RIDGES : List.of(1e-10, 1e-6, 1e-2)));
  }

  /** Returns the middle of that grid, for a route on which each shrinkage costs many passes. */
  Shrinkage windowShrinkage() {
    return new Shrinkage(options.gamma().orElse(0.3), options.ridge().orElse(1e-4));
  }

  /** Few states constrain a model too, so it often needs less shrinkage than the whole tensor. */
  List<Shrinkage> weakerThan(Shrinkage best) {
    return options.ridge().isPresent()
        ? List.of()
        : grid(List.of(best.gamma()), List.of(1e-2 * best.ridge(), 0.0));
  }

  List<Double> linearRidges() {
    return choices(options.ridge(), LINEAR_RIDGES);
  }

  private static List<Shrinkage> grid(List<Double> gammas, List<Double> ridges) {
    return gammas.stream()
        .flatMap(gamma -> ridges.stream().map(ridge -> new Shrinkage(gamma, ridge)))
        .toList();
  }

  private static List<Double> choices(OptionalDouble given, List<Double> otherwise) {
    return given.isPresent() ? List.of(given.getAsDouble()) : otherwise;
  }
}
