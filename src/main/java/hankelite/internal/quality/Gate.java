package hankelite.internal.quality;

import static java.util.Objects.requireNonNull;

import hankelite.FitReport;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The one judge of whether a model is good enough: it must beat each weak baseline, and stay within
 * 5% of each strong one. Lower scores are better.
 *
 * @param metric what the scores measure, such as RMSE
 * @param units follows the model's score, with its space; empty for the data's own units
 * @param rounding a difference of scores that means nothing
 * @param lead the share of a weak baseline's score that the model must come below
 * @param freeRunsFail whether the model fails for its free runs, whatever its score
 */
public record Gate(
    String metric,
    String units,
    double own,
    Map<Baseline, Double> baselines,
    double rounding,
    double lead,
    boolean freeRunsFail) {
  private static final String CANNOT_FOLLOW = "cannot follow its own record in a free run";

  private static final double SLACK = 1.05;

  /** A score below this share of another beats it clearly. */
  private static final double CLEAR_LEAD = 0.995;

  /** Differences below this share of the data's own scale are rounding. */
  public static final double ROUNDING = 1e-7;

  /** How a model stands beside one baseline, from best to worst. */
  public enum Standing {
    BEATS,
    NARROWLY_BEATS,
    MATCHES,
    WORSE
  }

  public Gate {
    baselines = new TreeMap<>(baselines);
  }

  public static Gate of(
      String metric, double own, Map<Baseline, Double> baselines, double rounding) {
    return new Gate(metric, "", own, baselines, rounding, 1, false);
  }

  /**
   * Returns the gate on the data that a fit held out, if it held any out. Held-out runs are short,
   * so their scores cannot clear a model that fails over its whole record.
   */
  public static Optional<Gate> of(FitReport report) {
    var baselines = new TreeMap<Baseline, Double>();
    for (Baseline baseline : Baseline.values()) {
      Optional.ofNullable(report.heldOut().get(baseline.label))
          .ifPresent(score -> baselines.put(baseline, score));
    }
    double worst = baselines.values().stream().filter(Double::isFinite).reduce(0.0, Math::max);
    boolean fail = report.freeRuns() == FitReport.FreeRuns.FAIL;
    return Optional.ofNullable(report.heldOut().get(FitReport.MODEL))
        .map(own -> new Gate(report.metric(), "", own, baselines, ROUNDING * worst, 1, fail));
  }

  /** Returns the model's score as a sentence gives it, such as "RMSE 0.25". */
  public String score() {
    return metric + " " + Evaluation.show(own) + units;
  }

  public boolean passed() {
    return !freeRunsFail && baselines.keySet().stream().allMatch(this::passes);
  }

  public boolean passes(Baseline baseline) {
    Standing worstAllowed = baseline.strong ? Standing.MATCHES : Standing.NARROWLY_BEATS;
    return standing(baseline).compareTo(worstAllowed) <= 0;
  }

  public Standing standing(Baseline baseline) {
    double theirs = requireNonNull(baselines.get(baseline));
    if (!baseline.strong && lead * theirs <= own && own < theirs) {
      return Standing.MATCHES;
    }
    if (own + rounding < CLEAR_LEAD * theirs) {
      return Standing.BEATS;
    }
    if (own < theirs && !baseline.strong) {
      return Standing.NARROWLY_BEATS;
    }
    return own <= SLACK * theirs + rounding ? Standing.MATCHES : Standing.WORSE;
  }

  /** Returns what {@link #sentence} says of the model, in the same words and without figures. */
  public String summary() {
    if (freeRunsFail || baselines.isEmpty()) {
      return freeRunsFail ? CANNOT_FOLLOW : "has no baseline";
    }
    return Stream.of(true, false)
        .map(this::summary)
        .filter(part -> !part.isEmpty())
        .collect(Collectors.joining(", but "));
  }

  private String summary(boolean passing) {
    var byVerb = new LinkedHashMap<String, String>();
    baselines.keySet().stream()
        .filter(baseline -> passes(baseline) == passing)
        .forEach(each -> byVerb.merge(verb(each), each.phrase, (a, b) -> a + " and " + b));
    return byVerb.entrySet().stream()
        .map(group -> group.getKey() + " " + group.getValue())
        .collect(Collectors.joining(" and "));
  }

  /** Returns one sentence that says why the model passes or fails. */
  public String sentence() {
    return baselines.entrySet().stream()
        .map(
            each ->
                "%s %s (%s)"
                    .formatted(
                        verb(each.getKey()),
                        each.getKey().phrase,
                        Evaluation.show(each.getValue())))
        .collect(
            Collectors.joining(
                " and ",
                "With " + score() + ", the model ",
                freeRunsFail ? ", but it " + CANNOT_FOLLOW + "." : "."));
  }

  private String verb(Baseline baseline) {
    if (!passes(baseline)) {
      boolean ahead = own < requireNonNull(baselines.get(baseline));
      return !baseline.strong
          ? ahead ? "does not clearly beat" : "does not beat"
          : baseline == Baseline.TRIGRAM ? "is more than 5% behind" : "is more than 5% worse than";
    }
    if (standing(baseline) == Standing.MATCHES) {
      boolean equal = Math.abs(own - requireNonNull(baselines.get(baseline))) <= rounding;
      return baseline == Baseline.LINEAR && equal ? "is itself" : "is within 5% of";
    }
    return standing(baseline) == Standing.BEATS ? "beats" : "narrowly beats";
  }
}
