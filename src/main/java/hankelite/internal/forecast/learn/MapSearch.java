package hankelite.internal.forecast.learn;

import hankelite.FitReport;
import hankelite.internal.exec.Parallel;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.forecast.history.History;
import hankelite.internal.forecast.history.Horizon;
import hankelite.internal.forecast.history.PanelSurvey;
import hankelite.internal.forecast.proposals.Common;
import hankelite.internal.forecast.proposals.DirectMap;
import hankelite.internal.forecast.proposals.Domain;
import hankelite.internal.forecast.proposals.EffectPrior;
import hankelite.internal.forecast.proposals.Recursion;
import hankelite.internal.forecast.proposals.WindowEquations;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Svd;
import hankelite.internal.schema.Counted;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Chooses the context and the ridge of one domain's common maps on held-out rows, and fits them.
 */
final class MapSearch {
  private static final double[] RIDGES = {1e-6, 1e-4, 1e-3, 1e-2, 0.1, 1};
  private static final int LONGEST_CONTEXT = 721;

  /** Contexts in seasons. With hours and days, they take in one, two and four weeks. */
  private static final int[] SEASONS = {1, 2, 4, 8, 15, 30, 60, 120, 240, 480};

  private static final int[] SHORT_CONTEXTS = {2, 6};

  /** Each channel solves for its own weights, at a cost that is cubic in their number. */
  private static final int MOST_LAGS = 200;

  private static final int MOST_SEASONAL_LAGS = 340;

  /** Ridges and contexts are compared on so many leads. */
  private static final int LEADS = 24;

  /** The best ridge for one context. */
  private record Trial(double ridge, double error) {}

  /** A context's equations, and its trials for all leads at once and for one step ahead. */
  private record Context(WindowEquations early, WindowEquations all, Trial direct, Trial oneStep) {
    /** Few windows make a held-out score noisy, and then a long context must win clearly. */
    double score() {
      return direct.error * (1 + 2.0 * early.context() / early.windows());
    }
  }

  private final Domain domain;
  private final int season;

  /** Up to the best one. */
  private final List<Context> contexts;

  MapSearch(Partitioned<History> histories, WindowPass pass) {
    domain = pass.domain();
    season = pass.horizon().season();
    List<Context> tried =
        Parallel.map(
            histories.fold("summing windows", pass).stream()
                .filter(sums -> sums.early().windows() > 0)
                .toList(),
            sums -> {
              WindowEquations early = sums.early().equations();
              WindowEquations late = sums.late().equations();
              return new Context(
                  early, sums.all().equations(), best(early, late, LEADS), best(early, late, 1));
            });
    contexts =
        tried.subList(
            0,
            tried.stream()
                    .min(Comparator.comparingDouble(Context::score))
                    .map(tried::indexOf)
                    .orElse(-1)
                + 1);
  }

  /**
   * Returns the contexts that the usual channel has room for, with ten times as many windows in
   * all.
   */
  static List<Integer> contexts(PanelSurvey survey, Horizon horizon) {
    int usual = survey.usualLength();
    long channels = survey.channels(usual);
    int room = horizon.earlyUntil(usual) - horizon.steps();
    int season = horizon.season();
    return IntStream.concat(
            IntStream.of(SHORT_CONTEXTS).filter(length -> length < season),
            IntStream.of(SEASONS).map(count -> count * season + 1))
        .filter(length -> length <= Math.max(LONGEST_CONTEXT, season + 1))
        .filter(length -> 3 * length <= 2 * room && channels * (room - length) >= 10L * length)
        .boxed()
        .toList();
  }

  private static Trial best(WindowEquations early, WindowEquations late, int leads) {
    WindowEquations fitted = early.ofLeads(leads);
    WindowEquations tested = late.ofLeads(leads);
    return Arrays.stream(RIDGES)
        .mapToObj(ridge -> new Trial(ridge, tested.error(fitted.solve(ridge))))
        .min(Comparator.comparingDouble(Trial::error))
        .orElseThrow();
  }

  /** Fits the maps to the early windows or to all, and describes the best one. */
  Common fit(boolean early, EffectPrior effects, FitReport.Builder report) {
    int mostLags = season < MOST_SEASONAL_LAGS ? Math.max(MOST_LAGS, season + 1) : MOST_LAGS;
    var direct = new ArrayList<DirectMap>();
    var recursions = new ArrayList<Recursion>();
    for (int k = 0; k < contexts.size(); k++) {
      Context context = contexts.get(k);
      WindowEquations windows = early ? context.early : context.all;
      int length = windows.context();
      if (length <= mostLags) {
        recursions.add(
            Recursion.keepingLevel(windows.ofLeads(1).solve(context.oneStep.ridge).data()));
      }
      boolean best = k == contexts.size() - 1;
      // Shorter contexts serve the ids that are too short for the best.
      if (best || (length > season && length <= MOST_LAGS + season)) {
        Matrix weights = windows.solve(context.direct.ridge);
        Svd directions = windows.directions(weights);
        direct.add(windows.factor(weights, directions));
        if (best && !early) {
          String suffix = domain == Domain.PLAIN ? "" : " on logarithms";
          report
              .setting("context" + suffix, length)
              .setting("ridge" + suffix, Counted.value(context.direct.ridge));
          if (domain == Domain.PLAIN) {
            report.singularValues(directions.values());
          }
        }
      }
    }
    return new Common(domain, direct, recursions, effects);
  }
}
