package hankelite.internal.examples.learn;

import hankelite.FitOptions;
import hankelite.FitOptions.Recovery;
import hankelite.HankeliteException;
import hankelite.internal.examples.model.ExampleColumns;
import hankelite.internal.hankel.search.Fit;
import hankelite.internal.hankel.search.Route;
import hankelite.internal.hankel.search.SearchSpace;
import hankelite.internal.hankel.spectral.Basis;
import hankelite.internal.hankel.spectral.Form;
import hankelite.internal.hankel.sums.Encoding;
import hankelite.internal.hankel.sums.ExampleSurvey;
import hankelite.internal.hankel.sums.OutputCoding;
import hankelite.internal.hankel.sums.Whitening;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.stream.Stream;

/**
 * How examples will be fitted, decided before the expensive pass.
 *
 * @param summed the lengths whose normal equations are added up
 * @param encoding that of the inputs, and {@code outputs} that of the outputs, while learning
 */
record ExamplePlan(
    Goal goal,
    Route route,
    Set<Integer> summed,
    Encoding encoding,
    OutputCoding outputs,
    String explanation) {

  private static final int LONGEST_BASIS = 64;

  /** Past this, few strings of the longest tensor occur at all, and its recovery is slow. */
  private static final int MOST_UNKNOWNS_OF_STRINGS = 2200;

  /** The sums are preferred while they take less than this, since they allow a wider search. */
  private static final double QUICK_SECONDS = 5;

  /** Plain least squares by conjugate gradients wants this many examples for each unknown. */
  private static final double CG_EXAMPLES = 3;

  /** Plans for the surveyed examples; with {@code onlySums}, for no further pass. */
  static ExamplePlan of(Fit fit, ExampleSurvey survey, ExampleColumns columns, boolean onlySums) {
    FitOptions options = fit.options;
    SortedMap<Integer, Long> counts = survey.counts();
    // A text's levels add up to 1, so the constant changes coordinates and adds no input.
    boolean constant = options.constant() || (columns.hasText() && !asksForThePaper(options));
    var whitening = new Whitening(survey.inputs(), constant);
    Goal goal = goal(options, counts, whitening.reduced().size(), columns.hasText());
    boolean paper = goal instanceof Goal.Paper;
    Encoding encoding = paper ? whitening.invertible() : whitening.reduced();
    OutputCoding outputs =
        OutputCoding.of(survey.outputs(), constant && options.states().isEmpty(), !paper);
    if (goal instanceof Goal.FromCounts) {
      String explanation =
          "Plan: refinement from a model that counts, since the strings are too long or too few"
              + " for their Hankel tensors.";
      return new ExamplePlan(goal, Route.ALS, Set.of(), encoding, outputs, explanation);
    }
    int longest = goal.widest().lengths().last();
    var problem =
        new Route.Problem(
            encoding.size(),
            longest,
            survey.outputSize(),
            (double) counts.getOrDefault(longest, 0L),
            options.states(),
            fit.engine);
    Route route = onlySums ? Route.SUMS : choose(problem, options);
    boolean oneLength = goal instanceof Goal.OneLength;
    route.require(problem, oneLength ? "Or use shorter sequences." : "Or lower --basis-length.");
    refuseUndetermined(options, route, goal.widest().lengths(), counts, encoding.size());
    refuseStates(fit.space, route, goal.widest(), problem);
    Set<Integer> summed =
        goal instanceof Goal.EveryLength
            ? counts.headMap(longest + 1).keySet()
            : goal.widest().lengths();
    return new ExamplePlan(
        goal,
        route,
        route == Route.SUMS ? summed : Set.of(),
        encoding,
        outputs,
        explain(route, problem, options, oneLength ? "one length" : "basis length " + longest / 2));
  }

  /** Returns the longest length whose tensor is needed. */
  int longest() {
    return goal.widest().lengths().last();
  }

  /** Returns the value of {@code --recovery} that the plan carries out. */
  String recovery(FitOptions options) {
    return goal instanceof Goal.FromCounts ? "none" : route.methodName(options);
  }

  private static boolean asksForThePaper(FitOptions options) {
    return options.ridge().orElse(1) == 0
        && !options.refine()
        && options.states().isPresent()
        && options.basisLength().isPresent();
  }

  private static Goal goal(
      FitOptions options, SortedMap<Integer, Long> counts, int d, boolean text) {
    List<Basis> bases = bases(options, counts.keySet(), d);
    boolean free =
        text
            && options.refine()
            && options.recovery() == Recovery.AUTO
            && options.basisLength().isEmpty();
    if (free && (bases.isEmpty() || !isCheap(bases.get(0), d))) {
      return new Goal.FromCounts();
    }
    if (bases.isEmpty() && !options.constant()) {
      throw missingLengths(options, counts.keySet());
    }
    if (bases.isEmpty()) {
      return new Goal.OneLength(new Form.Window(commonestLength(counts)));
    }
    return asksForThePaper(options)
        ? new Goal.Paper(Basis.threeLengths(bases.get(0).longest()), options.states().getAsInt())
        : new Goal.EveryLength(bases);
  }

  private static List<Basis> bases(FitOptions options, Set<Integer> lengths, int d) {
    var bases = new ArrayList<Basis>();
    int limit = Math.min(LONGEST_BASIS, Collections.max(lengths) / 2);
    for (int length = options.basisLength().orElse(1);
        length <= options.basisLength().orElse(limit);
        length++) {
      boolean small = Math.pow(d, 2 * length + 1) <= Route.USUAL_UNKNOWNS && length <= 8;
      if (small || bases.isEmpty() || tooNarrow(bases.get(bases.size() - 1), d, options)) {
        Basis.widest(length, lengths).ifPresent(bases::add);
      }
    }
    return bases;
  }

  private static boolean isCheap(Basis basis, int d) {
    return Math.pow(d, basis.longestLength()) <= MOST_UNKNOWNS_OF_STRINGS;
  }

  private static boolean tooNarrow(Basis basis, int d, FitOptions options) {
    return basis.capacity(d, 1) < options.states().orElse(0);
  }

  private static HankeliteException missingLengths(FitOptions options, Set<Integer> lengths) {
    String present =
        lengths.size() <= 12
            ? lengths.toString()
            : "from " + Collections.min(lengths) + " to " + Collections.max(lengths);
    String remedy =
        "Add such examples, or pass --constant for a model of the lengths present only.";
    if (options.basisLength().isEmpty()) {
      return HankeliteException.badData(
          "Spectral learning needs examples of lengths L, 2L and 2L+1 for some L, such as 2, 4 and"
              + " 5, but the data has lengths %s. %s",
          present, remedy);
    }
    SortedSet<Integer> missing = Basis.threeLengths(options.basisLength().getAsInt()).lengths();
    String needed = missing.toString();
    missing.removeAll(lengths);
    return HankeliteException.badData(
        "Basis length %d needs examples of lengths %s, but %s are missing: the data has lengths %s."
            + " %s",
        options.basisLength().getAsInt(), needed, missing, present, remedy);
  }

  private static int commonestLength(SortedMap<Integer, Long> counts) {
    return counts.tailMap(1).entrySet().stream()
        .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
        .orElseThrow(() -> HankeliteException.badData("No example has a step. Check the input."))
        .getKey();
  }

  private static Route choose(Route.Problem problem, FitOptions options) {
    if (options.recovery() != Recovery.AUTO) {
      return Route.of(options.recovery());
    }
    boolean sums = Route.SUMS.fits(problem);
    if (sums && Route.SUMS.seconds(problem, options.refine()) < QUICK_SECONDS) {
      return Route.SUMS;
    }
    boolean cg = Route.CG.fits(problem) && problem.examples() >= CG_EXAMPLES * problem.unknowns();
    // Alternating least squares can stall in a poor minimum, so it is the last resort.
    return Stream.of(Route.SUMS, Route.CG)
        .filter(route -> route == Route.SUMS ? sums : cg)
        .min(Comparator.comparingDouble(route -> route.seconds(problem, options.refine())))
        .orElse(Route.ALS);
  }

  private static void refuseUndetermined(
      FitOptions options, Route route, Set<Integer> needed, Map<Integer, Long> counts, int d) {
    boolean plain =
        route == Route.CG
            || options.recovery() == Recovery.LEAST_SQUARES
            || (route == Route.SUMS && options.recovery() == Recovery.AUTO);
    for (int length : needed) {
      long count = counts.getOrDefault(length, 0L);
      if (plain && options.ridge().orElse(1) == 0 && count < Math.pow(d, length)) {
        throw HankeliteException.badData(
            "Cannot recover the Hankel tensor for length %d: it has %s unknowns (%d^%d) but only %d"
                + " sequences have that length. Add data, lower the basis length or set a ridge"
                + " above 0.",
            length, Route.count(Math.pow(d, length)), d, length, count);
      }
    }
  }

  private static void refuseStates(
      SearchSpace space, Route route, Form widest, Route.Problem problem) {
    int d = problem.d();
    double capacity = widest.capacity(d, problem.p());
    if (widest instanceof Form.Window window) {
      capacity =
          route == Route.SUMS ? space.mostStates(window, d, problem.p()) : Double.POSITIVE_INFINITY;
    } else if (route == Route.ALS) {
      capacity = Basis.threeLengths(problem.length() / 2).capacity(d, problem.p());
    }
    if (problem.states().orElse(0) > capacity) {
      throw HankeliteException.badData(
          "Cannot find %d states: with %d inputs and lengths up to %d, the Hankel block has rank at"
              + " most %.0f. Lower --states, or use longer sequences and a larger --basis-length.",
          problem.states().getAsInt(), d, problem.length(), capacity);
    }
  }

  private static String explain(
      Route route, Route.Problem problem, FitOptions options, String shape) {
    String reason;
    if (options.recovery() != Recovery.AUTO) {
      reason = "as asked";
    } else if (route == Route.SUMS) {
      reason = "which takes one pass and fits in memory";
    } else if (Route.SUMS.fits(problem)) {
      reason = "since its passes cost less than the normal equations";
    } else {
      reason =
          "since the normal equations would take " + Route.size(Route.SUMS.driverBytes(problem));
    }
    return String.format(
        Locale.ROOT,
        "Plan: %s, %s: %s, %s unknowns from %s examples, about %s on the driver.",
        route.methodName(options),
        reason,
        shape,
        Route.power(problem.d(), problem.length()),
        Route.count(problem.examples()),
        Route.size(route.driverBytes(problem)));
  }
}
